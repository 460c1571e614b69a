import json
from collections import Counter
from random import Random

import pytest

from bot.demo.server import controls
from tests.support.club import HOUR, plain


def tables(club, panel):
    """The open tables, each as its sides, read off the winners' buttons."""
    rows = [row["components"] for row in club.message(panel.message.id).components]
    return [
        [it["label"][:-4].split(" + ") for it in row if it["label"].endswith(" won")]
        for row in rows
        if row[0].get("label", "").endswith(" won") and not row[0].get("disabled")
    ]


def players(table):
    return {name for side in table for name in side}


async def tap(club, panel, table, who=None):
    who = who or next(club.members[name] for name in sorted(players(table)) if name in club.members)
    return await club.press(who, panel, " + ".join(table[0]) + " won")


async def night(club, *members, starter=None, **options):
    panel = await club.run(starter or club.ben, "night start", **options)
    for member in members:
        await club.press(member, panel, "Join")
    return panel


async def test_a_whole_evening_by_taps(club):
    regulars = [club.member(name) for name in ("Ada", "Ben", "Cy", "Dot", "Eve", "Fay", "Hal")]
    late = club.member("Ivy")
    panel = await night(club, *regulars)
    await club.fill(
        club.ben,
        await club.press(club.ben, panel, "Set-up"),
        format=["2"],
        tables=["2"],
        ladder=["1"],
    )
    await club.fill(club.cy, await club.press(club.cy, panel, "Add a guest"), new="Gus")

    throughout = {member.name for member in regulars} | {"Gus"}
    sat_out, partners = Counter(dict.fromkeys(throughout, 0)), Counter()
    for round_number in range(12):
        dealt = tables(club, panel)
        playing = players(dealt[0]) | players(dealt[1])
        assert len(playing) == 8
        assert round_number != 2 or "Ivy" in playing
        sat_out.update(throughout - playing)
        assert max(sat_out.values()) - min(sat_out.values()) <= 1
        partners.update(frozenset(side) for table in dealt for side in table)
        await club.wait(600)
        if round_number == 1:
            await club.press(late, panel, "Join")
            assert tables(club, panel) == dealt
        await tap(club, panel, dealt[0])
        if round_number == 5:
            await club.simulation.restart()
        await tap(club, panel, dealt[1])

    assert sum(sat_out.values()) >= 8
    assert max(partners.values()) <= 3 and len(partners) >= 30  # of 36 pairs, in 48 seats
    assert club.sql("SELECT status, count(*) FROM matches GROUP BY 1") == [("counted", 24)]
    (await club.run(club.cy, "night end")).refused("Only whoever started")
    recap = await club.run(club.ben, "night end")
    assert "24 games" in recap and "Best performance" in recap and recap.message.attachments
    for name, rating in (await club.ratings()).items():
        assert f"{name} {rating - 1500:+.1f}".replace("-", "−") in recap
    assert "has ended" in club.now_shows(panel)


async def test_teams_are_evened_out(club):
    await club.seed(Ben=1800, Cy=1700, Dot=1300, Eve=1200)
    panel = await night(club, club.ben, club.cy, club.dot, club.eve, format=2)
    assert {"Ben", "Eve"} in map(set, tables(club, panel)[0])


async def test_a_second_tap_on_one_game_records_nothing(club):
    panel = await night(club, club.ben, club.cy)
    button = controls(club.message(panel.message.id))[0]["custom_id"]
    await club.forge(club.ben, panel, button)
    (await club.forge(club.cy, panel, button)).refused("already recorded")
    assert len(club.sql("SELECT * FROM matches")) == 1


@pytest.mark.parametrize("tapper", ["Ben", "Cy"])
async def test_a_game_that_is_typed_and_then_tapped_counts_once(club, tapper):
    panel = await night(club, club.ben, club.cy)
    await club.beat(club.ben, club.cy)
    await club.wait(HOUR)
    who = club.members[tapper]
    question = await club.press(who, panel, "Ben won")
    assert "Ben reported this result 60 minutes ago, as match 1" in question
    same = controls(question.message)[0]["custom_id"]
    await club.simulation.restart()
    assert "Nothing was added" in await club.press(who, question, "Same game")
    (await club.forge(who, panel, same)).refused("already recorded")
    assert await club.ratings() == {"Ben": 1516, "Cy": 1484}
    assert "1 game" in club.now_shows(panel)
    assert "Match 2" in await club.press(who, panel, "Ben won")
    assert "2 games" in await club.run(club.ben, "night end")


