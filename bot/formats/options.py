"""What a user can say about a file that doesn't explain itself."""

from typing import Literal

from msgspec import Struct

from bot.rating.model import Best

DateOrder = Literal["day-first", "month-first"]
Joined = Literal["teammates", "one-name"]
Zeros = Literal["score", "absent"]
Rows = Literal["as-read", "paired", "counted", "partners"]


class ReadOptions(Struct, frozen=True):
    """Columns are named by header, in any case, or by number. `none` turns a recognised one off."""

    winners: str | None = None
    losers: str | None = None
    side_a: str | None = None
    side_b: str | None = None
    scores: str | None = None
    result: str | None = None
    players: str | None = None
    match: str | None = None
    team: str | None = None
    place: str | None = None
    date: str | None = None
    game: str | None = None
    sheet: str | None = None
    date_order: DateOrder | None = None
    best: Best | None = None
    joined: Joined | None = None
    rows: Rows | None = None
    zeros: Zeros | None = None


HELP: dict[str, str] = {
    "winners": "The columns that name the winning side, by header or number: COL,COL",
    "losers": "The columns that name the losing side: COL,COL",
    "side_a": "The columns that name the first side, where a score or result decides: COL,COL",
    "side_b": "The columns that name the second side: COL,COL",
    "scores": "The two sides' score columns, or the one score column",
    "result": "The column with the winner's name, or a result such as 1-0, W, L or draw",
    "players": "A score sheet's player columns, or with a row per player, the name column",
    "match": "With a row per player: the columns that tell which rows are one match: COL,COL",
    "team": "With a row per player: the column that tells who played together, or none",
    "place": "With a row per player: the column of finishing places, where 1 is best",
    "date": "The column with the date played, or none",
    "game": "The column with the game's name, or none",
    "sheet": "The sheet of a workbook to read",
    "date_order": "Whether 03/04/2025 has the day or the month first",
    "best": "Which number wins: highest for most scores, lowest for places or golf",
    "joined": "Whether a cell such as Salt & Vinegar or Ada/Ben is teammates or one name",
    "rows": "Each row is one match, is listed twice, has a count, or has partners on the next row",
    "zeros": "Whether 0 is a score, or marks those who didn't play",
}
