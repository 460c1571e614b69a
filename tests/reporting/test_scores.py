"""`/report scores`, and correcting what it recorded."""

import json
import re

import pytest

from tests.support import games


@pytest.fixture
async def club(club):
    """Everyone is a known player, on a ladder of no interest."""
    await club.rank("@Ada > @Ben > @Cy > @Dot > Player 2")
    await club.run(club.ada, "ladder create", name="Azul")
    return club


async def report(club, scores, who=None, ladder="Azul", **options):
    return await club.run(who or club.ada, "report scores", scores=scores, ladder=ladder, **options)


def stored(club):
    [(sides, points)] = club.sql("SELECT sides, points FROM matches ORDER BY number DESC LIMIT 1")
    names = dict(club.sql("SELECT id, name FROM players"))
    sides, points = json.loads(sides), json.loads(points)
    return [
        (place, " + ".join(names[player] for player in team), *points[index : index + 1])
        for index, (place, team) in enumerate(sides)
    ]


async def test_scores_give_the_order_and_show_on_the_card(club):
    card = await report(club, f"Ada 71, {club.cy.mention} 65, me + Dot 88", club.ben)
    assert card.lines[2:4] == [
        "Ben + Dot won, ahead of Ada and Cy",
        "Ben + Dot 88 · Ada 71 · Cy 65 (highest wins)",
    ]
    assert stored(club) == [(1, "Ben + Dot", 88), (2, "Ada", 71), (3, "Cy", 65)]
    assert "88–71–65" in await club.run(club.ben, "history", ladder="Azul")


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("ben 3 ada 5", [(1, "Ada", 5), (2, "Ben", 3)]),
        ("Ada: 5; Ben: 3", [(1, "Ada", 5), (2, "Ben", 3)]),
        ("Ada=5,Ben=3,", [(1, "Ada", 5), (2, "Ben", 3)]),
        ("Ada (5) and Ben (3)", [(1, "Ada", 5), (2, "Ben", 3)]),
        ("Ada - 5, Ben - 3", [(1, "Ada", 5), (2, "Ben", 3)]),
        ("Ada -5, Ben −3, Cy +2", [(1, "Cy", 2), (2, "Ben", -3), (3, "Ada", -5)]),
        ("Ada 7,5, Ben 7.25, Cy .5", [(1, "Ada", 7.5), (2, "Ben", 7.25), (3, "Cy", 0.5)]),
        ("Ada 61.234, Ben 61.3", [(1, "Ben", 61.3), (2, "Ada", 61.234)]),
        ("Ada 1,200,000, Ben 0", [(1, "Ada", 1_200_000), (2, "Ben", 0)]),
        ("Cy 4, Ada 9, Ben 9.0", [(1, "Ada", 9), (1, "Ben", 9), (3, "Cy", 4)]),
        ("Ben 9 > Ada 9, Cy 4", [(1, "Ben", 9), (2, "Ada", 9), (3, "Cy", 4)]),
        ("player 2 71, Ada 2", [(1, "Player 2", 71), (2, "Ada", 2)]),
        ("Player 2 + Ada 1 Cy and Dot 3", [(1, "Cy + Dot", 3), (2, "Player 2 + Ada", 1)]),
    ],
)
async def test_the_ways_that_people_type_scores(club, typed, expected):
    await report(club, typed)
    assert stored(club) == expected


def recorded(club):
    """A refused lineup waits in a draft, for Enter it by taps, and nothing else is stored."""
    return [line for line in club.dump() if not re.match('INSERT INTO "(drafts|servers)"', line)]