async def test_a_tap_after_a_typed_game_can_be_a_rematch(club):
    panel = await night(club, club.ben, club.cy)
    await club.beat(club.ben, club.cy)
    question = await club.press(club.cy, panel, "Ben won")
    assert "Match 2" in await club.press(club.cy, question, "Rematch")
    assert "Match 3" in await club.press(club.cy, panel, "Ben won")


async def test_a_tap_confirms_the_typed_game_that_waits_for_it(club):
    club.make_community()
    panel = await night(club, club.ben, club.cy)
    await club.beat(club.ben, club.cy)
    question = await club.press(club.cy, panel, "Ben won")
    assert "Ben 1500 → 1516" in await club.press(club.cy, question, "Same game")
    assert club.sql("SELECT status, night FROM matches") == [("counted", 1)]


async def test_a_tap_stands_in_for_a_typed_game_that_was_undone(club):
    panel = await night(club, club.ben, club.cy)
    card = await club.beat(club.ben, club.cy)
    question = await club.press(club.cy, panel, "Ben won")
    await club.press(club.ben, card, "Undo")
    assert "Match 2" in await club.press(club.cy, question, "Same game")
    assert await club.ratings() == {"Ben": 1516, "Cy": 1484}


async def test_a_tap_isnt_asked_about_another_day_ladder_or_result(club):
    await club.wait(HOUR)  # the clock starts at midnight, when yesterday has only just ended
    panel = await night(club, club.ben, club.cy)
    await club.run(club.ada, "ladder create", name="Darts")
    await club.run(club.ben, "report win", opponent=club.cy, date="yesterday")
    await club.run(club.ben, "report win", opponent=club.cy, ladder="Darts")
    await club.beat(club.cy, club.ben)
    assert "Match 4" in await club.press(club.cy, panel, "Ben won")


async def test_shuffle_and_rematch(club):
    panel = await night(club, club.ben, club.cy, club.dot)
    [first] = tables(club, panel)
    await club.press(club.cy, panel, "Shuffle")
    [second] = tables(club, panel)
    assert players(first) != players(second)
    reporter = club.members[second[0][0]]
    await tap(club, panel, second, reporter)
    assert players(tables(club, panel)[0]) != players(second)
    await club.press(club.cy, panel, "Rematch")
    assert tables(club, panel) == [second]
    (await club.press(club.eve, panel, "Shuffle")).refused("Press Join first")


async def test_a_finished_table_can_play_on_while_another_is_at_play(club):
    panel = await night(club, club.ben, club.cy, club.dot, club.eve, club.ada, tables=2)
    quick, slow = tables(club, panel)
    await tap(club, panel, quick)
    await club.press(club.ben, panel, "Rematch")
    assert tables(club, panel) == [quick, slow]
    await tap(club, panel, quick)
    await club.press(club.ben, panel, "Shuffle")
    [waiting] = set(club.members) - players(quick) - players(slow)
    assert waiting in players(tables(club, panel)[0]) and tables(club, panel)[1] == slow


async def test_a_leaver_is_replaced(club):
    panel = await night(club, club.ben, club.cy, club.dot)
    leaver = tables(club, panel)[0][0][0]
    await club.press(club.members[leaver], panel, "Leave")
    assert players(tables(club, panel)[0]) == {"Ben", "Cy", "Dot"} - {leaver}


async def test_who_is_trusted_with_a_table(club):
    panel = await night(club, club.cy, club.dot)
    assert "→" in await tap(club, panel, tables(club, panel)[0], club.ben)
    assert "Counts once" in await tap(club, panel, tables(club, panel)[0], club.eve)
    await club.press(club.dot, panel, "Leave")
    await club.fill(club.ben, await club.press(club.ben, panel, "Add a guest"), members=[club.eve])
    assert "Counts once" in await tap(club, panel, tables(club, panel)[0], club.ben)
    form = await club.press(club.cy, panel, "Add a guest")
    assert "members" not in json.dumps(form.result.modal)
    (await club.fill(club.cy, form, new="Dot")).refused("Only whoever started")


