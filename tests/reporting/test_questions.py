"""Every command asks about an unknown name, a new game and a repeated result in the same way."""

import pytest

from tests.support import cups
from tests.support.games import Game, night, open_games


def guests(club):
    return [name for (name,) in club.sql("SELECT name FROM players WHERE discord_id IS NULL")]


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("report ranking", {"order": "me > Margret"}),
        ("match edit", {"id": 1, "result": "me > Margret"}),
        ("tournament create", {"name": "Cup", "format": "swiss", "players": "me, Margret"}),
        ("tournament add", {"players": "Margret"}),
    ],
)
async def test_no_command_makes_a_guest_unasked(club, command, options):
    await club.rank("Margaret > @Ben")
    await club.run(club.ada, "tournament create", name="League", format="round-robin")
    question = await club.run(club.ada, command, **options)
    assert question.buttons[:2] == ["Use Margaret", "Add Margret as a guest"]
    assert "Margaret" in await club.press(club.ada, question, "Use Margaret")
    assert guests(club) == ["Margaret"]


async def test_a_slip_in_a_long_list_is_not_added_with_the_new_guests(club):
    await club.rank("Margaret > Theodore")
    options = {"name": "Cup", "format": "swiss", "players": "Gus, Margret, Hal, Theodor"}
    question = await club.run(club.ada, "tournament create", **options)
    for label in ("Add Margret as a guest", "Use Theodore", "Add 2 guests"):
        question = await club.press(club.ada, question, label)
    assert "4 entered: Gus, Margret, Hal and Theodore" in question


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("tournament create", {"name": "Cup", "format": "swiss"}),
        ("match edit", {"id": 1}),
        ("challenge", {}),
        ("night start", {}),
    ],
)
async def test_every_command_offers_to_add_a_new_game(club, command, options):
    await club.beat(club.ben, club.cy)
    question = await club.run(club.ada, command, ladder="Root", **options)
    assert "Root" in await club.press(club.ada, question, "Add Root as a game")


async def test_a_blocked_member_is_not_entered(club):
    await club.run(club.ada, "player block", member=club.cy)
    players = f"me, {club.cy.mention}"
    options = {"name": "Cup", "format": "swiss"}
    (await club.run(club.ada, "tournament create", players=players, **options)).refused("blocked")
    await club.run(club.ada, "tournament create", **options)
    (await club.run(club.ada, "tournament add", players=players)).refused("“Cy” is blocked")


@pytest.mark.parametrize("typed", ["Ben/Cy", "Ben-Cy", "ben | cy"])
async def test_a_name_that_is_two_players_drops_neither(club, typed):
    await club.beat(club.ben, club.cy)
    question = await club.run(club.dot, "report ranking", order=f"me > {typed}")
    assert "Use Ben" not in question.buttons and question.buttons[0].endswith(", as a team")
    assert "Dot beat Ben + Cy" in await club.press(club.dot, question, question.buttons[0])


async def test_the_parts_of_a_name_are_asked_about_in_turn(club):
    await club.beat(club.ben, club.cy)
    seen = await club.run(club.dot, "report ranking", order="me/Eve > Ben/Gus")
    for label in ("me and Eve, as a team", "Ben and Gus, as a team", "Use @Eve"):
        seen = await club.press(club.dot, seen, label)
    assert "Dot + Eve beat Ben + Gus" in await club.press(club.dot, seen, "Add Gus as a guest")


async def test_two_taps_on_one_game_dont_end_a_series(club):
    card = await club.run(club.ben, "challenge", opponent=club.cy, best_of=3)
    await club.press(club.cy, card, "Accept")
    game = Game(club, card.message.id)
    await club.press(club.ben, game, "Ben won")
    await club.wait(90)
    question = await club.press(club.cy, game, "Ben won")
    assert "Nothing was added" in await club.press(club.cy, question, "Same game")
    assert "Ben leads Cy 1–0" in game
    await club.wait(600)
    await club.press(club.cy, game, "Ben won")
    assert "Ben beat Cy 2–0" in game


async def test_a_tap_on_the_next_card_asks_for_ten_minutes(club):
    await night(club, club.ben, club.cy)
    await club.press(club.ben, open_games(club)[0], "Ben won")
    await club.wait(500)
    question = await club.press(club.cy, open_games(club)[0], "Ben won")
    assert "Ben reported this result 8 minutes ago" in question
    assert "That is match 2" in await club.press(club.cy, question, "Rematch")


@pytest.mark.parametrize(("minutes", "is_asked"), [(11, True), (1439, True), (1441, False)])
async def test_a_typed_report_is_asked_about_for_a_day(club, minutes, is_asked):
    await club.beat(club.ben, club.cy)
    await club.wait(60 * minutes)
    seen = await club.run(club.cy, "report loss", opponent=club.ben)
    assert ("Same game" in seen.buttons) == is_asked


async def test_a_report_is_asked_about_the_day_that_it_names_first(club):
    await club.beat(club.ben, club.cy)
    await club.wait(5 * 86_400)
    other_day = await club.run(club.cy, "report loss", opponent=club.ben, date="4 days ago")
    assert "Match 2" in other_day
    await club.press(club.ben, await club.beat(club.ben, club.cy), "Rematch")
    question = await club.run(club.cy, "report loss", opponent=club.ben, date="5 days ago")
    assert "5 days ago, as match 1 on Main" in question
    assert "Left as match 1, on Main" in await club.press(club.cy, question, "Same game")


async def test_the_losers_report_doesnt_become_the_return_game(club):
    await cups.start(club, "round-robin", "@Ben, @Cy", rounds=2)
    await club.beat(club.ben, club.cy, game="Cup · Round 1")
    await club.wait(660)
    question = await club.run(club.cy, "report loss", opponent=club.ben)
    assert question.buttons == ["Same game", "Rematch"]
    assert "Cup · Round 2 · Main" in (await club.press(club.cy, question, "Rematch")).buttons


async def test_a_rematch_that_someone_else_records_meanwhile_is_asked_about_too(club):
    await club.beat(club.ben, club.cy)
    question = await club.run(club.cy, "report loss", opponent=club.ben)
    await club.beat(club.ben, club.cy)
    assert "as match 2" in await club.press(club.cy, question, "Rematch")


async def test_a_report_that_waits_for_my_word_is_asked_about_at_any_age(club):
    club.make_community()
    await club.beat(club.ben, club.cy)
    await club.wait(5 * 3600)
    question = await club.run(club.cy, "report loss", opponent=club.ben)
    assert "That confirms match 1" in await club.press(club.cy, question, "Same game")
    assert await club.ratings() == {"Ben": 1516, "Cy": 1484}


@pytest.mark.parametrize(
    ("answer", "headline"),
    [
        ("2 teams", "Ben + Cy beat Ada + Dot"),
        ("4 separate players", "Ben won, ahead of Cy, Dot and Ada"),
    ],
)
async def test_pairs_between_commas_are_asked_about(club, answer, headline):
    await club.beat(club.ada, club.eve)
    order = f"{club.ben.mention} {club.cy.mention}, {club.dot.mention} {club.ada.mention}"
    question = await club.run(club.ben, "report ranking", order=order)
    assert headline in await club.press(club.ben, question, answer)
    question = await club.run(
        club.ben, "tournament create", name="Cup", format="swiss", players=order
    )
    assert "Ben + Cy and Dot + Ada" in await club.press(club.ben, question, "2 teams")
    assert "Ben + Cy" in await club.run(club.ben, "matchup", lineup=order)
