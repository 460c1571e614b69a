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
from bot.services.transfer import exports, imports, tournament_exports
from bot.services.transfer.archives import archive
from bot.services.transfer.import_outcome import Archived, Changed, Choices, Equal, Gone, Undated
from bot.services.transfer.imports import ImportFile, ImportPreview
from bot.services.views import standings as standings_service
from bot.store import schema
from bot.text import listing, whole
from bot.wording import imports as words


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
    "--changed",
    type=click.Choice(get_args(Changed)),
    help="For a file that is partly like an earlier one: update that, add it as new games, or "
    "update even reports and a scorekeeper's corrections.",
)
@click.option(
    "--update", type=int, multiple=True, metavar="IMPORT", help="An import whose sheet it updates."
)
@click.option(
    "--gone",
    type=click.Choice(get_args(Gone)),
    help="What an update does with matches whose rows are gone.",
)
@click.option(
    "--undated",
    type=click.Choice(get_args(Undated)),
    help="As --changed new or replace, but only for a file with undated rows.",
)
@click.option(
    "--equal",
    type=click.Choice(get_args(Equal)),
    default="skip",
    show_default=True,
    help="What to do with rows that equal a reported game, or one from another sheet.",
)
@click.option(
    "--archived",
    type=click.Choice(get_args(Archived)),
    help="Whether to reopen an archived ladder that the file has rows for.",
)
@files.file_options
def import_file(file: Path, server: int, yes: bool, **options: Any) -> None:
    """Import a file of results, or an archive, after a preview."""
    mapping = {name: options.pop(name) for name in ReadOptions.__struct_fields__}
    data = files.load(file)
    request = ImportFile(data, ReadOptions(**mapping), Choices(**options), name=file.name)
    reading = None if archive.is_archive(data) else files.read(data, mapping)
    if not (database := config.load().database).exists():
        schema.migrate(database)

    with working("Rating"):
        if yes:
            preview = as_host(server, imports.enact, request, None, reading, write=True)
        else:
            preview = as_host(server, imports.rehearse, request, reading)
    _print(preview)
    while preview.outcome.number and not preview.applied:
        if not click.confirm(words.title(preview.outcome, preview.choices)):
            raise Failure("Nothing was imported.")
        with working("Importing"):
            preview = as_host(server, imports.enact, request, preview.stamp, reading, write=True)
        if preview.was_stale:
            click.echo("The server changed meanwhile, so here is the preview again.")
            _print(preview)
    click.echo(f"{words.title(preview.outcome, preview.choices, applied=True)}.")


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
@click.option("--tournament", metavar="NAME", help="Write only this tournament, as .trf or .csv.")
def export(server: int, output: Path, as_standings: bool, tournament: str | None) -> None:
    """Write a server's matches, standings or full archive, or one tournament."""
    kind = output.suffix.lower()
    if tournament is not None and as_standings:
        raise click.UsageError("Give --tournament or --standings, not both.")
    if tournament is None and kind == ".trf":
        raise click.UsageError("A .trf holds one tournament. Name it with --tournament.")
    if tournament is not None:
        endings = [".trf", ".csv"]
    else:
        endings = [".csv"] if as_standings else [".json", ".csv", ".zip"]
    if kind not in endings:
        raise click.UsageError(f"--output must end in {listing(endings, last='or')}.")
    require_known(server)
    with working("Exporting"):
        if tournament is not None:
            write = tournament_exports.as_trf if kind == ".trf" else tournament_exports.as_csv
            data = as_host(server, write, tournament)
        elif kind == ".zip":
            data = exports.zipped(as_host(server, exports.everything))
        elif kind == ".json":
            data = as_host(server, archive.dump)
        else:
            data = as_host(server, exports.standings_csv if as_standings else exports.matches_csv)
    with click.open_file(output, "wb", atomic=True) as stream:
        stream.write(data)
    click.echo(f"Wrote {output}.")


def _print(preview: ImportPreview) -> None:
    """Ends the command if there is a question, which only an option can answer."""
    outcome, choices = preview.outcome, preview.choices
    lines = [*outcome.layout, *words.summary(outcome), *words.people(outcome, choices)]
    for heading, items in words.attention(outcome, choices):
        lines += [heading, *(f"  {item}" for item in items)]
    for change in preview.podiums:
        lines.append(f"{change.ladder}: this changes the podium of {change.season}.")
    for ladder in preview.leaders:
        top = ", ".join(f"{name} {whole(rating)}" for name, rating in ladder.top)
        lines.append(f"{ladder.ladder}, the top {len(ladder.top)}: {top}")
    click.echo("\n".join(lines))
    print_alternatives(outcome.readings)
    options = [f"  {it.label}: {_option(it)}" for it in words.overrules(outcome, choices)]
    if outcome.question(choices):
        question = words.title(outcome, choices)
        raise Failure("\n".join([f"{question} Nothing was imported.", *options]))
    if options:
        click.echo("\n".join(["To take it another way:", *options]))


def _option(overrule: words.Overrule) -> str:
    option = f"--{overrule.choice.replace('_', '-')}"
    if isinstance(overrule.value, bool):
        return option if overrule.value else f"leave out {option}"
    return f"{option} {overrule.value}"
