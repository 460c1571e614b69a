"""What challenges, calls and their pings say about a member."""

from bot.services.core.context import Context
from bot.services.people import personal
from bot.services.people.personal import BY_PLAYER_ID, Personal, Sections, Subject
from bot.services.play import fixtures
from bot.store.records import Challenge, Ping


def _export(ctx: Context, subject: Subject) -> Sections:
    found = [
        {
            "made_by_you": challenge.starter in subject.ids,
            "open_until": personal.time(ctx, challenge.closes_at),
            "state": challenge.state,
        }
        for challenge in ctx.all(Challenge)
        if subject.ids & challenge.player_ids()
    ]
    return {"challenges": found}


def _call_off_games(ctx: Context, subject: Subject) -> None:
    """Call off the member's games. `challenges.follow` takes them out of open challenges."""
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
