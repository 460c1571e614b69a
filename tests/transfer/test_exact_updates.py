"""After any edits and an update, a server has what a fresh import gives. An undo restores it.

The variable ELOBOT_SEEDS says how many sheets are tried.
"""

import json
import os
from dataclasses import dataclass, replace
from datetime import date, timedelta
from pathlib import Path
from random import Random

import pytest
from pytest import approx

from tests.support.reference import elo
from tests.transfer.test_reimport import AS_READ, ASKS, NOTHING, UPDATE, total

AGAIN = Path(__file__).parent / "again"
SEEDS = int(os.environ.get("ELOBOT_SEEDS", 4))
NAMES = ["Pat", "Sam", "Kim", "Lou"]
SCORES, PICKS = ["", "", "3-0", "3-1", "21-15"], ["", "Fox", "Link", "Kirby"]
TODAY = date(2026, 1, 1)


@dataclass(frozen=True)
class Row:
    day: date
    hour: int
    game: str
    winner: str
    loser: str
    score: str
    picks: tuple


class Sheet:
    """Few players and few days, so that equal rows are common."""

    def __init__(self, seed):
        self.rng = rng = Random(seed)
        self.dating = rng.choice(["days", "days", "times", "none"])
        self.games = rng.choice([[""], [""], ["Pool", "Darts"]])
        self.names = NAMES[: rng.randint(2, 4)]
        self.has_details = rng.random() < 0.7
        self.rows = [self.any_row() for _ in range(rng.randint(2, 12))]

    def any_row(self):
        rng = self.rng
        details = rng.choice(SCORES), (rng.choice(PICKS), rng.choice(PICKS))
        return Row(
            TODAY - timedelta(days=rng.choice([0, 1, 7, 7, 14])),
            rng.choice([0, 0, 1]),
            rng.choice(self.games),
            *rng.sample(self.names, 2),
            *(details if self.has_details else ("", ("", ""))),
        )

    def edit(self):
        rng, rows = self.rng, self.rows
        index, other = rng.randrange(len(rows)), self.any_row()
        row, kind = rows[index], rng.randrange(11)
        if kind == 0:
            rows.insert(rng.randint(0, len(rows)), rng.choice([row, other]))
        elif kind == 1 and rows[1:]:
            del rows[index]
        elif kind == 2:
            rows.insert(rng.randrange(len(rows)), rows.pop(index))
        elif kind == 3:
            rows[index] = replace(row, winner=row.loser, loser=row.winner)
        elif kind == 4:
            rows[index] = replace(row, day=other.day, hour=other.hour)
        elif kind == 5:
            rows[index] = replace(row, score=other.score)
        elif kind == 6:
            rows[index] = replace(row, picks=other.picks)
        elif kind == 7:
            rows[index] = replace(row, game=other.game)
        elif kind == 8:
            rows.reverse()
        elif kind == 9:
            rows[:] = [*rows[index:], other]
        elif kind == 10:
            new = {name: name + "a" if rng.random() < 0.6 else name for name in self.names}
            self.names = list(new.values())
            rows[:] = [replace(r, winner=new[r.winner], loser=new[r.loser]) for r in rows]

    def text(self):
        header = ["Date", "Game", "Winner", "Loser", "Score", "Winner deck", "Loser deck"]
        table = [header]
        for row in self.rows:
            time = f" 00:0{row.hour + 1}" if self.dating == "times" else ""
            table.append(
                [f"{row.day}{time}", row.game, row.winner, row.loser, row.score, *row.picks]
            )
        left_out = {0} if self.dating == "none" else set()
        left_out |= set() if self.games[1:] else {1}
        kept = ([cell for n, cell in enumerate(cells) if n not in left_out] for cells in table)
        return "".join(",".join(cells) + "\n" for cells in kept)

    def expected(self):
        """The log, worked out from the rows alone."""
        keys = {"none": lambda r: 0, "days": lambda r: r.day, "times": lambda r: (r.day, r.hour)}
        return [
            (row.game or "Main", row.winner, row.loser, row.score or None, row.picks)
            for row in sorted(self.rows, key=keys[self.dating])
        ]


def log_of(club):
    names = dict(club.sql("SELECT id, name FROM players"))
    rows = club.sql(
        """SELECT name, sides, score, picks FROM matches JOIN ladders ON ladder = ladders.id
           WHERE status = 'counted' ORDER BY at, seq"""
    )
    log = []
    for ladder, sides, score, picks in rows:
        players = [player for _, (player,) in json.loads(sides)]
        picked = tuple(dict(json.loads(picks)).get(player, "") for player in players)
        log.append((ladder, *map(names.get, players), score, picked))
    return log


async def check(club, expected):
    assert log_of(club) == expected
    for ladder in {game for game, *_ in expected}:
        games = [f"{winner} > {loser}" for game, winner, loser, *_ in expected if game == ladder]
        assert await club.ratings(ladder) == approx(elo(*games))


