"""What a game night says about a member."""

from bot.services.core.context import Context
from bot.services.people.personal import Personal, Sections, Subject
from bot.services.play.rooms import Floor
from bot.store.records import Night
from bot.values import replace


def _export(ctx: Context, subject: Subject) -> Sections:
    ids = subject.ids
    found = [
        {"night": night.id, "started_by_you": night.starter in ids, "open": bool(night.closes_at)}
        for night in ctx.all(Night)
        if night.starter in ids or ids & night.player_ids()
    ]
    return {"nights": found}


def _leave_open_nights(ctx: Context, subject: Subject) -> None:
    """Or games would be dealt to a former player, who can no longer press Leave."""
    for night in ctx.store.open_nights():
        floor = Floor(ctx, night)
        if leaving := [player for player in floor.present if player in subject.ids]:
            floor.dismiss(leaving)
            ctx.put(replace(night, room=floor.room))


NIGHTS = Personal(_export, _leave_open_nights)
