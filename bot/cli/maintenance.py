"""`elobot backup`, `restore`, `doctor` and `purge`."""

import asyncio
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import click

from bot import config
from bot.cli.common import Failure, exclusive, open_app, require_known, server_option, working
from bot.services.admin import audit
from bot.services.core import dates
from bot.services.core.cards import MOST_REDRAWN
from bot.services.core.context import Actor
from bot.store import backups, hosting, schema
from bot.store.database import connect
from bot.store.queries import Store
from bot.text import count, day_text, listing, quoted


@click.command()
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path | None) -> None:
    """Copy the database, also while the bot runs."""
    database = config.load().database
    schema.version_of(database)
    file = file or backups.folder(database) / f"manual-{datetime.now(UTC):%Y-%m-%d-%H%M%S}.db"
    if file.exists():
        raise Failure(f"{file} already exists, and was left as it is. Choose another name.")
    with working("Backing up"):
        backups.snapshot(database, file)
    click.echo(f"Backed up to {file}.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Put a backup in the database's place, and keep what it replaces."""
    settings = config.load()
    database = settings.database
    if not schema.version_of(file):
        raise Failure(f"{file} is empty, so nothing was restored.")
    with exclusive(database), working("Restoring"):
        kept = backups.restore(file, database, datetime.now(UTC))
        schema.migrate(database)
        with closing(connect(database)) as connection:
            hosting.start_new_era(connection, MOST_REDRAWN)
    if kept:
        click.echo(f"Restored {file}. The database that it replaced is {kept}.")
    else:
        click.echo(f"Restored {file}.")
    if settings.web:
        click.echo("Every web link is now off. Managers can get new ones with `/board web`.")


@click.command()
@click.option("--repair", is_flag=True, help="Rebuild the cached ratings from the log.")
def doctor(repair: bool) -> None:
    """Check the settings, the database and every rating."""
    settings = config.load()
    faults = [] if settings.token else ["DISCORD_TOKEN is not set, so the bot can't start."]
    click.echo(f"Database: {settings.database}")
    loss = backups.loss(settings.database)
    can_be_checked = not loss and settings.database.exists()
    damage = backups.damage(settings.database) if can_be_checked else []
    if loss:
        faults.append(loss)
    elif damage:
        for finding in damage[:10]:
            faults.append(f"The database is damaged; see `elobot restore`. {finding}")
    else:
        schema.require_current(settings.database)
        click.echo("Integrity: sound")
        faults += asyncio.run(_check_servers(settings.database, repair))
    newest = max(backups.folder(settings.database).glob("daily-*.db"), default=None)
    click.echo(f"Latest daily backup: {newest or 'none yet'}")
    for fault in faults:
        click.echo(f"Fault: {fault}")
    if faults:
        raise Failure(f"Found {count(len(faults), 'fault')}.")
    click.echo("No faults.")


@click.command()
@server_option
@click.option("--yes", is_flag=True, help="Don't ask first.")
def purge(server: int, yes: bool) -> None:
    """Delete all of one server's data."""
    require_known(server)
    if not yes:
        click.confirm(f"Delete every match, player and setting of server {server}?", abort=True)

    async def wipe() -> None:
        async with open_app(config.load().database) as app:
            await app.database.write(lambda connection: Store(connection, server).wipe())
            with working("Waiting for other reads to end"):
                while not await app.database.flush_journal():
                    await asyncio.sleep(1)

    asyncio.run(wipe())
    click.echo(f"Server {server} is deleted. Backups hold its data until they are deleted too.")


async def _check_servers(database: Path, repair: bool) -> list[str]:
    """Print whether each server's ratings equal a replay, and return the faults that remain."""
    faults = []
    async with open_app(database) as app:
        for server, removed_at in (await app.database.read(hosting.servers)).items():
            actor = Actor(server)
            with working(f"Replaying server {server}"):
                wrong_ladders = await app.read(actor, audit.wrong_ladders)
                if wrong_ladders and repair:
                    await app.write(actor, audit.rebuild)
            names = listing([quoted(name) for name in wrong_ladders]) if wrong_ladders else ""
            if not wrong_ladders:
                report = f"Server {server}: ratings equal a replay"
            elif repair:
                report = f"Server {server}: ratings rebuilt on {names}"
            else:
                report = f"Server {server}: ratings differ from a replay on {names}"
                faults.append(f"{report}. Run with --repair.")
            if removed_at is not None:
                # The bot was removed, or never added as a member. Discord shows both alike.
                noticed = day_text(dates.local_day(removed_at, UTC))
                report += f"; the bot isn't in it, first noticed {noticed}"
            click.echo(report)
    return faults
