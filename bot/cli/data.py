"""`elobot standings`, `import` and `export`. All three work while the bot runs."""

from pathlib import Path
from typing import Any, get_args

import click

from bot import config
from bot.cli import files
from bot.cli.common import (
    Failure,
    as_host,
    format_option,
    print_alternatives,
    print_standings,
    require_known,
    server_option,
    working,
)
from bot.formats.options import ReadOptions
from bot.services import archive, exports, previews
from bot.services import standings as standings_service
from bot.services.imports import SKIPS_SHOWN, Choices, ImportFile, ImportReading
from bot.services.previews import Preview, Proposal
from bot.services.repeats import Undated
from bot.store import schema
from bot.text import whole


@click.command()
@server_option
@click.option("--ladder", metavar="NAME", help="Only this ladder.")
@format_option
def standings(server: int, ladder: str | None, style: str) -> None:
    """Print a server's current standings."""
    require_known(server)
    print_standings(as_host(server, standings_service.full, ladder), style)


@click.command("import")
@server_option
@click.option("--ladder", metavar="NAME", help="Put every match on this ladder, new or old.")
@click.option("--yes", is_flag=True, help="Don't ask before importing.")
@click.option("--match-members", is_flag=True, help="Take a member's name to mean that member.")
@click.option(
    "--undated",
    type=click.Choice(get_args(Undated)),
    help="Whether undated rows that equal earlier ones are new matches, or known.",
)
@files.file_options
def import_file(
    file: Path,
    server: int,
    ladder: str | None,
    yes: bool,
    match_members: bool,
    undated: Undated | None,
    **mapping: Any,
) -> None:
    """Import a file of results, or an archive, after a preview."""
    data = files.load(file)
    request: Proposal
    if archive.is_archive(data):
        request = ImportFile(data, ReadOptions(), Choices())
    else:
        request = ImportReading(files.read(data, mapping), Choices(ladder, match_members, undated))
    if not (database := config.load().database).exists():
        schema.migrate(database)

    with working("Rating"):
        if yes:
            preview = as_host(server, previews.enact, request, None, write=True)
        else:
            preview = as_host(server, previews.rehearse, request)
    _print(preview)
    while preview.summary.subject and not preview.applied:
        if not click.confirm(preview.summary.question):
            raise Failure("Nothing was imported.")
        with working("Importing"):
            preview = as_host(server, previews.enact, request, preview.stamp, write=True)
        if preview.was_stale:
            click.echo("The server changed meanwhile, so here is the preview again.")
            _print(preview)
    click.echo(f"{preview.summary.done}.")


@click.command()
@server_option
@click.option(
    "--output",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="A .json gets the archive, a .csv the matches, and a .zip those and the standings.",
)
@click.option("--standings", "as_standings", is_flag=True, help="Put the standings in the .csv.")
def export(server: int, output: Path, as_standings: bool) -> None:
    """Write a server's matches, standings or full archive."""
    kind = output.suffix.lower()
    if kind not in (".json", ".csv", ".zip") or (as_standings and kind != ".csv"):
        endings = ".csv" if as_standings else ".json, .csv or .zip"
        raise click.UsageError(f"--output must end in {endings}.")
    require_known(server)
    with working("Exporting"):
        if kind == ".zip":
            data = exports.zipped(as_host(server, exports.everything))
        elif kind == ".json":
            data = as_host(server, archive.dump)
        else:
            data = as_host(server, exports.standings_csv if as_standings else exports.matches_csv)
    with click.open_file(output, "wb", atomic=True) as stream:
        stream.write(data)
    click.echo(f"Wrote {output}.")


def _print(preview: Preview) -> None:
    summary = preview.summary
    for line in [*summary.lines, *summary.details[SKIPS_SHOWN:]]:
        click.echo(line)
    print_alternatives(summary.readings)
    for alternative in summary.alternatives:
        flag = "--match-members" if alternative == "members" else f"--undated {alternative}"
        click.echo(f"If that is wrong, cancel and add {flag}.")
    for change in preview.podiums:
        click.echo(f"{change.ladder}: this changes the podium of {change.season}.")
    for effect in preview.effects:
        top = ", ".join(f"{name} {whole(rating)}" for name, rating in effect.leaders)
        click.echo(f"{effect.ladder}, the top {len(effect.leaders)}: {top}")
