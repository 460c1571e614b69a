"""`elobot site`, from a server's data or from a file of results."""

import asyncio
import signal
import time
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import click

from bot import config
from bot.cli import files
from bot.cli.common import open_app, progress_bars, require_known, server_id, working
from bot.formats.results import Reading
from bot.rating.model import MAX_K, MIN_K, Rules
from bot.services.core.checks import require_within
from bot.services.core.context import Actor, Context
from bot.services.transfer import imports
from bot.services.transfer.import_outcome import ImportOutcome
from bot.store import schema
from bot.store.database import connect, explained
from bot.store.snapshot import Snapshot
from bot.text import clean, count
from bot.values import replace

_SCRATCH_SERVER = 1


@click.command()
@click.argument("file", type=files.EXISTING, required=False)
@click.option("--server", type=server_id, metavar="ID", help="The Discord server's id.")
@click.option(
    "--output",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="A new or empty folder, or one that this command wrote.",
)
@click.option("--title", default="Leaderboards", show_default=True, help="The site's name.")
@click.option("--k", type=float, help=f"K for a file's games.  [default: {Rules().k:g}]")
@files.mapping_options
def site(
    file: Path | None, server: int | None, output: Path, title: str, k: float | None, **mapping: Any
) -> None:
    """Write the web pages of a server, or of a FILE of results."""
    if bool(file) == bool(server):
        raise click.UsageError("Give either a FILE of results or --server.")
    if server and (k is not None or any(mapping.values())):
        raise click.UsageError("--k and the options that map columns are for a FILE.")
    title = clean(title)
    if not title:
        raise click.UsageError("--title can't be blank: it is each page's link to the front page.")
    from bot.web import folder

    folder.require_usable(output)
    with suppress(ValueError):  # not on the main thread
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # tidy up as for Ctrl-C
    if server:
        require_known(server)
        _write(config.load().database, server, output, title)
    elif file:
        rules = Rules() if k is None else Rules(k=k)
        require_within("K must be from {low} to {high}, and {value} isn't.", rules.k, MIN_K, MAX_K)
        with TemporaryDirectory(prefix="elobot-") as scratch:
            database = Path(scratch) / "site.db"
            _load(database, files.results_in(file, mapping), rules)
            _write(database, _SCRATCH_SERVER, output, title)


def _load(database: Path, reading: Reading, rules: Rules) -> None:
    """The pages come from the cards' use cases, which need the file imported somewhere."""

    def start_with(ctx: Context) -> ImportOutcome:
        ctx.put(replace(ctx.server, rules=rules))
        return imports.ImportReading(b"", reading=reading).stage(ctx)

    async def run() -> ImportOutcome:
        async with open_app(database) as app:
            return await app.write(Actor(_SCRATCH_SERVER, is_manager=True), start_with)

    schema.migrate(database)
    with working("Rating"):
        outcome = asyncio.run(run())
    files.print_skipped(outcome.skipped)


def _write(database: Path, server: int, output: Path, title: str) -> None:
    from bot.web import folder, site  # with Jinja, which no other command needs

    # One snapshot, so that the pages agree while the bot runs. On this thread, Ctrl-C stops it.
    with explained(), closing(connect(database, read_only=True)) as connection:
        connection.execute("BEGIN")
        snapshot, now = Snapshot(connection, server), int(time.time())
        ctx = Context(snapshot, site.visitor(server), now, Random(), has_time=True)
        with working("Listing the pages"):
            addresses = list(site.addresses(ctx))
        with progress_bars() as progress:
            tracked = progress.track(addresses, description="Writing")
            written = folder.write(output, site.render_all(ctx, tracked, title))
    click.echo(f"Wrote {count(written, 'file')}. Open {output / 'index.html'}.")
