from contextlib import suppress
from datetime import UTC, date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.services.core.dates import read_day
from bot.services.people.syntax import Mention, read_order
from bot.services.transfer.entrants import lookalikes
from bot.services.views.predicting.calculators import fide_period
from bot.text import fold

KNOWN = {"ada", "ada moss", "ben", "cy", "salt and pepper", "o'neil"}
NOW = int(datetime(2026, 1, 1, 12, tzinfo=UTC).timestamp())  # a Thursday


def read(text):
    def spelled(token):
        return (
            f"@{token.discord_id}" if isinstance(token, Mention) else getattr(token, "text", token)
        )

    sides = read_order(
        text, lambda name: fold(name) in KNOWN, lambda *sides: False, lambda *side: True
    )
    return " | ".join(
        f"{place}:{'+'.join(spelled(who) for who, _ in seats)}" for place, seats in sides
    )


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("<@1> > <@2> = <@!3> > Dana", "1:@1 | 2:@2 | 2:@3 | 4:Dana"),
        ("<@1>+<@2>><@3>+<@4>", "1:@1+@2 | 2:@3+@4"),
        ("<@1> <@2><@3>", "1:@1 | 2:@2 | 3:@3"),
        ("ada, BEN, and New Name", "1:ada | 2:BEN | 3:New Name"),
        ("ada, ben and cy", "1:ada | 2:ben | 3:cy"),
        ("ada moss ben ME", "1:ada moss | 2:ben | 3:me"),
        ("ada + ben, cy & me", "1:ada+ben | 2:cy+me"),
        ("<@1> <@2> > ben and cy", "1:@1+@2 | 2:ben+cy"),
        ("“Moss, Ada” > Salt and Pepper > O’Neil", "1:Moss, Ada | 2:Salt and Pepper | 3:O’Neil"),
        ("me + ada = ben and cy", "1:me+ada | 1:ben+cy"),
        ("ada > ben, cy", "1:ada | 2:ben | 2:cy"),
        ("me Dana", "1:me | 2:Dana"),
        ("ada and ben, cy and me", "1:ada+ben | 2:cy+me"),
        ("@ben > @cy", "1:ben | 2:cy"),
    ],
)
def test_lineups(text, reading):
    assert read(text) == reading


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("ada > > ben", "“ada > 👉> ben”. A player is missing"),
        ("ada > ben +", "“ada > ben +”. A player is missing"),
        ("ada", "two sides"),
        ("ada vs ben", "“ada 👉vs ben”. `vs` doesn't say who won"),
        ("ada < ben", "winner first"),
        ("ada > me Dana", "“ada > me 👉Dana”. Put `+` for a teammate"),
        ("Dot, ada = ben, cy", "“Dot👉, ada = ben, cy”. Put `+` for a teammate"),
        ("me ada = ben cy", "Put `+` for a teammate"),
        ("me, ada = ben, cy > Dot, Eve", "Put `+` for a teammate"),
        ('ada > "ben', "quotes"),
        ("ada > <@&5>", "not one person"),
    ],
)
def test_an_unreadable_lineup_is_quoted_with_the_place(text, message):
    with pytest.raises(Refusal) as refusal:
        read(text)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("Yesterday", "2025-12-31"), ("2025-03-04", "2025-03-04"), ("2025/3/4", "2025-03-04"),
        ("13.04.2025", "2025-04-13"), ("4/13/2025", "2025-04-13"), ("4th March 2025", "2025-03-04"),
        ("Dec 24", "2025-12-24"), ("mon", "2025-12-29"), ("thursday", "2026-01-01"),
        ("last thursday", "2025-12-25"), ("3 days ago", "2025-12-29"),
    ],
)  # fmt: skip
def test_dates(text, day):
    assert read_day(text, UTC, NOW) == date.fromisoformat(day)


def typed(*pieces):
    return st.lists(st.sampled_from(pieces) | st.text(max_size=3), max_size=12).map("".join)


@settings(max_examples=400)
@given(
    typed("ada", "me", "<@1>", "<@", " ", " > ", "=", "+", ",", '"', "“", " and ", " vs ", "9" * 30)
)
def test_any_lineup_gives_sides_or_a_refusal(text):
    with suppress(Refusal):
        sides = read_order(
            text, lambda name: fold(name) in KNOWN, lambda *sides: False, lambda *side: True
        )
        assert len(sides) > 1 and all(tokens for _, tokens in sides)


@settings(max_examples=400)
@given(
    typed("2025", "9999", "0", "12", "31", "-", "/", " ", "feb", "last ", "mon", " days ago", "٣")
)
def test_any_date_gives_a_past_day_or_a_refusal(text):
    with suppress(Refusal):
        assert date(1000, 1, 1) <= read_day(text, UTC, NOW) <= date(2026, 1, 1)


@given(typed("1500", "99999", " ", ",", "win", "½", "1/2", "0", "-", "="))
def test_any_fide_results_give_a_period_or_a_refusal(text):
    with suppress(Refusal):
        assert abs(fide_period(1500, text, None, 30, False, False).period.change) <= 700


def test_lookalike_names():
    names = ["Zoë", "Zoe", "Moss, Ada", "Ada Moss", "Jon", "John", "Cy", "Cy B", "p1", "p2", "Kim"]
    assert lookalikes(names) == [
        ("Ada Moss", "Moss, Ada"),
        ("Cy", "Cy B"),
        ("John", "Jon"),
        ("Zoe", "Zoë"),
    ]
