"""A row is equal to an earlier one, or it is new. No game counts twice, and none is lost."""

import json
from random import Random

import pytest
from pytest import approx

from tests.support.club import HOUR
from tests.support.reference import elo

HEADER = "Date,Winner,Loser\n"
SHEET = HEADER + "2025-02-04,Pat,Sam\n2025-02-04,Kim,Lou\n2025-02-05,Sam,Kim\n2025-02-06,Lou,Pat\n"
GAMES = ["Pat > Sam", "Kim > Lou", "Sam > Kim", "Lou > Pat"]
CORRECTED = SHEET.replace("Kim,Lou", "Lou,Kim")
NOTHING, AS_READ = "Nothing new to import", "It is right as read"
ASKS, UPDATE, NEW = "An update, or new games?", 'Update "results.csv"', "Add as new games"


async def export(club):
    return await (await club.run(club.ada, "export")).file("matches.csv")


async def forget(club, member):
    question = await club.run(member, "privacy forget")
    await club.press(member, question, question.buttons[0])


def total(club):
    return club.sql("SELECT count(*) FROM matches WHERE status = 'counted'")[0][0]


async def test_twelve_monthly_sheets_with_the_date_once_an_evening_keep_every_match(club):
    rng, games, sheets = Random(1), [], []
    for month in range(1, 13):
        rows = []
        for row in range(40):
            winner, loser = rng.sample(["Pat", "Sam", "Kim", "Lou"], 2)
            day = "" if row % 10 else f"2025-{month:02}-{row // 10 * 7 + 1:02}"
            rows.append(f"{day},{winner},{loser}\n")
            games.append(f"{winner} > {loser}")
        sheets.append(HEADER + "".join(rows))
        assert "Imported 40 matches" in await club.load(sheets[-1])
    assert await club.ratings() == approx(elo(*games))
    assert NOTHING in await club.upload(sheets[4])


@pytest.mark.parametrize(
    ("was", "now", "shown", "games"),
    [
        ("Kim,Lou", "Lou,Kim", "Match 2: Kim beat Lou (4 Feb 2025)", {1: "Lou > Kim"}),
        ("Sam,Kim", "Sam,Max", "Line 4: Sam beat Max (5 Feb 2025)", {2: "Sam > Max"}),
        ("Pat", "Patt", "Match 4: Lou beat Pat (6 Feb", {0: "Patt > Sam", 3: "Lou > Patt"}),
        ("02-06", "02-09", "Line 5: Lou beat Pat (9 Feb 2025)", {}),
        ("2025-02-05", "2025-02-04", "Match 3: Sam beat Kim (5 Feb 2025)", {}),
    ],
)
async def test_a_corrected_row_replaces_its_match(club, was, now, shown, games):
    await club.load(SHEET)
    corrected = SHEET.replace(was, now)
    assert shown in await club.load(corrected, UPDATE)
    assert await club.ratings() == approx(elo(*(dict(enumerate(GAMES)) | games).values()))
    assert NOTHING in await club.upload(corrected)


async def test_a_slip_in_the_year_is_mended(club):
    await club.load(SHEET.replace("2025-02-05", "2015-02-05"))
    assert "Imported 1 match and voided 1 match" in await club.load(SHEET, UPDATE, "Void them")
    assert await club.ratings() == approx(elo(*GAMES))
    assert "as its row had left its sheet" in await club.run(club.ada, "match show", id=1)


@pytest.mark.parametrize("resaved", [False, True])
async def test_the_same_sheet_with_lowest_wins(club, resaved):
    sheet = "Date,Pat,Sam,Kim\n2025-02-04,70,80,90\n2025-02-04,85,75,\n2025-02-05,,72,95\n"
    await club.load(sheet)
    again = sheet.replace(",", ";") if resaved else sheet
    assert "voided 3 matches" in await club.load(again, "Lowest wins", UPDATE)
    assert await club.ratings() == approx(elo("Pat > Sam > Kim", "Sam > Pat", "Sam > Kim"))


async def test_a_time_of_day_is_read_as_it_was_before_the_zone_changed(club):
    sheet = HEADER + "2025-02-04 23:30,Pat,Sam\n2025-02-04 23:50,Kim,Lou\n2025-02-05 9:00,Sam,Kim\n"
    await club.load(sheet)
    await club.run(club.ada, "settings timezone", value="Asia/Tokyo")
    assert "voided 1 match" in await club.load(sheet.replace("Pat,Sam", "Sam,Pat"), UPDATE)
    assert await club.ratings() == approx(elo("Sam > Pat", *GAMES[1:3]))


