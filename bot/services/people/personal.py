"""How a feature tells `/privacy` what a kind of record says about a member.

Each kind has one `Personal` or `Impersonal`, listed in `admin/personal_data/privacy.py`.
"""

from collections.abc import Callable

from msgspec import Struct

from bot.ids import PlayerId
from bot.services.core import dates
from bot.services.core.context import Context, Member
from bot.services.people import roster
from bot.store.records import Player

Sections = dict[str, object]  # These are the parts of the exported JSON, by name.


class Subject(Struct, frozen=True):
    """The member who asks, as they were before anything was forgotten."""

    member: Member
    players: list[Player]  # Their own comes first, and then the guests who are the same person.

    @property
    def ids(self) -> set[PlayerId]:
        return {player.id for player in self.players}

    @property
    def spellings(self) -> list[str]:
        """Return what stands for this person in free text, longest first."""
        names = {name for player in self.players for name in player.every_name}
        # A name without letters would match the scores themselves.
        words = [name for name in {self.member.name, *names} if any(map(str.isalpha, name))]
        return sorted([*words, str(self.member.id)], key=len, reverse=True)

    @property
    def first_names(self) -> list[str]:
        """Return the first word of each longer name, which is what friends would type."""
        split_names = [name.split() for name in self.spellings]
        return [words[0] for words in split_names if len(words) > 1 and words[0].isalpha()]


class Kept(Struct, frozen=True):
    """Forgetting leaves these records as they are."""

    reason: str


class Personal(Struct, frozen=True):
    export: Callable[[Context, Subject], Sections]
    forget: Callable[[Context, Subject], None] | Kept


class Impersonal(Struct, frozen=True):
    reason: str


BY_PLAYER_ID = Kept("It names people only by player id, and the player becomes anonymous.")


def subject(ctx: Context) -> Subject:
    player = ctx.store.member(ctx.member.id)
    if player is None:
        return Subject(ctx.member, [])
    same = ctx.store.players(roster.aliases(ctx, ctx.root(player.id)) - {player.id})
    return Subject(ctx.member, [player, *(other for other in same if other.discord_id is None)])


def time(ctx: Context, at: int) -> str | None:
    return dates.iso_text(at, zone=ctx.zone)
