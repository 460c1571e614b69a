"""`elobot standings` and `export`. Both work while the bot runs."""

from pathlib import Path

import click

from bot.cli.common import (
    as_host,
    format_option,
    print_standings,
    require_known,
    server_option,
    working,
)
from bot.services.transfer import exports, tournament_exports
from bot.services.transfer.archives import archive
from bot.services.views import standings as standings_service
from bot.text import listing


@click.command()
@server_option
@click.option("--ladder", metavar="NAME", help="Only this ladder.")
@format_option
def standings(server: int, ladder: str | None, style: str) -> None:
    """Print a server's current standings."""
    require_known(server)
    print_standings(as_host(server, standings_service.full, ladder), style)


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
    ending = output.suffix.lower()
    if tournament is not None and as_standings:
        raise click.UsageError("Give --tournament or --standings, not both.")
    if tournament is None and ending == ".trf":
        raise click.UsageError("A .trf holds one tournament. Name it with --tournament.")
    if tournament is not None:
        endings = [".trf", ".csv"]
    elif as_standings:
        endings = [".csv"]
    else:
        endings = [".json", ".csv", ".zip"]
    if ending not in endings:
        raise click.UsageError(f"--output must end in {listing(endings, last='or')}.")
    require_known(server)
    with working("Exporting"):
        if tournament is not None:
            write = tournament_exports.as_trf if ending == ".trf" else tournament_exports.as_csv
            data = as_host(server, write, tournament)
        elif ending == ".zip":
            data = exports.zipped(as_host(server, exports.everything))
        elif ending == ".json":
            data = as_host(server, archive.dump)
        elif as_standings:
            data = as_host(server, exports.standings_csv)
        else:
            data = as_host(server, exports.matches_csv)
    with click.open_file(output, "wb", atomic=True) as stream:
        stream.write(data)
    click.echo(f"Wrote {output}.")
