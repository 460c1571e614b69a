"""What any release stored opens whole."""

import json
import sqlite3
from contextlib import closing

import msgspec
import pytest
from pytest import approx

from bot.store import schema

pytestmark = pytest.mark.parametrize("format", [1, 2, 3])

LASTING = {
    1: [
        "servers", "ladders", "channel_defaults", "players", "blocks", "matches", "events", "notes",
        "imports", "steps", "standings", "tiers", "grants",
    ],
    2: [
        "traces", "revisions", "cards", "timers", "nights", "fixtures", "bookings", "challenges",
        "pings", "web_links", "tournaments", "pairings",
    ],
    3: ["posts", "pick_names"],
}  # fmt: skip
EMPTY_IN_FORMAT_3 = {"channel_defaults", "blocks", "tiers", "grants", "traces", "web_links"}
# What a later format stores in another way. Each format's own tests check that.
RESHAPED = {
    "ladders": {"best"},
    "matches": {"series"},
    "steps": {"match"},
    "fixtures": {"origin", "slot", "label", "announced_at", "called_off_at"},
    "cards": {"kind", "subject", "part", "stale"},
}
MATCH_COLUMN = {"matches": "number", "notes": "match", "timers": "subject"}


def assert_as_expected(lines, release):
    wanted = release.expected["standings"]
    assert lines == [line | {"rating": approx(line["rating"], abs=1e-9)} for line in wanted]


def rows(database, table):
    with closing(sqlite3.connect(f"{database.as_uri()}?immutable=1", uri=True)) as connection:
        connection.row_factory = sqlite3.Row
        return [dict(row) for row in connection.execute(f"SELECT * FROM {table}")]


