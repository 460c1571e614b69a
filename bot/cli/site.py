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
@click.argument("file", type=files.EXISTING_FILE, required=False)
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
    has_file_options = k is not None or any(mapping.values())
    if server and has_file_options:
        raise click.UsageError("--k and the options that map columns are for a FILE.")
    title = clean(title)
    if not title:
        raise click.UsageError("--title can't be blank: it is each page's link to the front page.")
    from bot.web import folder

    folder.require_usable(output)
    # SIGTERM tidies up as Ctrl-C does. Off the main thread, setting a handler raises ValueError.
    with suppress(ValueError):
        signal.signal(signal.SIGTERM, signal.default_int_handler)
    if server:
        require_known(server)
        _write_site(config.load().database, server, output, title)
    elif file:
        rules = Rules() if k is None else Rules(k=k)
        require_within("K must be from {low} to {high}, and {value} isn't.", rules.k, MIN_K, MAX_K)
        with TemporaryDirectory(prefix="elobot-") as scratch:
            database = Path(scratch) / "site.db"
            _import_into(database, files.results_in(file, mapping), rules)
            _write_site(database, _SCRATCH_SERVER, output, title)


def _import_into(database: Path, reading: Reading, rules: Rules) -> None:
    """Import a file's results into a new database.

    The pages come from the cards' use cases, which can read only a database.
    """

    def set_rules_and_import(ctx: Context) -> ImportOutcome:
        ctx.put(replace(ctx.server, rules=rules))
        return imports.ImportReading(b"", reading=reading).stage(ctx)

    async def run() -> ImportOutcome:
        async with open_app(database) as app:
            return await app.write(Actor(_SCRATCH_SERVER, is_manager=True), set_rules_and_import)

    schema.migrate(database)
    with working("Rating"):
        outcome = asyncio.run(run())
    files.print_skipped(outcome.skipped)


def _write_site(database: Path, server: int, output: Path, title: str) -> None:
    from bot.web import folder, site  # These load Jinja, which no other command needs.

    # The pages come from one snapshot, so that they agree while the bot runs.
    # They are made on this thread, so that Ctrl-C stops the work.
    with explained(), closing(connect(database, read_only=True)) as connection:
        connection.execute("BEGIN")
        snapshot = Snapshot(connection, server)
        now = int(time.time())
        ctx = Context(snapshot, site.visitor(server), now, Random(), in_long_lane=True)
        with working("Listing the pages"):
            addresses = list(site.addresses(ctx))
        with progress_bars() as progress:
            tracked = progress.track(addresses, description="Writing")
            written = folder.write(output, site.render_all(ctx, tracked, title))
    click.echo(f"Wrote {count(written, 'file')}. Open {output / 'index.html'}.")
