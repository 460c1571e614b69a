"""What /privacy forget takes from other people, and what it can't be used to escape."""

import json

import pytest

from bot.services.recording import pacing
from tests.support.club import DAY
from tests.support.games import fill_form, tap_in


async def forget(club, member):
    await club.press(member, await club.run(member, "privacy forget"), "Forget me")


@pytest.mark.parametrize("name", ["Al", "Main", "score", "Member", "Sal"])
async def test_forget_spares_drafts_that_are_about_other_people(club, name):
    leaver = club.member(name)
    namesake = club.guild.add_member(club.env.create_user("other"), nick=name)
    await club.beat(leaver, club.dot)
    await club.rank('"Sal Moss" > Sally')
    form = await fill_form(club, club.ben, namesake, guests=["Sal Moss"])
    preview = await club.upload("Winner,Loser\nAlice,Sally\n")
    await forget(club, leaver)
    assert "Imported" in await club.press(club.ada, preview, "Apply")
    assert "beat Sal Moss" in await tap_in(club, club.ben, form, name)


async def test_forget_takes_the_name_and_id_out_of_everyones_drafts(club):
    zoe = club.member("Zoë Q")
    await club.beat(zoe, club.dot)
    await fill_form(club, club.ben, zoe, club.ben)
    await club.run(club.cy, "report form", score=f"seen by {zoe.mention}")
    await club.run(club.cy, "report ranking", order="ZOË Q > Gus")
    await club.run(club.ada, "match edit", id=1, result="Dot > zoë  q")
    await club.upload("Winner,Loser\nZoë Q,Gus\n")
    await club.upload("Winner,Loser\nZoë Q,Gus\n".encode("utf-16"))
    assert club.sql("SELECT count(*) FROM drafts") == [(6,)]
    await forget(club, zoe)
    assert club.sql("SELECT kind FROM drafts") == []


async def test_forget_doesnt_reset_the_rate_limit(club, monkeypatch):
    monkeypatch.setattr(pacing, "RATE_LIMIT", 3)
    for _ in range(3):
        await club.beat(club.ben, club.cy)
        await forget(club, club.ben)
    (await club.beat(club.ben, club.cy)).refused("which is the limit")
    await club.wait(600)
    assert "Match 4" in await club.beat(club.ben, club.cy)


async def test_forget_doesnt_reset_the_days_reports_between_two_players(club):
    club.make_community()
    for _ in range(3):
        assert "→" in await club.run(club.ben, "report loss", opponent=club.cy, games="2-3")
        await forget(club, club.ben)
    assert "Confirm" in (await club.run(club.ben, "report loss", opponent=club.cy)).buttons


@pytest.mark.parametrize("option", ["member", "player"])
async def test_a_forgotten_members_last_week_can_be_voided(club, option):
    await club.beat(club.ben, club.dot)
    await club.wait(8 * DAY)
    for _ in range(2):
        await club.beat(club.ben, club.cy)
        await forget(club, club.ben)
    await club.apply("match void-reports", since="30 days ago", **{option: club.ben})
    assert await club.ratings() == {"Dot": 1484}
    assert club.sql("SELECT * FROM players WHERE discord_id = ?", club.ben.id) == []


async def test_a_trace_is_kept_only_of_those_who_reported_and_is_in_their_export(club):
    await club.beat(club.ben, club.cy)
    for member in (club.ben, club.cy):
        await forget(club, member)
    assert club.sql("SELECT player FROM traces") == [(1,)]
    data = json.loads(await (await club.run(club.ben, "privacy export")).file("my-data.json"))
    assert [it["until"][:10] for it in data["traces"]] == ["2026-01-08"]


async def test_a_trace_goes_a_week_after_the_latest_report(club):
    await club.beat(club.ben, club.cy)
    await club.wait(6 * DAY)
    await forget(club, club.ben)
    await club.wait(DAY - 1)
    assert club.sql("SELECT count(*) FROM traces") == [(1,)]
    await club.wait(1)
    assert club.sql("SELECT count(*) FROM traces") == [(0,)]


async def test_a_backslash_neither_hides_a_name_nor_costs_a_preview(club):
    zoe = club.member("Zoë")
    await club.beat(zoe, club.dot)
    preview = await club.upload("Winner,Loser,Note\nPat,Sam,\\o/\n")
    players = [{"id": 1, "name": "Zoë"}, {"id": 2, "name": "Sam"}]
    scores = [{"playerRefId": n, "winner": n == 1} for n in (1, 2)]
    play = {"uuid": "a", "playDate": "2025-02-04 20:00:00", "gameRefId": 1, "playerScores": scores}
    log = {"players": players, "games": [{"id": 1, "name": "Azul"}], "plays": [play]}
    assert "Import 1 match?" in await club.upload(json.dumps(log, ensure_ascii=True))
    await forget(club, zoe)
    assert club.sql("SELECT count(*) FROM drafts") == [(1,)]
    assert "Imported" in await club.press(club.ada, preview, "Apply")
