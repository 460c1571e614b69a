"""An import's cards: its questions, its preview, and the list of past ones."""

import zlib

from discord import ButtonStyle

from bot.errors import Outdated
from bot.formats.advice import Choice
from bot.rating.model import MAX_PLAYERS
from bot.services.transfer import imports
from bot.services.transfer.import_report import Leaders
from bot.services.transfer.import_undo import PastImport, UndoImport
from bot.services.transfer.imports import HowToRead, ImportPreview
from bot.text import count, day_text, fold, listing, whole
from bot.ui.kit.actions import action, button
from bot.ui.kit.call import Call
from bot.ui.kit.inputs.options import members_by_id
from bot.ui.kit.questions import cancel
from bot.ui.kit.reply import AMBER, GREEN, GREY, Control, Reply, Upload, bold, escape, prose
from bot.ui.ladders import previews
from bot.wording import imports as words

_ITEMS_SHOWN = 3  # of each list; a file has them all
_LADDERS_SHOWN = 2
_PER_ROW = 5


async def card(call: Call, step: ImportPreview | HowToRead) -> Reply:
    """The card for a file that was just read, once its new names were looked up in Discord."""
    if isinstance(step, ImportPreview):
        people, known = step.outcome.people, step.choices
        # A name that looks like a member's respelled may be another member's own.
        respelled = [name for name, own in people.namesakes if fold(name) != fold(own)]
        names = [name for name in respelled + people.guests if fold(name) not in known.namesakes]
        namesakes = await call.members_named(names)
        members = await members_by_id(call, people.unnamed[:MAX_PLAYERS])
        if namesakes or members:
            found = {"namesakes": known.namesakes | namesakes, "members": known.members + members}
            step = await call.write(imports.reconsider, step.draft, found)
    return _card(step)


def past_imports(found: list[PastImport]) -> Reply:
    lines = []
    for it in found:
        record = it.record
        facts = [day_text(it.day), it.author or "the host"]
        if record.undone:
            facts.append("undone")
        elif record.first_match == record.last_match:
            facts.append(f"match {record.first_match}")
        elif record.first_match < record.last_match:
            facts.append(f"matches {record.first_match}–{record.last_match}")
        if it.changed:
            facts.append(f"{it.changed:,} changed")
        if record.seeds:
            facts.append(count(len(record.seeds), "starting rating"))
        into = f" → {listing(it.ladders, 3)}" if it.ladders else ""
        lines.append(f"**{record.id}** · {escape((record.name or 'A file') + into)}")
        lines.append(escape(" · ".join(facts)))
    return Reply("Imports", lines or ["None yet. `/import` reads a file of results."], private=True)


def _card(step: ImportPreview | HowToRead) -> Reply:
    if isinstance(step, ImportPreview):
        return _preview(step)
    controls = [*_readings(step.draft, step.readings), _cancel(step.draft)]
    lines = [prose(step.text)]
    return Reply("How should I read it?", lines, colour=AMBER, rows=_rows(controls), private=True)


def _attention(sections: list[words.Section]) -> list[str]:
    lines = []
    for heading, items in sections:
        lines.append(bold(heading) if items else f"⚠ {escape(heading)}")
        lines += map(escape, items[:_ITEMS_SHOWN])
        if len(items) > _ITEMS_SHOWN:
            lines.append(f"…and {len(items) - _ITEMS_SHOWN:,} more, in details.txt")
    return lines


def _leaders(it: Leaders) -> list[str]:
    top = " · ".join(f"{escape(name)} {whole(rating)}" for name, rating in it.top)
    return [bold(f"{it.ladder}: the top {len(it.top)}"), top]


