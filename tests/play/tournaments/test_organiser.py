"""A member who creates a tournament, and corrects its results without being a scorekeeper."""

import pytest

from tests.support.club import DAY
from tests.support.cups import posted, show, start, to_play


@pytest.fixture
async def league(club):
    """Eve runs a round robin that she plays in. Ben beat Cy in match 1, by Ben's own report."""
    await start(club, "round-robin", "@Ben, @Cy, @Dot, @Eve", by=club.eve)
    await club.beat(club.ben, club.cy, game="Cup")
    return club


async def correct(club, command, by=None, **options):
    preview = await club.run(by or club.eve, f"match {command}", id=1, **options)
    return await club.press(by or club.eve, preview, "Apply")


async def card_of(club, member):
    return await club.run(member, "match show", id=1)


async def test_an_edit_names_the_organiser_and_can_be_disputed_however_late_it_comes(league):
    club = league
    await club.wait(10 * DAY)
    await correct(club, "edit", result="Cy > Ben")
    [told] = posted(club, "Match 1 was edited")
    assert "By Eve" in told and "can dispute it for 48 hours" in told and "final" not in told
    assert (await club.ratings())["Cy"] == 1516
    card = await card_of(club, club.ben)
    assert "Undo" not in card.buttons
    (await club.forge(club.ben, card, "undo:1")).refused("organiser has ruled")
    await club.press(club.ben, card, "Dispute")
    assert club.pinged() >= {club.eve.id} and "Cy" not in await club.ratings()
    await club.press(club.ada, await card_of(club, club.ada), "Rule: it stands")
    (await club.run(club.eve, "match void", id=1)).refused("that is final")


async def test_a_void_can_be_disputed_and_is_void_again_once_that_is_retracted(league):
    club = league
    await correct(club, "void")
    await club.press(club.ben, await card_of(club, club.ben), "Dispute")
    assert "The organiser's ruling is disputed by Ben" in await card_of(club, club.cy)
    await club.press(club.ben, await card_of(club, club.ben), "Retract")
    assert club.sql("SELECT status FROM matches") == [("void",)]
    card = await card_of(club, club.ben)
    await club.wait(3 * DAY)
    (await club.forge(club.ben, card, "dispute:1")).refused("48 hours")
    await correct(club, "restore")
    assert (await club.ratings())["Ben"] == 1516


async def test_a_void_is_not_disputed_once_the_game_was_played_again(league):
    club = league
    await correct(club, "void")
    await club.wait(3600)
    await club.beat(club.cy, club.ben, game="Cup")
    card = await card_of(club, club.ben)
    (await club.press(club.ben, card, "Dispute")).refused("played again, as match 2")


async def test_the_organiser_rules_on_a_dispute(league):
    club = league
    await club.press(club.cy, await card_of(club, club.cy), "Dispute")
    assert club.eve.id in club.pinged()
    card = await card_of(club, club.dot)
    (await club.press(club.dot, card, "Rule: it stands")).refused("Only a scorekeeper")
    await club.press(club.eve, card, "Rule: it stands")
    assert (await club.ratings())["Ben"] == 1516
    assert "Dispute" in (await card_of(club, club.cy)).buttons


async def test_the_organiser_makes_a_match_a_friendly_and_puts_it_back(league):
    club = league
    await correct(club, "edit", counts_for="friendly")
    assert club.sql("SELECT fixture, status FROM matches") == [(None, "counted")]
    await club.press(club.ben, await card_of(club, club.ben), "Dispute")
    assert "match 1 is disputed" in await show(club)
    (await club.run(club.eve, "match void", id=1)).refused("takes a scorekeeper")
    await club.press(club.ben, await card_of(club, club.ben), "Retract")
    assert club.sql("SELECT fixture, status FROM matches") == [(None, "counted")]
    (await club.run(club.dot, "match edit", id=1, counts_for="Cup")).refused("Only a scorekeeper")
    await correct(club, "edit", counts_for="Cup")
    assert club.sql("SELECT count(fixture) FROM matches") == [(1,)]


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"result": "Dot > Ben"}, "who played"), ({"ladder": "Darts"}, "ladder")],
)
async def test_an_edit_stays_within_the_tournament(league, options, cause):
    await league.run(league.ada, "ladder create", name="Darts")
    (await league.run(league.eve, "match edit", id=1, **options)).refused(cause)


async def test_a_friendly_is_out_of_reach(club):
    await club.beat(club.ben, club.cy)
    await club.wait(DAY)
    await start(club, "knockout", "@Ben, @Cy", by=club.eve)
    assert to_play(club)
    (await club.run(club.eve, "match edit", id=1, counts_for="Cup")).refused("Only a scorekeeper")


async def test_their_own_games_and_closed_seasons_stay_with_scorekeepers(league):
    club = league
    await club.beat(club.dot, club.eve, game="Cup")
    (await club.run(club.eve, "match void", id=2)).refused("You played in match 2")
    await club.wait(60)
    await club.apply("season start", name="Spring")
    (await club.run(club.eve, "match edit", id=1, score="3-0")).refused("season that has closed")


async def test_on_a_community_server_it_stays_with_scorekeepers(league):
    league.make_community()
    (await league.run(league.eve, "match void", id=1)).refused("Only a scorekeeper")
