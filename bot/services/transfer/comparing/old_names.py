"""Knowing a name by its seat, where the server has renamed or forgotten its player."""

from collections import Counter
from collections.abc import Iterable

from bot.formats.results import Entrant, Placing
from bot.ids import PlayerId
from bot.rating.model import Sides
from bot.services.transfer.entrants import Entrants


def by_seats(
    entrants: Entrants, games: Iterable[tuple[tuple[Placing, ...], Sides]], only_forgotten: bool
) -> None:
    """Give each unknown name the seat that is left over most often in its games."""
    votes: Counter[tuple[Entrant, PlayerId]] = Counter()
    for (row, match), times in Counter(games).items():
        named = {it: side.place for side in row for it in side.entrants if it}
        known = {it: found for it in named if (found := entrants.known(it))}
        if len(known) == len(named):
            continue
        taken = {entrants.root(player.id) for player in known.values()}
        seats = {p: side.place for side in match for p in side.players if p}
        free = [p for p in seats if entrants.root(p) not in taken]
        if only_forgotten:
            free = list(filter(entrants.is_forgotten, free))
        for entrant in (it for it in named if it not in known):
            for player in free:
                person = entrants.root(player) if only_forgotten else player
                votes[entrant, person] += times * (2 if named[entrant] == seats[player] else 1)
    for (entrant, player), _ in votes.most_common():
        if not only_forgotten or entrants.is_unaccounted_for(player):
            entrants.recognise(entrant, player)
