import asyncio
import threading

import pytest

from bot.pairing import swiss
from bot.services.core.context import Actor
from bot.services.play.tournaments import advancing, rounds
from bot.store.records import Tournament
from tests.support.club import DAY
from tests.support.cups import create, posted, show, start, to_play, win
from tests.support.games import Game

FOUR = "@Ben, @Cy, @Dot, @Eve"


async def test_a_knockout_runs_over_months_and_restarts_to_its_podium(club):
    await start(club, "knockout", FOUR)
    await club.wait(90 * DAY)
    await club.simulation.restart()
    assert (await show(club)).lines[1] == "Nobody is out yet."
    result = await club.beat(club.eve, club.ben, game="Cup · Semi-final")
    assert "Cup · Semi-final · Reported by Eve" in result
    assert (await show(club)).lines[1:6] == [
        "3 of 4 are still in: Cy, Dot and Eve.",
        "",
        "To play: Semi-final",
        "Cy vs Dot",
        "Then 1 more game.",
    ]
    await club.press(club.cy, to_play(club)["Cy vs Dot"], "Draw")
    await win(club, "Cy")
    assert club.pinged() == {club.eve.id, club.cy.id}
    await win(club, "Cy")
    [podium] = posted(club, "🥇")
    assert "Cy won.\n🥇 Cy\n🥈 Eve\n🥉 Ben\n🥉 Dot" in podium
    assert (await show(club)).lines[1] == "Cy won."
    assert club.sql("SELECT count(*) FROM matches WHERE status = 'counted'") == [(4,)]


async def test_a_double_elimination_of_series_replays_its_final(club):
    await start(club, "double-elimination", "@Ben, @Cy", best_of=3)
    await win(club, "Ben", "Cy", "Ben", "Cy", "Cy")
    assert "Grand final replay" in to_play(club)["Ben vs Cy"]
    await win(club, "Cy", "Cy")
    assert "🥇 Cy\n🥈 Ben" in posted(club, "🥇")[0]


async def test_an_unconfirmed_game_holds_up_only_what_depends_on_it(club):
    await club.run(club.ada, "settings confirmation", value="opponent")
    await start(club, "knockout", f"{FOUR}, Gus, Hal")
    card = to_play(club)["Eve vs Gus"]
    await club.press(club.dot, to_play(club)["Dot vs Hal"], "Dot won")
    await club.apply("tournament forfeit", player="Gus")
    await club.wait(60)
    assert list(to_play(club)) == ["Ben vs Eve"]
    assert "Dot vs Hal: match 1 isn't confirmed" in await show(club)
    assert "Forfeited by Gus." in card


async def test_a_round_robin_is_played_in_any_order_and_announced_by_rounds(club):
    await start(club, "round-robin", FOUR)
    assert list(to_play(club)) == ["Ben vs Eve", "Cy vs Dot"]
    assert "Cup · Round 3" in await club.beat(club.dot, club.ben, game="Cup · Round 3")
    await win(club, "Ben", "Cy")
    assert list(to_play(club)) == ["Eve vs Dot", "Ben vs Cy"]
    await win(club, "Eve", "Ben")
    assert list(to_play(club)) == ["Cy vs Eve"]
    await win(club, "Cy")
    assert (await show(club)).lines[1] == "Ben won with 2 points, on the direct encounter."


async def test_a_large_round_is_one_list_that_pings_everyone(club):
    crowd = [club.member(f"Player {n}") for n in range(90)]
    await club.env.settle()
    await start(club, "swiss", " ".join(member.mention for member in crowd))
    [listed] = posted(club, "Cup · Round 1")
    assert list(listed.buttons) == ["My games", "Skip the next round"]
    assert not to_play(club) and "45. Player 44 vs Player 89" in listed
    said = "".join(message.content or "" for message in club.channel.history())
    assert all(said.count(member.mention) == 1 for member in crowd)

    (await club.press(club.ben, listed, "My games")).refused("You aren't entered")
    card = await club.press(crowd[45], listed, "My games")
    await club.press(crowd[45], card, "Player 45 won")
    (await club.press(crowd[45], listed, "My games")).refused("no game just now")
    await club.wait(60)
    assert "1. Player 0 0–1 Player 45" in listed


async def test_a_round_too_long_for_its_message_has_pages(club):
    await start(club, "knockout", ", ".join(f"{'W' * 27}{n:03}" for n in range(1, 129)))
    [listed] = posted(club, "Cup · Round 1")
    assert "\n64. " not in listed
    first = await club.press(club.ben, listed, "Whole list")
    second = await club.press(club.ben, first, "Next ▶")
    games = [line for line in first.lines + second.lines if " vs " in line]
    assert first.private and [int(line.split(".")[0]) for line in games] == list(range(1, 65))


