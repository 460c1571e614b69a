"""Whom to offer for an option that takes a person: known players, and members who are none yet."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from bot.services.core.context import Context, Member
from bot.services.people import roster
from bot.text import fold

_MOST = 25  # Discord shows no more suggestions.
_KEPT_FOR_MEMBERS = 10


class Account(Struct, frozen=True):
    """A member whom Discord found."""

    member: Member
    username: str


def people(
    ctx: Context, typed: str, accounts: Sequence[Account], with_guests: bool
) -> list[tuple[str, str]]:
    """Return labels and values.

    A label that is sent in place of its value means the same person.
    """
    players = ctx.store.search_players(fold(typed), _MOST, with_guests=with_guests)
    listed = {player.discord_id for player in players}
    others = [account for account in accounts if account.member.id not in listed]
    bearers = Counter(fold(account.member.name) for account in others)

    def label(account: Account) -> str:
        name = account.member.name
        is_shared = bearers[fold(name)] > 1 or ctx.store.players_named(fold(name))
        if is_shared or fold(typed) not in fold(name):
            return f"{name} (@{account.username})"
        return name

    known = roster.as_choices(players)[: _MOST - min(len(others), _KEPT_FOR_MEMBERS)]
    return known + [
        (label(account), f"<@{account.member.id}>") for account in others[: _MOST - len(known)]
    ]
