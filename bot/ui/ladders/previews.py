"""The preview of a change, with Apply and Cancel."""

from collections.abc import Callable

from discord import ButtonStyle

from bot.services.core.cards import Topic
from bot.services.core.context import Context
from bot.services.ladders import previews
from bot.services.ladders.podiums import Medallist, PodiumChange
from bot.services.ladders.previews import Effect, Move, Preview, Proposal
from bot.services.people import announcements
from bot.text import count, signed, whole
from bot.ui.kit import cards
from bot.ui.kit.actions import Action, action, button
from bot.ui.kit.call import Call
from bot.ui.kit.drawing import on_card
from bot.ui.kit.questions import Flow, cancel
from bot.ui.kit.reply import AMBER, GREEN, Control, Reply, bold, escape, prose
from bot.wording import standings, summaries

STALE = "**Things changed since that preview, so nothing was applied. Now:**"
_PODIUMS_SHOWN = 3
LINK_GUESTS = "links-start"  # This action opens the link form, which ends in a preview.


def card(preview: Preview) -> Reply:
    summary = summaries.of(preview.outcome)
    lines = summary_lines(preview)
    lines += consequence_lines(preview)
    lines += podium_lines(preview.podiums)
    if summary.lists_moves:
        for effect in preview.effects:
            lines += ["", *_effect(effect)]
        if preview.more_ladders:
            lines.append(f"…and {count(preview.more_ladders, 'more ladder')}.")
    elif preview.effects:
        moved = len(preview.effects) + preview.more_ladders
        lines += ["", f"Ratings move on {count(moved, 'ladder')}."]
    if not (preview.effects or preview.applied or preview.wipes):
        lines += ["", "No rating moves."]
    return Reply(
        title=summary.done if preview.applied else summary.question,
        lines=lines,
        colour=GREEN if preview.applied else AMBER,
        rows=[] if preview.applied else [choices(preview.draft, apply)],
        private=True,
    )


propose = Flow("preview-answer", Proposal, lambda call, preview: call.step(card(preview)))


def consequence_lines(preview: Preview) -> list[str]:
    lines = []
    for summary in map(summaries.of, preview.consequences):
        heading = summary.done if preview.applied else summary.question
        lines += ["", bold(heading), *map(escape, summary.lines)]
    return lines


def summary_lines(preview: Preview) -> list[str]:
    summary = summaries.of(preview.outcome)
    lines = [*map(escape, summary.lines), *map(prose, summary.hints)]
    return [STALE, *lines] if preview.was_stale else lines


def podium_lines(changes: list[PodiumChange]) -> list[str]:
    lines = []
    for change in changes[:_PODIUMS_SHOWN]:
        lines += ["", *_podium(change)]
    more = len(changes) - _PODIUMS_SHOWN
    if more > 0:
        lines.append(f"…and the podium of {count(more, 'more closed season')}.")
    return lines


def choices(draft: int, on_apply: Action[[int]]) -> list[Control]:
    return [
        button("Apply", on_apply.id(draft), ButtonStyle.success),
        button("Cancel", cancel.id(draft)),
    ]


def _podium(change: PodiumChange) -> list[str]:
    def medallists(podium: list[Medallist]) -> str:
        return escape(" · ".join(map(standings.medallist, podium))) or "nobody"

    return [
        bold(f"{change.ladder}: this changes the podium of {change.season}"),
        f"Was: {medallists(change.before)}",
        f"Becomes: {medallists(change.after)}",
    ]


def _effect(effect: Effect) -> list[str]:
    lines = [bold(f"{effect.ladder}: {count(effect.moved, 'rating moves', 'ratings move')}")]
    lines += map(_move, effect.largest)
    rest = effect.moved - len(effect.largest)
    if rest:
        lines.append(f"…and {rest:,} more, by less.")
    return lines


def _move(move: Move) -> str:
    name = escape(move.name)
    if move.after is None:
        return f"{name} {whole(move.before or 0)} → off the ladder"
    if move.before is None:
        return f"{name} enters at {whole(move.after)}"
    return f"{name} {whole(move.before)} → {whole(move.after)} ({signed(move.after - move.before)})"


def _apply_and_announce(ctx: Context, draft: int) -> Preview:
    preview = previews.apply(ctx, draft)
    if preview.applied and summaries.of(preview.outcome).announce:
        done = card(preview)
        announcements.make(ctx, done.title, list(done.lines), f"By {ctx.member.name}")
    return preview


async def announce(call: Call, use_case: Callable[[Context], str]) -> None:
    """Make a change that needs no preview, and announce the sentence that its use case returns."""
    await call.write(lambda ctx: announcements.make(ctx, "", [escape(use_case(ctx))]))
    await cards.reply(call)


@on_card(announcements.CARD)
def _announcement(ctx: Context, topic: Topic) -> Reply:
    announcement = announcements.find(ctx, topic.subject)
    return Reply(announcement.title, announcement.lines, announcement.footer, GREEN)


@action("apply")
async def apply(call: Call, draft: int) -> None:
    preview = await call.write(_apply_and_announce, draft)
    summary = summaries.of(preview.outcome)
    if preview.applied and summary.announce:
        await call.update(Reply(summary.done, colour=GREEN))
        await cards.reply(call)
    else:
        await call.update(card(preview))
