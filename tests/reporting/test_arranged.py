"""A typed report goes to the game that was played, or asks which that was."""

import pytest

from tests.support import cups
from tests.support.club import DAY, HOUR
from tests.support.games import Game, night, open_games, own_table

FRIENDLY = "A friendly"


def logged(club):
    """Each counted match's ladder, and the kind of game that it filled."""
    return club.sql(
        """SELECT name, kind FROM matches JOIN ladders ON matches.ladder = ladders.id
           LEFT JOIN fixtures ON fixture = fixtures.id WHERE status = 'counted' ORDER BY number"""
    )


@pytest.fixture
async def league(club):
    """Ben and Cy meet in round 3, which isn't announced yet."""
    for name in ("Main", "Chess", "Foosball", "Azul", "Root"):
        await club.run(club.ada, "ladder create", name=name)
    await cups.start(club, "round-robin", "@Ben, @Dot, @Cy, @Eve", name="League", ladder="Chess")
    assert "Ben vs Cy" not in cups.to_play(club)


async def accepted(club, **options):
    card = await club.run(club.ben, "challenge", opponent=club.cy, **options)
    await club.press(club.cy, card, "Accept")
    return Game(club, card.message.id)


async def test_a_nights_table_takes_its_result_and_not_the_league(club, league):
    await night(club, club.ben, club.cy, ladder="Foosball")
    [table] = open_games(club)
    await club.beat(club.ben, club.cy)
    assert logged(club) == [("Foosball", "dealt")] and "Ben beat Cy" in table


async def test_a_challenge_takes_its_result(club, league):
    await accepted(club, ladder="Chess")
    await club.beat(club.ben, club.cy, ladder="Chess")
    assert logged(club) == [("Chess", "challenge")]


async def test_a_cups_final_takes_its_result(club, league):
    await cups.start(club, "knockout", "@Ben, @Cy", ladder="Chess")
    await club.beat(club.ben, club.cy)
    assert "Ben won" in await cups.show(club, name="Cup")
    assert "Nobody leads" in await cups.show(club, name="League")


@pytest.mark.parametrize(
    ("label", "match"), [(FRIENDLY, ("Main", None)), ("League · Round 3", ("Chess", "tournament"))]
)
async def test_a_game_that_wasnt_announced_is_asked_about(club, league, label, match):
    question = await club.beat(club.ben, club.cy)
    assert question.private and question.lines[0] == "Was this one of these games?"
    assert question.buttons == ["League · Round 3", FRIENDLY] and logged(club) == []
    await club.simulation.restart()
    await club.press(club.ben, question, label)
    assert logged(club) == [match]


async def test_a_game_is_fresh_for_twelve_hours_in_its_own_channel(club, league):
    elsewhere = club.guild.create_text_channel("chat")
    assert FRIENDLY in (await club.beat(club.ben, club.eve, where=elsewhere)).buttons
    assert FRIENDLY in (await club.beat(club.ben, club.eve, ladder="Main")).buttons
    await club.wait(12 * HOUR - 60)
    await club.beat(club.ben, club.eve)
    await club.wait(60)
    assert FRIENDLY in (await club.beat(club.dot, club.cy)).buttons
    assert logged(club) == [("Chess", "tournament")]


async def test_two_fresh_games_are_asked_about(club, league):
    await night(club, club.ben, club.eve, ladder="Foosball")
    question = await club.beat(club.ben, club.eve)
    assert question.buttons == ["League · Round 1", "Table 1", FRIENDLY]
    await club.press(club.ben, question, "Table 1")
    assert logged(club) == [("Foosball", "dealt")]


async def test_two_games_of_one_name_have_buttons_that_differ(club, league):
    await accepted(club, ladder="Azul")
    await accepted(club, ladder="Root")
    question = await club.beat(club.ben, club.cy)
    assert question.buttons[1:3] == ["Challenge · Azul", "Challenge · Root"]


async def test_asking_accepts_no_challenge_and_starts_no_table(club, league):
    invitation = await club.run(club.ben, "challenge", opponent=club.cy, ladder="Azul")
    table = await own_table(club, club.ben, await night(club), club.cy, typed="Root")
    question = await club.beat(club.ben, club.cy)
    assert question.buttons == ["League · Round 3", "Challenge", "Table A", FRIENDLY]
    await club.press(club.ben, question, "League · Round 3")
    await club.wait(10)
    assert "Ben challenges Cy" in club.now_shows(invitation) and "Sit here" in table.buttons


