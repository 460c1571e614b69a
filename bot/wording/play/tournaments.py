"""A tournament in words."""

import unicodedata

from bot.pairing.meetings import Seed
from bot.pairing.tiebreaks import Rank, TieBreak
from bot.services.play.tournaments.state import Encounter
from bot.services.play.tournaments.views import Entries, TournamentView
from bot.store.records import Format, Tournament
from bot.text import count, listing, shorten

FORMATS: dict[Format, str] = {
    "knockout": "Knockout",
    "double-elimination": "Double elimination",
    "round-robin": "Round robin",
    "swiss": "Swiss",
}
TIE_BREAKS: dict[TieBreak, str] = {
    "buchholz-cut-1": "Buchholz cut 1",
    "buchholz": "Buchholz",
    "sonneborn-berger": "Sonneborn-Berger",
    "direct-encounter": "the direct encounter",
}
UNUSUAL_BYE = "A win by forfeit usually bars that, but the round could not be paired otherwise."
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_NAME_WIDTH = 60


def points(score: float) -> str:
    """Write points as `2`, `2½` or `½`."""
    if score % 1 == 0:
        return f"{score:.0f}"
    return f"{int(score) or ''}½"


def name(view: Entries, seed: Seed) -> str:
    """Return an entrant's name, cut to fit.

    A right-to-left name is closed with a mark, or the score after it would jump before it.
    """
    text = shorten(view.name(seed), _NAME_WIDTH)
    runs_leftwards = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text)
    return f"{text}\N{LEFT-TO-RIGHT MARK}" if runs_leftwards else text


def rules(tournament: Tournament) -> str:
    """Return the rules in a line, such as `Swiss · 5 rounds · teams of 2 · best of 3`."""
    parts = [FORMATS[tournament.format]]
    if tournament.format == "swiss" and tournament.rounds:
        parts.append(count(tournament.rounds, "round"))
    elif tournament.rounds == 2:
        parts.append("twice round")
    if tournament.team_size > 1:
        parts.append(f"teams of {tournament.team_size}")
    if tournament.best_of > 1:
        parts.append(f"best of {tournament.best_of}")
    return " · ".join(parts)


def headline(view: TournamentView) -> str:
    """Say who has won, or who leads."""
    if view.tournament.state == "cancelled":
        return "Cancelled. Its games still count for ratings."
    if view.winners:
        return _victory(view)
    if view.tournament.state != "running":
        return "Ended with no winner."
    leaders = [name(view, seed) for seed in view.leaders]
    if view.bracket and len(leaders) == len(view.names):
        return "Nobody is out yet."
    if view.bracket:
        return f"{len(leaders)} of {len(view.names)} are still in: {listing(leaders, 4)}."
    if not any(game.status in ("played", "forfeit") for game in view.games) or not leaders:
        return "Nobody leads yet."
    score = _score(view.ranks[0].points)
    if len(leaders) == 1:
        return f"{leaders[0]} leads with {score}."
    return f"{listing(leaders, 4)} lead with {score}."


def _victory(view: TournamentView) -> str:
    winners = listing([name(view, seed) for seed in view.winners], 4)
    is_shared = len(view.winners) > 1
    if view.bracket:
        return f"{winners} share first place." if is_shared else f"{winners} won."
    best = view.ranks[0]
    score = _score(best.points)
    if best.ahead_by:
        score = f"{score}, on {TIE_BREAKS[best.ahead_by]}"
    if is_shared:
        return f"{winners} share first place with {score}."
    return f"{winners} won with {score}."


def _score(score: float) -> str:
    return f"{points(score)} {'point' if 0 < score <= 1 else 'points'}"


def early_end(view: TournamentView) -> str | None:
    """Say why a tournament ended before all its games were played, if it did."""
    tournament = view.tournament
    if tournament.state == "ended":
        return "Its organiser ended it early."
    if tournament.state == "finished" and view.decider:
        return (
            f"Nobody was left to meet the winner of {game(view, view.decider)}, which decided it."
        )
    if not (tournament.has_run_out and tournament.state == "finished"):
        return None
    played = len(view.stages)
    planned = count(tournament.rounds, "round")
    if sum(not entrant.is_withdrawn for entrant in tournament.entrants) < 2:
        return f"It ended after {played} of {planned}, with too few entrants left to pair."
    return (
        f"It ended after {played} of {planned}: another would need a rematch, a second bye, or too "
        "much of one colour."
    )