async def update(club, sheet):
    """Return whether there was anything to apply."""
    seen = await club.upload(sheet.text(), AS_READ, UPDATE, "Void them")
    if "Apply" in seen.buttons:
        assert "Undo import" in (await club.press(club.ada, seen, "Apply")).buttons
    return "Apply" in seen.buttons


@pytest.mark.parametrize("seed", range(SEEDS))
async def test_an_update_equals_a_fresh_import_and_its_undo_is_exact(club, seed):
    sheet, earlier = Sheet(seed), []
    await club.wait(3600)
    await update(club, sheet)
    for _ in range(4):
        await club.wait(60)
        before = sheet.expected(), club.sql("SELECT * FROM matches")
        for _ in range(sheet.rng.randint(1, 4)):
            sheet.edit()
        if await update(club, sheet):
            earlier.append(before)
        await check(club, sheet.expected())
    assert NOTHING in await club.upload(sheet.text(), AS_READ)
    for expected, matches in reversed(earlier):
        await club.apply("imports undo")
        await check(club, expected)
        assert club.sql("SELECT * FROM matches") == matches


async def versions(club, name):
    first, second = sorted(AGAIN.glob(f"{name}_?.*"))
    await club.load(first.read_bytes())
    return await club.upload(second.read_bytes())


async def apply(club, question, answer):
    seen = await club.press(club.ada, question, answer)
    if "Keep them as guests" in seen.buttons:
        seen = await club.press(club.ada, seen, "Keep them as guests")
    return await club.press(club.ada, seen, "Apply")


async def test_renaming_every_player_doubles_nothing(club):
    question = await versions(club, "renamed")
    assert ASKS in question
    await apply(club, question, UPDATE)
    assert total(club) == 3


async def test_an_undo_puts_a_moved_row_back(club):
    await apply(club, await versions(club, "moved"), UPDATE)
    await club.apply("imports undo")
    assert await club.ratings() == approx({"Ben": 1504.20, "Ada": 1500, "Cy": 1495.79}, abs=0.01)


async def test_a_later_equal_result_has_its_own_picks(club):
    await apply(club, await versions(club, "picks"), UPDATE)
    assert log_of(club)[-1] == ("Main", "Ben", "Cy", None, ("Mario", "Samus"))


@pytest.mark.parametrize(("answer", "games"), [("Void them", 2), ("Keep them", 3)])
async def test_a_play_that_is_missing_from_its_files_span_is_asked_about(club, answer, games):
    question = await versions(club, "bgstats_deleted")
    assert "Match 2: Ben won" in question and "Apply" not in question.buttons
    await apply(club, question, answer)
    assert total(club) == games
    assert NOTHING in await club.upload((AGAIN / "bgstats_deleted_2.json").read_bytes())


async def test_a_match_that_is_missing_from_the_own_export_is_asked_about(club):
    for game in ("Pat > Sam", "Kim > Lou", "Sam > Kim"):
        await club.rank(game)
        await club.wait(120)
    export = await (await club.run(club.ada, "export")).file("matches.csv")
    await club.rank("Lou > Pat", date="2025-12-01")
    assert NOTHING in await club.upload(export)
    edited = b"".join(line for line in export.splitlines(True) if not line.startswith(b"2,"))
    assert "Voided 1 match" in await club.load(edited, "Void them")
    assert total(club) == 3
    await club.apply("imports undo")
    assert await club.ratings() == approx(elo("Lou > Pat", "Pat > Sam", "Kim > Lou", "Sam > Kim"))


async def test_an_equal_row_takes_the_files_score_and_keeps_a_persons_correction(club):
    rows = "2025-02-04,Pat,Sam,9-1,Fox\n2025-02-05,Kim,Lou,9-2,Elk\n"
    sheet = "Date,Winner,Loser,Score,Winner deck\n" + rows
    await club.load(sheet)
    await club.apply("match edit", id=2, score="9-7")
    done = await club.load(sheet.replace("9-1", "").replace("9-2,Elk", "9-3,Owl"), UPDATE)
    assert "Match 1: Pat beat Sam, 9-1 → no score" in done
    assert [entry[3:] for entry in log_of(club)] == [(None, ("Fox", "")), ("9-7", ("Owl", ""))]
    assert club.sql("SELECT max(number) FROM matches") == [(2,)]


@pytest.mark.parametrize("voided", [1, 2])
async def test_deleting_a_doubled_row_that_a_scorekeeper_voided_loses_no_game(club, voided):
    row = "2025-02-04,Pat,Sam\n"
    await club.load("Date,Winner,Loser\n" + row * 2)
    await club.apply("match void", id=voided)
    assert NOTHING in await club.upload("Date,Winner,Loser\n" + row)
    assert total(club) == 1
