import csv
import io
import json
import zipfile
from random import Random

import pytest
from pytest import approx

from bot.services.transfer import exports
from tests.support.reference import elo

SHEET = "Date,Winner,Loser\n2025-01-02,Pat,Sam\n2025-01-02,Pat,Sam\n2025-01-04,Sam,Kim\n"
GAMES = ["Pat > Sam", "Pat > Sam", "Sam > Kim"]


async def test_the_preview_tells_all_and_stores_no_match(club):
    await club.rank("Sam > @Ben")
    preview = await club.upload(
        SHEET + "2025-01-05,Patt,Kim\n2025-01-06,Kim,\n2027-01-01,Pat,Kim\n"
    )
    for line in [
        "Import 4 matches?",
        "Pat beat Sam (2 Jan 2025)",
        "from 2 Jan 2025 to 5 Jan 2025",
        "Elo, K 32",
        "Known players (1): Sam",
        "New guests (3): Pat, Kim and Patt",
        "Pat / Patt",
        "Line 6:",
        "Line 7: Its date, 2027-01-01, is in the future",
        "the top 5\nPat 1531",
    ]:
        assert line in preview
    await club.press(club.ada, preview, "Cancel")
    assert club.sql("SELECT count(*) FROM matches") == [(1,)]
    assert club.sql("SELECT count(*) FROM drafts") == [(0,)]


async def test_many_skipped_rows_come_as_a_file(club):
    preview = await club.upload(SHEET + "2025-01-06,Kim,\n" * 9)
    assert (await preview.file("details.txt")).count(b"Line ") == 9


async def test_only_new_rows_are_added_whatever_happened_in_between(club):
    await club.load(SHEET)
    assert await club.ratings() == approx(elo(*GAMES))
    await club.apply("match void", id=3)
    await club.apply("player link", guest="Pat", member=club.ben)
    await club.run(club.ada, "player rename", player="Sam", name="Samuel")
    await club.run(club.ada, "ladder rename", name="Pool")
    await club.run(club.ada, "settings timezone", value="Asia/Tokyo")
    assert "Nothing new to import" in await club.upload(SHEET)
    grown = SHEET.replace("Loser\n", "Loser\n2025-01-01,sam,pat\n") + "2025-01-02,Pat,Sam\n"
    assert "Imported 2 matches" in await club.load(grown)
    assert await club.ratings() == approx(elo("Samuel > Ben", *["Ben > Samuel"] * 3))


async def test_games_become_ladders_and_new_rows_follow_a_rename(club):
    games = "Game,Winner,Loser\nAzul,Pat,Sam\nCatan,Sam,Pat\n"
    await club.load(games)
    await club.run(club.ada, "ladder rename", ladder="Catan", name="Settlers")
    await club.load(games + "Catan,Kim,Lou\n")
    assert await club.ratings("Settlers") == elo("Sam > Pat", "Kim > Lou")
    await club.load(games, ladder="Overall")
    assert await club.ratings("Overall") == approx(elo("Pat > Sam", "Sam > Pat"))


async def test_an_undated_file_goes_before_the_ladders_own_matches(club):
    await club.rank("Sam > Pat", date="1990-01-01")
    await club.load("Winner,Loser\nPat,Sam\n")
    assert await club.ratings() == approx(elo("Pat > Sam", "Sam > Pat"))


async def test_names_are_tied_to_members_only_by_id_or_consent(club):
    await club.beat(club.ben, club.cy)
    rows = f"Winner,Loser\nBen,{club.dot.mention}\n"
    preview = await club.press(club.ada, await club.upload(rows), "Keep them as guests")
    assert "Match names to members" in preview.buttons
    done = await club.press(club.ada, preview, "Apply")
    people = {(line.player, line.discord_id) for line in await club.standings()}
    assert ("Ben", None) in people and str(club.dot.id) in {member for _, member in people}
    assert "Link guests" in await club.press(club.ada, done, "Link guests to members")

    await club.press(
        club.ada, await club.upload("Winner,Loser\ncy,Gus\n", "Add as new games"), "Link and apply"
    )
    assert "1W 1L" in await club.run(club.cy, "rating")


async def test_an_import_is_undone_as_one_and_can_be_done_again(club):
    await club.beat(club.ben, club.cy)
    done = await club.load(SHEET, ladder="Old")
    await club.press(club.ada, await club.press(club.ada, done, "Undo import"), "Apply")
    assert await club.ratings() == elo("Ben > Cy")
    assert "undone" in await club.run(club.ada, "imports list")
    (await club.press(club.ada, done, "Undo import")).refused("already undone")
    await club.load(SHEET, ladder="Old")
    assert await club.ratings("Old") == approx(elo(*GAMES))


async def test_bad_files_store_nothing(club):
    before = club.dump()
    (await club.upload(b"")).refused("empty")
    (await club.upload(b"x" * (10 * 2**20 + 1))).refused("over 10 MiB")
    assert (await club.upload(bytes(range(256)) * 9)).private
    assert club.dump() == before


async def test_the_csv_export_keeps_text_as_text_and_comes_back_the_same(club):
    await club.rank('"=1+1" > "Moss, Ada" = @Ben', score="3-1")
    await club.rank('@Ben + "@home" > "=1+1"', date="2025-05-05")
    export = await club.run(club.ada, "export")
    for name in ("matches.csv", "standings.csv"):
        cells = {
            cell
            for row in csv.reader(io.StringIO((await export.file(name)).decode()))
            for cell in row
        }
        assert "'=1+1" in cells and not any(cell.startswith(("=", "@")) for cell in cells)
    other = await club.neighbour()
    await other.load(await export.file("matches.csv"))
    assert await other.standings() == await club.standings()
    assert "Nothing new" in await club.upload(await export.file("matches.csv"))