async def test_an_undated_sheet_is_corrected_too(club):
    rng = Random(2)
    games = [rng.sample(["Pat", "Sam", "Kim"], 2) for _ in range(600)]

    def sheet():
        return "Winner,Loser\n" + "".join(f"{winner},{loser}\n" for winner, loser in games)

    await club.load(sheet())
    games[300].reverse()
    games[:0] = [rng.sample(["Pat", "Sam", "Kim"], 2) for _ in range(350)]
    assert "Imported 350 matches" in await club.load(sheet(), UPDATE)
    assert await club.ratings() == approx(elo(*map(" > ".join, games)))


async def test_a_play_that_was_corrected_in_bg_stats(club):
    def log(winner):
        scores = [{"playerRefId": n, "winner": n == winner} for n in (1, 2)]
        play = {"uuid": "a", "playDate": "2025-02-04 20:00:00", "gameRefId": 1}
        players = [{"id": 1, "name": "Pat"}, {"id": 2, "name": "Sam"}]
        games = [{"id": 1, "name": "Azul"}]
        plays = [play | {"playerScores": scores}]
        return json.dumps({"players": players, "games": games, "plays": plays})

    await club.load(log(1))
    await club.run(club.ada, "settings timezone", value="Asia/Tokyo")
    assert NOTHING in await club.upload(log(1))
    assert "Changed 1 match" in await club.load(log(2))
    assert await club.ratings() == elo("Sam > Pat")


async def test_a_scorekeepers_correction_stands_while_its_row_does(club):
    await club.load(SHEET)
    await club.apply("match edit", id=2, result="draw")
    assert NOTHING in await club.upload(SHEET)
    await club.load(SHEET.replace("Sam,Kim", "Kim,Sam"), UPDATE)
    assert await club.ratings() == approx(elo("Pat > Sam", "Kim = Lou", "Kim > Sam", GAMES[3]))
    assert "Match 2: Kim drew with Lou" in await club.load(CORRECTED, UPDATE)
    assert await club.ratings() == approx(elo("Pat > Sam", "Lou > Kim", *GAMES[2:]))


async def test_a_change_can_be_overruled_as_a_new_game(club):
    await club.load(SHEET)
    preview = await club.upload(CORRECTED)
    assert "Import 1 match?" in await club.press(club.ada, preview, NEW)
    await club.press(club.ada, preview, "Apply")
    assert total(club) == 5
    assert NOTHING in await club.upload(CORRECTED)


@pytest.mark.parametrize(("answer", "matches"), [(NEW, 2), (UPDATE, 1)])
async def test_what_could_be_either_is_asked(club, answer, matches):
    await club.load(HEADER + "2025-02-04,Pat,Sam\n")
    question = await club.upload(HEADER + "2025-02-04,Sam,Pat\n")
    assert ASKS in question and "Apply" not in question.buttons
    [(draft,)] = club.sql("SELECT id FROM drafts")
    await club.forge(club.ada, question, f"import-apply:{draft}")
    assert await club.ratings() == elo("Pat > Sam")
    await club.press(club.ada, question, answer)
    await club.press(club.ada, question, "Apply")
    assert total(club) == matches


@pytest.mark.parametrize(("length", "answer"), [(20, NEW), (80, NEW)])
async def test_two_rivals_second_undated_season_loses_no_game(club, length, answer):
    rng = Random(3)
    first, second = ([rng.choice(["Pat,Sam", "Sam,Pat"]) for _ in range(n)] for n in (20, length))
    await club.load("\n".join(["Winner,Loser", *first]))
    preview = await club.upload("\n".join(["Winner,Loser", *second]), AS_READ)
    assert "Apply" not in preview.buttons
    await club.press(club.ada, preview, answer)
    await club.press(club.ada, preview, "Apply")
    assert total(club) == 20 + length


async def test_a_sheet_that_drops_its_oldest_rows_loses_none(club):
    await club.load(SHEET)
    rolled = HEADER + "2025-02-05,Sam,Kim\n2025-02-06,Lou,Pat\n2025-02-07,Pat,Sam\n"
    assert "Imported 1 match" in await club.load(rolled, UPDATE, "Keep them")
    assert await club.ratings() == approx(elo(*GAMES, "Pat > Sam"))


