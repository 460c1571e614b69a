from functools import partial

import discord
import pytest

from bot.client import PERMISSIONS
from tests.support.club import HOUR

COUNTED = {"Ben": 1516, "Cy": 1484}


async def test_undo_is_the_reporters_and_survives_a_restart(club):
    card = await club.beat(club.ben, club.cy)
    await club.simulation.restart()
    (await club.press(club.cy, card, "Undo")).refused("Only its reporter")
    assert "Void" in await club.press(club.ben, card, "Undo")
    assert await club.ratings() == {}
    (await club.forge(club.ben, card, "undo:1")).refused("Match 1 is void")


async def test_the_buttons_last_48_hours(club):
    first, second = await club.beat(club.ben, club.cy), await club.beat(club.ben, club.cy)
    await club.wait(48 * HOUR - 1)
    assert "Void" in await club.press(club.ben, second, "Undo")
    await club.wait(1)
    (await club.press(club.cy, first, "Dispute")).refused("48 hours")
    (await club.forge(club.ben, first, "undo:1")).refused("48 hours")
    assert await club.ratings() == COUNTED


async def test_a_dispute_tells_people_and_lasts_until_retracted(club):
    keepers = club.guild.create_role("Keepers")
    await club.run(club.ada, "settings scorekeeper", role=keepers)
    card = await club.beat(club.ben, club.cy)
    (await club.press(club.dot, card, "Dispute")).refused("Only its players")
    assert "Cy disputed match 1" in await club.press(club.cy, card, "Dispute")
    assert club.pinged() == {club.ben.id, keepers.id}
    await club.wait(100 * HOUR)
    assert await club.ratings() == {}
    assert "Disputed by Cy" in await club.run(club.dot, "match pending")
    (await club.press(club.ben, card, "Retract")).refused("Only someone who disputed")
    await club.press(club.cy, card, "Retract")
    assert await club.ratings() == COUNTED


async def test_with_no_scorekeeper_role_a_dispute_tells_the_owner(club):
    await club.press(club.cy, await club.beat(club.ben, club.cy), "Dispute")
    assert club.pinged() == {club.ben.id, club.guild.owner.id}


async def test_every_disputer_must_retract(club):
    losers = f"{club.cy.mention} {club.dot.mention}"
    card = await club.run(club.ben, "report teams", winners="me", losers=losers)
    for player in (club.cy, club.dot):
        await club.press(player, card, "Dispute")
    (await club.press(club.cy, card, "Dispute")).refused("already disputed")
    await club.press(club.cy, card, "Retract")
    assert await club.ratings() == {}


@pytest.mark.parametrize(("label", "ratings"), [("Rule: it stands", COUNTED), ("Rule: void", {})])
async def test_a_scorekeepers_ruling_is_final(club, label, ratings):
    keepers = club.guild.create_role("Keepers")
    kim = club.member("Kim", keepers)
    await club.run(club.ada, "settings scorekeeper", role=keepers)
    card = await club.beat(club.ben, club.cy)
    await club.press(club.cy, card, "Dispute")
    (await club.press(club.ben, card, label)).refused("Only a scorekeeper")
    await club.press(kim, card, label)
    assert (await club.forge(club.cy, card, "dispute:1")).private
    assert (await club.forge(club.ben, card, "undo:1")).private
    assert await club.ratings() == ratings


async def bystanders_report(club):
    return await club.run(
        club.dot, "report ranking", order=f"{club.ben.mention} > {club.cy.mention}"
    )


async def test_a_bystanders_report_waits_for_a_player(club):
    card = await bystanders_report(club)
    assert "Counts once Ben, Cy or a scorekeeper confirms" in card
    assert await club.ratings() == {}
    (await club.press(club.dot, card, "Confirm")).refused("one of its players")
    assert "Ben 1500 → 1516" in await club.press(club.ben, card, "Confirm")
    (await club.forge(club.cy, card, "confirm:1")).refused("already counts")
    assert await club.ratings() == COUNTED


async def test_an_unconfirmed_report_never_counts_by_silence(club):
    card = await bystanders_report(club)
    await club.press(club.cy, card, "Dispute")
    await club.press(club.cy, card, "Retract")
    assert "Ben beat Cy" in await club.run(club.eve, "match pending")
    await club.wait(48 * HOUR)
    (await club.forge(club.ben, card, "confirm:1")).refused("expired")
    assert "Expired" in club.now_shows(card)
    assert "Nothing is waiting" in await club.run(club.eve, "match pending")
    assert await club.ratings() == {}