async def test_a_large_export_is_zipped_or_left_to_the_host(club, monkeypatch):
    await club.load("Winner,Loser\n" + "Pat,Sam\n" * 300)
    attachments = exports.attachments
    monkeypatch.setattr(exports, "attachments", lambda ctx, _: attachments(ctx, 20_000))
    bundle = await (await club.run(club.ada, "export")).file("elobot-export.zip")
    assert len(zipfile.ZipFile(io.BytesIO(bundle)).namelist()) == 3
    monkeypatch.setattr(exports, "attachments", lambda ctx, _: attachments(ctx, 100))
    (await club.run(club.ada, "export")).refused("elobot export")


async def archive_of(club):
    return await (await club.run(club.ada, "export")).file("archive.json")


async def test_an_archive_needs_an_empty_server_and_can_be_undone(club):
    await club.beat(club.ben, club.cy)
    archive, other = await archive_of(club), await club.neighbour()
    (await club.upload(archive)).refused("no matches or ratings")
    await other.load(archive)
    await other.apply("imports undo")
    assert await other.ratings() == {}
    await other.load(archive.decode().encode("utf-8-sig"))  # as Notepad may save it
    await other.beat(other.dot, other.eve)
    (await other.run(other.ada, "imports undo")).refused("would lose them")


async def test_an_archive_cant_bind_a_role_that_its_importer_couldnt(club):
    await club.beat(club.ben, club.cy)
    other, archive = await club.neighbour(), json.loads(await archive_of(club))
    archive["tiers"] = [{"ladder": 1, "name": "Boss", "threshold": 0, "role": other.managers.id}]
    archive["boards"] = [{"channel": club.channel.id, "ladder": 1, "message": 5}]
    assert "Left without their roles" in await other.load(json.dumps(archive))
    assert club.sql("SELECT role FROM tiers") == [(None,)]
    assert club.sql("SELECT * FROM cards WHERE kind = 'board'") == []


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (("version",), 99, "newer release"),
        (("matches", 0, "ladder"), 7, "a ladder that it doesn't hold"),
        (("matches", 0, "sides"), [[1, [1]], [2, [9]]], "a player that it doesn't hold"),
        (("matches", 0, "sides"), [[1, [1]], [2, [1]]], "impossible lineup"),
        (("matches", 0, "at"), -(10**12), "impossible date"),
        (("matches", 0, "status"), "won", "damaged"),
        (("players", 0, "merged_into"), 1, "circle"),
        (("players", 0, "name"), "\x1b[2J", "unprintable"),
        (("server", "timezone"), "Mars", "time zone"),
        (("server", "rules", "k"), 1e9, "damaged"),
        (("server", "last_seq"), 0, "out of sequence"),
    ],
)
async def test_a_damaged_archive_is_refused(club, path, value, cause):
    await club.beat(club.ben, club.cy)
    archive = part = json.loads(await archive_of(club))
    for step in path[:-1]:
        part = part[step]
    part[path[-1]] = value
    other = await club.neighbour()
    (await other.upload(json.dumps(archive))).refused(cause)
    (await other.upload(json.dumps(archive)[:-20])).refused("cut off")


def undated(games):
    return "Winner,Loser\n" + "".join(game.replace(" > ", ",") + "\n" for game in games)


def season(seed):
    rng = Random(seed)
    return [" > ".join(rng.sample(["Pat", "Sam", "Kim", "Lou"], 2)) for _ in range(40)]


async def test_new_rows_are_rated_where_the_sheet_has_them(club):
    games = season(1)
    await club.load(undated(games))
    for row, game in [(0, "Sam > Pat"), (20, "Max > Kim"), (42, "Pat > Lou")]:
        games.insert(row, game)
    assert "Imported 3 matches" in await club.load(undated(games), 'Update "results.csv"')
    assert await club.ratings() == approx(elo(*games))
    assert "Nothing new" in await club.upload(undated(games))
    assert "Import 1 match?" in await club.upload(undated(["Max > Pat", *games]))


async def test_another_undated_sheet_of_the_same_players_is_all_new(club):
    await club.load(undated(season(1)))
    preview = await club.upload(undated(season(2)))
    assert "Import 40 matches?" in await club.press(club.ada, preview, "Add as new games")
    await club.press(club.ada, preview, "Apply")
    assert await club.ratings() == approx(elo(*season(1), *season(2)))


async def test_a_sheet_saved_without_its_seconds_is_the_same_sheet(club):
    await club.load("Timestamp,Winner,Loser\n2025-01-13 19:02:11,Pat,Sam\n")
    assert "Nothing new" in await club.upload("Timestamp,Winner,Loser\n1/13/2025 19:02,Pat,Sam\n")


async def test_an_export_doesnt_bring_back_what_was_voided_since(club):
    await club.beat(club.ben, club.cy)
    await club.load(undated(["Pat > Sam"]))
    export = await (await club.run(club.ada, "export")).file("matches.csv")
    await club.apply("match void", id=1)
    assert "Nothing new" in await club.upload(export)


async def test_mentions_get_their_members_names(club):
    assert "Dot beat Gus" in await club.upload(undated([f"{club.dot.mention} > Gus"]))


async def test_anonymous_teammates_are_explained_once(club):
    await club.load("Winner,Loser\n(anonymous) + (anonymous),Al + Bo\n")
    explained = await club.run(club.ben, "match show", id=1)
    assert explained.text.count("An anonymous seat plays at the start rating") == 1
