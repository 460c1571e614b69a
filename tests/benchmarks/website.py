"""How long `elobot site` takes on a long history."""

import csv
from datetime import date, timedelta
from random import Random

from tests.benchmarks import histories

MATCHES = 100_000


def write_many_games(path, matches, players=200, games=40):
    """Every match is also rated in All games, and everyone plays every game."""
    rng = Random(games)
    with path.open("w", newline="") as sheet:
        writer = csv.writer(sheet)
        writer.writerow(["date", "game", "winner", "loser"])
        for number, pair in enumerate(histories.pairs(matches, players)):
            day = date(2020, 1, 1) + timedelta(days=number * 1000 // matches)
            writer.writerow(
                [day, f"The {rng.randrange(games)} Isles", *(f"Name {p}" for p in pair)]
            )
    return path


async def website(folder):
    sheets = {
        "5,000 players on one ladder": histories.write_sheet(folder / "one.csv", MATCHES, 5000),
        "200 players in 40 games": write_many_games(folder / "many.csv", MATCHES),
    }
    for shape, sheet in sheets.items():
        output = folder / sheet.stem
        seconds = histories.elobot(folder / "data" / "none.db", "site", sheet, "--output", output)
        sizes = [path.stat().st_size for path in output.rglob("*") if path.is_file()]
        figure = f"{seconds:.0f} s, for {len(sizes):,} files and {sum(sizes) / 1e6:.0f} MB"
        what = f"`elobot site FILE` of {MATCHES:,} matches, {shape}"
        yield what, figure, "under 60 s", seconds < 60
