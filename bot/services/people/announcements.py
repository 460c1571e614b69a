"""What a channel was told of a correction. The words are stored, so that a name can leave them."""

import re
from functools import partial

from bot.errors import NotFound
from bot.services.core import cards
from bot.services.core.cards import Topic
from bot.services.core.context import Context
from bot.services.people import personal
from bot.services.people.personal import Personal, Sections, Subject
from bot.store.records import Announcement, Event, Ladder, Player
from bot.text import fold
from bot.values import replace

CARD = "announcement"

_ESCAPE = "[\\\\\u200b]?"  # This may stand between any two letters of a name in markdown.


def make(
    ctx: Context, title: str, lines: list[str], footer: str = "", channel: int | None = None
) -> None:
    """Announce the change that is staged, in a channel or else as the answer to the member."""
    players = {*ctx.named, *(player.id for player in ctx.changed(Player))}
    for event in ctx.changed(Event):
        players |= event.player_ids()
    if ctx.actor.member and (author := ctx.store.member(ctx.actor.member.id)):
        players.add(author.id)
    number = ctx.next_id(Announcement)
    ctx.put(Announcement(number, ctx.now, title, tuple(lines), footer, tuple(sorted(players))))
    if channel is None:
        cards.reply(ctx, Topic(CARD, number))
    else:
        cards.post(ctx, Topic(CARD, number), channel)


def find(ctx: Context, number: int) -> Announcement:
    if announcement := ctx.get(Announcement, number):
        return announcement
    raise NotFound("There is no such announcement.")


def _scrubbed(ctx: Context, subject: Subject) -> list[Announcement]:
    """Return the announcements that name the member, each with that name taken out.

    Another player or a ladder may have the same name. Then it goes only where the announcement is
    about the member, and never from within a longer name.
    """
    others = [player.name for player in ctx.all(Player) if player.id not in subject.ids]
    others += [ladder.name for ladder in ctx.all(Ladder)]
    own_names = _pattern(subject.spellings + subject.first_names)
    alike = {fold(name): name for name in others if own_names.search(name)}
    any_name = _pattern([*subject.spellings, *subject.first_names, *alike.values()])
    in_their_own = set(map(fold, subject.spellings + subject.first_names))
    in_any_other = set(map(fold, subject.spellings)) - alike.keys()

    found = []
    for announcement in ctx.all(Announcement):
        going = in_their_own if subject.ids.intersection(announcement.players) else in_any_other
        texts = (announcement.title, announcement.footer, *announcement.lines)
        title, footer, *lines = (any_name.sub(partial(_dots_for, going), text) for text in texts)
        scrubbed = replace(announcement, title=title, footer=footer, lines=tuple(lines))
        if scrubbed != announcement:
            found.append(scrubbed)
    return found


def _pattern(names: list[str]) -> re.Pattern[str]:
    """Return a pattern that finds these names in markdown, and prefers the longest."""
    longest_first = sorted(names, key=len, reverse=True)
    escaped = "|".join(_ESCAPE.join(map(re.escape, name)) for name in longest_first)
    return re.compile(rf"(?<![^\W_])\\?(?:{escaped})(?![^\W_])", re.IGNORECASE)


def _dots_for(going: set[str], found: re.Match[str]) -> str:
    name = fold(re.sub(r"\\(.)|\u200b", r"\1", found[0]))
    return "…" if name in going else found[0]


def _export(ctx: Context, subject: Subject) -> Sections:
    naming = [ctx.need(Announcement, announcement.id) for announcement in _scrubbed(ctx, subject)]
    found = [
        {"time": personal.time(ctx, announcement.at), "title": announcement.title}
        for announcement in naming
    ]
    return {"announcements": found}


def _forget(ctx: Context, subject: Subject) -> None:
    cards.mark_stale(
        ctx, CARD, [ctx.put(announcement).id for announcement in _scrubbed(ctx, subject)]
    )


ANNOUNCEMENTS = Personal(_export, _forget)
