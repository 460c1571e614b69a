"""What tournaments say about a member."""

from bot.services.core.context import Context
from bot.services.people.personal import BY_PLAYER_ID, Personal, Sections, Subject
from bot.store.records import Tournament


def _export(ctx: Context, subject: Subject) -> Sections:
    ids, found = subject.ids, []
    for tournament in ctx.all(Tournament):
        own = [it for it in tournament.entrants if ids.intersection(it.players)]
        if own or tournament.creator in ids:
            found.append(
                {
                    "name": tournament.name,
                    "created_by_you": tournament.creator in ids,
                    "entries": [{"rating": it.rating, "withdrawn": it.is_withdrawn} for it in own],
                    "won": not ids.isdisjoint(tournament.winners),
                }
            )
    return {"tournaments": found}


TOURNAMENTS = Personal(_export, BY_PLAYER_ID)  # `advancing` withdraws whoever is forgotten