async def test_what_could_mean_two_things_is_asked(club):
    before = recorded(club)
    for typed, cause in {
        "Ada, Ben 71, Cy 65": "Give each its own",
        "Ada Ben 71, Cy 65": "Put + between teammates",
        "Ada 71, Cy": "Each side needs a score",
        "Player 2, Ada 5": "a player's whole name",
        "Ada 40 + Dot 48, Cy 3": "A side has one score",
        "Ada 1 200, Cy 950": "A side has one score",
        "Ada 1,200, Cy 950": "Write 1200 if that is thousands, or 1.2 if it is a decimal",
        "Ada 1,000, Cy 950": "or 1 if it is a decimal",
        "Ada 1,234, Cy 950": "or 1.2340 if it is a decimal",
        "Ada 1.200, Cy 950": "Write 1200 if that is thousands",
        "Ada - 3, Cy 5": "Is that a minus?",
        "71 Ada, 65 Cy": "Put the player first",
        "Ada 1.2.3, Cy 1": "isn't a number",
        f"Ada {'9' * 400}, Cy 1": "A score is at most",
        "Ada 65 > Cy 71": "but the highest score wins",
        "Ada 71": "/report coop",
        "Cy 1, cy 2": "in this match twice",
    }.items():
        (await report(club, typed)).refused(cause)
    assert recorded(club) == before


async def test_strangers_and_a_new_game_go_through_the_usual_questions(club):
    asked = await report(club, "Player 3 4, Eve 2, me 9", ladder="Golf", best="lowest")
    asked = await club.press(club.ada, asked, "Add Golf as a game")
    asked = await club.press(club.ada, asked, "Use @Eve")
    await club.press(club.ada, asked, "Add Player 3 as a guest")
    assert stored(club) == [(1, "Eve", 2), (2, "Player 3", 4), (3, "Ada", 9)]


async def test_best_is_remembered_for_its_ladder_and_old_cards_stay_true(club):
    await report(club, "Ada 3, Ben 5", best="lowest")
    assert "Cy 1 · Ada 3 (lowest wins)" in await report(club, "Ada 3, Cy 1")
    assert "Ada 3 · Cy 1 (highest wins)" in await report(club, "Ada 3, Cy 1", ladder="Main")
    await report(club, "Ada 3, Dot 1", best="highest")
    assert "Ada 3 · Ben 5 (lowest wins)" in await club.run(club.ada, "match show", id=2)
    assert "(highest wins)" in await report(club, "Ben 3, Dot 1")


async def test_a_report_that_waits_does_not_turn_the_ladder_round(club):
    await report(club, "Ada 3, Ben 5", best="lowest")
    await report(club, "Ada 3, Cy 5", club.eve, best="highest")
    assert "(lowest wins)" in await report(club, "Ada 3, Dot 1")


async def test_a_ranking_with_scores_points_to_the_command(club):
    for order in ("Ada 71, Cy 65", f"me 71 > {club.cy.mention} 65", "Zed 1, Yan 2"):
        (await club.run(club.ada, "report ranking", order=order)).refused("/report scores")
    asked = await club.run(club.ada, "report ranking", order="Player 3, Player 4")
    assert "Player 3 beat Player 4" in await club.add_guests(club.ada, asked)


async def test_two_people_report_one_game(club):
    await report(club, "Ada 71, Cy 65")
    assert "Same game" in (await report(club, "me 65, Ada 71", club.cy)).buttons


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        ({"result": "Ada 60, Cy 65, Ben 2"}, [(1, "Cy", 65), (2, "Ada", 60), (3, "Ben", 2)]),
        ({"best": "lowest"}, [(1, "Ben", 65), (1, "Cy", 65), (3, "Ada", 71)]),
        ({"result": "Ada > Cy > Ben"}, [(1, "Ada", 71), (2, "Cy", 65), (3, "Ben", 65)]),
        ({"result": "Dot > Cy = Ben"}, [(1, "Dot", 71), (2, "Ben", 65), (2, "Cy", 65)]),
        ({"score": "with the expansion"}, [(1, "Ada", 71), (2, "Ben", 65), (2, "Cy", 65)]),
        ({"result": "swap"}, [(1, "Ben"), (1, "Cy"), (3, "Ada")]),
        ({"result": "draw"}, [(1, "Ada"), (1, "Ben"), (1, "Cy")]),
        ({"result": "Cy > Ada > Ben"}, [(1, "Cy"), (2, "Ada"), (3, "Ben")]),
        ({"score": "9-8-8"}, [(1, "Ada"), (2, "Ben"), (2, "Cy")]),
    ],
)
async def test_an_edit_keeps_scores_that_fit_and_asks_before_removing_others(club, edit, expected):
    await report(club, "Ada 71, Ben 65, Cy 65")
    preview = await club.run(club.ada, "match edit", id=2, **edit)
    assert "Was: Ada 71 > Ben 65 = Cy 65" in preview
    assert ("removes each side's score" in preview) == (len(expected[0]) == 2)
    await club.press(club.ada, preview, "Apply")
    assert stored(club) == expected