async def test_a_waiting_match_can_be_settled_from_the_list(club):
    await bystanders_report(club)
    waiting = await club.run(club.ada, "match pending")
    card = await club.choose(club.ada, waiting, "Open a match to settle it", ["1: Ben beat Cy"])
    await club.press(club.ada, card, "Confirm")
    assert await club.ratings() == COUNTED


async def test_confirmation_by_an_opponent(club):
    await club.run(club.ada, "settings confirmation", value="opponent")
    winners = f"me {club.dot.mention}"
    card = await club.run(club.ben, "report teams", winners=winners, losers=club.cy.mention)
    for teammate in (club.ben, club.dot):
        (await club.press(teammate, card, "Confirm")).refused("an opponent")
    assert "→" in await club.press(club.cy, card, "Confirm")
    assert "Confirm" in (await club.run(club.ben, "report draw", opponent=club.cy)).buttons
    assert "→" in await club.run(club.ben, "report loss", opponent=club.eve)
    assert "→" in await club.beat(club.ada, club.eve)
    (await club.press(club.ben, await bystanders_report(club), "Confirm")).refused("an opponent")


async def test_the_losers_own_report_confirms_the_winners(club):
    await club.run(club.ada, "settings confirmation", value="opponent")
    card = await club.beat(club.ben, club.cy)
    question = await club.run(club.cy, "report loss", opponent=club.ben)
    assert "That confirms match 1" in await club.press(club.cy, question, "Same game")
    assert "Ben 1500 → 1516" in club.now_shows(card)
    assert await club.ratings() == COUNTED


async def test_community_servers_are_stricter_by_default(club):
    club.make_community()
    assert "Confirm" in (await club.beat(club.ben, club.cy)).buttons
    (await club.run(club.ben, "report ranking", order="me > Zed")).refused("only scorekeepers add")
    assert "Zed beat Ben" in await club.rank("Zed > @Ben")
    await club.run(club.ada, "settings confirmation", value="trust")
    assert "→" in await club.beat(club.ben, club.dot)


async def test_a_block_stops_reports_and_disputes(club):
    card = await club.beat(club.ben, club.cy)
    await club.run(club.ada, "player block", member=club.cy)
    (await club.beat(club.cy, club.ben)).refused("blocked")
    (await club.press(club.cy, card, "Dispute")).refused("blocked")
    await club.run(club.ada, "player unblock", member=club.cy)
    assert "Match 2" in await club.beat(club.cy, club.ben)


@pytest.mark.parametrize(
    "custom_id",
    ["undo", "undo:1:2", "undo:x", "gone:1", f"undo:{2**63}", "undo:99", "apply:5",
     "board-page:9:0:0:0", "history-page:9:1:0", "night-join:7",
     "form-tap:1:9:0", "game-won:1:0:0", "import-undo:3", "match-open"],
)  # fmt: skip
async def test_a_made_up_button_changes_nothing(club, custom_id):
    card = await club.beat(club.ben, club.cy)
    before = club.dump()
    assert (await club.forge(club.ada, card, custom_id)).private
    assert club.dump() == before


async def test_opponent_confirmation_has_no_back_door(club):
    await club.run(club.ada, "settings confirmation", value="opponent")
    ben, cy, eve = club.ben.mention, club.cy.mention, club.eve.mention
    assert (
        "Confirm"
        in (await club.run(club.dot, "report ranking", order=f"{ben} > {cy} = me")).buttons
    )
    shared = await club.run(club.dot, "report ranking", order=f"{ben} = {eve} > {cy}")
    (await club.press(club.ben, shared, "Confirm")).refused("an opponent")


async def test_a_late_confirm_leaves_time_to_dispute(club):
    card = await bystanders_report(club)
    await club.wait(47 * HOUR)
    await club.press(club.ben, card, "Confirm")
    await club.wait(47 * HOUR)
    assert "Cy disputed" in await club.press(club.cy, card, "Dispute")


async def test_a_late_undo_tells_the_other_players(club):
    card = await club.run(club.ben, "report loss", opponent=club.cy)
    await club.wait(HOUR)
    assert "Ben undid match 1" in await club.press(club.ben, card, "Undo")
    assert club.pinged() == {club.cy.id}


async def test_a_press_brings_a_corrected_card_up_to_date(club):
    card = await club.beat(club.ben, club.cy)
    club.env.inject_error("PATCH", "/channels/*/messages/*", status=503, times=None)
    await club.apply("match edit", id=1, result="swap")
    (await club.press(club.ben, card, "Undo")).refused("final")
    assert "Cy beat Ben" in club.now_shows(card)


