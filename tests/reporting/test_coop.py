"""`/report coop`: plays that count, and move no rating."""

from bot.demo.server import controls
from tests.support import games
from tests.support.club import DAY


async def play(club, players="me, Cy", won=True, who=None, **options):
    players = players.replace("Cy", club.cy.mention)
    return await club.run(who or club.ben, "report coop", players=players, won=won, **options)


async def test_it_is_a_numbered_match_that_moves_no_rating_on_any_ladder(club):
    await club.beat(club.ben, club.cy)
    await club.run(club.ada, "ladder create", name="Azul")
    await club.beat(club.cy, club.ben, ladder="Azul")
    before = club.sql("SELECT * FROM steps")
    card = await play(club, ladder="Azul")
    assert card.lines[-4:-1] == [
        "Match 3 · Azul",
        "Ben + Cy won together",
        "A play against the game moves no rating.",
    ]
    assert card.buttons[:2] == ["Dispute", "Undo"]
    await club.apply("match void", id=1)
    await club.apply("match restore", id=1)
    assert club.sql("SELECT * FROM steps") == before
    assert await club.ratings("Azul") == {"Cy": 1516, "Ben": 1484}
    assert "moves no rating" in await club.run(club.ben, "match show", id=3)
    assert "Match 3 · Azul" in await club.run(club.cy, "history", ladder="All games")


async def test_it_counts_in_history_and_rating_until_it_is_undone_or_disputed(club):
    won, lost = await play(club), await play(club, won=False)
    assert "Ben lost solo" in await play(club, "me", won=False)
    assert await club.ratings() == {}
    assert "Co-operative: won 1 of 3" in await club.run(club.ben, "rating")
    history = await club.run(club.cy, "history")
    assert history.lines[1:5:2] == ["L Ben + Cy lost together", "W Ben + Cy won together"]

    await club.press(club.ben, lost, "Undo")
    assert "Co-operative: won 1 of 1" in await club.run(club.cy, "rating")
    assert "doesn't count until" in await club.press(club.cy, won, "Dispute")
    assert "No games here yet" in await club.run(club.cy, "history")


async def test_history_pages_through_both_kinds_in_order(club):
    for _ in range(5):
        await club.beat(club.ben, club.cy)
        await play(club)
    first = await club.run(club.ben, "history")
    second = await club.press(club.ben, first, first.buttons[-1])
    numbers = [it.split()[1] for it in first.lines + second.lines if it.startswith("Match")]
    assert numbers == [str(number) for number in range(10, 0, -1)]


async def test_lookups_point_to_plays_on_another_ladder(club):
    await club.beat(club.ada, club.dot)
    await club.press(club.ben, await play(club, ladder="Hanabi"), "Add Hanabi as a game")
    assert "Co-operative, at other games: won 1 of 1" in await club.run(club.cy, "rating")
    assert "Try the ladder option: Hanabi" in await club.run(club.cy, "history")


async def test_a_player_needs_no_confirmation_and_an_onlooker_does(club):
    club.make_community()
    assert "moves no rating" in await play(club)
    card = await play(club, "Cy", who=club.eve)
    assert "Counts once Cy or a scorekeeper confirms" in card
    assert "moves no rating" in await club.press(club.cy, card, "Confirm")


async def test_only_the_same_ending_is_taken_for_the_same_play(club):
    await play(club)
    assert "Same game" in (await play(club, "me, Ben", who=club.cy)).buttons
    assert "Match 2" in await play(club, "me, Ben", won=False, who=club.cy)


async def test_a_scorekeeper_corrects_its_ending_and_its_players(club):
    card = await play(club)
    for result, shown in {
        "lost": "Ben + Cy lost together",
        "Cy": "Cy lost solo",
        "Ben + Cy won": "Ben + Cy won together",
        "swap": "Ben + Cy lost together",
    }.items():
        await club.apply("match edit", id=1, result=result)
        await club.wait(15)
        assert shown in club.now_shows(card)
    for result in ("draw", "Ben > Cy"):
        (await club.run(club.ada, "match edit", id=1, result=result)).refused("is co-operative")


async def test_a_dealt_table_that_plays_together_still_has_its_game_to_play(club):
    await games.night(club, club.ben, club.cy)
    [game] = games.open_games(club)
    await play(club)
    await club.wait(15)
    assert game.is_open
    assert "1 game" in await club.run(club.ben, "night end")


async def test_the_game_that_was_last_played_together_is_offered_first(club):
    await club.load("Date,Game,Winner,Loser\n2025-01-02,Azul,Pat,Sam\n2025-01-03,Go,Pat,Sam\n")
    await club.press(club.ben, await play(club, ladder="Hanabi"), "Add Hanabi as a game")
    asked = await play(club)
    offered = [
        it for control in controls(asked.message) for it in control.get("options", [control])
    ]
    assert [it["label"] for it in offered][:3] == ["Hanabi", "Go", "Azul"]


async def test_a_game_that_is_only_played_together_does_not_look_unplayed(club):
    await play(club, "me", ladder="Pandemic")
    assert "Pandemic\n1 co-operative play" in await club.run(club.ada, "ladder list")
    board = await club.run(club.ben, "leaderboard")
    assert "1 co-operative play" in board and "No games yet" not in board
    await club.beat(club.ben, club.cy)
    assert "1 game · 1 co-operative play" in await club.run(club.ada, "ladder list")


async def test_nobody_is_away_who_still_plays_together_under_any_name(club):
    await club.rank("Pat > Sam > Kim > Patty")
    await club.apply("match edit", id=1, result="Pat > Sam > Kim")
    await club.wait(100 * DAY)
    await club.beat(club.ben, club.cy)
    await play(club, "Patty, Sam", who=club.ada)
    await club.apply("player merge", player="Patty", into="Pat")
    board = await club.run(club.ben, "leaderboard")
    assert "Pat" in board and "Sam" in board and "1 player away" in board
    assert "of 4" in await club.run(club.ben, "rating", player="Pat")
    await club.apply("match void", id=3)
    assert "3 players away" in await club.run(club.ben, "leaderboard")
