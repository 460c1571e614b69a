"""Sides' scores and co-operative plays, on their way in and out."""

import csv
import io
import json
from itertools import compress

import pytest

from tests.formats.reading import FILES

GOLF = "Date,Game,Pat,Sam,Kim\n2025-01-02,Golf,72,68,80\n2025-01-03,Golf,70,,71.5\n"


async def results(club):
    """Each match as `/match show` heads it, in the order of play."""
    shown = []
    for (number,) in club.sql("SELECT number FROM matches WHERE status != 'void' ORDER BY at, seq"):
        card = await club.run(club.ada, "match show", id=number)
        shown.append(" | ".join(card.text.split("\n\n")[0].splitlines()[1:3]))
    return shown


async def exported(club, name="matches.csv"):
    return await (await club.run(club.ada, "export")).file(name)


@pytest.fixture
async def played(club):
    await club.rank("Pat > Sam > Kim", score="3,5")
    for scores, best in (("Sam -2, Pat 1.2340, Kim -2", "lowest"), ("Sam 9 > Pat 9", "highest")):
        await club.run(club.ada, "report scores", scores=scores, best=best)
    await club.run(club.ada, "report coop", players="Pat, Kim", won=True)
    await club.run(club.ada, "report coop", players="Pat", won=False)
    return club


@pytest.mark.parametrize("name", ["matches.csv", "archive.json"])
async def test_they_come_back_from_an_export(played, name):
    other = await played.neighbour()
    await other.load(await exported(played, name))
    query = "SELECT score, points, coop FROM matches ORDER BY number"
    assert other.sql(query.replace("ORDER", f"WHERE server_id = {other.guild.id} ORDER")) == [
        ("3,5", "[]", None),
        (None, "[-2.0,-2.0,1.234]", None),
        (None, "[9.0,9.0]", None),
        (None, "[]", "won"),
        (None, "[]", "lost"),
    ]
    assert await exported(other) == await exported(played)
    for club in (played, other):
        assert "Nothing new" in await club.upload(await exported(played))


async def test_an_export_in_the_first_releases_columns_adds_nothing(played):
    rows = csv.reader(io.StringIO((await exported(played)).decode()))
    old = io.StringIO()
    csv.writer(old).writerows(row[:8] for row in rows if row[9] in ("", "coop"))
    assert "Nothing new" in await played.upload(old.getvalue())


async def test_corrections_in_an_export_are_taken_and_can_be_undone(played):
    other, export = await played.neighbour(), await exported(played)
    await other.load(export)
    before = await exported(other)
    corrected = export.replace(b",1.234,", b",4,").replace(b",lost", b",won")
    preview = await other.upload(corrected)
    assert "Pat lost solo → Pat won solo" in preview and "-2, -2, 1.234 → -2, -2, 4" in preview
    await other.press(other.ada, preview, "Apply")
    assert await exported(other) == corrected
    await other.apply("imports undo")
    assert await exported(other) == before


async def test_a_score_sheet_keeps_its_scores_and_tells_a_new_ladder_what_wins(club):
    await club.load(GOLF, "Lowest wins")
    await club.run(club.ada, "report scores", scores="Pat 75, Kim 74")
    assert await results(club) == [
        "Sam won, ahead of Pat and Kim | Sam 68 · Pat 72 · Kim 80 (lowest wins)",
        "Pat beat Kim | Pat 70 · Kim 71.5 (lowest wins)",
        "Kim beat Pat | Kim 74 · Pat 75 (lowest wins)",
    ]
    asked = await club.upload(GOLF.replace("72,68", "67,68"), "Lowest wins")
    await club.press(club.ada, await club.press(club.ada, asked, 'Update "results.csv"'), "Apply")
    assert (await results(club))[0].endswith("Pat 67 · Sam 68 · Kim 80 (lowest wins)")


async def test_an_edited_score_replaces_the_files_and_stands_against_it(club):
    await club.load(GOLF, "Lowest wins")
    await club.apply("match edit", id=2, result="Pat 73, Kim 71.5")
    assert "Nothing new" in await club.upload(GOLF, "Lowest wins")
    assert (await results(club))[1] == "Kim beat Pat | Kim 71.5 · Pat 73 (lowest wins)"


async def test_bg_stats_plays_are_kept_with_their_scores(club):
    data = (FILES / "bgstats.json").read_bytes()
    plays = json.loads(data)
    contests = plays | {"plays": [it for it in plays["plays"] if it["gameRefId"] != 3]}
    await club.load(json.dumps(contests))
    ratings = await club.ratings("All games")
    assert "Imported 1 match" in await club.load(data)
    assert await club.ratings("All games") == ratings
    shown = await results(club)
    assert shown[0].endswith("Ben 74 · Ada (guest) 61 · Cy 58 (highest wins)")
    assert shown[2].startswith("Ada (guest) + Ben won together")
    assert shown[3].endswith("Dot 41 · Ada (guest) 88 · Ben 102 (lowest wins)")
    assert "Nothing new" in await club.upload(data)


@pytest.mark.parametrize("damage", [{"points": [1]}, {"coop": "won"}, {"points": [1e99, 1, 1]}])
async def test_an_archive_with_scores_or_an_ending_that_cant_be_is_refused(played, damage):
    archive = json.loads(await exported(played, "archive.json"))
    archive["matches"][0] |= damage
    (await (await played.neighbour()).upload(json.dumps(archive))).refused("damaged")


@pytest.mark.parametrize(
    "changes",
    [
        {"player": "Name", "game": "Title"},
        {"discord_id": None, "score": None},
        {"points": "Endstand"},
        {"coop": "Together", "score": "Remark"},
    ],
)
async def test_they_outlast_renamed_and_deleted_columns(played, changes):
    header, *rows = csv.reader(io.StringIO((await exported(played)).decode("utf-8-sig")))
    header = [changes.get(title, title) for title in header]
    edited = io.StringIO()
    csv.writer(edited).writerows(compress(row, header) for row in [header, *rows])
    other = await played.neighbour()
    await other.load(edited.getvalue())
    query = "SELECT points, coop FROM matches WHERE server_id = ? ORDER BY number"
    assert other.sql(query, other.guild.id) == played.sql(query, played.guild.id)
