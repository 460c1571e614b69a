"""`elobot rate` and `elobot evaluate`, which need no Discord and no database."""

import csv
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar, get_args

import click

from bot.cli.common import (
    format_option,
    print_alternatives,
    print_standings,
    progress_bars,
    working,
)
from bot.errors import BadFile
from bot.formats.options import HELP, DateOrder, Joined, Names, ReadOptions, Rows, Zeros
from bot.formats.reader import MAX_BYTES, read_results, require_size
from bot.formats.results import Reading, Skipped
from bot.formats.tables.habits import Habits
from bot.rating import evaluation
from bot.rating.forecast.odds import COIN_LOSS
from bot.rating.model import MAX_K, MIN_K, Best, MatchEntry
from bot.services.core.checks import require_within
from bot.services.transfer.archives import archive
from bot.services.transfer.entrants import lookalikes
from bot.services.transfer.offline import Offline
from bot.text import count

F = TypeVar("F", bound=Callable[..., Any])

EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_CHOICES = {
    "date_order": DateOrder,
    "best": Best,
    "joined": Joined,
    "rows": Rows,
    "zeros": Zeros,
    "names": Names,
}


def file_options(command: F) -> F:
    """Give a command the FILE argument, and the options that map its columns."""
    return click.argument("file", type=EXISTING_FILE)(mapping_options(command))


def mapping_options(command: F) -> F:
    for name, text in reversed(HELP.items()):
        kind = click.Choice(get_args(_CHOICES[name])) if name in _CHOICES else None
        command = click.option(f"--{name.replace('_', '-')}", type=kind, help=f"{text}.")(command)
    return command


def read_bytes(file: Path) -> bytes:
    require_size(file.stat().st_size)
    with file.open("rb") as stream:
        return stream.read(MAX_BYTES + 1)  # A pipe has no size to check first.


def parse(data: bytes, mapping: dict[str, Any], habits: Habits | None = None) -> Reading:
    with progress_bars() as progress:
        task = progress.add_task("Reading", total=1)
        return read_results(
            data,
            ReadOptions(**mapping),
            lambda done: progress.update(task, completed=done),
            habits=habits,
        )


@click.command()
@click.option("--k", type=float, help="32 by default, and 16 for All games.")
@click.option(
    "--ladder", metavar="NAME", help="One of the file's games, or a name for them all as one."
)
@format_option
@file_options
def rate(file: Path, k: float | None, ladder: str | None, style: str, **mapping: Any) -> None:
    """Print the standings that a file of results gives."""
    if k is not None:
        require_within("K must be from {low} to {high}, and {value} isn't.", k, MIN_K, MAX_K)
    offline = _read_offline(file, mapping)
    with working("Rating"):
        lines = offline.standings(k, ladder)
    print_standings(lines, style)


@click.command()
@click.option(
    "--predictions",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="OUT.csv",
    help="Write the forecast for each pair of sides, made before each match.",
)
@file_options
def evaluate(file: Path, predictions: Path | None, **mapping: Any) -> None:
    """Score Elo, Glicko-2 and the forecast on a file of results."""
    if predictions and predictions.exists() and predictions.samefile(file):
        raise click.UsageError("--predictions would overwrite the file of results.")
    rows: list[tuple[int, int, int, float]] = []

    def keep_forecast(game: MatchEntry, forecast: dict[tuple[int, int], float]) -> None:
        for (side, opponent), score in forecast.items():
            rows.append((game.number, side + 1, opponent + 1, score))

    offline = _read_offline(file, mapping)
    games: Iterable[MatchEntry] = offline.games
    if not games:
        raise BadFile("This is a roster, with no matches to forecast.")
    ladders = offline.ladder_ids
    ladder_count = len(set(ladders.values()))
    if ladder_count > 1:
        click.echo(
            f"The forecast tells the file's {ladder_count} games apart. "
            "Elo and Glicko-2 rate them all as one ladder.",
            err=True,
        )
    with progress_bars() as progress:
        tracked = progress.track(games, description="Forecasting")
        scores = evaluation.evaluate(
            tracked, keep_forecast if predictions else None, ladders, offline.picks
        )
    if predictions:
        with predictions.open("w", newline="") as output:
            csv.writer(output).writerows([("match", "team", "opponent", "expected"), *sorted(rows)])
    click.echo(f"Log loss over {count(scores.matches, 'match', 'matches')}; lower is better")
    losses = {
        "Elo, K 32": scores.elo,
        "Glicko-2": scores.glicko2,
        "Forecast": scores.forecast,
        "A coin": COIN_LOSS,
    }
    for name, loss in losses.items():
        click.echo(f"{name:<10} {loss:.4f}")


def results_in(file: Path, mapping: dict[str, Any]) -> Reading:
    """Read a file that is no archive, and say how it was read."""
    data = read_bytes(file)
    if archive.is_archive(data):
        raise BadFile("This is an archive, for `elobot import`. Use the same export's matches CSV.")
    reading = parse(data, mapping)
    for line in reading.layout:
        click.echo(line, err=True)
    print_alternatives(reading.alternatives, err=True)
    return reading


def print_skipped(rows: Iterable[Skipped]) -> None:
    for row in rows:
        click.echo(f"Skipped line {row.line}: {row.reason}", err=True)


def _read_offline(file: Path, mapping: dict[str, Any]) -> Offline:
    """Read a file for rating, and warn of skipped rows and of names that look alike."""
    offline = Offline(results_in(file, mapping), int(time.time()))
    print_skipped(offline.skipped)
    for first, second in lookalikes(offline.names):
        click.echo(f"Perhaps one person: {first} / {second}", err=True)
    for first, second in lookalikes(offline.game_names):
        click.echo(f"Perhaps one game: {first} / {second}", err=True)
    return offline
