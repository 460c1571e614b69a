"""What an import would do or has done, for Discord and the terminal to put into words."""

from datetime import date
from typing import Literal

from msgspec import Struct, field

from bot.formats.advice import Choice
from bot.formats.results import Skipped
from bot.ids import DiscordId, MatchId
from bot.rating.model import Rules
from bot.services.core.context import Member
from bot.services.views.matches import Synopsis

Undated = Literal["new", "known"]
Changed = Literal["replace", "new", "force"]
Equal = Literal["skip", "add"]
Archived = Literal["reopen", "skip"]
Gone = Literal["void", "keep"]
Doubt = Literal["changed", "gone", "archived"]  # the field of `Choices` that settles it


class Choices(Struct, frozen=True):
    """What the importer says about a file's matches and people. None leaves it to the rules."""

    ladder: str | None = None
    match_members: bool = False
    changed: Changed | None = None  # whether it updates the sheet that it is most like
    undated: Undated | None = None  # the same, for a file with undated rows
    update: tuple[int, ...] = ()  # an import of each sheet that it updates
    gone: Gone | None = None  # matches whose rows the sheet no longer has
    equal: Equal = "skip"  # rows that equal a game from elsewhere
    archived: Archived | None = None  # rows for an archived ladder
    members: tuple[Member, ...] = ()  # for the names of those whom the file only mentions
    namesakes: dict[str, tuple[Member, ...]] = field(default_factory=dict)


class People(Struct):
    """Those in the rows that are added or changed."""

    known: list[str] = field(default_factory=list)
    members: list[str] = field(default_factory=list)  # new, by their Discord ids
    unnamed: list[DiscordId] = field(default_factory=list)  # those that came with no name
    guests: list[str] = field(default_factory=list)  # those who play most first
    namesakes: list[tuple[str, str]] = field(default_factory=list)  # a new name, and its member's
    lookalikes: list[tuple[str, str]] = field(default_factory=list)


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


class ImportOutcome(Struct):
    name: str  # the file's
    number: int | None = None  # the import's. None: there is nothing to do
    added: int = 0
    known: int = 0
    filled: int = 0  # matches that gain picks or scores
    undated: int = 0
    seeded: int = 0
    known_seeds: int = 0
    days: tuple[date | None, date | None] | None = None
    examples: list[Synopsis] = field(default_factory=list)
    destinations: list[Destination] = field(default_factory=list)
    changed: list[Difference] = field(default_factory=list)
    standing: list[Difference] = field(default_factory=list)  # where the match stays as it is
    equal: list[Difference] = field(default_factory=list)
    gone: list[tuple[MatchId, Synopsis]] = field(default_factory=list)  # their rows are
    skipped: list[Skipped] = field(default_factory=list)
    people: People = field(default_factory=People)
    # Those that it could update, by their first import: the latest file, and the rows in common.
    sheets: dict[int, tuple[str, int]] = field(default_factory=dict)
    must_ask: bool = False  # whether it does
    updates: list[str] = field(default_factory=list)
    could_be_new: bool = False  # what it takes for known rows
    archived: list[str] = field(default_factory=list)  # ladders that it has rows for
    layout: list[str] = field(default_factory=list)
    readings: tuple[Choice, ...] = ()
    archive: list[str] | None = None  # what an archive holds

    def question(self, choices: Choices) -> Doubt | None:
        """The choice that has to be made before it can be applied."""
        if self.must_ask:
            return "changed"
        if self.gone and choices.gone is None:
            return "gone"
        return "archived" if self.archived and choices.archived is None else None
