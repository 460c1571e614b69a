"""Reaching the other ladders and the tiers from a leaderboard."""

from bot.demo.server import controls
from bot.services.core.context import Actor
from bot.services.ladders import ladders

MENU = "Other ladders…"


def offered(seen):
    return [option["label"] for it in controls(seen.message) for option in it.get("options", [])]


async def test_a_lone_ladder_without_tiers_has_only_the_button_to_report(club):
    await club.beat(club.ben, club.cy)
    [only] = controls((await club.run(club.ben, "leaderboard")).message)
    assert only["label"] == "Report a game"


async def test_anyone_reaches_the_other_ladders_most_recently_played_first(club):
    await club.beat(club.ben, club.cy)
    for name in ("Unplayed", "Chess", "Darts"):
        await club.run(club.ada, "ladder create", name=name)
    await club.beat(club.dot, club.eve, ladder="Darts")
    await club.beat(club.ben, club.eve, ladder="Chess", date="yesterday")
    await club.run(club.ada, "ladder archive", ladder="Chess")
    board = await club.run(club.ben, "leaderboard")
    assert offered(board) == ["All games", "Darts", "Chess (archived)", "Unplayed"]
    darts = await club.choose(club.cy, board, MENU, ["Darts"])
    assert "Darts leaderboard" in darts and "Dot 1516" in darts
    assert offered(darts) == ["All games", "Main", "Chess (archived)", "Unplayed"]


async def test_the_menu_reaches_each_of_500_ladders(club):
    games = [f"Game {number}" for number in range(500)]
    app = club.simulation.bot.app
    await app.write(Actor(club.guild.id), lambda ctx: [ladders.add(ctx, game) for game in games])
    board = await club.run(club.ben, "leaderboard", ladder="Game 7")
    seen = offered(board)
    while "More ladders ▶" in offered(board):
        before, board = offered(board), await club.choose(club.ben, board, MENU, ["More ladders ▶"])
        assert len(offered(board)) <= 25 and "Game 7 leaderboard" in board
        seen += offered(board)
    assert sorted(it for it in seen if it.startswith("Game")) == sorted(set(games) - {"Game 7"})
    assert offered(await club.choose(club.ben, board, MENU, ["◀ Previous ladders"])) == before


async def test_anyone_sees_the_tiers_privately(club):
    await club.run(club.ada, "tier set", name="Master", rating=2000)
    tiers = await club.press(club.ben, await club.run(club.ben, "leaderboard"), "Tiers")
    assert tiers.private and "Master from 2000" in tiers