async def test_another_games_sheet_of_the_same_evenings_is_all_new(club):
    def of(game, sheet):
        return "".join(f"{row},{game}\n" for row in sheet.splitlines()).replace(game, "Game", 1)

    await club.load(of("Pool", SHEET))
    assert "Imported 4 matches" in await club.load(
        of("Darts", CORRECTED.replace("Sam,Kim", "Kim,Sam"))
    )


async def test_a_sheet_whose_dates_were_all_wrong_can_be_updated(club):
    await club.load(SHEET.replace("2025", "2024"))
    assert "Imported 4 matches and voided 4" in await club.load(SHEET, UPDATE, "Void them")


async def test_an_export_from_before_an_edit_leaves_the_edit(club):
    await club.load(SHEET)
    await club.beat(club.ben, club.cy)
    old = await export(club)
    await club.apply("match edit", id=5, result="swap")
    await club.apply("match edit", id=1, date="2025-03-01")
    await club.run(club.ada, "ladder rename", name="Pool")
    await club.run(club.ada, "settings timezone", value="Asia/Tokyo")
    preview = await club.upload(old)
    assert NOTHING in preview and "Match 5: Cy beat Ben. Line 10 has Ben beat Cy" in preview
    assert "Match 1: Pat beat Sam, 1 Mar 2025" in preview


async def test_exports_bring_back_nobody_who_was_forgotten(club):
    await club.beat(club.ben, club.cy, score="Ben 3-1")
    await club.rank("@Dot > @Ben", date="2025-05-05")
    old = await export(club)
    await forget(club, club.ben)
    for file in (old, await export(club)):
        preview = await club.upload(file)
        assert NOTHING in preview and "Ben" not in preview


async def test_a_sheet_brings_back_nobody_who_was_forgotten(club):
    sheet = SHEET.replace("Pat", "Ben")
    await club.press(club.ada, await club.upload(sheet), "Link and apply")
    await forget(club, club.ben)
    grown = sheet.replace("Ben,Sam", "Sam,Ben") + "2025-02-07,Ben,Kim\n"
    assert "Imported 2 matches and voided 1 match" in await club.load(grown, UPDATE)
    assert not [line for line in club.dump() if "'Ben'" in line or str(club.ben.id) in line]


async def test_a_row_that_equals_a_report_is_named_and_left_out(club):
    await club.beat(club.ben, club.cy)
    await club.wait(HOUR)
    sheet = HEADER + "2026-01-01,Ben,Cy\n2026-01-01,Pat,Sam\n"
    done = await club.load(sheet)
    assert "Imported 1 match" in done and "Line 2 is match 1: Ben beat Cy" in done
    preview = await club.upload(sheet)
    assert NOTHING in preview
    assert "Import 1 match?" in await club.press(club.ada, preview, "Add the equal rows too")


async def test_a_forgotten_player_is_known_by_a_reported_game_too(club):
    await club.rank("@Ben > Sam", date="2025-02-04")
    await forget(club, club.ben)
    done = await club.load(SHEET.replace("Pat", "Ben"))
    assert "Imported 3 matches" in done and "Ben" not in done
    assert not club.sql("SELECT * FROM players WHERE name = 'Ben'")


async def test_a_row_stays_out_when_its_report_is_corrected(club):
    await club.rank("Pat > Sam", date="2025-02-04")
    await club.rank("Sam > Kim", date="2025-02-05")
    await club.load(SHEET)
    await club.apply("match edit", id=1, result="swap")
    await club.apply("match void", id=2)
    preview = await club.upload(SHEET)
    assert NOTHING in preview and "Line 4 is match 2 (void)" in preview


async def test_one_equal_row_doesnt_send_a_file_to_another_ladder(club):
    await club.beat(club.ben, club.cy)
    await club.load(SHEET, ladder="Pool")
    await club.load(HEADER + "2025-02-06,Lou,Pat\n2025-02-07,Max,Kim\n2025-02-08,Kim,Max\n", NEW)
    assert await club.ratings("Pool") == approx(elo(*GAMES))
    assert "Max" in await club.ratings("Main")


def february(games):
    """`4PS` is Pat beating Sam on the 4th."""
    names = {name[0]: name for name in ("Pat", "Sam", "Kim", "Lou")}
    rows = [f"2025-02-{it[:-2]:0>2},{names[it[-2]]},{names[it[-1]]}" for it in games.split()]
    return HEADER + "\n".join(rows)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("4PS 5PS 6PS", "4SP 5PS 6SP"),
        ("4SP 4SP 6SP 6SP 6PS 9PS 9PS", "4PS 4SP 6PS 6SP 6SP 9SP"),
        ("4KL 5SP", "4LS 5SP"),
    ],
)
async def test_a_sheet_that_may_agree_by_chance_overwrites_nothing_unasked(club, first, second):
    await club.load(february(first))
    question = await club.upload(february(second), AS_READ)
    assert ASKS in question and "Apply" not in question.buttons


