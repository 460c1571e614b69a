"""An import's cards: its preview, and the list of past ones."""

from discord import ButtonStyle

from bot.errors import Outdated
from bot.rating.model import MAX_PLAYERS
from bot.services.core.questions import Asked
from bot.services.ladders.previews import Preview
from bot.services.transfer import column_forms, imports
from bot.services.transfer.import_outcome import ImportOutcome, Leaders
from bot.services.transfer.import_questions import WhichColumns
from bot.services.transfer.import_undo import PastImport, UndoImport
from bot.services.transfer.imports import ImportFile
from bot.text import count, day_text, fold, listing, whole
from bot.ui.kit.actions import action, button, in_rows
from bot.ui.kit.call import Call
from bot.ui.kit.inputs.options import members_by_id
from bot.ui.kit.questions import Flow, cancel
from bot.ui.kit.reply import AMBER, GREEN, GREY, Control, Reply, Upload, bold, escape
from bot.ui.ladders import previews
from bot.ui.transfer import column_forms as forms
from bot.wording import imports as words
from bot.wording import questions

_ITEMS_SHOWN = 3  # A card shows this many of each list, and a file has them all.
_LADDERS_SHOWN = 2


class _ImportFlow(Flow[Preview]):
    async def show(self, call: Call, result: Preview | Asked) -> None:
        if isinstance(result, Preview):
            result = await _with_members(call, result)
        if isinstance(result, Asked) and isinstance(result.question, WhichColumns):
            form = await call.write(column_forms.start, result.draft, result.question.cause)
            await call.step(forms.card(form, result.draft))
        else:
            await super().show(call, result)


propose = _ImportFlow("import-answer", ImportFile, lambda call, shown: call.step(_preview(shown)))


async def _with_members(call: Call, preview: Preview) -> Preview | Asked:
    """Look up the file's new names in Discord, and preview it again if any is a member's."""
    people = _outcome(preview).people
    if not (people.guests or people.unnamed):
        return preview
    known = (await call.read(imports.waiting, preview.draft)).namesakes
    namesakes = await call.members_named(
        [name for name in people.guests if fold(name) not in known]
    )
    members = await members_by_id(call, people.unnamed[:MAX_PLAYERS])
    if namesakes or members:
        return await call.write(imports.meet_members, preview.draft, members, namesakes)
    return preview


def past_imports(found: list[PastImport]) -> Reply:
    lines = []
    for past in found:
        record = past.record
        facts = [day_text(past.day), past.author or "the host"]
        if record.undone:
            facts.append("undone")
        elif record.first_match == record.last_match:
            facts.append(f"match {record.first_match}")
        elif record.first_match < record.last_match:
            facts.append(f"matches {record.first_match}–{record.last_match}")
        if past.changed:
            facts.append(f"{past.changed:,} changed")
        if record.seeds:
            facts.append(count(len(record.seeds), "starting rating"))
        into = f" → {listing(past.ladders, 3)}" if past.ladders else ""
        lines.append(f"**{record.id}** · {escape((record.name or 'A file') + into)}")
        lines.append(escape(" · ".join(facts)))
    return Reply("Imports", lines or ["None yet. `/import` reads a file of results."], private=True)


def _attention(sections: list[words.Section]) -> list[str]:
    lines = []
    for heading, items in sections:
        lines.append(bold(heading) if items else f"⚠ {escape(heading)}")
        lines += map(escape, items[:_ITEMS_SHOWN])
        if len(items) > _ITEMS_SHOWN:
            lines.append(f"…and {len(items) - _ITEMS_SHOWN:,} more, in details.txt")
    return lines


def _leaders(leaders: Leaders) -> list[str]:
    top = " · ".join(f"{escape(name)} {whole(rating)}" for name, rating in leaders.top)
    return [bold(f"{leaders.ladder}: the top {len(leaders.top)}"), top]


def _outcome(preview: Preview) -> ImportOutcome:
    if not isinstance(preview.outcome, ImportOutcome):
        raise Outdated("That is no import.")
    return preview.outcome


def _preview(preview: Preview) -> Reply:
    outcome = _outcome(preview)
    summary, sections = words.summary(outcome), words.attention(outcome)
    reading = []
    if not preview.applied:
        reading = [*map(escape, outcome.layout), *map(escape, words.example(outcome.example))]
    effects = [*previews.consequence_lines(preview), *previews.podium_lines(preview.podiums)]
    blocks = [
        previews.summary_lines(preview),
        [*_attention(sections), *filter(None, effects)],
        [bold("How it was read"), *reading] if reading else [],
        [escape(line) for line in words.people(outcome)],
        *map(_leaders, outcome.leaders[:_LADDERS_SHOWN]),
    ]
    lines: list[str] = []
    for block in filter(None, blocks):
        lines += ["", *block] if lines else block
    uploads = []
    if any(len(section.items) > _ITEMS_SHOWN for section in sections):
        text = "\n\n".join("\n".join([heading, *items]) for heading, items in sections)
        uploads.append(Upload("details.txt", text.encode()))
    if preview.applied:
        title, colour, buttons = summary.done, GREEN, _afterwards(outcome)
    else:
        title, buttons = summary.question, _choices(outcome, preview.draft)
        colour = AMBER if outcome.number else GREY
    return Reply(title, lines, outcome.name, colour, in_rows(buttons), uploads, private=True)


def _choices(outcome: ImportOutcome, draft: int) -> list[Control]:
    overrules = [
        button(questions.label(answer), propose.answer_id(draft, index))
        for index, answer in enumerate(outcome.overrules)
    ]
    if outcome.number is None:
        return overrules
    links = outcome.people.are_linked and outcome.people.namesakes
    main = button("Link and apply" if links else "Apply", apply.id(draft), ButtonStyle.success)
    return [main, *overrules, button("Cancel", cancel.id(draft))]


def _afterwards(outcome: ImportOutcome) -> list[Control]:
    row = [button("Link guests to members", previews.LINK_GUESTS)] if outcome.people.guests else []
    return [*row, button("Undo import", undo.id(outcome.number))] if outcome.number else []


@action("import-apply")
async def apply(call: Call, draft: int) -> None:
    await call.update(_preview(await call.write(imports.apply, draft)))


@action(forms.PREVIEW)
async def read_as_chosen(call: Call, draft: int) -> None:
    await propose.show(call, await call.write(column_forms.finish, draft))


@action("import-undo")
async def undo(call: Call, number: int) -> None:
    await call.send(previews.card(await call.write(UndoImport(number).carry_out)))
