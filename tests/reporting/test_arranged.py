"""A typed report goes to the game that was played, or asks which that was."""

import pytest

from bot.demo.server import controls
from tests.support import cups
from tests.support.club import DAY, HOUR
from tests.support.games import Game, call, night, open_games, own_table

ASKS = "Was this one of these games?"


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


async def scores(club, text="me 71, Cy 65, Dot 80"):
    return await club.run(club.ben, "report scores", scores=text)


@pytest.mark.parametrize(
    ("label", "match"),
    [
        ("League · Round 1 · Chess", ("Chess", "tournament")),
        ("A friendly · Main", ("Main", None)),
        ("A friendly · Chess", ("Chess", None)),
    ],
)
async def test_a_league_game_is_always_asked_about(club, league, label, match):
    await club.wait(2 * HOUR)
    question = await club.beat(club.ben, club.eve)
    assert question.private and question.lines == [ASKS] and logged(club) == []
    assert question.buttons == [
        "League · Round 1 · Chess", "A friendly · Main", "A friendly · Chess", "Cancel"
    ]  # fmt: skip
    await club.simulation.restart()
    assert f"That is match 1, on {match[0]}." in await club.press(club.ben, question, label)
    assert logged(club) == [match]


async def test_it_is_asked_about_again_after_an_undo(club, league):
    await club.beat(club.ben, club.eve, ladder="Chess", game="League")
    await club.wait(10)
    await club.press(club.ben, await club.run(club.ben, "match show", id=1), "Undo")
    assert ASKS in await club.beat(club.ben, club.eve, ladder="Chess")


async def test_the_only_game_on_the_usual_ladder_takes_its_result_unasked(club, league):
    await night(club, club.ben, club.ada, ladder="Foosball")
    [table] = open_games(club)
    assert "That is match 1, on Foosball." in await club.beat(club.ben, club.ada)
    assert "Ben beat Ada" in table
    await accepted(club, ladder="Azul")
    await club.beat(club.ben, club.cy, ladder="Azul")
    assert logged(club) == [("Foosball", "dealt"), ("Azul", "challenge")]


async def test_a_game_at_a_night_is_not_taken_for_the_league(club, league):
    await night(club, ladder="Foosball")
    await club.beat(club.ben, club.eve, game="A friendly · Foosball")
    assert logged(club) == [("Foosball", None)]


async def test_a_league_game_doesnt_decide_another_ladders_final(club, league):
    await cups.start(club, "knockout", "@Ben, @Cy", ladder="Foosball")
    question = await club.beat(club.ben, club.cy)
    assert question.buttons[:2] == ["League · Round 3 · Chess", "Cup · Final · Foosball"]
    named = await club.beat(club.ben, club.cy, ladder="Chess")
    assert named.buttons == ["League · Round 3 · Chess", "A friendly · Chess", "Cancel"]


async def test_two_games_of_one_name_have_buttons_that_differ(club, league):
    await accepted(club, ladder="Azul")
    await accepted(club, ladder="Root")
    question = await club.beat(club.ben, club.cy)
    assert question.buttons[1:3] == ["Challenge · Azul", "Challenge · Root"]


async def test_asking_accepts_no_challenge_and_starts_no_table(club, league):
    invitation = await club.run(club.ben, "challenge", opponent=club.cy, ladder="Azul")
    table = await own_table(club, club.ben, await night(club), club.cy, typed="Root")
    question = await club.beat(club.ben, club.cy)
    assert question.buttons == [
        "League · Round 3 · Chess", "Challenge · Azul", "Table A · Root", "A friendly", "Cancel"
    ]  # fmt: skip
    await club.answer(club.ben, question, "League")
    await club.wait(10)
    assert "Ben challenges Cy" in club.now_shows(invitation) and "Sit here" in table.buttons


async def test_a_game_that_got_another_result_meanwhile_hands_the_report_to_no_other(club, league):
    question = await club.beat(club.ben, club.cy)
    await club.beat(club.cy, club.ben, game="League")
    await accepted(club)
    (await club.answer(club.ben, question, "League")).refused("Nothing was added")
    assert logged(club) == [("Chess", "tournament")]