def holds(new, old):
    """Whether `new` has all that `old` has, whatever was added since."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list) and old and isinstance(old[0], dict):
        return all(any(holds(item, wanted) for item in new) for wanted in old)
    return new == old


def in_a_series(matches):
    """The numbers of the games whose rows are joined. Other checks follow those."""
    return {match["number"] for match in matches if match.get("series") or match.get("fixture")}


def test_the_migration_keeps_every_game(release, stored):
    schema.migrate(stored)
    leads_to = {row["number"]: row["match"] for row in rows(stored, "old_numbers")}
    matches = {row["number"]: row for row in rows(stored, "matches")}
    for old in rows(release.folder / "elobot.db", "matches"):
        new = matches[leads_to.get(old["number"], old["number"])]
        assert all(new[name] == old[name] for name in ("ladder", "status", "night"))
        if games := json.loads(new["games"]):
            [game] = [game for game in games if game["seq"] == old["seq"]]
            assert (game["at"], game["sides"]) == (old["at"], json.loads(old["sides"]))
            assert game["picks"] == json.loads(old.get("picks", "[]"))
            assert old["score"] in (game["score"], new["score"])
        else:
            assert holds(new, {name: old[name] for name in old.keys() - {"series"}})
    deeds = {(note["match"], note["at"], note["action"]) for note in rows(stored, "notes")}
    for old in rows(release.folder / "elobot.db", "notes"):
        assert (leads_to.get(old["match"], old["match"]), old["at"], old["action"]) in deeds


def test_the_migration_keeps_every_row(release, stored):
    schema.migrate(stored)
    joined = in_a_series(rows(release.folder / "elobot.db", "matches"))
    for table in (table for n in range(1, release.format + 1) for table in LASTING[n]):
        old = rows(release.folder / "elobot.db", table)
        kept = [
            {name: row[name] for name in row.keys() - RESHAPED.get(table, set())}
            for row in old
            if table not in MATCH_COLUMN or row[MATCH_COLUMN[table]] not in joined
        ]
        assert old or (release.format == 3 and table in EMPTY_IN_FORMAT_3), table
        assert holds(rows(stored, table), kept), table
    if release.format == 3:  # Its live boards were cards already.
        return
    boards = [
        {
            "kind": "board",
            "subject": it["ladder"],
            "message": it["message"],
            "channel": it["channel"],
        }
        for it in rows(release.folder / "elobot.db", "boards")
    ]
    assert boards and holds(rows(stored, "cards"), boards)


def test_the_migrated_ratings_equal_a_replay(release, stored, elobot, monkeypatch):
    schema.migrate(stored)
    monkeypatch.setenv("DISCORD_TOKEN", "set")
    assert "No faults" in elobot("doctor").stdout
    assert_as_expected(elobot.json("standings", "--server", release.expected["server"]), release)


def test_the_upgrade_rates_all_games_as_an_archive_does(release, stored, elobot):
    schema.migrate(stored)
    elobot("import", release.archive, "--server", 1, "--yes")
    overall = ("--ladder", "All games")
    upgraded = elobot.json("standings", "--server", release.expected["server"], *overall)
    assert upgraded == elobot.json("standings", "--server", 1, *overall) != []


def test_an_archive_comes_out_as_it_went_in(release, elobot, tmp_path):
    elobot("import", release.archive, "--server", 1, "--yes")
    elobot("export", "--server", 1, "--output", "again.json")
    old = json.loads(release.archive.read_bytes())
    del old["version"]
    if release.format == 1:  # which had these too, but always wrote the same into them
        del old["server"]["version"], old["server"]["removed_at"]
        for ladder in old["ladders"]:
            del ladder["edition"]
        for match in old["matches"]:
            del match["night"]
    new = json.loads((tmp_path / "again.json").read_bytes())
    games = [game for match in new["matches"] for game in match["games"] or [match]]
    of_a_game = ("at", "seq", "sides")
    assert holds(games, [{name: match[name] for name in of_a_game} for match in old["matches"]])
    joined = in_a_series(old["matches"])
    old["matches"] = [match for match in old["matches"] if match["number"] not in joined]
    old["notes"] = [note for note in old["notes"] if note["match"] not in joined]
    for ladder in old["ladders"]:
        ladder.pop("best", None)  # which its matches hold
    for fixture in old.get("fixtures", []):
        fixture.pop("announced_at", None)  # which its pairing has too
    if release.format < 3:
        for board in old["boards"]:
            del board["shown"], board["paused"]  # how far the old bot had got with it
        for fixture in old.get("fixtures", []):
            del fixture["label"]  # which follows from its pairing
    assert holds(new, old)


async def test_the_standings_are_the_same(release, club):
    assert_as_expected(msgspec.to_builtins(await club.standings()), release)


async def test_the_files_imported_before_add_nothing(release, club):
    files = sorted((release.folder / "imported").iterdir())
    assert len(files) == {1: 7, 2: 5, 3: 2}[release.format]
    for file in [*files, release.folder / "matches.csv"]:  # the export is from after a forget
        preview = await club.upload(file.read_bytes())
        if (release.format, file.name) == (1, "bgstats.json"):  # its co-operative play was skipped
            assert "Import 1 match and" in preview and "Ben won together" in preview
        else:
            assert preview.lines[0].startswith(("Nothing new", "Fill in the picks or scores"))
        if "Apply" in preview.buttons:
            await club.press(club.ada, preview, "Apply")
            preview = await club.upload(file.read_bytes())
        assert "Nothing new to import" in preview, file.name


async def test_importing_again_fills_in_what_the_release_dropped(release, club):
    lacking = "SELECT sum(picks = '[]'), sum(points = '[]') FROM matches WHERE coop IS NULL"
    [(picks, points)] = club.sql(lacking)
    for name in ("club.pgn", "bgstats.json")[: 3 - release.format]:
        await club.load((release.folder / "imported" / name).read_bytes())
    dropped_picks, dropped_points = {1: (2, 2), 2: (2, 0), 3: (0, 0)}[release.format]
    assert club.sql(lacking) == [(picks - dropped_picks, points - dropped_points)]
    assert_as_expected(msgspec.to_builtins(await club.standings()), release)
