"""Changes to a tournament in words: the organiser's, and what any correction does to one."""

from bot.services.play.tournaments.consequences import NamedGame, TournamentChange
from bot.services.play.tournaments.organising import Added, Forfeited, Resumed, Stopped, Withdrawn
from bot.text import listing
from bot.wording.play.tournaments import UNUSUAL_BYE, points
from bot.wording.summaries import Summary, register

_SHOWN = 4


@register
def _forfeited(it: Forfeited) -> Summary:
    where = f"{it.tournament}, {it.stage}"
    if it.loss == "take-back":
        lines = [f"{where}: {it.entrant} and {it.opponent} have their game back."]
        return Summary("Take back a forfeit?", "A forfeit was taken back", lines, announce=True)
    if it.loss == "both-lose":
        result = f"{it.entrant} and {it.opponent} both lose by forfeit"
    else:
        result = f"{it.opponent} beat {it.entrant} by forfeit"
    lines = [f"{where}: {result}. It isn't rated."]
    return Summary("Give a forfeit?", "A forfeit was given", lines, announce=True)


@register
def _withdrawn(it: Withdrawn) -> Summary:
    lines, hints = [], []
    if it.has_started:
        lines.append("Their results stand, and any game that they have left is a forfeit.")
        hints.append("`/tournament add` puts them back.")
    return Summary(
        f"Withdraw {it.entrant} from {it.tournament}?",
        f"{it.entrant} withdrew from {it.tournament}",
        lines,
        hints,
        announce=it.has_started,
    )


@register
def _added(it: Added) -> Summary:
    lines = []
    if it.is_late:
        lines.append("A latecomer starts with no points, in the next round that is paired.")
    if it.returning:
        lines.append(f"No longer withdrawn: {listing(it.returning)}.")
    what = f"{listing(it.entrants + it.returning, _SHOWN)} to {it.tournament}"
    return Summary(f"Add {what}?", f"Added {what}", lines, announce=True)


@register
def _stopped(it: Stopped) -> Summary:
    lines = ["The games that were played still count for ratings."]
    hints = ["`/tournament reopen` undoes this."]
    if it.is_cancelled:
        question, done = (
            f"Cancel {it.tournament}, with no winner?",
            f"{it.tournament} was cancelled",
        )
    else:
        question, done = f"End {it.tournament} as it stands?", f"{it.tournament} was ended early"
    return Summary(question, done, lines, hints, announce=True)


@register
def _resumed(it: Resumed) -> Summary:
    lines = ["It carries on from where it was stopped."]
    return Summary(
        f"Reopen {it.tournament}?", f"{it.tournament} was reopened", lines, announce=True
    )


@register
def _event_change(it: TournamentChange) -> Summary:
    moves = [f"{move.name} {points(move.before)} → {points(move.after)}" for move in it.points]
    facts = {
        "Winner": it.winners,
        "No longer the winner": [name for name in it.winners_before if name not in it.winners],
        "Points": moves,
        "Withdrawn": it.withdrawn,
        "Knocked out": it.knocked_out,
        "Back in": it.back_in,
        "To be played": _games(it.to_play),
        "No longer to be played": _games(it.not_to_play),
        "Decides the tournament": _games(it.decider),
        "Out of the bracket, but still rated": _games(it.set_aside),
    }
    lines = [f"{label}: {listing(items, _SHOWN)}." for label, items in facts.items() if items]
    if it.keeps_rounds:
        lines.append("The rounds that are already paired stay as they are.")
    if it.pairs_next:
        lines.append("That completes the round, so the next is paired.")
    if it.awaits_organiser:
        lines.append("That completes the round. The next waits for its organiser.")
    if it.unusual_bye:
        lines.append(f"{it.unusual_bye} has the bye. {UNUSUAL_BYE}")
    if it.runs_out:
        lines.append("No further round can be paired.")
    if it.ends:
        lines.append("That ends it." if it.winners else "That ends it, with no winner.")
    return Summary(f"In {it.name}", f"In {it.name}", lines)


def _games(games: list[NamedGame]) -> list[str]:
    return [f"{game.first} vs {game.second} ({game.stage})" for game in games]
