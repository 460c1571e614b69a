import csv
import io
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.formats.results import ANONYMOUS_NAME, Person, Placing
from bot.formats.spreadsheet import unguard, write_csv
from bot.text import clean, fold
from tests.formats.reading import read

HEADER = ["match", "date", "game", "player", "discord_id", "team", "place", "score"]
AWKWARD = [
    *("NA", "Draw", "Moss, Ada", "A & B", "123", "10.0", "=1+1", "'=1", "''", "'Tis", "-", "?"),
    *("Total", "<@12>", "none", "a;b;c;d;e;f;g;h;i", '"', "player", "bye", "3-1", "Game 1"),
]

texts = st.one_of(
    st.sampled_from(AWKWARD), st.text("'\"=-,;|1 e", max_size=6), st.text(max_size=20)
).map(clean)
names = texts.filter(lambda name: name not in ("", ANONYMOUS_NAME))
people = st.lists(
    st.builds(Person, names, st.none() | st.integers(1, 2**63 - 1)),
    min_size=2,
    max_size=5,
    unique_by=lambda person: person.discord_id or fold(person.name),
)


def first_cell(text: str) -> str:
    return list(csv.reader(io.StringIO(text, newline="")))[1][0]


@pytest.mark.parametrize(
    "text",
    ["=1+1", "+x", "-x", "@x", "\t=1", "3-1", "007", "1e5", "Mar 3", "TRUE", "9" * 18, "'=1"],
)
def test_text_that_a_spreadsheet_would_change_is_guarded(text: str) -> None:
    assert first_cell(write_csv(["name"], [[text]])) == "'" + text


@pytest.mark.parametrize("text", ["Ada", "'Tis", "May", "p1", "A-B", "2025-01-01T10:00:00+00:00"])
def test_other_text_is_left_alone(text: str) -> None:
    assert first_cell(write_csv(["name"], [[text]])) == text


def test_numbers_stay_numbers_unless_they_would_lose_digits() -> None:
    assert write_csv("abcd", [[-3, 1.5, None, 10**17]]) == f"a,b,c,d\r\n-3,1.5,,'{10**17}\r\n"


@settings(derandomize=True, deadline=None, database=None)
@given(st.text("'=1 -a\n") | st.text())
def test_the_guard_comes_off_exactly(text: str) -> None:
    assert unguard(first_cell(write_csv(["name"], [[text]]))) == text


@settings(derandomize=True, deadline=None, database=None, max_examples=150)
@given(people, names, st.data())
def test_an_export_reads_back_exactly(
    everyone: list[Person], game: str, data: st.DataObject
) -> None:
    rows, expected = [], []
    times = st.datetimes(timezones=st.just(UTC)).filter(lambda time: 1000 <= time.year <= 9998)
    for number in range(1, data.draw(st.integers(2, 4))):
        seats = data.draw(st.permutations([*everyone, None]))
        split, tied = data.draw(st.integers(1, len(seats) - 1)), data.draw(st.booleans())
        sides = (Placing(1, tuple(seats[:split])), Placing(1 if tied else 2, tuple(seats[split:])))
        played: datetime | None = data.draw(st.none() | times)
        score = data.draw(texts) or None
        expected.append((sides, played, game, score))
        for team, side in enumerate(sides, 1):
            for seat in side.entrants:
                name, discord_id = (seat.name, seat.discord_id) if seat else (ANONYMOUS_NAME, None)
                when = played.isoformat() if played else None
                rows.append([number, when, game, name, discord_id, team, side.place, score])
    reading = read(write_csv(HEADER, rows).encode("utf-8-sig"))
    assert [
        (each.sides, each.played, each.game, each.score) for each in reading.results
    ] == expected
