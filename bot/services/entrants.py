"""Deciding who the people in an imported file are."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations

from bot.formats.results import Entrant
from bot.rating.model import ANONYMOUS
from bot.services import roster
from bot.services.context import Context, Member
from bot.spelling import likeness
from bot.store.records import Player
from bot.text import fold, listing

_NEIGHBOURS = 3  # in alphabetical order, how many following names each is compared with


class Entrants:
    """Maps a file's people to players, enrolling the new ones, and remembers how it went."""

    def __init__(self, ctx: Context, match_members: bool, members: Iterable[Member]) -> None:
        self._ctx, self._match_members = ctx, match_members
        self._mentioned = {member.id: member for member in members if not member.is_bot}
        self.ids: dict[Entrant | None, int] = {None: ANONYMOUS}
        self._roots = dict(ctx.roots)
        self._people: set[int] = set()
        self.has_twins = False  # two of the file's names are one player
        self.matched: list[str] = []
        self.by_id: list[str] = []
        self.guests: list[str] = []
        self.namesakes: list[str] = []  # new guests who have a member's name
        self._known = [player for player in ctx.store.all(Player) if not player.forgotten]
        self._by_id = {player.discord_id: player for player in self._known if player.discord_id}
        guests = [player for player in self._known if not player.discord_id]
        self._guests = {player.first_name: player for player in guests}
        self._guests |= {player.folded: player for player in guests}
        self._members: defaultdict[str, list[Player]] = defaultdict(list)
        for player in self._by_id.values():
            self._members[player.folded].append(player)

    def add(self, entrant: Entrant) -> int:
        player = self.ids[entrant] = self._identify(entrant).id
        self.has_twins |= self.root(player) in self._people
        self._people.add(self.root(player))
        return player

    def root(self, player: int) -> int:
        return self._roots.get(player, player)

    def lines(self) -> list[str]:
        new = set(self.guests)
        names = new | {player.name for player in self._known if not player.merged_into}
        alike = [f"{a} / {b}" for a, b in lookalikes(names) if a in new or b in new] if new else []
        groups = {
            "Known players": self.matched,
            "New members, by their Discord id": self.by_id,
            "New guests": self.guests,
            "Guests with a member's name, who stay apart unless you match them": self.namesakes,
            "Perhaps one person spelled two ways (see /player merge)": alike,
        }
        return [f"{label} ({len(it):,}): {listing(it, 8)}." for label, it in groups.items() if it]

    def _identify(self, entrant: Entrant) -> Player:
        ctx, folded = self._ctx, fold(entrant.name)
        namesakes = self._members.get(folded, [])
        if entrant.discord_id:
            player = self._by_id.get(entrant.discord_id)
            if player is None:
                member = self._mentioned.get(entrant.discord_id)
                name = roster.display_name(member) if member else entrant.name
                self.by_id.append(name)
                return roster.enrol(ctx, name, entrant.discord_id)
        elif folded in self._guests:
            player = self._guests[folded]
        elif self._match_members and len(namesakes) == 1:
            # As a linked guest: it can be taken back, and the next import needn't ask.
            player = ctx.update(roster.enrol(ctx, entrant.name), merged_into=namesakes[0].id)
            self._roots[player.id] = self.root(namesakes[0].id)
        else:
            self.guests.append(entrant.name)
            self.namesakes += [entrant.name] * (len(namesakes) == 1)
            return roster.enrol(ctx, entrant.name)
        self.matched.append(player.name)
        return player


def lookalikes(names: Iterable[str]) -> list[tuple[str, str]]:
    """Names that differ by a slip, an accent, punctuation, word order or a missing surname."""
    keys = {name: _bare(name) for name in names}
    pairs = set()
    # Sorted forwards and backwards, so that a slip at either end still leaves them neighbours.
    for step in (1, -1):
        ordered = sorted(keys, key=lambda name: (keys[name][::step], name))
        for index, name in enumerate(ordered):
            for other in ordered[index + 1 : index + 1 + _NEIGHBOURS]:
                if _alike(keys[name], keys[other]):
                    pairs.add((min(name, other), max(name, other)))
    by_words = defaultdict(list)
    for name in sorted(keys):
        by_words[frozenset(keys[name].split() or [name])].append(name)
    pairs.update(pair for same in by_words.values() for pair in combinations(same[:5], 2))
    return sorted(pair for pair in pairs if fold(pair[0]) != fold(pair[1]))


def _bare(name: str) -> str:
    letters = (c for c in unicodedata.normalize("NFKD", fold(name)) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", "".join(letters)))


def _alike(first: str, second: str) -> bool:
    if not first or re.sub(r"\D", "", first) != re.sub(r"\D", "", second):
        return False  # Player 1 and Player 2
    shorter, longer = sorted((first, second), key=len)
    if longer.startswith(shorter + " "):
        return True
    return likeness(first, second) >= 0.8
