"""What Discord may import is bounded, and a refusal stores nothing."""

import json
from datetime import date, timedelta

import pytest

from bot.formats.limits import UPLOAD
from bot.services.ladders import capacity
from bot.services.transfer import import_limits
from bot.values import replace
from tests.transfer.test_reimport import NEW, UPDATE, forget


def duels(count, day="2025-03-04"):
    return "date,winner,loser\n" + "".join(f"{day},a{n},b{n}\n" for n in range(count))


async def archive_of(club, matches):
    await club.load(duels(matches))
    await club.apply("season start", name="Spring")
    await club.run(club.ada, "tier preset")
    await club.run(club.ada, "board post")
    return json.loads(await (await club.run(club.ada, "export")).file("archive.json"))


def with_events(archive, changes):
    template, last = archive["events"][-1], archive["server"]["last_seq"]
    archive["events"] += [
        template | {"seq": last + n, "change": change} for n, change in enumerate(changes, 1)
    ]
    archive["server"]["last_seq"] += len(changes)
    return json.dumps(archive)


def season_starts(count):
    return [{"type": "season", "name": f"S{n}", "carry": 50} for n in range(count)]


async def test_too_many_matches_for_discord_are_left_to_the_host(club):
    before = club.dump()
    seen = await club.upload("winner,loser\n" + "a,b\n" * 100_001)
    assert "elobot import" in seen.refused("more than 100,000 matches")
    assert club.dump() == before


async def test_an_archive_is_held_to_the_limits_of_commands(club):
    archive, other = await archive_of(club, 1), await club.neighbour()
    tiers = [archive["tiers"][0] | {"id": n, "name": f"T{n}"} for n in range(1, 27)]
    boards = [archive["boards"][0] | {"channel": n} for n in range(1, 27)]
    (await other.upload(json.dumps(archive | {"tiers": tiers}))).refused("more tiers")
    (await other.upload(json.dumps(archive | {"boards": boards}))).refused("more live boards")
    assert "Apply" in (await other.upload(with_events(archive, season_starts(498)))).buttons
    (await other.upload(with_events(archive, season_starts(1)))).refused("more seasons")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        (season_starts(450), "more than 400,000 ratings"),
        ([{"type": "junior", "player": 1, "is_junior": True}] * 2001, "changes of rules"),
    ],
    ids=["players times seasons", "rules"],
)
async def test_a_small_archive_with_a_vast_replay_is_refused(club, changes, cause):
    archive, other = await archive_of(club, 500), await club.neighbour()
    (await other.upload(with_events(archive, changes))).refused(cause)


async def test_later_matches_and_seasons_count_towards_an_import(club, monkeypatch):
    monkeypatch.setattr(import_limits, "UPLOAD", replace(UPLOAD, seats=20))
    await club.load(duels(4, "2025-12-04"))
    await club.apply("season start", name="Spring")
    assert "Apply" in (await club.upload("date,winner,loser\n2023-01-01,c,d\n")).buttons
    (await club.upload("date,winner,loser\n2023-01-01,c,d\n2023-01-02,e,f\n")).refused("20 ratings")


async def test_the_earlier_matches_to_compare_with_are_bounded(club, monkeypatch):
    monkeypatch.setattr(import_limits, "UPLOAD", replace(UPLOAD, seats=20))
    await club.load(duels(2))
    assert "Nothing new" in await club.upload(duels(2))
    question = await club.upload(duels(3).replace("a", "c").replace("dcte", "date"))
    (await club.press(club.ada, question, UPDATE)).refused("too many earlier matches")


def long_sheet(days):
    first = date(2025, 1, 1)
    rows = (f"{first + timedelta(n // 10)},a{n % 7},b{n % 11}\n" for n in range(10 * days))
    return "date,winner,loser\n" + "".join(rows)


async def test_a_long_sheets_unchanged_days_are_not_compared(club, monkeypatch):
    await club.load(long_sheet(150).replace("03-01,a2,b7", "03-01,a2,Ben"))
    await club.load("date,winner,loser\n2025-03-02,c,d\n", NEW)
    await club.apply("player link", guest="Ben", member=club.ben)
    await forget(club, club.ben)
    monkeypatch.setattr(import_limits, "UPLOAD", replace(UPLOAD, seats=4_000))

    grown = long_sheet(151).replace("03-01,a2,b7", "03-01,a2,Ben") + "2025-05-31,Ben,a1\n"
    grown = grown.replace("02-01,a2,b2", "02-01,b2,a2").replace("2025-02-02,a5,b1\n", "")
    done = await club.load(grown, f"{UPDATE} (import 1)")
    assert "Imported 12 matches and voided 2 matches" in done
    assert "Match 311: a2 beat b2" in done and "Match 321: a5 beat b1" in done
    assert "Already here: 1,498 matches" in done and "Ben" not in done
    assert "Nothing new" in await club.upload(grown)
    assert "Imported 1 match" in await club.load("date,winner,loser\n2025-04-01,e,f\n", NEW)


async def test_a_long_sheet_can_still_go_to_another_ladder(club):
    await club.load(long_sheet(101))
    await club.run(club.ada, "ladder create", name="Pool")
    assert "Imported 1,010 matches" in await club.load(long_sheet(101), ladder="Pool")
    assert "Nothing new" in await club.upload(long_sheet(101), ladder="Pool")


async def test_a_full_server_takes_no_import_or_season_but_any_report(club, monkeypatch):
    monkeypatch.setattr(capacity, "MAX_MATCHES", 3)
    monkeypatch.setattr(capacity, "MAX_SEATS", 6)
    monkeypatch.setattr(capacity, "MAX_RATINGS", 7)
    await club.load(duels(2))
    (await club.upload(duels(2) + "2025-03-04,c + d,e\n")).refused("6 results of single players")
    await club.load(duels(3))
    (await club.upload(duels(4))).refused("limit of 3 matches")
    (await club.run(club.ada, "season start", name="Spring")).refused("7 stored ratings")
    assert "Match 4" in await club.beat(club.ben, club.cy)
    assert "was voided" in await club.apply("match void", id=1)
    assert "Nothing new" in await club.upload(duels(3))
