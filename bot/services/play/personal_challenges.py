"""What challenges, calls and their pings say about a member."""

from bot.services.core.context import Context
from bot.services.people import personal
from bot.services.people.personal import BY_PLAYER_ID, Personal, Sections, Subject
from bot.services.play import fixtures
from bot.store.records import Challenge, Ping


def _export(ctx: Context, subject: Subject) -> Sections:
    found = [
        {
            "made_by_you": it.starter in subject.ids,
            "open_until": personal.time(ctx, it.closes_at),
            "state": it.state,
        }
        for it in ctx.all(Challenge)
        if subject.ids & it.player_ids()
    ]
    return {"challenges": found}


def _call_off_games(ctx: Context, subject: Subject) -> None:
    """`challenges.follow` takes them out of those that still wait for players."""
    for fixture in ctx.store.open_fixtures_of(subject.ids):
        if fixture.kind in ("challenge", "call", "again"):
            fixtures.cancel(ctx, fixture)


def _export_pings(ctx: Context, subject: Subject) -> Sections:
    found = [
        {"sent_by_you": ping.sender in subject.ids, "time": personal.time(ctx, at)}
        for ping in ctx.all(Ping)
        if subject.ids & ping.player_ids()
        for at in ping.times
    ]
    return {"unanswered_pings": found}


CHALLENGES = Personal(_export, _call_off_games)
PINGS = Personal(_export_pings, BY_PLAYER_ID)
