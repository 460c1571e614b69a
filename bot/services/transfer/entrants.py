"""Deciding who the people in an imported file are."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import combinations

from bot.formats.results import Person
from bot.ids import DiscordId, PlayerId
from bot.rating.model import ANONYMOUS
from bot.services.core.context import Context, Member
from bot.services.people import roster
from bot.services.transfer.import_outcome import People
from bot.spelling import likeness
from bot.store.records import Match, Player
from bot.text import MAX_SCORE, fold, shorten
from bot.values import replace

_NEIGHBOURS = 3  # Each name is compared with so many that follow it in alphabetical order.


class Entrants:
    """Maps a file's people to players, enrolling the new ones, and remembers how it went.

    `mentioned` has the members whom the file names by id, and `namesakes`, by folded name, those
    whom Discord knows by a name in it.
    """

    def __init__(
        self,
        ctx: Context,
        links: bool = False,
        mentioned: Iterable[Member] = (),
        namesakes: Mapping[str, tuple[Member, ...]] | None = None,
    ) -> None:
        self._ctx, self._links = ctx, links
        self._mentioned = {member.id: member for member in mentioned if not member.is_bot}
        self._roots = dict(ctx.roots)
        self._players = {player.id: player for player in ctx.snapshot.all(Player)}
        self._by_id = {
            player.discord_id: player for player in self._players.values() if player.discord_id
        }
        guests = [player for player in self._players.values() if not player.discord_id]
        self._guests = {player.first_name: player for player in guests}
        self._guests |= {player.folded: player for player in guests}
        self._members: defaultdict[str, dict[DiscordId, Member]] = defaultdict(dict)
        for number, player in self._by_id.items():
            self._members[player.folded][number] = Member(number, player.name)
        for name, members in (namesakes or {}).items():
            self._members[name] |= {member.id: member for member in members}
        self._recognised: dict[Person, Player] = {}
        self._recognised_seats: set[PlayerId] = set()
        self._strangers: dict[Person, PlayerId] = {}
        self._names = {number: player.folded for number, player in self._players.items()}
        self._forgotten = {
            self.root(player.id) for player in self._players.values() if player.forgotten
        }

        self.ids: dict[Person | None, PlayerId] = {None: ANONYMOUS}
        self._seated: set[PlayerId] = set()
        self.has_twins = False  # Two of the file's names are one player.
        self.linked: list[PlayerId] = []
        self.has_forgotten = bool(self._forgotten)
        self._found = People(are_linked=links)

    # Who someone is, before anything is staged

    def known(self, entrant: Person) -> Player | None:
        if entrant.discord_id:
            player = self._by_id.get(entrant.discord_id)
        else:
            player = self._guests.get(fold(entrant.name))
        return player or self._recognised.get(entrant)

    def recognise(self, entrant: Person, player: PlayerId) -> None:
        """Take an unknown name for the player who has its seat in an earlier match."""
        if self.known(entrant) is None and player not in self._recognised_seats:
            self._recognised_seats.add(player)
            self._recognised[entrant] = self._players[player]
            self._forgotten.discard(self.root(player))

    def person(self, entrant: Person | None) -> PlayerId:
        """Return this person's player id, after merges. Someone new gets a negative placeholder."""
        if entrant is None:
            return ANONYMOUS
        member = self._namesake(entrant)
        player = self.known(entrant) or (self._by_id.get(member.id) if member else None)
        if player:
            return self.root(player.id)
        number = self._strangers.setdefault(entrant, PlayerId(-1 - len(self._strangers)))
        self._names[number] = fold(entrant.name)
        return number

    def root(self, player: PlayerId) -> PlayerId:
        return self._roots.get(player, player)

    def name(self, person: PlayerId) -> str:
        return self._names.get(person, "")

    def is_forgotten(self, player: PlayerId) -> bool:
        return player in self._players and self._players[player].forgotten

    def is_unaccounted_for(self, person: PlayerId) -> bool:
        """Return whether a player is forgotten, and not yet recognised under any of the file's
        names.
        """
        return self.is_forgotten(person) and person in self._forgotten

    def without_forgotten(self, score: str | None) -> str | None:
        if not (score and self.has_forgotten):
            return score
        hidden = self.hiding_the_forgotten(score)
        return score if hidden == score else shorten(hidden, MAX_SCORE)

    def hiding_the_forgotten(self, text: str) -> str:
        for entrant, player in self._recognised.items():
            if player.forgotten and entrant.discord_id:
                text = text.replace(str(entrant.discord_id), "…")
            if player.forgotten and any(map(str.isalpha, entrant.name)):
                name = rf"(?<!\w){re.escape(entrant.name)}(?!\w)"
                text = re.sub(name, "…", text, flags=re.IGNORECASE)
        return text

    # Seating them

    def seat(self, entrant: Person | None) -> PlayerId:
        if entrant is not None and entrant not in self.ids:
            player = self.ids[entrant] = self._identify(entrant).id
            self.has_twins |= self.root(player) in self._seated
            self._seated.add(self.root(player))
        return self.ids[entrant]

    def found(self, added: Iterable[Match]) -> People:
        if new := set(self._found.guests):
            games = Counter(
                player for match in added for side in match.sides for player in side.players
            )
            played = {
                entrant.name: games[player] for entrant, player in self.ids.items() if entrant
            }
            self._found.guests.sort(key=lambda name: -played[name])
            names = new | {
                player.name for player in self._players.values() if not player.merged_into
            }
            names.update(name for name, _ in self._found.namesakes)
            self._found.lookalikes = [pair for pair in lookalikes(names) if new.intersection(pair)]
        return self._found

    def _namesake(self, entrant: Person) -> Member | None:
        members = [] if entrant.discord_id else list(self._members[fold(entrant.name)].values())
        return members[0] if len(members) == 1 else None

    def _identify(self, entrant: Person) -> Player:
        ctx, found = self._ctx, self._found
        if player := self.known(entrant):
            shown = self._players.get(self.root(player.id), player) if player.forgotten else player
            found.known.append(shown.name)
            return player
        if entrant.discord_id:
            member = self._mentioned.get(entrant.discord_id)
            if member is None and str(entrant.discord_id) in entrant.name:
                found.unnamed.append(entrant.discord_id)
            found.members.append(roster.display_name(member) if member else entrant.name)
            return self._account(entrant.discord_id, found.members[-1])
        guest = roster.enrol(ctx, entrant.name)
        member = self._namesake(entrant)
        if member:
            found.namesakes.append((entrant.name, roster.display_name(member)))
        if not (member and self._links):
            found.guests.append(entrant.name)
            return guest
        # They become a linked guest, which can be taken back, and the next import needn't ask.
        account = self._account(member.id, roster.display_name(member))
        self._roots[guest.id] = self.root(account.id)
        self.linked.append(guest.id)
        return ctx.put(replace(guest, merged_into=account.id))

    def _account(self, discord_id: DiscordId, name: str) -> Player:
        if discord_id not in self._by_id:
            self._by_id[discord_id] = roster.enrol(self._ctx, name, discord_id)
        return self._by_id[discord_id]


def lookalikes(names: Iterable[str]) -> list[tuple[str, str]]:
    """Pair the names that differ by a slip, an accent, punctuation, word order or a surname."""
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
    letters = (
        letter
        for letter in unicodedata.normalize("NFKD", fold(name))
        if not unicodedata.combining(letter)
    )
    return " ".join(re.findall(r"[^\W_]+", "".join(letters)))


def _alike(first: str, second: str) -> bool:
    if not first or re.sub(r"\D", "", first) != re.sub(r"\D", "", second):
        return False  # Player 1 and Player 2 are two people.
    shorter, longer = sorted((first, second), key=len)
    if longer.startswith(shorter + " "):
        return True
    return likeness(first, second) >= 0.8