async def test_a_role_that_cant_be_pinged_falls_back_to_the_owner(club):
    own = club.simulation.bot.get_guild(club.guild.id).me.top_role
    for role in (own, club.guild.default_role):
        allowed = PERMISSIONS | discord.Permissions(
            use_application_commands=True, read_message_history=True
        )
        club.env.backend.edit_role(club.guild.id, role.id, {"permissions": allowed.value})
    keepers = club.guild.create_role("Keepers")
    assert "ping the server's owner" in await club.run(
        club.ada, "settings scorekeeper", role=keepers
    )
    await club.press(club.cy, await club.beat(club.ben, club.cy), "Dispute")
    assert club.pinged() == {club.ben.id, club.guild.owner.id}


async def test_same_game_stands_in_for_a_report_that_was_undone_meanwhile(club):
    card = await club.beat(club.ben, club.cy)
    question = await club.run(club.cy, "report loss", opponent=club.ben)
    await club.press(club.ben, card, "Undo")
    await club.press(club.cy, question, "Same game")
    assert await club.ratings() == COUNTED


async def test_ones_own_loss_waits_if_a_teammate_loses_by_it_too(club):
    club.make_community()
    await club.rank("Gus > Hal")
    report = partial(club.run, club.ben, "report teams", winners=club.cy.mention)
    assert "Confirm" in (await report(losers=f"me + {club.dot.mention}")).buttons
    assert "Dot" not in await club.ratings()
    assert "→" in await report(losers="me + Gus")


async def test_a_block_stops_every_button_that_moves_a_rating(club):
    own, disputed = await club.beat(club.cy, club.eve), await club.beat(club.eve, club.cy)
    waiting, night = await bystanders_report(club), await club.run(club.ada, "night start")
    await club.press(club.cy, disputed, "Dispute")
    await club.run(club.ada, "player block", member=club.cy)
    before = club.dump()
    for card, label in [
        (own, "Undo"),
        (disputed, "Retract"),
        (waiting, "Confirm"),
        (night, "Join"),
    ]:
        (await club.press(club.cy, card, label)).refused("blocked")
    assert club.dump() == before


async def test_editing_only_the_score_settles_nothing(club):
    card = await club.beat(club.ben, club.cy)
    await club.run(club.dot, "report ranking", order=f"{club.cy.mention} > {club.ben.mention}")
    await club.press(club.dot, await club.beat(club.dot, club.eve), "Undo")
    for number in (1, 2, 3):
        assert "final" not in await club.apply("match edit", id=number, score="21-9")
    assert await club.ratings() == COUNTED
    assert "Cy disputed" in await club.press(club.cy, card, "Dispute")
    assert "final" in await club.run(club.ada, "match edit", id=1, result="swap")


async def lose_fifteen_times(club):
    for _ in range(15):
        assert "→" in await club.run(club.ben, "report loss", opponent=club.cy)


async def test_on_a_community_server_a_sixteenth_game_waits_for_a_scorekeeper(club):
    club.make_community()
    await lose_fifteen_times(club)
    before = await club.ratings()
    card = await club.run(club.ben, "report loss", opponent=club.cy)
    assert "Counts once a scorekeeper confirms" in card and "over 15 games" in card
    (await club.press(club.cy, card, "Confirm")).refused("a scorekeeper")
    question = await club.beat(club.cy, club.ben)
    await club.press(club.cy, question, "Same game")
    padded = f"{club.cy.mention} + {club.dot.mention} > me"
    assert "over 15 games" in await club.run(club.ben, "report ranking", order=padded)
    assert await club.ratings() == before

    assert "→" in await club.press(club.ada, card, "Confirm")
    assert "→" in await club.run(club.ben, "report loss", opponent=club.eve)
    assert "→" in await club.rank("@Ben > @Cy")
    await club.wait(24 * HOUR)
    assert "→" in await club.run(club.ben, "report loss", opponent=club.cy)


async def test_undone_games_and_friends_servers_have_no_daily_limit(club):
    club.make_community()
    await club.press(club.ben, await club.run(club.ben, "report loss", opponent=club.cy), "Undo")
    await lose_fifteen_times(club)
    friends = await club.neighbour()
    await lose_fifteen_times(friends)
    await lose_fifteen_times(friends)


async def test_reports_can_be_voided_by_who_played(club):
    await club.load("Winner,Loser\nGus,Hal\n")
    await club.run(club.ben, "report loss", opponent=club.cy)
    await club.run(club.dot, "report loss", opponent=club.cy)
    await club.beat(club.ben, club.eve)
    await club.rank("Gus > @Eve")
    void = partial(club.apply, "match void-reports", since="today")
    assert "1 report by Ben with Cy" in await void(player=club.cy, member=club.ben)
    assert "1 report with Cy" in await void(player=club.cy)
    assert "1 report with Gus" in await void(player="gus")
    assert club.sql("SELECT number FROM matches WHERE status = 'void'") == [(2,), (3,), (5,)]
