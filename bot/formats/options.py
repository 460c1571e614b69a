"""What a user can say about a file that doesn't explain itself."""

from typing import Literal

from msgspec import Struct

from bot.rating.model import Best

DateOrder = Literal["day-first", "month-first"]
Joined = Literal["teammates", "one-name"]
Zeros = Literal["score", "absent"]
Rows = Literal["as-read", "paired", "counted", "partners"]
Names = Literal["whole", "shortened"]

NONE = "none"
# Any one of these says what shape a table has.
SHAPING_OPTIONS = ("winners", "losers", "side_a", "side_b", "order", "players", "places", "match")
COLUMN_OPTIONS = (*SHAPING_OPTIONS, "scores", "result", "team", "place", "picks", "date", "game")


class ReadOptions(Struct, frozen=True):
    """The user's instructions for reading a file.

    Columns are named by header, in any case, or by number. `none` turns a recognised one off.
    """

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
    order: str | None = None
    places: str | None = None
    picks: str | None = None
    header: str | None = None
    absent: str | None = None
    names: Names | None = None
    words: str | None = None


HELP: dict[str, str] = {
    "winners": "The columns that name the winning side, by header or number: COL,COL",
    "losers": "The columns that name the losing side: COL,COL",
    "side_a": "The columns that name the first side, where a score or result decides: COL,COL",
    "side_b": "The columns that name the second side: COL,COL",
    "order": "The columns that name who came first, second and so on: COL,COL",
    "places": "A column for each player, with the place in which they finished: COL,COL",
    "scores": "The two sides' score columns, or the one score column",
    "result": "The column with the winner's name, or a result such as 1-0, W, L or draw",
    "words": "The result column's own words for a win, a loss and any draw: WON,LOST,DRAWN",
    "players": "A score sheet's player columns, or with a row per player, the name column",
    "match": "With a row per player: the columns that tell which rows are one match: COL,COL",
    "team": "With a row per player: the column that tells who played together, or none",
    "place": "With a row per player: the column of finishing places, where 1 is best",
    "picks": "What each played as: a column, or none, for each column of players: COL,COL",
    "date": "The column with the date played, or those of the year, month and day, or none",
    "game": "The column with the game's name, or none",
    "sheet": "The sheet of a workbook to read",
    "header": "The number of the line that has the headers, or none",
    "date_order": "Whether 03/04/2025 has the day or the month first",
    "best": "Which number wins: highest for most scores, lowest for places or golf",
    "joined": "Whether a cell such as Salt & Vinegar or Ada/Ben is teammates or one name",
    "rows": "Each row is one match, is listed twice, has a count, or has partners on the next row",
    "zeros": "Whether 0 is a score, or marks those who didn't play",
    "absent": "What a player's own column says when they didn't play, such as out or 9, or none",
    "names": "Whether headers such as Ada Finish and Ben Finish are shortened to Ada and Ben",
}
