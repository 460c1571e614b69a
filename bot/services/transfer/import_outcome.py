"""What an import would do or has done, for Discord and the terminal to put into words."""

from collections.abc import Sequence
from datetime import date

from msgspec import Struct, field

from bot.formats.results import Skipped
from bot.ids import DiscordId, MatchId
from bot.rating.model import Rules
from bot.services.core.context import Answer
from bot.services.ladders.previews import Outcome
from bot.services.views.matches import Synopsis
from bot.values import replace


class People(Struct):
    """Those in the rows that are added or changed."""

    known: list[str] = field(default_factory=list)
    members: list[str] = field(default_factory=list)  # new, by their Discord ids
    unnamed: list[DiscordId] = field(default_factory=list)  # those that came with no name
    guests: list[str] = field(default_factory=list)  # those who play most first
    namesakes: list[tuple[str, str]] = field(default_factory=list)  # a new name, and its member's
    lookalikes: list[tuple[str, str]] = field(default_factory=list)
    are_linked: bool = False  # the namesakes, to their members


class Difference(Struct, frozen=True, gc=False):
    """A row, and the match that it stands for."""

    line: int
    match: MatchId
    here: Synopsis
    in_file: Synopsis
    is_void: bool = False


class Destination(Struct, frozen=True):
    ladder: str
    is_new: bool
    matches: int
    rules: tuple[Rules, Rules]  # at the first of them, and today


class Example(Struct, frozen=True):
    """One of the file's rows, and the game that it became."""

    line: int
    cells: list[str]  # none, if the file is no table
    game: Synopsis


class Leaders(Struct, frozen=True):
    """A ladder's best, once the import is applied."""

    ladder: str
    top: list[tuple[str, float]]


class ImportOutcome(Outcome, frozen=True):
    name: str  # the file's
    number: int | None = None  # the import's. None: there is nothing to do
    archive: list[str] | None = None  # what an archive holds
    layout: Sequence[str] = ()
    example: Example | None = None
    added: int = 0
    known: int = 0
    filled: int = 0  # matches that gain picks or scores
    undated: int = 0
    seeded: int = 0
    known_seeds: int = 0
    is_reordered: bool = False
    days: tuple[date | None, date | None] | None = None
    destinations: Sequence[Destination] = ()
    updates: Sequence[str] = ()  # the names of those sheets
    new_rows: Sequence[tuple[int, Synopsis]] = ()  # by line, where it isn't the first of its sheet
    voided: Sequence[tuple[MatchId, Synopsis]] = ()
    kept: Sequence[tuple[MatchId, Synopsis]] = ()  # though their rows are gone
    keeps_reports: bool = False
    overruled: Sequence[MatchId] = ()  # gone, though a scorekeeper had edited or voided them
    also_in: Sequence[str] = ()  # other files that have some of the voided games
    changed: Sequence[Difference] = ()
    standing: Sequence[Difference] = ()  # where the match stays as it is
    equal: Sequence[Difference] = ()  # to games from elsewhere
    adds_equal: bool = False
    skipped: Sequence[Skipped] = ()
    archived: Sequence[str] = ()  # ladders that it has rows for
    reopens: bool = False
    people: People = field(default_factory=People)
    alike_games: Sequence[tuple[str, str]] = ()
    leaders: Sequence[Leaders] = ()
    overrules: Sequence[Answer] = ()  # whatever else the importer could say

    def essentials(self) -> Outcome:
        return replace(self, leaders=())
