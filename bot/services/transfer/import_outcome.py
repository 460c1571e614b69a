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
Doubt = Literal["changed", "undated", "archived"]  # the field of `Choices` that settles it


class Choices(Struct, frozen=True):
    """What the importer says about a file's matches and people. None leaves it to the rules."""

    ladder: str | None = None
    match_members: bool = False
    undated: Undated | None = None  # undated rows that equal earlier ones
    changed: Changed | None = None  # rows that differ from matches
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


class Outcome(Struct):
    name: str  # the file's
    number: int | None = None  # the import's. None: there is nothing to do
    added: int = 0
    known: int = 0
    undated: int = 0
    seeded: int = 0
    known_seeds: int = 0
    days: tuple[date | None, date | None] | None = None
    examples: list[Synopsis] = field(default_factory=list)
    destinations: list[Destination] = field(default_factory=list)
    changed: list[Difference] = field(default_factory=list)
    standing: list[Difference] = field(default_factory=list)  # where the match stays as it is
    equal: list[Difference] = field(default_factory=list)
    missing: list[MatchId] = field(default_factory=list)  # matches whose rows have gone
    skipped: list[Skipped] = field(default_factory=list)
    people: People = field(default_factory=People)
    undated_as: list[Undated] = field(default_factory=list)  # what some were taken to be
    could_be_new: bool = False  # only their sheet says that some differing rows aren't new games
    doubts: list[Doubt] = field(default_factory=list)  # where a sheet doesn't say so clearly
    archived: list[str] = field(default_factory=list)  # ladders that it has rows for
    layout: list[str] = field(default_factory=list)
    readings: tuple[Choice, ...] = ()
    archive: list[str] | None = None  # what an archive holds

    def question(self, choices: Choices) -> Doubt | None:
        """The choice that has to be made before it can be applied."""
        if "changed" in self.doubts and self.could_be_new and choices.changed is None:
            return "changed"
        if "undated" in self.doubts and choices.undated is None:
            return "undated"
        return "archived" if self.archived and choices.archived is None else None