@pytest.mark.parametrize(
    ("first", "corrected"),
    [
        ("4SP 7PL", "4PS 6PL"),
        ("4PS 7SL 9LS 9LS 9KL", "4PS 7SL 9SL 8LS 9KL"),
        ("4PS 4KL 4SK 4LP 5KP 5KL 5LS", "4PS 4KL 4SK 4LP 5KL 5LS 5KS"),
    ],
)
async def test_a_sheet_with_several_corrections_doubles_nothing(club, first, corrected):
    await club.load(february(first))
    preview = await club.upload(february(corrected), AS_READ)
    if "Void them" in (await club.press(club.ada, preview, UPDATE)).buttons:
        await club.press(club.ada, preview, "Void them")
    await club.press(club.ada, preview, "Apply")
    assert total(club) == len(first.split())


async def test_the_same_sheet_without_its_dates_is_asked_about(club):
    await club.load(SHEET)
    undated = "\n".join(row.split(",", 1)[1] for row in SHEET.splitlines())
    assert ASKS in await club.upload(undated)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("4PS 4KL 5SK 6LP", "4PS 4KL 5SK 7PL"),  # a row's date and winner
        ("4PS", "4KL"),
        ("4PS 4KL", "4PS 9SK"),
    ],
)
async def test_an_update_leaves_just_the_files_rows(club, first, second):
    await club.load(february(first))
    preview = await club.upload(february(second), AS_READ)
    assert ASKS in preview
    if "Void them" in (await club.press(club.ada, preview, UPDATE)).buttons:
        await club.press(club.ada, preview, "Void them")
    await club.press(club.ada, preview, "Apply")
    rows = february(second).splitlines()[1:]
    assert await club.ratings() == approx(elo(*(" > ".join(row.split(",")[1:]) for row in rows)))


async def test_monthly_sheets_that_were_put_together_are_corrected_as_one(club):
    for games in ("1PS 2KL", "11SK 12LP"):
        await club.load(february(games))
    assert "Imported 1 match" in await club.load(february("1PS 2KL 11SK 12LP 20PK"))
    assert "voided 2 matches" in await club.load(february("1SP 2KL 11KS 12LP 20PK"), UPDATE)


async def test_each_sheet_that_it_could_update_is_offered(club):
    for name, games in (("a.csv", "1PS 2KL"), ("b.csv", "11SK 12LP")):
        preview = await club.run(club.ada, "import", file=(name, february(games).encode()))
        await club.press(club.ada, preview, "Apply")
    question = await club.upload(february("2KL 11SK"))
    assert question.buttons[:3] == ['Update "b.csv"', 'Update "a.csv"', NEW]


async def send(club, name, games, *answers):
    """Import it under that name, with those answers."""
    file = february(games) if games[0].isdigit() else undated(games)
    return await club.load(file, *answers, name=name)


def undated(games):
    rows = february(" ".join(f"1{game}" for game in games.split())).splitlines()
    return "\n".join(row.split(",", 1)[1] for row in rows)


@pytest.mark.parametrize(
    ("first", "second", "games"),
    [
        ("PS KL SK LP PK", "SK LP PK SL PL", 7),
        ("PS KL SK LP PK", "SK LP PK PS KL", 7),
        ("3PS 4KL 4SK 4LP", "4KL 4SK 4LP 4PK", 5),
    ],
)
async def test_a_rolling_sheet_overwrites_none_of_the_games_it_drops(club, first, second, games):
    await send(club, "results.csv", first)
    await send(club, "results.csv", second, UPDATE, "Keep them")
    assert total(club) == games


async def test_an_edited_match_whose_row_rolls_off_swallows_no_rematch(club):
    await club.load(SHEET)
    await club.apply("match edit", id=1, result="swap")
    await send(club, "results.csv", "5SK 6LP 20PS", UPDATE, "Keep them")
    assert total(club) == 5


async def test_a_void_stands_while_its_row_does(club):
    await club.load(SHEET)
    await club.apply("match void", id=2)
    assert "voided 1 match" in await club.load(SHEET.replace("Lou,Pat", "Lou,Max"), UPDATE)
    assert total(club) == 3