async def test_the_game_changes_mid_evening_to_a_free_for_all(club):
    panel = await night(club, club.ben, club.cy, club.dot, club.eve, club.ada)
    await club.run(club.ada, "ladder create", name="Catan")
    await tap(club, panel, tables(club, panel)[0])
    await club.fill(
        club.cy,
        await club.press(club.cy, panel, "Set-up"),
        format=["0"],
        tables=["1"],
        ladder=["2"],
    )
    await club.choose(club.cy, panel, "Who won?", ["Dot won"])
    assert await club.ratings("Catan") == {
        "Dot": 1516,
        "Ada": 1496,
        "Ben": 1496,
        "Cy": 1496,
        "Eve": 1496,
    }
    assert "Main and Catan" in await club.run(club.ada, "night end")


@pytest.mark.parametrize(("format", "count"), [(1, 12), (0, 12), (0, 1), (8, 3)])
async def test_the_largest_nights_fit_in_a_message(club, format, count):
    panel = await night(club, starter=club.ada, format=format, tables=count)
    for batch in range(4):
        names = "\n".join(f"{'n' * 58} {batch} {n}" for n in range(15))
        await club.fill(club.ada, await club.press(club.ada, panel, "Add a guest"), new=names)
    assert "60 players" in club.now_shows(panel)
    (await club.press(club.ben, panel, "Join")).refused("room for 60")


async def test_the_panel_is_reposted(club):
    panel = await night(club, club.ben, club.cy)
    (await club.run(club.cy, "night start")).refused("A night is on")
    card = await tap(club, panel, tables(club, panel)[0])
    await club.press(club.cy, card, "Next games")
    latest = await club.run(club.dot, "night panel")
    assert [m.id for m in club.channel.history() if "Game night" in plain(m)] == [latest.message.id]
    assert "Match 2" in await tap(club, latest, tables(club, latest)[0])


async def test_a_forgotten_night_closes_by_itself_after_a_restart(club):
    panel = await night(club, club.ben, club.cy)
    await club.wait(5 * HOUR)
    await tap(club, panel, tables(club, panel)[0])
    await club.simulation.restart()
    await club.wait(5 * HOUR)
    assert "has ended" not in club.now_shows(panel)
    await club.wait(HOUR + 1)
    assert "Game night recap" in plain(club.channel.last_message)
    assert "has ended" in club.now_shows(panel)


async def play_rounds(club, panel, rounds):
    """Returns each game's players."""
    games = []
    for _ in range(rounds):
        for table in tables(club, panel):
            games.append(frozenset(players(table)))
            await tap(club, panel, table)
    return games


async def test_twice_as_many_players_as_seats_still_all_meet(club):
    panel = await night(club, club.ben, club.cy, club.dot, club.eve)
    assert len(set(await play_rounds(club, panel, 6))) == 6


async def test_a_wave_of_late_arrivals_takes_turns_with_the_rest(club):
    panel = await night(club, club.ben, club.cy, club.dot, club.eve)
    await play_rounds(club, panel, 6)
    for name in ("Fay", "Hal", "Ivy", "Jo"):
        await club.press(club.member(name), panel, "Join")
    games = Counter(name for game in await play_rounds(club, panel, 8) for name in game)
    assert len(games) == 8 and set(games.values()) == {2}


async def test_repeated_shuffles_and_rematches_leave_the_other_table_alone(club):
    panel = await night(club, club.ben, club.cy, club.dot, club.eve, club.ada, tables=2)
    quick, slow = tables(club, panel)
    await tap(club, panel, quick)
    for label in ("Shuffle", "Shuffle", "Rematch", "Rematch"):
        await club.press(club.ben, panel, label)
        assert tables(club, panel)[1] == slow
    assert tables(club, panel)[0] == quick