async def test_correcting_a_score_alone_leaves_the_match_open(club):
    card = await report(club, "me 71, Cy 65", club.ben)
    await club.apply("match edit", id=2, result="Ben 72, Cy 65")
    await club.wait(15)
    assert "Ben 72 · Cy 65" in club.now_shows(card)
    assert "Disputed by Cy" in await club.press(club.cy, card, "Dispute")


async def test_best_needs_scores(club):
    (await club.run(club.ada, "match edit", id=1, best="lowest")).refused("Give them in result")


async def test_scores_fill_a_nights_game_under_its_ladders_rule(club):
    await report(club, "Ada 3, Dot 5", best="lowest")
    await games.night(club, club.ben, club.cy, ladder="Azul")
    [game] = games.open_games(club)
    await club.run(club.ben, "report scores", scores="me 9, Cy 4")
    await club.wait(15)
    assert "Cy 4 · Ben 9 (lowest wins)" in game


async def test_a_merge_keeps_what_wins(club):
    await report(club, "Ada 3, Dot 5", best="lowest")
    await club.apply("ladder merge", ladder="Azul", into="Main")
    assert "(lowest wins)" in await report(club, "Ada 3, Cy 5", ladder="Main")


@pytest.mark.parametrize(
    ("earlier", "undone", "then"),
    [
        (None, "lowest", "highest"),
        ("highest", "lowest", "highest"),
        ("lowest", "highest", "lowest"),
        ("lowest", "lowest", "lowest"),
    ],
)
async def test_undo_takes_back_what_a_report_said_wins(club, earlier, undone, then):
    if earlier:
        await report(club, "Ada 3, Ben 5", best=earlier)
    await club.press(club.ada, await report(club, "Ada 3, Cy 5", best=undone), "Undo")
    assert f"({then} wins)" in await report(club, "Ada 3, Dot 1")


async def test_what_wins_moves_with_a_report_of_the_wrong_game(club):
    await report(club, "Ada 3, Ben 5", best="lowest")
    assert "lowest score wins on Main" in await club.apply("match edit", id=2, ladder="Main")
    assert "(highest wins)" in await report(club, "Ada 3, Cy 1")
    assert "(lowest wins)" in await report(club, "Ada 3, Dot 1", ladder="Main")


async def test_a_voided_report_no_longer_says_what_wins(club):
    await report(club, "Ada 3, Ben 5", best="lowest")
    await club.apply("match void", id=2)
    assert "(highest wins)" in await report(club, "Ada 3, Dot 1")
    await club.apply("match restore", id=2)
    assert "(lowest wins)" in await report(club, "Ada 3, Cy 1")


async def test_an_undo_leaves_what_wins_to_the_other_reports(club):
    await club.load(
        "Player,Score,Match\n" + "".join(f"Pat,9,{n}\nSam,{n},{n}\n" for n in range(5)),
        ladder="Azul",
    )
    await report(club, "Ada 3, Ben 5", best="lowest")
    await club.press(club.ada, await report(club, "Ada 3, Cy 5"), "Undo")
    assert "(lowest wins)" in await report(club, "Ada 3, Dot 1")


async def test_the_reports_that_followed_it_keep_what_a_voided_one_said(club):
    await report(club, "Ada 3, Ben 5", best="lowest")
    await report(club, "Ada 3, Cy 5")
    await club.apply("match void", id=2)
    assert "(lowest wins)" in await report(club, "Ada 3, Dot 1")


async def test_while_the_only_word_on_it_waits_it_is_asked(club):
    await report(club, "Ada 3, Cy 5", club.eve, best="lowest")
    question = await report(club, "Ada 3, Dot 1")
    assert "Dot beat Ada" in await club.press(club.ada, question, "Lowest wins")