async def test_the_other_players_report_is_taken_for_the_same_game_first(club, league):
    await accepted(club)
    await club.beat(club.ben, club.cy, game="Challenge")
    question = await club.run(club.cy, "report loss", opponent=club.ben)
    assert question.buttons == ["Same game", "Rematch"]


async def test_a_date_rules_out_only_what_was_arranged_over_a_day_after_it(club, league):
    await club.wait(HOUR)
    await club.beat(club.ben, club.eve, date="last night", game="League")
    await club.beat(club.dot, club.cy, date="3 days ago")
    assert logged(club) == [("Chess", "tournament"), ("Main", None)]


async def test_a_challenge_that_lapsed_is_offered_for_a_day(club, league):
    card = await call(club, club.ben, opponent=club.ada, ladder="Chess")
    await club.wait(DAY)
    await club.wait(23 * HOUR)
    unanswered = await club.beat(club.ada, club.ben)
    assert unanswered.buttons[:2] == ["Challenge · Chess, lapsed", "A friendly · Main"]
    await club.beat(club.ben, club.ada, game="Challenge")
    await club.wait(600)
    await club.beat(club.ben, club.ada)
    assert logged(club) == [("Chess", "challenge"), ("Main", None)]
    assert card.id not in [message.id for message in club.channel.history()]

    await club.press(club.ben, await call(club, club.ben, opponent=club.ada), "Withdraw")
    await club.wait(DAY)
    assert "Match 3 · Main" in await club.beat(club.ada, club.ben)


async def test_a_series_that_was_called_off_swallows_no_friendly(club):
    series = await accepted(club, best_of=3)
    await club.press(club.cy, series, "Call off")
    await club.wait(20 * HOUR)
    await club.beat(club.ben, club.cy, game="A friendly")
    assert logged(club) == [("Main", None)]


async def test_an_open_call_is_offered_for_its_players_scores(club, league):
    await night(club, ladder="Foosball")
    catan = await call(club, club.ben, format=0, ladder="Azul")
    for member in (club.cy, club.dot):
        await club.press(member, catan, "Join")
    await club.press(club.ben, await scores(club), "Open call · Azul")
    await club.wait(10)
    assert logged(club) == [("Azul", "call")] and "Dot won" in catan


async def test_two_calls_of_one_ladder_have_buttons_that_differ(club):
    for size in (2, 3):
        await club.press(club.cy, await call(club, club.ben, format=size), "Join")
    question = await club.beat(club.ben, club.cy)
    assert question.buttons[:2] == ["Open call · Main, earlier", "Open call · Main"]


async def test_a_co_operative_play_settles_no_duel(club):
    duel = await accepted(club)
    await club.run(club.ben, "report coop", players=f"me {club.cy.mention}", won=True)
    await club.wait(10)
    assert duel.is_open and logged(club) == [("Main", None)]


async def test_a_best_of_three_takes_no_nine_games(club):
    series = await accepted(club, best_of=3)
    question = await club.beat(club.ben, club.cy, games="5-4")
    assert "“Challenge”, which has fewer games" in question
    assert question.buttons == ["A friendly · Main", "Cancel"]
    await club.answer(club.ben, question, "A friendly")
    assert series.is_open and logged(club) == [("Main", None)]
    await club.beat(club.ben, club.cy, games="2-1")
    assert "Ben beat Cy 2–1" in series


async def test_someone_who_has_moved_on_leaves_the_scores_on_their_game(club, league):
    panel = await night(club)
    azul = await own_table(club, club.ben, panel, club.cy, club.dot, typed="Azul")
    root = await own_table(club, club.eve, panel, club.dot, typed="Root")
    question = await scores(club)
    assert question.buttons == ["Table A · Azul", "A friendly", "Cancel"]
    await club.press(club.ben, question, "Table A · Azul")
    assert logged(club) == [("Azul", "own-table")]
    assert "Dot won" in azul and "Eve and Dot" in root


