"""Changes to a tournament in words: the organiser's, and what any correction does to one."""

from bot.services.play.tournaments.consequences import NamedGame, TournamentChange
from bot.services.play.tournaments.organising import Added, Forfeited, Resumed, Stopped, Withdrawn
from bot.text import listing
from bot.wording.play.tournaments import UNUSUAL_BYE, points
from bot.wording.summaries import Summary, register

_SHOWN = 4


@register
def _forfeited(change: Forfeited) -> Summary:
    where = f"{change.tournament}, {change.stage}"
    if change.loss == "take-back":
        lines = [f"{where}: {change.entrant} and {change.opponent} have their game back."]
        return Summary("Take back a forfeit?", "A forfeit was taken back", lines, announce=True)
    if change.loss == "both-lose":
        lines = [
            f"{where}: {change.entrant} and {change.opponent} both lose by forfeit. It isn't rated."
        ]
    else:
        lines = [f"{where}: {change.opponent} beat {change.entrant} by forfeit. It isn't rated."]
    return Summary("Give a forfeit?", "A forfeit was given", lines, announce=True)


@register
def _withdrawn(change: Withdrawn) -> Summary:
    lines, hints = [], []
    if change.has_started:
        lines.append("Their results stand, and any game that they have left is a forfeit.")
        hints.append("`/tournament add` puts them back.")
    return Summary(
        f"Withdraw {change.entrant} from {change.tournament}?",
        f"{change.entrant} withdrew from {change.tournament}",
        lines,
        hints,
        announce=change.has_started,
    )


@register
def _added(change: Added) -> Summary:
    lines = []
    if change.is_late:
        lines.append("A latecomer starts with no points, in the next round that is paired.")
    if change.returning:
        lines.append(f"No longer withdrawn: {listing(change.returning)}.")
    names = listing(change.entrants + change.returning, _SHOWN)
    question = f"Add {names} to {change.tournament}?"
    return Summary(question, f"Added {names} to {change.tournament}", lines, announce=True)


@register
def _stopped(change: Stopped) -> Summary:
    lines = ["The games that were played still count for ratings."]
    hints = ["`/tournament reopen` undoes this."]
    if change.is_cancelled:
        question = f"Cancel {change.tournament}, with no winner?"
        done = f"{change.tournament} was cancelled"
    else:
        question = f"End {change.tournament} as it stands?"
        done = f"{change.tournament} was ended early"
    return Summary(question, done, lines, hints, announce=True)


@register
def _resumed(change: Resumed) -> Summary:
    lines = ["It carries on from where it was stopped."]
    return Summary(
        f"Reopen {change.tournament}?", f"{change.tournament} was reopened", lines, announce=True
    )


@register
def _tournament_changed(change: TournamentChange) -> Summary:
    moves = [f"{move.name} {points(move.before)} → {points(move.after)}" for move in change.points]
    facts = {
        "Winner": change.winners,
        "No longer the winner": [
            name for name in change.winners_before if name not in change.winners
        ],
        "Points": moves,
        "Withdrawn": change.withdrawn,
        "Knocked out": change.knocked_out,
        "Back in": change.back_in,
        "To be played": _games(change.to_play),
        "No longer to be played": _games(change.not_to_play),
        "Decides the tournament": _games(change.decider),
        "Out of the bracket, but still rated": _games(change.set_aside),
    }
    lines = [f"{label}: {listing(items, _SHOWN)}." for label, items in facts.items() if items]
    if change.keeps_rounds:
        lines.append("The rounds that are already paired stay as they are.")
    if change.pairs_next:
        lines.append("That completes the round, so the next is paired.")
    if change.awaits_organiser:
        lines.append("That completes the round. The next waits for its organiser.")
    if change.unusual_bye:
        lines.append(f"{change.unusual_bye} has the bye. {UNUSUAL_BYE}")
    if change.runs_out:
        lines.append("No further round can be paired.")
    if change.ends:
        lines.append("That ends it." if change.winners else "That ends it, with no winner.")
    return Summary(f"In {change.name}", f"In {change.name}", lines)


def _games(games: list[NamedGame]) -> list[str]:
    return [f"{game.first} vs {game.second} ({game.stage})" for game in games]
