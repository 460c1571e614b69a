"""What a channel was told of a correction. The words are stored, so that a name can leave them."""

import re

from bot.errors import NotFound
from bot.services.core import cards
from bot.services.core.cards import Topic
from bot.services.core.context import Context
from bot.services.people import personal
from bot.services.people.personal import Personal, Sections, Subject
from bot.store.records import Announcement
from bot.values import replace

CARD = "announcement"

_ESCAPE = "[\\\\\u200b]?"  # This may stand between any two letters of a name in markdown.


def make(ctx: Context, title: str, lines: list[str], footer: str) -> None:
    announcement = Announcement(ctx.next_id(Announcement), ctx.now, title, tuple(lines), footer)
    cards.reply(ctx, Topic(CARD, ctx.put(announcement).id))


def find(ctx: Context, number: int) -> Announcement:
    if announcement := ctx.get(Announcement, number):
        return announcement
    raise NotFound("There is no such announcement.")


def _without_the_name(ctx: Context, subject: Subject) -> list[Announcement]:
    """List those that name the member, each as it reads without that."""
    names = "|".join(_ESCAPE.join(map(re.escape, name)) for name in subject.spellings)
    pattern = re.compile(rf"(?<![^\W_])\\?(?:{names})(?![^\W_])", re.IGNORECASE)
    found = []
    for told in ctx.all(Announcement):
        title, footer, *lines = (
            pattern.sub("…", text) for text in (told.title, told.footer, *told.lines)
        )
        if (scrubbed := replace(told, title=title, footer=footer, lines=tuple(lines))) != told:
            found.append(scrubbed)
    return found


def _export(ctx: Context, subject: Subject) -> Sections:
    naming = [ctx.need(Announcement, told.id) for told in _without_the_name(ctx, subject)]
    found = [{"time": personal.time(ctx, told.at), "title": told.title} for told in naming]
    return {"announcements": found}


def _forget(ctx: Context, subject: Subject) -> None:
    cards.mark(ctx, CARD, [ctx.put(told).id for told in _without_the_name(ctx, subject)])


ANNOUNCEMENTS = Personal(_export, _forget)
