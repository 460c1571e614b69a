"""What the commands share: exit codes, the open database, and output that is safe to print."""

import asyncio
import sys
import time
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from enum import IntEnum
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar

import click
import filelock
import msgspec

from bot import config
from bot.errors import NotFound, Occupied
from bot.formats.advice import Choice
from bot.services.core.app import App, UseCase
from bot.services.core.context import Actor, Context
from bot.services.followers import make_app
from bot.services.transfer import exports
from bot.services.views.standings import FreeForAllLine, Line
from bot.store import schema
from bot.store.database import open_database
from bot.text import clean, shell_line, whole

if TYPE_CHECKING:  # `elobot run` never loads rich, and so needn't hold it in memory.
    from rich.console import Console
    from rich.progress import Progress

T = TypeVar("T")


class Exit(IntEnum):
    FAILED = 1
    UNAVAILABLE = 69  # A restart may help: no network, a busy port or a locked database.
    CONFIG = 78  # A restart won't help.


class Failure(click.ClickException):
    def __init__(self, message: object, code: Exit = Exit.FAILED) -> None:
        super().__init__(str(message))
        self.exit_code = code  # type: ignore[misc]


server_id = click.IntRange(1, 2**63 - 1)
server_option = click.option(
    "--server",
    required=True,
    type=server_id,
    metavar="ID",
    help="The Discord server's id.",
)
format_option = click.option(
    "--format",
    "style",
    type=click.Choice(["table", "csv", "json"]),
    default="table",
    show_default=True,
)


def console(*, stderr: bool = False) -> "Console":
    """Return a console that prints names as they are, never as markup or emoji codes."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def progress_bars() -> "Progress":
    """Return progress bars that show only on a terminal."""
    from rich.progress import Progress

    errors = console(stderr=True)
    return Progress(console=errors, transient=True, disable=not errors.is_terminal)


@contextmanager
def working(what: str) -> Iterator[None]:
    """Show a spinner on a terminal."""
    with console(stderr=True).status(what):
        yield


@contextmanager
def exclusive(database: Path) -> Iterator[None]:
    """Hold the lock that says that a bot is running on this database."""
    database.parent.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(f"{database.resolve()}.lock", blocking=False)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise Occupied(f"elobot is already running on {database}. Stop that one first.") from None
    try:
        yield
    finally:
        lock.release()


@asynccontextmanager
async def open_app(database: Path) -> AsyncIterator[App]:
    schema.require_current(database)
    async with open_database(database) as opened:
        yield make_app(opened, time.time, Random())


def as_host(server: int, use_case: UseCase[..., T], *args: Any, write: bool = False) -> T:
    """Run one use case on the configured database, whether or not the bot is running."""

    async def run() -> T:
        async with open_app(config.load().database) as app:
            method: Callable[..., Any] = app.write if write else app.read
            result: T = await method(Actor(server, is_manager=True), use_case, *args)
            return result

    return asyncio.run(run())


def require_known(server: int) -> None:
    def is_known(ctx: Context) -> bool:
        return ctx.stored_server.version > 0

    if not as_host(server, is_known):
        raise NotFound(f"There is no data for server {server}. `elobot doctor` lists the servers.")


def option_lines(choices: Sequence[Choice]) -> list[str]:
    """Return a line for each way to read a file, with the options to type for it."""
    lines = []
    for choice in choices:
        words = []
        for name, value in choice.settings.items():
            words += [f"--{name.replace('_', '-')}", clean(value)]
        lines.append(f"  {choice.label}: {shell_line(*words)}")
    return lines


def print_alternatives(choices: Sequence[Choice], *, err: bool = False) -> None:
    if choices:
        click.echo("\n".join(["To read it another way:", *option_lines(choices)]), err=err)


def print_standings(lines: Sequence[Line], style: str) -> None:
    if style == "json":
        click.echo(msgspec.json.format(msgspec.json.encode(lines)))
    elif style == "csv":
        sys.stdout.buffer.write(exports.standings_text(lines).encode())
    elif not lines:
        click.echo("No games yet.")
    else:
        _print_standings_tables(lines)


def _print_standings_tables(lines: Sequence[Line]) -> None:
    """Print a table for each ladder."""
    from rich import box
    from rich.table import Table

    tables: dict[str, Table] = {}
    for line in lines:
        if line.ladder not in tables:
            table = Table(title=line.ladder, title_justify="left", box=box.SIMPLE_HEAD)
            for heading in ("Rank", "Player", "Rating", "Games", "Wins", "Draws", "Losses"):
                table.add_column(
                    heading, justify="left" if heading == "Player" else "right", overflow="fold"
                )
            tables[line.ladder] = table
        is_free_for_all = isinstance(line, FreeForAllLine)
        draws_and_losses = ("", "") if is_free_for_all else (line.draws, line.losses)
        numbers = (whole(line.rating), line.games, line.wins, *draws_and_losses)
        tables[line.ladder].add_row(str(line.rank), line.player, *map(str, numbers))
    console().print(*tables.values())
