"""What an import would do or has done, for Discord and the terminal to put into words."""

from collections.abc import Sequence
from datetime import date

from msgspec import Struct, field

from bot.formats.results import Skipped
from bot.ids import DiscordId, MatchId
from bot.rating.model import Rules
from bot.services.core.context import Answer
from bot.services.ladders.previews import Outcome
from bot.services.views.named_results import Synopsis
from bot.values import replace


class People(Struct):
    """The people in the rows that are added or changed."""

    known: list[str] = field(default_factory=list)
    # These are new, and were known by their Discord ids.
    members: list[str] = field(default_factory=list)
    unnamed: list[DiscordId] = field(default_factory=list)  # These came with no name.
    guests: list[str] = field(default_factory=list)  # Those who play most come first.
    # Each pair is a new name, and its member's.
    namesakes: list[tuple[str, str]] = field(default_factory=list)
    lookalikes: list[tuple[str, str]] = field(default_factory=list)
    are_linked: bool = False  # The namesakes are linked to their members.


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
    rules: tuple[Rules, Rules]  # These are the rules at the first of them, and today's.


class Example(Struct, frozen=True):
    """One of the file's rows, and the game that it became."""

    line: int
    cells: list[str]  # There are none if the file is no table.
    game: Synopsis


class Leaders(Struct, frozen=True):
    """A ladder's best, once the import is applied."""

    ladder: str
    top: list[tuple[str, float]]


class ImportOutcome(Outcome, frozen=True):
    name: str  # This is the file's name.
    number: int | None = None  # This is the import's number, or None if there is nothing to do.
    archive: list[str] | None = None  # This says what an archive holds.
    layout: Sequence[str] = ()
    example: Example | None = None
    added: int = 0
    known: int = 0
    filled: int = 0  # So many matches gain picks or scores.
    undated: int = 0
    seeded: int = 0
    known_seeds: int = 0
    is_reordered: bool = False
    days: tuple[date | None, date | None] | None = None
    destinations: Sequence[Destination] = ()
    updates: Sequence[str] = ()  # These are the names of the sheets that it updates.
    # They go by line, and are listed only for an update of a sheet.
    new_rows: Sequence[tuple[int, Synopsis]] = ()
    voided: Sequence[tuple[MatchId, Synopsis]] = ()
    kept: Sequence[tuple[MatchId, Synopsis]] = ()  # These stay, though their rows are gone.
    keeps_reports: bool = False
    # These are gone, though a scorekeeper had edited or voided them.
    overruled: Sequence[MatchId] = ()
    also_in: Sequence[str] = ()  # These other files have some of the voided games.
    changed: Sequence[Difference] = ()
    standing: Sequence[Difference] = ()  # These rows differ, and their matches stay as they are.
    equal: Sequence[Difference] = ()  # These rows equal games from elsewhere.
    adds_equal: bool = False
    skipped: Sequence[Skipped] = ()
    archived: Sequence[str] = ()  # The file has rows for these archived ladders.
    reopens: bool = False
    people: People = field(default_factory=People)
    alike_games: Sequence[tuple[str, str]] = ()
    leaders: Sequence[Leaders] = ()
    overrules: Sequence[Answer] = ()  # These are whatever else the importer could say.

    def essentials(self) -> Outcome:
        return replace(self, leaders=())