async def test_a_large_bracket_round_pings_each_pair_as_it_becomes_known(club):
    guests = ", ".join(f'"G{n}"' for n in range(2, 19))
    await start(club, "knockout", f"@Ben, {guests}")
    [listed] = posted(club, "Cup · Round 2")
    assert "Ben" not in listed
    await win(club, "G16")
    assert club.pinged() == {club.ben.id} and posted(club, "Ben vs G16")
    await club.wait(60)
    assert "1. Ben vs G16" in listed


async def test_a_swiss_has_byes_forfeits_and_latecomers(club):
    await start(club, "swiss", "@Ben, @Cy, @Dot", rounds=2)
    assert posted(club, "Dot has the bye") and "White: Ben" in to_play(club)["Ben vs Cy"]
    await club.apply("tournament add", players="Gus")
    preview = await club.run(club.ada, "tournament forfeit", player=club.cy)
    assert "Ben beat Cy by forfeit" in preview and "the next is paired" in preview
    await club.press(club.ada, preview, "Apply")
    await club.wait(60)
    assert {frozenset(it.players) for it in to_play(club).values()} == {
        frozenset({"Ben", "Dot"}),
        frozenset({"Cy", "Gus"}),
    }
    assert (await show(club)).lines[1] == "Dot and Ben lead with 1 point."
    assert await club.ratings() == {}
    (await club.run(club.ada, "tournament add", players="me")).refused("already paired")


async def test_a_swiss_that_runs_out_of_pairings_ends_and_says_why(club):
    await start(club, "swiss", "@Ben, @Cy", rounds=3)
    await win(club, "Cy")
    [podium] = posted(club, "🥇 Cy")
    assert "It ended after 1 of 3 rounds: another would need a rematch" in podium


async def test_a_round_is_paired_again_if_a_result_changed_meanwhile(club, monkeypatch):
    await start(club, "swiss", FOUR)
    await win(club, "Ben")
    with monkeypatch.context() as patch:
        patch.setattr(rounds, "work_out", lambda ctx, number: None)
        await win(club, "Cy")
        app, bot = club.simulation.bot.app, Actor(club.guild.id)
    stale = await app.read(bot, rounds.work_out, 1)
    await club.apply("match edit", id=1, result="swap")
    assert not await app.write(bot, rounds.commit, stale)
    assert {"Cy", "Dot"} in [game.players for game in to_play(club).values()]


async def test_a_server_is_written_to_while_its_round_is_paired(club, monkeypatch):
    monkeypatch.setattr("bot.services.play.tournaments.directory.QUICK_UP_TO", 0)
    began, has_written, pair = threading.Event(), threading.Event(), swiss.pair

    def slowly(field):
        began.set()
        assert has_written.wait(30)
        return pair(field)

    async def withdraw_meanwhile():
        await asyncio.to_thread(began.wait, 30)
        await club.simulation.bot.app.write(
            Actor(club.guild.id),
            lambda ctx: advancing.set_withdrawn(ctx, ctx.need(Tournament, 1), 1, True),
        )
        has_written.set()

    monkeypatch.setattr(swiss, "pair", slowly)
    meanwhile = asyncio.create_task(withdraw_meanwhile())
    await start(club, "swiss", FOUR)
    await meanwhile
    assert list(to_play(club)) == ["Cy vs Dot"] and posted(club, "Eve has the bye")


async def test_a_withdrawal_forfeits_what_is_left_and_can_be_undone(club):
    await start(club, "round-robin", "@Ben, @Cy, @Dot")
    preview = await club.run(club.dot, "tournament withdraw")
    assert "Points: Ben 0 → 1 and Cy 0 → 1." in preview
    await club.press(club.dot, preview, "Apply")
    await club.wait(60)
    assert list(to_play(club)) == ["Ben vs Cy"]
    (await club.run(club.dot, "tournament withdraw")).refused("already withdrawn")
    await club.apply("tournament add", players="Dot")
    await club.wait(60)
    assert "Cy vs Dot" in to_play(club) and "Nobody leads yet" in await show(club)


async def test_a_medallist_who_withdrew_has_one_remark(club):
    await start(club, "round-robin", FOUR)
    await club.beat(club.ben, club.eve, game="Cup")
    await club.apply("tournament forfeit", player="Cy", opponent="Eve")
    await club.apply("tournament withdraw", player="Ben")
    await club.beat(club.cy, club.dot, game="Cup")
    await club.beat(club.dot, club.eve, game="Cup")
    assert "Ben 1 (withdrew, ahead on the direct encounter)" in await show(club)


async def test_a_team_comes_back_only_as_it_was(club):
    await start(club, "swiss", "@Ben + Gus, @Cy + Hal, @Dot + Ivy, @Eve + Kim")
    await club.apply("tournament withdraw", player="Hal")
    other = await club.run(club.ada, "tournament add", players="Hal + me")
    other.refused("“Hal” is already entered")
    assert "No longer withdrawn: Cy + Hal" in await club.apply("tournament add", players="Hal")


