"""The rules that a use case can rely on."""

import pytest
from pytest import approx

from bot.rating.model import Side
from bot.services.admin import audit
from bot.services.core import ledger
from bot.services.core.context import Actor, Member
from bot.services.ladders import ladders
from bot.services.people import roster
from bot.services.recording.entering import Occasion, Result, record
from bot.services.views.standings import Leaderboard
from bot.store.records import Match, Player
from bot.values import replace
from tests.support import reference

BEN_BEATS_CY = (Side(1, (1,)), Side(2, (2,)))


@pytest.fixture
def write(club):
    actor = Actor(club.guild.id, Member(club.ben.id, "Ben"))
    return lambda use_case: club.simulation.bot.app.write(actor, use_case)


def report(ctx):
    return record(
        ctx, Occasion(ladders.resolve_for_report(ctx, None).id), Result(BEN_BEATS_CY), ctx.now
    )


@pytest.mark.parametrize(("change", "games"), [(report, 3), (lambda ctx: ctx.delete(Match, 1), 1)])
async def test_what_is_staged_after_the_plan_is_rated_too(club, write, change, games):
    def use_case(ctx):
        report(ctx)
        ledger.plan(ctx)
        change(ctx)

    await club.beat(club.ben, club.cy)
    await write(use_case)
    assert await club.ratings() == approx(reference.elo(*["Ben > Cy"] * games))
    assert await write(audit.wrong_ladders) == []


async def test_queries_and_standings_see_what_is_staged(club, write):
    def use_case(ctx):
        report(ctx)
        ctx.put(replace(ctx.need(Player, 2), name="Al", folded="al"))
        roster.enrol(ctx, "Bo")
        assert [match.number for match in ctx.store.reported_by(1, 0)] == [1, 2]
        assert [match.number for match in ctx.snapshot.reported_by(1, 0)] == [1]
        assert [it.name for it in ctx.store.players_around("", 9)] == ["Al", "Ben", "Bo"]
        assert ctx.store.players_named("cy") == []
        return Leaderboard(ctx, 1).standings([1])[1].rating

    await club.beat(club.ben, club.cy)
    assert await write(use_case) == approx(reference.elo("Ben > Cy", "Ben > Cy")["Ben"])


async def test_a_query_with_a_limit_looks_past_what_a_staged_change_takes_out(club, write):
    def use_case(ctx):
        ctx.put(replace(ctx.need(Player, 1), forgotten=True))
        return [player.name for player in ctx.store.search_players("", limit=1)]

    await club.beat(club.ben, club.cy)
    assert await write(use_case) == ["Cy"]


async def test_finding_a_player_or_ladder_creates_nothing(club, write):
    before = club.dump()
    found = await write(lambda ctx: (roster.find(ctx, None).name, ladders.resolve(ctx, None).name))
    assert found == ("Ben", "Main") and club.dump() == before


async def test_a_server_with_no_ladder_yet_shows_its_own_rules(club):
    await club.run(club.ada, "settings start", value=1000)
    assert "1000" in await club.run(club.ben, "rating")


async def test_many_records_are_stored_as_they_were_staged(club, write):
    players = [Player(n, f"P{n}", f"p{n}", renamed=True, hidden=n == 1500) for n in range(1, 2501)]
    for wanted in (players[:1200], [replace(it, renamed=False) for it in players]):
        await write(lambda ctx, wanted=wanted: [ctx.put(it) for it in wanted])
        assert await write(lambda ctx: ctx.all(Player)) == wanted
