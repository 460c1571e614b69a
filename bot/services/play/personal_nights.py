"""What game nights and fixtures say about a member."""

from bot.services.core.context import Context
from bot.services.people import personal
from bot.services.people.personal import BY_PLAYER_ID, Personal, Sections, Subject
from bot.services.play import attendance, fixtures
from bot.store.records import Fixture, Night


def _export(ctx: Context, subject: Subject) -> Sections:
    ids = subject.ids
    found = [
        {"night": night.id, "started_by_you": night.starter in ids, "open": bool(night.closes_at)}
        for night in ctx.all(Night)
        if night.starter in ids or ids & night.player_ids()
    ]
    return {"nights": found}


def _leave_open_nights(ctx: Context, subject: Subject) -> None:
    """Take the member out of open nights, or games would still be dealt to them."""
    for night in ctx.store.open_nights():
        if subject.ids & night.player_ids():
            for game in attendance.dismiss(ctx, night, subject.ids):
                fixtures.cancel(ctx, game)


def _export_fixtures(ctx: Context, subject: Subject) -> Sections:
    found = [
        {"from": fixture.kind, "time": personal.time(ctx, fixture.made_at), "state": fixture.state}
        for fixture in ctx.all(Fixture)
        if subject.ids & fixture.player_ids()
    ]
    return {"arranged_games": found}


NIGHTS = Personal(_export, _leave_open_nights)
FIXTURES = Personal(_export_fixtures, BY_PLAYER_ID)