async def test_a_game_that_got_another_result_meanwhile_hands_the_report_to_no_other(club, league):
    question = await club.beat(club.ben, club.cy)
    await club.press(club.cy, await club.beat(club.cy, club.ben), "League · Round 3")
    await accepted(club)
    (await club.press(club.ben, question, "League · Round 3")).refused("Nothing was added")
    assert logged(club) == [("Chess", "tournament")]


async def test_the_other_players_report_is_taken_for_the_same_game_first(club, league):
    await accepted(club)
    await club.beat(club.ben, club.cy)
    question = await club.run(club.cy, "report loss", opponent=club.ben)
    assert question.buttons == ["Same game", "Rematch"]


async def test_a_game_from_before_its_pairing_is_a_friendly(club, league):
    await club.wait(HOUR)
    await club.beat(club.ben, club.eve, date="yesterday")
    await club.wait(DAY)
    assert logged(club) == [("Main", None)]


async def test_a_co_operative_play_settles_no_duel(club):
    duel = await accepted(club)
    await club.run(club.ben, "report coop", players=f"me {club.cy.mention}", won=True)
    await club.wait(10)
    assert duel.is_open and logged(club) == [("Main", None)]


async def test_a_best_of_three_takes_no_nine_games(club):
    series = await accepted(club, best_of=3)
    question = await club.beat(club.ben, club.cy, games="5-4")
    assert "which has at most 3 games" in question and question.buttons == [FRIENDLY, "Cancel"]
    await club.press(club.ben, question, FRIENDLY)
    assert series.is_open and logged(club) == [("Main", None)] * 9
    await club.beat(club.ben, club.cy, games="2-1")
    assert "Ben beat Cy 2–1" in series


async def test_someone_who_has_moved_on_leaves_the_scores_on_their_game(club, league):
    panel = await night(club)
    azul = await own_table(club, club.ben, panel, club.cy, club.dot, typed="Azul")
    root = await own_table(club, club.eve, panel, club.dot, typed="Root")
    question = await club.run(club.ben, "report scores", scores="me 71, Cy 65, Dot 80")
    assert question.buttons == ["Table A · Azul", "Table B · Root", FRIENDLY]
    await club.press(club.ben, question, "Table A · Azul")
    assert logged(club) == [("Azul", "own-table")]
    assert "Dot won" in azul and "Eve and Dot" in root


async def test_a_table_that_has_broken_up_still_lends_its_game(club, league):
    panel = await night(club)
    await own_table(club, club.ben, panel, club.cy, club.dot, typed="Azul")
    root = await own_table(club, club.eve, panel, club.ben, club.cy, club.dot, typed="Root")
    question = await club.run(club.ben, "report scores", scores="me 71, Cy 65, Dot 80")
    await club.press(club.ben, question, "Azul")
    assert logged(club) == [("Azul", None)] and "Sit here" in root.buttons


async def test_a_game_that_was_never_announced_isnt_when_its_match_becomes_a_friendly(club):
    await cups.start(club, "round-robin", "@Ben, @Cy, @Dot, @Eve", name="League")
    [other] = [
        it
        for it in ("Cy", "Dot", "Eve")
        if not any({"Ben", it} == set(pair.split(" vs ")) for pair in cups.to_play(club))
    ][-1:]
    question = await club.beat(club.ben, club.members[other])
    await club.press(club.ben, question, question.buttons[0])
    await club.apply("match edit", id=1, counts_for="friendly")
    await club.wait(900)
    assert "Was this one of these games?" in await club.beat(club.ben, club.members[other])


async def test_counts_for_asks_which_score_wins_as_a_move_does(club):
    await club.beat(club.dot, club.eve)
    await club.run(club.ada, "ladder create", name="Golf")
    await club.run(club.dot, "report scores", scores="me 70, Eve 80", ladder="Golf", best="lowest")
    await club.run(club.ben, "report scores", scores=f"me 90, {club.cy.mention} 72", ladder="Main")
    await cups.start(club, "round-robin", "@Ben, @Cy", name="League", ladder="Golf")
    done = await club.apply("match edit", "Lowest wins", id=3, counts_for="League")
    assert "Winner: Cy" in done
    (await club.run(club.ada, "match edit", id=3, counts_for="League")).refused("already counts")


async def test_a_slash_between_mentions_is_no_guest(club):
    ben, cy, dot, eve = (it.mention for it in (club.ben, club.cy, club.dot, club.eve))
    assert "Ben + Cy beat Dot" in await club.run(
        club.ben, "report teams", winners=f"{ben}/{cy}", losers=dot
    )
    question = await club.run(club.ben, "report ranking", order=f"{ben} / {cy}, {dot}/{eve}")
    assert question.buttons == ["2 teams", "4 separate players", "Cancel"]