@pytest.mark.parametrize("ending", ["Get up", "Close", "Call off"])
async def test_a_group_that_moved_tables_and_left_is_offered_both(club, league, ending):
    panel = await night(club)
    await own_table(club, club.ben, panel, club.cy, club.dot, typed="Root")
    await club.wait(60)
    azul = await own_table(club, club.ben, panel, club.cy, club.dot, typed="Azul")
    if ending == "Call off":
        await club.press(club.ben, azul, "Start")
    for member in (club.ben, club.cy, club.dot) if ending == "Get up" else [club.ben]:
        await club.press(member, azul, ending)
    question = await scores(club)
    assert [label.partition(",")[0] for label in question.buttons[:2]] == [
        "Table A · Root", "Table B · Azul"
    ]  # fmt: skip
    await club.answer(club.ben, question, "Table B")
    assert logged(club) == [("Azul", "own-table")]


async def test_a_table_that_others_have_taken_over_only_tells_the_game(club, league):
    azul = await own_table(club, club.ben, await night(club), club.cy, club.eve, typed="Azul")
    for member in (club.ben, club.cy):
        await club.press(member, azul, "Get up")
    await club.press(club.ada, azul, "Sit here")
    await club.press(club.ben, await scores(club), "Table A · Azul")
    assert logged(club) == [("Azul", None)] and "Sit here" in azul.buttons


async def test_two_groups_that_swap_games_choose_among_tonights_first(club, league):
    panel = await night(club, format=-1)
    await own_table(club, club.ben, panel, club.cy, club.dot, typed="Root")
    await own_table(club, club.eve, panel, club.ada, typed="Azul")
    games = await club.press(club.ben, await scores(club), "A friendly")
    offered = [option["label"] for option in controls(games.message)[0]["options"]]
    assert offered == ["Azul", "Root", "Main", "Chess", "Foosball"]
    assert "Match 1 · Azul" in await club.choose(club.ben, games, "Game", ["Azul"])


@pytest.mark.parametrize("is_disputed", [True, False])
async def test_a_typed_correction_of_an_unsettled_result_is_told_how_to_mend_it(
    club, league, is_disputed
):
    game = await accepted(club, ladder="Azul")
    await club.press(club.ben if is_disputed else club.eve, game, "Ben won")
    if is_disputed:
        await club.press(club.cy, game, "Dispute")
    question = await club.beat(club.cy, club.ben)
    assert "“Challenge”, which has one that isn't settled" in question and "Undo" in question
    assert "A friendly · Azul" in question.buttons and "Challenge · Azul" not in question.buttons


@pytest.mark.parametrize("is_dealt", [True, False])
async def test_a_call_that_splits_in_two_is_offered_to_both_games(club, league, is_dealt):
    call_for_four = await call(club, club.ben, format=0, ladder="Azul")
    for member in (club.cy, club.dot, club.eve):
        await club.press(member, call_for_four, "Join")
    if is_dealt:
        await club.press(club.ben, call_for_four, "Deal")
    await club.beat(club.ben, club.cy, game="Open call")
    await club.beat(club.dot, club.eve, game="Open call")
    assert logged(club) == [("Azul", None)] * 2


async def test_the_same_result_on_another_ladder_may_be_the_same_game(club, league):
    await club.beat(club.ben, club.ada)
    question = await club.run(club.ada, "report loss", opponent=club.ben, ladder="Azul")
    assert "as match 1 on Main" in question


async def test_the_void_of_an_old_game_brings_no_question(club):
    await (await accepted(club)).win()
    await club.wait(2 * DAY)
    await club.apply("match void", id=1)
    assert "Match 2" in await club.beat(club.ben, club.cy)


async def test_long_names_leave_the_round_on_each_button(club):
    ladder = "Warhammer 40,000 Kill Team Third Edition"
    name = "The Greater Manchester Tabletop Winter League 2026"
    await cups.start(club, "round-robin", "@Ben, @Cy", name=name, ladder=ladder, rounds=2)
    first, second, *_ = (await club.beat(club.ben, club.cy)).buttons
    assert "Round 1 · Warhammer" in first and "Round 2 · Warhammer" in second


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
    assert question.buttons == ["2 teams", "4 separate players", "Enter it by taps", "Cancel"]
