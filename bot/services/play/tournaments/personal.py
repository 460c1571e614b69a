"""What tournaments say about a member."""

from bot.services.core.context import Context
from bot.services.people.personal import Personal, Sections, Subject
from bot.services.play.tournaments import advancing, entries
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


def _withdraw(ctx: Context, subject: Subject) -> None:
    """Or others would wait for games against a former player."""
    for tournament in ctx.store.open_tournaments():
        if tournament.started_at is None:
            entries.strike(ctx, tournament, subject.ids)
            continue
        for seed, entrant in enumerate(tournament.entrants, 1):
            if subject.ids.intersection(entrant.players):
                tournament = advancing.set_withdrawn(ctx, tournament, seed, True)


TOURNAMENTS = Personal(_export, _withdraw)
