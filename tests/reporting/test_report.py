import asyncio

import discord
import pytest
from pytest import approx

from bot.services.recording import entering, pacing
from bot.store.database import Database
from bot.ui.kit import call
from tests.support.club import DAY, Seen, markdown


async def test_the_first_report_works_with_no_set_up(club):
    card = await club.beat(club.ben, club.cy, score="21-15")
    assert card.lines[1:5] == [
        "Match 1 · Main",
        "Ben beat Cy · 21-15",
        "Ben 1500 → 1516 (+16.0) · 1st",
        "Cy 1500 → 1484 (−16.0) · 2nd",
    ]
    assert not card.private
    assert card.buttons == ["Dispute", "Undo", "Again"]
    assert club.pinged() == {club.cy.id}


@pytest.mark.parametrize(
    ("k", "own", "opponent", "changes"),
    [
        (40, 1500, 1600, {"win": "+25.6", "draw": "+5.6", "loss": "−14.4"}),
        (32, 1500, 1600, {"win": "+20.5", "draw": "+4.5", "loss": "−11.5"}),
        (20, 1500, 1600, {"win": "+12.8", "draw": "+2.8", "loss": "−7.2"}),
        (10, 1500, 1600, {"win": "+6.4", "draw": "+1.4", "loss": "−3.6"}),
        (32, 1500, 1700, {"win": "+24.3", "loss": "−7.7"}),
        (32, 1500, 1500, {"win": "+16.0", "loss": "−16.0"}),
        (32, 1500, 1300, {"win": "+7.7", "loss": "−24.3"}),
        (10, 2600, 2400, {"win": "+2.4", "draw": "−2.6", "loss": "−7.6"}),
        (20, 1800, 1500, {"draw": "−7.0"}),
    ],
)
async def test_worked_examples(club, k, own, opponent, changes):
    await club.run(club.ada, "settings k", value=k)
    await club.seed(Ben=own, Cy=opponent)
    odds = await club.run(club.ben, "expected", opponent=club.cy)
    stakes = odds.lines[odds.lines.index(f"Ben {own}?") + 1].lower()
    sums = await club.run(club.ben, "calc game", rating=own, opponent_rating=opponent)
    for outcome, change in changes.items():
        assert f"{outcome} {change}" in stakes
        assert f"{outcome} {change}" in sums.text.lower()
        card = await club.run(club.ben, f"report {outcome}", opponent=club.cy)
        assert f"({change})" in next(line for line in card.lines if line.startswith(f"Ben {own}"))
        await club.press(club.ben, card, "Undo")


@pytest.mark.parametrize(("outcome", "shown"), [("win", 1520), ("draw", 1504), ("loss", 1488)])
async def test_ratings_are_rounded_once(club, outcome, shown):
    await club.seed(Ben=1500, Cy=1600)
    assert f"Ben 1500 → {shown} " in await club.run(club.ben, f"report {outcome}", opponent=club.cy)


async def test_the_card_shows_rank_changes_and_upsets(club):
    await club.seed(Ben=1700, Cy=1484, Dot=1500)
    await club.run(club.ben, "report draw", opponent=club.dot)  # Ben 1691.7, Dot 1508.3
    await club.run(club.cy, "report draw", opponent=club.eve)  # Cy 1484.7, Eve 1499.3
    card = await club.beat(club.cy, club.ben)
    assert "Cy 1485 → 1509 (+24.5) · 2nd, up 2" in card
    assert "Ben 1692 → 1667 (−24.5) · still 1st" in card
    assert "An upset: Cy's expected score was 23.3%." in card


async def test_refusals_are_private_and_store_nothing(club):
    robot = club.guild.add_member(club.env.create_user("Robot", bot=True))
    await club.env.settle()
    club.forget_declarations()
    before = club.dump()
    (await club.beat(club.ben, club.ben)).refused("can't play yourself")
    (await club.beat(club.ben, robot)).refused("is a bot")
    (await club.beat(club.ben, club.cy, score="9" * 101)).refused("at most 100 characters")
    (await club.beat(club.ben, club.cy, date="2026-01-02")).refused("in the future")
    (await club.beat(club.ben, club.cy, date="soon")).refused("can't read “soon”")
    (await club.beat(club.ben, club.cy, date="03/04/2025")).refused("day first or month first")
    for k in (0, -5, 201):
        (await club.run(club.ada, "settings k", value=k)).refused("K must be from 1 to 200")
    assert club.dump() == before