@pytest.mark.parametrize("ends_the_round", [False, True])
async def test_undo_offers_that_one_game_again(club, ends_the_round):
    panel = await night(club, club.ben, club.cy, club.dot, club.eve, tables=2)
    wrong, other = tables(club, panel)
    if ends_the_round:
        await tap(club, panel, other)
    reporter = club.members[wrong[0][0]]
    card = await tap(club, panel, wrong, reporter)
    at_play = tables(club, panel)
    await club.press(reporter, card, "Undo")
    rows = [row["components"] for row in club.message(panel.message.id).components]
    row = rows[2 if ends_the_round else 0]
    assert all(table in tables(club, panel) for table in at_play)
    right = await club.forge(reporter, panel, row[1]["custom_id"])
    assert f"{wrong[1][0]} beat {wrong[0][0]}" in right
    assert "Still to record" not in club.now_shows(panel)


async def test_a_game_under_way_outlasts_a_leaver_and_a_change_of_game(club):
    panel = await night(club, club.ben, club.cy)
    await club.run(club.ada, "ladder create", name="Darts")
    await club.wait(600)
    await club.press(club.cy, panel, "Leave")
    form = await club.press(club.ben, panel, "Set-up")
    await club.fill(club.ben, form, format=["1"], tables=["1"], ladder=["2"])
    assert "Still to record\nEarlier 1 · Ben vs Cy" in club.now_shows(panel)
    assert "Match 1 · Main" in await club.press(club.ben, panel, "Ben won")

    await club.press(club.cy, panel, "Join")
    await club.wait(600)
    await club.press(club.cy, panel, "Leave")
    assert "Still to record" not in await club.press(club.ben, panel, "Not played")

    for label in ("Join", "Leave"):
        await club.wait(600)
        await club.press(club.cy, panel, label)
    await club.wait(1800)
    assert "Still to record" not in await club.press(club.dot, panel, "Join")


async def test_a_trickle_of_arrivals_doesnt_keep_dealing_the_first_game(club):
    panel = await night(club, club.ben, club.cy)
    await club.wait(110)
    await club.press(club.dot, panel, "Join")
    first = club.message(panel.message.id).components[0]
    await club.wait(110)
    await club.press(club.eve, panel, "Join")
    assert club.message(panel.message.id).components[0] == first


async def test_a_tap_whose_reply_fails_still_gets_its_card(club):
    panel = await night(club, club.ben, club.cy)
    club.env.inject_error("POST", "/interactions/*/*/callback", status=404, code=10062, times=2)
    await club.ben.click(panel.message, label="Draw")
    assert "Match 1" in plain(club.channel.last_message) and "1 game" in club.now_shows(panel)


@pytest.mark.parametrize("seed", range(4))
async def test_random_taps_never_seat_anyone_twice(club, seed):
    rng, people = Random(seed), [club.member(f"P{n}") for n in range(9)]
    panel = await night(club, *people[:5], starter=club.ada, format=seed % 3, tables=2)
    cards = []
    for _ in range(120):
        who = rng.choice(people)
        control = rng.choice(
            [it for it in controls(club.message(panel.message.id)) if not it.get("disabled")]
        )
        if "options" in control:
            seen = await club.choose(
                who, panel, control["placeholder"], [rng.choice(control["options"])["label"]]
            )
        else:
            seen = await club.forge(who, panel, control["custom_id"])
        if control.get("label") == "Set-up" and seen.result.modal:
            chosen = {"format": [rng.choice("012")], "tables": [rng.choice("1234")]}
            await club.fill(who, seen, ladder=["1"], **chosen)
        cards += [(who, seen)] if seen.message and "Undo" in seen.buttons else []
        if cards and rng.random() < 0.1:
            await club.press(*cards.pop(), "Undo")
        await club.wait(rng.choice([0, 200]))

        room = json.loads(club.sql("SELECT room FROM nights")[0][0])
        seats = [
            p for it in room["tables"] if not it["match"] for side in it["lineup"] for p in side
        ]
        assert len(seats) == len(set(seats)) and len(room["tables"]) <= room["table_count"]
        assert set(seats) <= {attendee["player"] for attendee in room["attendees"]}
    assert "Game night recap" in await club.run(club.ada, "night end")
