"""The preview of a change, with Apply and Cancel."""

from dataclasses import replace

from discord import ButtonStyle

from bot.services import drafts, imports, previews
from bot.services.podiums import Medallist, PodiumChange
from bot.services.previews import Alternative, Effect, Move, Preview, Proposal
from bot.text import count, signed, whole
from bot.ui.actions import action, button
from bot.ui.advice import option_lines
from bot.ui.call import Call
from bot.ui.reply import AMBER, CANCELLED, GREEN, Control, Reply, Upload, bold, escape

_ALTERNATIVES: list[tuple[Alternative, str]] = [
    ("members", "Match names to members"),
    ("new", "Undated rows are all new"),
    ("known", "Skip repeated undated rows"),
]
_PODIUMS_SHOWN = 3
LINK_GUESTS = "links-start"  # the action that opens the link form, which ends in a preview


async def propose(call: Call, proposal: Proposal) -> None:
    await call.send(card(await call.write(previews.propose, proposal)))


def card(preview: Preview) -> Reply:
    summary = preview.summary
    lines = [escape(line) for line in summary.lines]
    if summary.readings and not preview.applied:
        lines += ["To read it another way, import it again with:", *option_lines(summary.readings)]
    if preview.was_stale:
        lines.insert(0, "**Things changed since that preview, so nothing was applied. Now:**")
    for change in preview.podiums[:_PODIUMS_SHOWN]:
        lines += ["", *_podium(change)]
    if more := len(preview.podiums[_PODIUMS_SHOWN:]):
        lines.append(f"…and the podium of {count(more, 'more closed season')}.")
    for effect in preview.effects:
        lines += ["", *_effect(effect)]
    if preview.more_ladders:
        lines.append(f"…and {count(preview.more_ladders, 'more ladder')}.")
    if not preview.effects and not preview.applied:
        lines += ["", "No rating moves."]
    long_list = len(summary.details) > imports.SKIPS_SHOWN
    return Reply(
        title=summary.done if preview.applied else summary.question,
        lines=lines,
        colour=GREEN if preview.applied else AMBER,
        rows=[_afterwards(preview) if preview.applied else _choices(preview)],
        uploads=[Upload("skipped.txt", "\n".join(summary.details).encode())] * long_list,
        private=True,
    )


def _choices(preview: Preview) -> list[Control]:
    row = [button("Apply", apply.id(preview.draft), ButtonStyle.success)]
    for index, (alternative, label) in enumerate(_ALTERNATIVES):
        if alternative in preview.summary.alternatives:
            row.append(button(label, reconsider.id(preview.draft, index)))
    return [*row, button("Cancel", cancel.id(preview.draft))]


def _afterwards(preview: Preview) -> list[Control]:
    summary = preview.summary
    row = [button("Link guests to members", LINK_GUESTS)] * summary.adds_guests
    if summary.subject:
        row.append(button("Undo import", undo_import.id(summary.subject)))
    return row


def _podium(change: PodiumChange) -> list[str]:
    def medallists(podium: list[Medallist]) -> str:
        return escape(" · ".join(f"{it.medal} {it.name}" for it in podium)) or "nobody"

    return [
        bold(f"{change.ladder}: this changes the podium of {change.season}"),
        f"Was: {medallists(change.before)}",
        f"Becomes: {medallists(change.after)}",
    ]


def _effect(effect: Effect) -> list[str]:
    if effect.leaders:
        top = (f"{escape(name)} {whole(rating)}" for name, rating in effect.leaders)
        return [bold(f"{effect.ladder}: the top {len(effect.leaders)}"), " · ".join(top)]
    lines = [bold(f"{effect.ladder}: {count(effect.moved, 'rating moves', 'ratings move')}")]
    lines += map(_move, effect.largest)
    rest = effect.moved - len(effect.largest)
    return lines + [f"…and {rest:,} more, by less."] * bool(rest)


def _move(move: Move) -> str:
    name = escape(move.name)
    if move.after is None:
        return f"{name} {whole(move.before or 0)} → off the ladder"
    if move.before is None:
        return f"{name} enters at {whole(move.after)}"
    return f"{name} {whole(move.before)} → {whole(move.after)} ({signed(move.after - move.before)})"


@action("apply")
async def apply(call: Call, draft: int) -> None:
    preview = await call.write(previews.apply, draft)
    if preview.applied and preview.summary.announce:
        await call.update(Reply(preview.summary.done, colour=GREEN))
        by = f"By {call.interaction.user.display_name}"
        await call.send(replace(card(preview), private=False, footer=by))
    else:
        await call.update(card(preview))


@action("cancel")
async def cancel(call: Call, draft: int) -> None:
    await call.write(drafts.close, draft)
    await call.update(CANCELLED)


@action("import-otherwise")
async def reconsider(call: Call, draft: int, index: int) -> None:
    alternative = _ALTERNATIVES[index % len(_ALTERNATIVES)][0]
    await call.update(card(await call.write(imports.reconsider, draft, alternative)))


@action("import-undo")
async def undo_import(call: Call, number: int) -> None:
    await propose(call, imports.UndoImport(number))