async def test_a_forfeit_asks_which_game_and_can_be_taken_back(club):
    await start(club, "round-robin", FOUR)
    (await club.run(club.ada, "tournament forfeit", player="Ben")).refused("Which game?")
    await club.apply("tournament forfeit", player="Ben", opponent="Eve")
    assert "Eve leads with 1 point." in await show(club)
    await club.apply("tournament forfeit", player="Eve", opponent="Ben")
    assert "Ben leads with 1 point." in await show(club)
    await club.apply("tournament forfeit", player="Eve", result="take-back")
    assert "Cup · Round 1" in await club.beat(club.eve, club.ben, game="Cup")


async def test_ending_or_cancelling_keeps_the_games_and_frees_the_rest(club):
    await start(club, "swiss", FOUR)
    await win(club, "Ben")
    await club.apply("tournament end")
    assert "Its organiser ended it early" in posted(club, "🥇 Ben")[0]
    await create(club, "knockout", name="Never started")
    (await club.run(club.ada, "tournament end")).refused("hasn't started")
    await club.apply("tournament cancel")
    await start(club, "knockout", FOUR, name="Second")
    await club.apply("tournament cancel")
    await club.wait(60)
    assert not to_play(club) and len(posted(club, "🥇")) == 1
    assert "Second" not in await club.beat(club.cy, club.dot)
    assert (await club.ratings())["Ben"] > 1500


async def test_a_report_that_expires_gives_the_pairing_back_and_both_players_hear(club):
    await club.run(club.ada, "settings confirmation", value="opponent")
    await start(club, "knockout", "@Cy, @Dot")
    original = to_play(club)["Cy vs Dot"]
    await club.press(club.cy, original, "Cy won")
    await club.simulation.restart()
    await club.wait(3 * DAY)
    card = to_play(club)["Cy vs Dot"]
    assert "Match 1 expired unconfirmed" in card
    assert club.cy.mention in card and club.dot.mention in card
    assert card.id > original.id  # a new message, since an edit pings nobody

    again = await club.beat(club.cy, club.dot, game="Cup · Final")
    assert "Cup · Final" in again
    await club.press(club.dot, posted(club, "Counts once Dot")[-1], "Confirm")
    assert (await show(club)).lines[1] == "Cy won."


async def test_an_expired_report_that_a_scorekeeper_upholds_fills_its_pairing(club):
    await club.run(club.ada, "settings confirmation", value="opponent")
    await start(club, "swiss", "@Cy, @Dot")
    await club.beat(club.dot, club.cy, game="Cup")
    await club.wait(3 * DAY)
    await club.press(club.ada, posted(club, "Expired: nobody")[0], "Rule: it stands")
    await club.wait(60)
    assert posted(club, "🥇 Dot") and not to_play(club)


async def test_only_a_friendly_game_offers_again(club):
    await start(club, "knockout", FOUR)
    card = to_play(club)["Ben vs Eve"]
    await card.win()
    friendly = Game(club, (await club.beat(club.ben, club.cy)).message.id)
    assert "Again" in friendly.buttons and list(card.buttons) == ["Dispute", "Undo"]
    assert "Again" not in (await club.run(club.ben, "match show", id=1)).buttons


@pytest.mark.parametrize("stop", ["end", "cancel"])
@pytest.mark.parametrize("format", ["knockout", "swiss"])
async def test_an_event_that_was_stopped_by_mistake_carries_on(club, format, stop):
    await start(club, format, FOUR)
    await win(club, "Ben")
    waiting, before = to_play(club), (await show(club)).text
    await club.apply(f"tournament {stop}")
    await club.wait(DAY)
    (await club.run(club.cy, "tournament withdraw")).refused("/tournament reopen")
    await create(club, "swiss", name="Another")
    (await club.run(club.cy, "tournament reopen")).refused("Only “Ada”")
    assert "To be played: " in await club.apply("tournament reopen")
    await club.wait(60)
    assert to_play(club).keys() == waiting.keys() and (await show(club, name="Cup")).text == before
    assert not posted(club, "🥇") and "Cup" not in await club.run(club.ben, "rating")
    (await club.run(club.ada, "tournament reopen", name="Cup")).refused("nothing to reopen")
    await win(club, "Cy")
    assert {"Ben", "Cy"} in [game.players for game in to_play(club).values()]


async def test_a_cancelled_sign_up_reopens_unless_its_name_was_taken(club):
    (await club.run(club.ada, "tournament reopen")).refused("No tournament here has been ended")
    panel = await create(club, "swiss", FOUR)
    await club.apply("tournament cancel")
    await start(club, "knockout", "@Ben, @Cy")
    (await club.run(club.ada, "tournament reopen")).refused("already open")
    await win(club, "Ben")
    (await club.run(club.ada, "tournament reopen", name="#2")).refused("played to its end")
    await club.apply("tournament reopen")
    await club.wait(60)
    assert "4 entered" in club.now_shows(panel)