async def test_a_direct_message_is_refused_but_calculators_work(club):
    club.forget_declarations()
    assert "direct message" in Seen(await club.ben.user.slash("leaderboard"))
    assert "64.0%" in Seen(
        await club.ben.user.slash("calc game", rating=1600, opponent_rating=1500)
    )


async def test_an_unexpected_error_gives_a_reference_that_is_in_the_log(club, monkeypatch, errors):
    monkeypatch.setattr(entering, "record", lambda *_, **__: 1 / 0)
    apology = (await club.beat(club.ben, club.cy)).refused("Nothing was changed")
    record = errors.pop()
    assert record.args[0] in apology
    assert record.exc_info[0] is ZeroDivisionError
    assert await club.ratings() == {}


async def test_servers_are_apart(club):
    other = await club.neighbour()
    ben_there = other.guild.add_member(club.ben.user)
    card = await club.beat(club.ben, club.cy)
    await club.rank("Secret guest > @Ben")
    assert "No games yet" in await other.run(ben_there, "leaderboard")
    (await other.run(ben_there, "match show", id=1)).refused("no match 1")
    assert await other.complete(ben_there, "rating", "player") == {}
    theirs = await other.beat(other.dot, other.eve)
    assert "Match 1" in theirs
    (await other.forge(ben_there, theirs, "undo:1")).refused("Only its reporter")
    assert "Void" not in club.now_shows(card)


@pytest.mark.parametrize(
    "name",
    ["**bold**", "_x_ ~~y~~", "@everyone", "<@123>", "[a](https://b.c)", "# big", "`q`", "||s||"],
)
async def test_names_and_scores_stay_text(club, name):
    odd = club.member(name)
    await club.env.settle()
    card = await club.beat(club.ben, odd, score=name)
    assert f"Ben beat {name} · {name}" in card
    for seen in (card, await club.run(club.ben, "leaderboard")):
        assert f" {name} " not in markdown(seen.message)


async def test_a_slow_reply_is_deferred_and_keeps_its_audience(club, monkeypatch):
    read = Database.read

    async def slow_read(self, *args):
        await asyncio.sleep(0.02)
        return await read(self, *args)

    def deferrals():
        callbacks = [it.json for it in club.env.http_requests if it.path.endswith("/callback")]
        return sum(callback["type"] in (5, 6) for callback in callbacks)

    monkeypatch.setattr(Database, "read", slow_read)
    monkeypatch.setattr(call, "DEFER_AFTER", 0.01)
    board = await club.run(club.ben, "leaderboard")
    assert deferrals() == 1 and not board.private and "No games yet" in board

    refusal = (await club.beat(club.ben, club.ben)).refused("yourself")
    assert deferrals() == 2 and refusal.result.response is None

    card = await club.beat(club.ben, club.cy)
    assert not card.private and club.pinged() == {club.cy.id}
    await club.press(club.ben, card, "Undo")
    assert "Void" in club.now_shows(card)


async def test_teams_of_different_sizes_conserve_points(club):
    losers = f"{club.cy.mention} {club.dot.mention}"
    card = await club.run(club.ben, "report teams", winners="me", losers=losers)
    assert "Ben beat Cy + Dot" in card
    assert await club.ratings() == {"Ben": 1516, "Cy": 1492, "Dot": 1492}
    assert club.pinged() == {club.cy.id, club.dot.id}
    assert "drew with" in await club.run(
        club.ben, "report teams", winners="ME, cy", losers="dot", draw=True
    )


async def test_a_finishing_order_with_a_tie(club):
    await club.rank("@Ben > @Cy = @Dot > @Eve > @Ada")
    # Against four others, S − E is 1/2, 1/8, 1/8, −1/4 and −1/2.
    assert await club.ratings() == {"Ben": 1516, "Cy": 1504, "Dot": 1504, "Eve": 1492, "Ada": 1484}


async def test_a_hundred_players_fit_and_one_more_is_refused(club):
    names = [f"{'Long name ' * 5}{n}" for n in range(100)]
    card = await club.rank(" > ".join(names))
    assert "…and 70 more" in card
    assert sum((await club.ratings()).values()) == approx(150_000)
    shown = await club.run(club.ben, "match show", id=1)
    assert names[10] in await club.press(club.ben, shown, "Next ▶")
    assert "…and 80 more" in await club.run(club.ben, "matchup", lineup=", ".join(names))
    (await club.rank(" > ".join([*names, "One more"]))).refused("at most 100 players")


