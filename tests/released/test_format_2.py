"""Release 0.2.0 was frozen in the middle of a night, a series, a call and four tournaments."""

import re

import pytest

from bot.store import schema
from tests.support import sql
from tests.support.cups import in_one_line_each
from tests.support.games import Game

pytestmark = pytest.mark.parametrize("format", [2])
from_the_database = pytest.mark.parametrize("source", ["database"])


async def test_every_tournament_stands_as_it_did(release, club):
    for name, lines in release.expected["tournaments"].items():
        shown = await club.run(club.eve, "tournament show", name=name)
        text = (await club.press(club.eve, shown, "As text")).text
        assert as_released(in_one_line_each(text)) == lines


def as_released(text):
    """Less what the text has gained: games to come, tie-breaks, and a forfeit's opponent."""
    *lines, last = re.sub(r"\s*Chances come from.*", "", text).splitlines()
    table = re.sub(r"\n\nTo play: .*", "", "\n".join(lines), flags=re.DOTALL)
    table = re.sub(r" · (Buchholz[ cut1]*|Sonneborn-Berger): [\d.]+| v\d+| absent", "", table)
    table = re.sub(r"([+−])\d+F", r"\1F", table)
    return [line.removesuffix(" ·") for line in [*table.splitlines(), last] if line]


async def test_a_tournaments_series_goes_on_from_its_score(club, press):
    assert "Ivy beat Tam 2–0" in await press("league game")
    assert "Ivy and Sol lead" in await club.run(club.eve, "tournament show", name="League")


async def test_the_lowest_score_still_wins_where_it_did(club):
    for ladder in ("Golf", "Hearts"):
        seen = await club.run(club.ada, "report scores", scores="Pat 9, Sam 4", ladder=ladder)
        assert "Sam beat Pat" in seen


async def test_reports_that_waited_can_be_settled(club, press):
    assert "Jo 1500 → 1516" in await press("retract")
    assert "→" in await press("confirm")
    assert "Nothing is waiting" in await club.run(club.ada, "match pending")


async def test_a_typed_series_is_undone_whole(club, press):
    await press("typed undo")
    void = "SELECT number, json_array_length(games) FROM matches WHERE status = 'void'"
    assert club.sql(void) == [(23, 5)]


@from_the_database
async def test_a_challenges_series_goes_on_from_its_score(press):
    assert "Fay beat Jo 2–0" in await press("series")


@from_the_database
async def test_a_call_and_a_challenge_still_gather_their_players(club, press):
    (await press("call")).refused("“Jo” is still in a game (Table A)")
    await club.run(club.ada, "report ranking", order="Eve > Fay > Jo", ladder="Golf")
    assert "In: Hal, Ivy and Jo" in await press("call")
    assert "Jo vs Hal" in await press("challenge")


@from_the_database
async def test_the_night_goes_on(club, press):
    panel = await club.run(club.ben, "night panel")
    assert panel.lines[3:7] == [
        "Table 1 · Ben vs Dot",
        "Again · Ben vs Cy",
        "Table A · Golf · Eve, Fay and Jo",
        "Table B · Azul · Ada, Hal and Gwendolyn, not started",
    ]
    assert "Ben beat Dot" in await press("dealt")
    await press("order")
    line = "Table B · Azul · Ada, Hal and Gwendolyn, not started"
    table = Game(
        club, (await club.choose(club.members["Ivy"], panel, "Sit at a table", [line])).message.id
    )
    await club.press(club.members["Hal"], table, "Get up")
    await club.press(club.ada, table, "Start")
    assert "Table B · Azul" in table and table.players == {"Ada", "Gwendolyn", "Ivy"}


def test_an_own_tables_card_is_drawn_again_as_its_calls(stored):
    schema.migrate(stored)
    cards = "SELECT stale, slot FROM cards JOIN challenges ON subject = id WHERE kind = 'challenge'"
    assert sql.query(stored, f"{cards} AND night") == [(1, 2)]


@from_the_database
async def test_a_series_that_was_tapped_is_corrected_whole(club):
    assert "Match 36 was voided" in await club.apply("match void", id=37)


async def test_the_upgrade_marks_records_with_free_for_alls_as_a_replay_does(release, club):
    query = """SELECT count(*),
               sum((last_free_for_all = steps.games) = (json_array_length(sides) > 2))
               FROM steps JOIN matches USING (server_id) WHERE number = steps.match"""
    [(steps, marked_rightly)] = club.sql(query)
    assert steps == marked_rightly and club.sql("SELECT 1 FROM steps WHERE last_free_for_all")
