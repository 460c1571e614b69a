"""An import's questions in words."""

from bot.services.transfer.import_questions import (
    HowToRead,
    IsItThatReport,
    ReopenLadder,
    SheetAlike,
    UpdateOrNew,
    VoidOrKeep,
    WhichColumns,
)
from bot.text import count, quoted
from bot.wording import imports
from bot.wording.questions import Worded, words

__all__ = ["which_columns", "words"]  # Only once this module is loaded does `words` know them.

_LISTED = 8


@words.register
def _how_to_read(question: HowToRead) -> Worded:
    return Worded("How should I read it?", [question.doubt])


@words.register
def which_columns(question: WhichColumns) -> Worded:
    lines = []
    if question.cause is not None:
        unknown = "I can't tell from the headers which columns hold the results."
        lines.append(question.cause or unknown)
    return Worded("Which column is which?", lines)


@words.register
def _update_or_new(question: UpdateOrNew) -> Worded:
    if question.updates_another:
        advice = (
            "If this is a later version of another sheet too, update that: rows that are gone are "
            "voided, and new ones are added. A preview follows."
        )
    else:
        advice = (
            "If this is a later version of a sheet, update that: rows that are gone are voided, "
            "and new ones are added. A preview follows."
        )
    return Worded("An update, or new games?", [*map(_likeness, question.sheets), advice])


def _likeness(sheet: SheetAlike) -> str:
    if sheet.equal_rows:
        return f"{sheet.name} has {count(sheet.equal_rows, 'equal row')}."
    if sheet.shares_dates:
        return f"{sheet.name} has the same dates."
    return f"{sheet.name} has the same name or headers."


@words.register
def _void_or_keep(question: VoidOrKeep) -> Worded:
    lines = list(map(imports.numbered, question.matches[:_LISTED]))
    if len(question.matches) > _LISTED:
        lines.append(f"…and {len(question.matches) - _LISTED:,} more.")
    if question.goes_by_id:
        lines.append(
            "Void them if they were deleted. Keep them if the file is only old or partial."
        )
        return Worded("Void the matches that the file lacks?", lines)
    lines.append(
        "They are from before or after what the file covers. If it only rolled on, keep them."
    )
    return Worded("Void the matches whose rows are gone?", lines)


@words.register
def _is_it_that_report(question: IsItThatReport) -> Worded:
    lines = [
        f"Line {question.line}: {imports.game(question.row)}",
        imports.numbered((question.number, question.report)),
        "They are a day apart, as one evening can be in two time zones.",
    ]
    if question.others == 1:
        lines.append("After this there is 1 more.")
    elif question.others:
        lines.append(f"After this there are {question.others:,} more.")
    return Worded("Is this row a game that was reported?", lines)


@words.register
def _reopen_ladder(question: ReopenLadder) -> Worded:
    line = f"Archived: {quoted(question.ladder)}. The file has rows for it."
    return Worded("Reopen the ladder?", [line])