async def test_a_typo_makes_no_player(club):
    await club.rank("Dana > @Ben")
    question = await club.run(club.ben, "report ranking", order="me > Dnaa")
    assert question.private and "did you mean Dana?" in question
    assert "Ben beat Dana" in await club.press(club.ben, question, "Use Dana")
    cancelled = await club.run(club.ben, "report ranking", order="me > Zed")
    await club.press(club.ben, cancelled, "Cancel")
    assert club.sql("SELECT name FROM players WHERE discord_id IS NULL") == [("Dana",)]


async def test_a_guest_and_a_member_with_one_name(club):
    await club.rank("Cy > @Ben")
    await club.beat(club.cy, club.ben)
    (await club.rank("cy > @Ben")).refused("Several players are called")
    await club.rank("“cy” > @Cy")
    games = {(line.player, line.discord_id): line.wins for line in await club.standings()}
    assert games["Cy", None] == 2


async def test_backdating_rates_the_match_in_its_place(club):
    await club.beat(club.ben, club.cy)
    card = await club.beat(club.cy, club.ben, date="yesterday")
    assert "Cy 1500 → 1516 (+16.0)\n" in card
    assert "Played 31 Dec 2025" in card
    assert await club.ratings() == approx({"Ben": 1501.4695, "Cy": 1498.5305})
    assert "Match 3" in await club.beat(club.ben, club.cy, date="2025-12-25")
    (await club.beat(club.ben, club.cy, date="2025-12-24")).refused("Only a scorekeeper")
    assert "Match 4" in await club.beat(club.ada, club.cy, date="4 March 1969")


async def test_dates_are_in_the_servers_time_zone(club):
    await club.run(club.ada, "settings timezone", value="los angeles")
    (await club.beat(club.ben, club.cy, date="2026-01-01")).refused("it is 2025-12-31")
    await club.beat(club.ben, club.cy, date="yesterday")
    assert club.sql("SELECT datetime(at, 'unixepoch') FROM matches") == [("2025-12-31 07:59:59",)]
    assert "Europe/Berlin" in await club.complete(club.ada, "settings timezone", "value", "berl")
    (await club.run(club.ada, "settings timezone", value="../etc")).refused("no time zone")


async def test_a_second_report_of_one_result_asks(club):
    await club.beat(club.ben, club.cy)
    question = await club.run(club.cy, "report loss", opponent=club.ben)
    assert "Ben reported this result just now, as match 1" in question
    assert "Nothing was added" in await club.press(club.cy, question, "Same game")
    question = await club.run(club.cy, "report loss", opponent=club.ben)
    assert "Match 2" in await club.press(club.cy, question, "Rematch")
    await club.wait(86_401)
    assert "Match 3" in await club.beat(club.ben, club.cy)
    assert "Match 4" in await club.beat(club.ben, club.cy)


async def test_reports_are_rate_limited_except_for_scorekeepers(club, monkeypatch):
    monkeypatch.setattr(pacing, "RATE_LIMIT", 3)
    for _ in range(3):
        await club.beat(club.ben, club.cy)
        await club.beat(club.ada, club.cy)
    (await club.beat(club.ben, club.cy)).refused("Try again in 10 min")
    assert "Match 7" in await club.beat(club.ada, club.cy)
    await club.wait(600)
    assert "Match 8" in await club.beat(club.ben, club.cy)


async def test_a_question_expires(club):
    question = await club.run(club.ben, "report ranking", order="me > Zed")
    await club.wait(DAY)
    (await club.press(club.ben, question, "Add Zed as a guest")).refused("over a day old")


async def test_a_channel_and_its_threads_have_a_default_ladder(club):
    await club.beat(club.ben, club.cy)
    await club.run(club.ada, "ladder create", name="Chess")
    chess = club.guild.create_text_channel("chess")
    await club.run(club.ada, "ladder default", ladder="chess", channel=chess)
    assert "Match 2 · Chess" in await club.beat(club.ben, club.cy, where=chess)
    with club.env.time_context():
        parent = club.simulation.bot.get_channel(chess.id)
        await parent.create_thread(name="blitz", type=discord.ChannelType.public_thread)
    await club.env.settle()
    assert "Match 3 · Chess" in await club.beat(club.ben, club.cy, where=chess.threads[0])
    assert "Match 4 · Main" in await club.beat(club.ben, club.cy)
