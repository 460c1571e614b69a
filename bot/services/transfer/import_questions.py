"""What an import can ask, and all that its importer can answer."""

from msgspec import Struct

from bot.formats.advice import Choice
from bot.ids import MatchId
from bot.services.core.context import Answer, Context
from bot.services.core.questions import Question, given
from bot.services.views.named_results import Synopsis

NEW_GAMES, REST_NEW = Answer("new-games"), Answer("rest-new")
UPDATE_ALL = Answer("update-all")  # This updates whichever sheets would be asked about.
VOID, KEEP = Answer("void-gone"), Answer("keep-gone")
ADD_EQUAL, SKIP_EQUAL = Answer("add-equal"), Answer("skip-equal")
ALL_SAME, ALL_DIFFERENT = Answer("rows-same"), Answer("rows-different")
REOPEN, SKIP_ARCHIVED = Answer("reopen"), Answer("skip-archived")
LINK, GUESTS = Answer("link-namesakes"), Answer("keep-guests")
FILE_WINS, OURS_WINS = Answer("file-wins"), Answer("ours-wins")
CHANGE_COLUMNS = Answer("change-columns")

UPDATE, READING = "update-sheet", "reading"  # These kinds of answer name what they choose.


def update(sheet: int, name: str = "") -> Answer:
    return Answer(UPDATE, sheet, name)


def for_row(index: int) -> tuple[Answer, Answer]:
    """Return the answers that one row is a reported game, and that it is another."""
    return Answer("row-same", number=index), Answer("row-different", number=index)


def reading(choice: Choice) -> Answer:
    """Return the answer that reads a file in one of the ways that it could be read."""
    settings = tuple(f"{name}={value}" for name, value in choice.settings.items())
    return Answer(READING, name=choice.label, about=settings)


def says(ctx: Context, answer: Answer, opposite: Answer) -> bool:
    """Return whether the importer's latest word of these two is the first."""
    return given(ctx, answer.kind, opposite.kind) == answer


class HowToRead(Question, frozen=True):
    doubt: str


class WhichColumns(Question, frozen=True):
    """This one is answered on a form."""

    # This says why the table gave no results, or is None if the importer asked for the form.
    cause: str | None


class SheetAlike(Struct, frozen=True):
    name: str
    equal_rows: int
    shares_dates: bool


class UpdateOrNew(Question, frozen=True):
    sheets: list[SheetAlike]
    updates_another: bool


class VoidOrKeep(Question, frozen=True):
    matches: list[tuple[MatchId, Synopsis]]
    goes_by_id: bool


class IsItThatReport(Question, frozen=True):
    line: int
    row: Synopsis
    number: MatchId
    report: Synopsis
    others: int  # So many more rows wait for the same question.


class ReopenLadder(Question, frozen=True):
    ladder: str