def to_come(view: TournamentView) -> str | None:
    """Say what there is to play after the games that are paired."""
    if view.tournament.state != "running":
        return None
    if view.decider:
        return "Nobody is left to meet its winner, so that game decides the tournament."
    if view.bracket:
        gone = {
            seed for seed, entrant in enumerate(view.tournament.entrants, 1) if entrant.is_withdrawn
        }
        ties = [{tie.first, tie.second} for tie in view.bracket.ties if not tie.is_bye]
        later = sum(None in sides and not sides & gone for sides in ties)
        return f"Then {count(later, 'more game')}." if later else None
    if view.awaits_organiser and view.tournament.pause == "stuck":
        return f"Round {len(view.stages) + 1} waits for more players."
    if view.awaits_organiser:
        return f"Round {len(view.stages) + 1} waits for its organiser to pair it."
    if view.is_round_due:
        return f"Round {len(view.stages) + 1} is being paired."
    return f"Then {count(view.rounds_to_pair, 'more round')}." if view.rounds_to_pair else None


def skipping(view: TournamentView) -> str | None:
    if view.tournament.state != "running" or not (view.skips and view.rounds_to_pair):
        return None
    names = listing([name(view, seed) for seed in view.skips], 20)
    return f"Skipping round {len(view.stages) + 1}: {names}."


def skip_value(score: float) -> str:
    return "half a point" if score else "no points"


def game(view: TournamentView, encounter: Encounter) -> str:
    """Return `Ada vs Ben`, or their result, or the match that keeps it from having one."""
    if encounter.status != "waiting":
        return public_game(view, encounter)
    first, second = name(view, encounter.pairing.first), name(view, encounter.pairing.second)
    held = next(match for match in encounter.progress.matches if match.status != "counted")
    if held.status == "disputed":
        return f"{first} vs {second}: match {held.number} is disputed"
    return f"{first} vs {second}: match {held.number} isn't confirmed"


def public_game(view: TournamentView, encounter: Encounter) -> str:
    """Return `Ada vs Ben`, or their result. A report that doesn't count yet is not mentioned."""
    first = name(view, encounter.pairing.first)
    if encounter.status == "skip":
        return f"{first} skips it, for {skip_value(encounter.pairing.skip_points or 0)}"
    if encounter.status == "bye":
        bye = f"{first} has the bye, for 1 point"
        return f"{bye}. {UNUSUAL_BYE}" if view.is_unusual_bye(encounter) else bye
    second = name(view, encounter.pairing.second)
    wins = "–".join(map(str, encounter.progress.wins))
    result = encounter.result
    if result is None and any(encounter.progress.wins):
        return f"{first} vs {second}, at {wins}"
    if result is None:
        return f"{first} vs {second}"
    if encounter.status == "played" and view.tournament.best_of > 1:
        return f"{first} {wins} {second}"
    score = f"{points(result.first)}–{points(result.second)}"
    if encounter.status == "forfeit":
        return f"{first} {score} {second}, by forfeit"
    return f"{first} {score} {second}"


def standing(view: TournamentView, rank: Rank) -> str:
    """Return a line of the standings without its place, such as `Ada 2½ (ahead on Buchholz)`."""
    text = name(view, rank.seed)
    if not view.bracket:
        text += f" {points(rank.points)}"
    remarks = []
    if view.tournament.entrant(rank.seed).is_withdrawn:
        remarks.append("withdrew")
    if rank.ahead_by and not view.tournament.is_open:
        remarks.append(f"ahead on {TIE_BREAKS[rank.ahead_by]}")
    return f"{text} ({', '.join(remarks)})" if remarks else text


def podium(view: TournamentView) -> list[str]:
    """List the medallists. Below first place, a medal needs a game that was played."""
    played: set[Seed] = set()
    for encounter in view.games:
        if encounter.status == "played":
            played.update(encounter.seeds)
    ranks = [rank for rank in view.ranks if rank.seed in played or rank.seed in view.winners]
    medallists = [rank for rank in ranks if rank.place in _MEDALS and view.winners]
    return [f"{_MEDALS[rank.place]} {standing(view, rank)}" for rank in medallists]
