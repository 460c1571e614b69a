"""What every file reader produces."""

from datetime import date, datetime

from msgspec import Struct, field

from bot.formats.advice import Choice
from bot.formats.columns import Columns
from bot.formats.options import ReadOptions
from bot.ids import DiscordId
from bot.rating.model import Coop

FIRST_EXPORT_HEADER = ("match", "date", "game", "player", "discord_id", "team", "place", "score")
EXPORT_HEADER = (*FIRST_EXPORT_HEADER, "points", "coop", "as")
EXPORT_HEADERS = (FIRST_EXPORT_HEADER, EXPORT_HEADER[:-1], EXPORT_HEADER)  # one for each release
STANDINGS_HEADER = (
    "ladder", "rank", "player", "discord_id", "rating", "games", "wins", "draws", "losses",
)  # fmt: skip
ANONYMOUS_NAME = "(anonymous)"  # how a table spells an anonymous seat


class Person(Struct, frozen=True, gc=False):
    """A person in a file. Every mention of one person is the same, equal value."""

    name: str
    discord_id: DiscordId | None = None


class Placing(Struct, frozen=True, gc=False):
    """One side of a match. Place 1 is best, equal places tie, and None is an anonymous seat."""

    place: int
    entrants: tuple[Person | None, ...]


class FileResult(Struct, frozen=True, gc=False):
    line: int
    sides: tuple[Placing, ...]  # in the file's order
    played: datetime | date | None = None
    game: str | None = None
    score: str | None = None
    identity: str | None = None  # where the format gives each match a lasting id
    points: tuple[float, ...] = ()  # each side's score, if all have one
    coop: Coop | None = None  # A co-operative play has one side.
    picks: tuple[tuple[Person, str], ...] = ()  # what they played as
    label: str | None = None  # in an export, its match's number, such as `15` or `15 game 2`


class StartingRating(Struct, frozen=True, gc=False):
    """The rating that a roster gives someone to start from."""

    line: int
    entrant: Person
    rating: float
    game: str | None = None
    games: int | None = None  # how many games they played before
    is_junior: bool | None = None


class Skipped(Struct, frozen=True, gc=False):
    line: int
    reason: str


class TableReading(Struct, frozen=True):
    """How a table was read."""

    columns: Columns
    options: ReadOptions  # the options that were used, with the header and the sheet
    habit: ReadOptions  # the options for the next table with these headers
    headers: int  # the digest of the headers
    rows: dict[int, list[str]]  # the cells that were used, on each of the first lines


class Reading(Struct, frozen=True):
    results: list[FileResult]  # in the file's order
    skipped: list[Skipped]
    layout: list[str]  # how the file was understood, in short sentences
    is_export: bool = False  # it has the header of elobot's own matches or standings CSV
    seeds: list[StartingRating] = field(default_factory=list)  # a roster has these, and no results
    alternatives: tuple[Choice, ...] = ()  # other ways to read it, should `layout` be wrong
    table: TableReading | None = None
