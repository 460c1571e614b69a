"""What tournaments say about a member."""

import re

from bot.services.core import cards
from bot.services.core.context import Context
from bot.services.people.personal import Personal, Sections, Subject
from bot.store.records import Tournament
from bot.text import fold
from bot.values import replace


def _export(ctx: Context, subject: Subject) -> Sections:
    ids, found = subject.ids, []
    for tournament in ctx.all(Tournament):
        own = [entrant for entrant in tournament.entrants if ids.intersection(entrant.players)]
        if own or tournament.creator in ids:
            found.append(
                {
                    "name": tournament.name,
                    "created_by_you": tournament.creator in ids,
                    "entries": [
                        {"rating": entrant.rating, "withdrawn": entrant.is_withdrawn}
                        for entrant in own
                    ],
                    "won": not ids.isdisjoint(tournament.winners),
                }
            )
    return {"tournaments": found}


def _forget(ctx: Context, subject: Subject) -> None:
    """Take the member's name out of their tournaments' names. `advancing` withdraws them."""
    names = "|".join(map(re.escape, subject.spellings))
    pattern = re.compile(rf"(?<!\w)(?:{names})(?!\w)", re.IGNORECASE)
    for tournament in ctx.all(Tournament):
        name = pattern.sub("…", tournament.name)
        if name != tournament.name and subject.ids & tournament.player_ids():
            ctx.put(replace(tournament, name=name, folded=fold(name)))
            cards.mark_all_stale(ctx, ctx.snapshot.cards_naming(tournament.player_ids()))


TOURNAMENTS = Personal(_export, _forget)