async def test_a_kept_match_whose_row_comes_back_corrected_counts_once(club):
    await club.load(SHEET)
    await send(club, "results.csv", "5SK 6LP 7PK", UPDATE, "Keep them")
    await send(club, "results.csv", "4SP 4KL 5SK 6LP 7PK", UPDATE)
    assert await club.ratings() == approx(elo("Sam > Pat", *GAMES[1:], "Pat > Kim"))


async def test_a_years_file_updates_each_of_its_months(club):
    await send(club, "a.csv", "1PS 2KL 3PL")
    await send(club, "b.csv", "21SK 22LP")
    await send(club, "year.csv", "1SP 2KL 3PL 21SK 22PL", 'Update "a.csv"', 'Update "b.csv"')
    games = ["Sam > Pat", "Kim > Lou", "Pat > Lou", "Sam > Kim", "Pat > Lou"]
    assert await club.ratings() == approx(elo(*games))


async def test_a_sheet_that_gains_its_dates_is_asked_about(club):
    await send(club, "results.csv", "PS KL")
    assert ASKS in await club.upload(february("4PS 5KL"))


@pytest.mark.parametrize(("players", "games"), [(2, 3), (3, 3), (4, 2)])
async def test_a_few_friends_monthly_sheets_need_no_question(club, players, games):
    rng, names = Random(3), ["Pat", "Sam", "Kim", "Lou"][:players]
    for month in range(1, 7):
        days = [f"2025-{month:02}-{day:02}" for day in (3, 10, 17, 24)] * games
        rows = "".join(f"{day},{','.join(rng.sample(names, 2))}\n" for day in sorted(days))
        await club.load(HEADER + rows)
    assert total(club) == 24 * games


async def test_a_sheet_of_which_nothing_is_left_is_found_by_its_name(club):
    await send(club, "a.csv", "1PS")
    await send(club, "b.csv", "11SK 12LP")
    await send(club, "a.csv", "25KL", 'Update "a.csv"', "Void them")
    assert await club.ratings() == approx(elo("Sam > Kim", "Lou > Pat", "Kim > Lou"))


async def test_a_sheet_that_was_added_as_new_can_grow_unasked(club):
    await send(club, "a.csv", "4PS 4KL")
    await send(club, "b.csv", "4PS 4SK", NEW)
    await send(club, "b.csv", "4PS 4SK 9LP")
    assert total(club) == 4


async def test_an_undated_sheets_new_rows_are_not_taken_for_a_short_sheet(club):
    await send(club, "a.csv", "PS KL")
    await send(club, "b.csv", "PS KS LP", NEW)
    await send(club, "b.csv", "PS KS LP PS KL")
    assert total(club) == 7


async def test_rows_taken_off_the_end_can_be_voided(club):
    await send(club, "results.csv", "4PS 5KL")
    await send(club, "results.csv", "4PS 5KL 6SK")
    await send(club, "results.csv", "4PS 5KL", UPDATE, "Void them")
    assert total(club) == 2


async def test_undoing_a_void_doubles_no_row_that_has_come_back(club):
    await club.load(SHEET)
    await send(club, "results.csv", "4KL 5SK 6LP", UPDATE)
    await club.load(SHEET)
    for number in (2, 3):
        await club.apply("imports undo", id=number)
        assert await club.ratings() == approx(elo(*GAMES))


@pytest.mark.parametrize(("was", "now"), [("Catan", "Settlers"), ("2025", "2024")])
async def test_a_sheet_with_another_game_or_year_throughout_is_asked_about(club, was, now):
    sheet = "Date,Game,Winner,Loser\n2025-02-04,Catan,Pat,Sam\n2025-02-05,Catan,Sam,Kim\n"
    await club.load(sheet)
    assert ASKS in await club.upload(sheet.replace(was, now))


async def test_an_update_says_which_corrections_it_leaves_behind(club):
    await club.load(SHEET)
    await club.apply("match void", id=2)
    await club.apply("match edit", id=4, result="swap")
    preview = await club.upload(SHEET.replace("Lou", "Louis"), UPDATE)
    assert "had corrected or voided match 2 and match 4" in preview


async def test_another_servers_export_is_a_sheet_though_its_numbers_agree(club):
    other = await club.neighbour()
    await club.load(SHEET)
    await other.load(await export(club))
    await club.load(SHEET.replace("Pat,Sam", "Lou,Sam"), UPDATE)
    await other.load(await export(club), UPDATE)
    assert await other.ratings() == approx(elo("Lou > Sam", *GAMES[1:]))