@pytest.mark.parametrize("best", ["highest", "lowest"])
async def test_a_merge_of_ladders_whose_scores_run_opposite_ways_asks(club, best):
    await report(club, "Ada 3, Ben 5", ladder="Main")
    await report(club, "Ada 3, Cy 5", best="lowest")
    await club.apply("ladder merge", f"{best.title()} wins", ladder="Azul", into="Main")
    assert f"({best} wins)" in await report(club, "Ada 3, Dot 1", ladder="Main")
    await club.apply("ladder unmerge", name="Azul")
    assert "(lowest wins)" in await report(club, "Ben 3, Dot 1")


@pytest.mark.parametrize(("answer", "winner"), [("Lowest wins", "Ada"), ("Highest wins", "Ben")])
async def test_a_move_onto_a_ladder_whose_scores_run_the_other_way_asks(club, answer, winner):
    await report(club, "Cy 3, Dot 5", best="lowest")
    await report(club, "Cy 3, Ben 5")
    await club.apply("match void", id=2)
    await report(club, "Ada 3, Ben 5", ladder="Main", best="highest")
    await club.apply("match edit", answer, id=4, ladder="Azul")
    assert stored(club)[0][1] == winner
    assert "(lowest wins)" in await report(club, "Ada 3, Dot 1")


@pytest.mark.parametrize(
    ("typed", "shown", "seconds"),
    [
        ("Cy 2:05, Ben 1:59", "Ben 1:59 · Cy 2:05", [119, 125]),
        ("Ben 1:00:00 > Cy 1:02:03.25", "Ben 1:00:00 · Cy 1:02:03.25", [3600, 3723.25]),
        ("Ben: 58.3, Cy: 1:00,1", "Ben 0:58.3 · Cy 1:00.1", [58.3, 60.1]),
    ],
)
async def test_times_are_read_as_times_and_the_fastest_wins(club, typed, shown, seconds):
    await report(club, "Ada 3, Dot 1")
    assert f"{shown} (lowest wins)" in await club.press(
        club.ada, await report(club, typed), "Times"
    )
    assert [points for _, _, points in stored(club)] == seconds
    question = await report(club, "Ada 3, Cy 1")
    assert "(highest wins)" in await club.press(club.ada, question, "Points")


async def test_plain_numbers_on_a_ladder_of_times_are_asked_about(club):
    await report(club, "Ben 1:01, Cy 1:02")
    question = await report(club, "me 58.2, Cy 59.9", who=club.dot)
    assert question.lines[0] == "Are those times, or points?" and "on Azul were times" in question
    assert "Dot 0:58.2 · Cy 0:59.9 (lowest wins)" in await club.press(club.dot, question, "Times")
    assert "0:58.2 by Dot" in await club.run(club.ben, "stats", ladder="Azul")
    edited = await club.apply("match edit", "Times", id=2, result="Ben 59, Cy 57")
    assert "Now: Cy 0:57 > Ben 0:59" in edited
    solo = await club.run(club.ben, "report coop", players="me", won=True, score="9", ladder="Azul")
    assert solo.buttons == ["Times", "Points", "Cancel"]


async def test_the_other_players_plain_numbers_are_the_same_game(club):
    await report(club, "me 0:58.2, Cy 0:59.9", who=club.ben)
    assert "Same game" in (await report(club, "me 59.9, Ben 58.2", who=club.cy)).buttons


async def test_a_time_is_shown_as_one_everywhere(club):
    await report(club, "Ben 1:59, Cy 2:05")
    assert "Was: Ben 1:59 > Cy 2:05" in await club.apply(
        "match edit", id=2, result="Ben 1:58, Cy 2:05"
    )
    assert "1:58–2:05" in await club.run(club.ben, "history", ladder="Azul")
    assert "1:58 by Ben" in await club.run(club.ben, "stats")


async def test_a_colon_that_is_no_time(club):
    (await report(club, "Ben 3:1, Cy 1:3")).refused("or a time such as")
    assert "Cy 70 · Player 2 59" in await report(club, "Player 2:59, Cy:70")


async def test_the_opposite_result_is_not_taken_for_the_same_game(club):
    club.make_community()
    await club.run(club.ben, "report scores", scores=f"me 10, {club.cy.mention} 5")
    assert "Cy beat Ben" in await club.run(club.cy, "report scores", scores="me 10, Ben 5")