def _preview(preview: ImportPreview) -> Reply:
    outcome, choices = preview.outcome, preview.choices
    sections = words.attention(outcome, choices)
    if outcome.question(choices):
        blocks = [_attention(sections)]  # the rest depends on the answer
    else:
        blocks = [
            [escape(line) for line in words.summary(outcome)],
            [*_attention(sections), *filter(None, previews.podium_lines(preview.podiums))],
            [escape(line) for line in words.people(outcome, choices)],
            *map(_leaders, preview.leaders[:_LADDERS_SHOWN]),
        ]
    if preview.was_stale:
        blocks.insert(0, [previews.STALE])

    uploads = []
    if any(len(section.items) > _ITEMS_SHOWN for section in sections):
        text = "\n\n".join("\n".join([heading, *items]) for heading, items in sections)
        uploads.append(Upload("details.txt", text.encode()))
    return Reply(
        title=words.title(outcome, choices, preview.applied),
        lines=[line for block in blocks if block for line in ("", *block)][1:],
        footer=outcome.name,
        colour=GREEN if preview.applied else AMBER if outcome.number else GREY,
        rows=[_afterwards(preview)] if preview.applied else _choices(preview),
        uploads=uploads,
        private=True,
    )


def _choices(preview: ImportPreview) -> list[list[Control]]:
    outcome, choices, draft = preview.outcome, preview.choices, preview.draft
    overrules = [
        button(
            it.label,
            update.id(draft, int(it.value))
            if it.choice == "update"
            else overrule.id(draft, words.OVERRULES.index(it)),
        )
        for it in words.overrules(outcome, choices)
    ]
    last = [button("How it was read", show_reading.id(draft))] if outcome.layout else []
    if outcome.question(choices):
        return [overrules, [*last, _cancel(draft)]]
    if outcome.number is None:
        return _rows(overrules + last)
    label = "Link and apply" if choices.match_members and outcome.people.namesakes else "Apply"
    main = button(label, apply.id(draft), ButtonStyle.success)
    return [*_rows([main, *overrules]), [*last, _cancel(draft)]]


def _afterwards(preview: ImportPreview) -> list[Control]:
    row = []
    if preview.outcome.people.guests:
        row.append(button("Link guests to members", previews.LINK_GUESTS))
    return [*row, button("Undo import", undo.id(preview.outcome.number or 0))]


def _readings(draft: int, readings: tuple[Choice, ...]) -> list[Control]:
    return [button(it.label, read_as.id(draft, _key(it))) for it in readings]


def _key(reading: Choice) -> int:
    """Not its place in the list, so that a second tap can't answer the next question."""
    return zlib.crc32(repr(reading.settings).encode())


def _cancel(draft: int) -> Control:
    return button("Cancel", cancel.id(draft))


def _rows(controls: list[Control]) -> list[list[Control]]:
    return [controls[start : start + _PER_ROW] for start in range(0, len(controls), _PER_ROW)]


@action("import-apply")
async def apply(call: Call, draft: int) -> None:
    await call.update(_preview(await call.write(imports.apply, draft)))


@action("import-choose")
async def overrule(call: Call, draft: int, index: int) -> None:
    chosen = words.OVERRULES[index % len(words.OVERRULES)]
    choices = {
        chosen.choice: chosen.value,
        **({"update": ()} if chosen is words.NEW_GAMES else {}),
    }
    await call.update(await card(call, await call.write(imports.reconsider, draft, choices)))


@action("import-update")
async def update(call: Call, draft: int, sheet: int) -> None:
    chosen = (await call.read(imports.waiting, draft)).choices.update
    choices = {"update": (*chosen, sheet), "changed": None}
    await call.update(await card(call, await call.write(imports.reconsider, draft, choices)))


@action("import-reading")
async def show_reading(call: Call, draft: int) -> None:
    request = await call.read(imports.waiting, draft)
    controls = [*_readings(draft, request.readings), button("Back", back.id(draft))]
    lines = [escape(line) for line in request.layout]
    await call.update(Reply("How it was read", lines, colour=AMBER, rows=_rows(controls)))


@action("import-back")
async def back(call: Call, draft: int) -> None:
    await call.update(_card(await call.write(imports.reconsider, draft, {})))


@action("import-read-as")
async def read_as(call: Call, draft: int, key: int) -> None:
    request = await call.read(imports.waiting, draft)
    reading = next((it for it in request.readings if _key(it) == key), None)
    if reading is None:
        raise Outdated("That is already answered.")
    await call.update(await card(call, await call.write(imports.reconsider, draft, {}, reading)))


@action("import-undo")
async def undo(call: Call, number: int) -> None:
    await call.send(previews.card(await call.write(UndoImport(number).carry_out)))
