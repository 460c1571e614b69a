"""A ladder's log, and the one function that applies an entry of it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct

from bot.ids import PlayerId
from bot.rating import elo
from bot.rating.model import (
    ANONYMOUS,
    MAX_PRIOR_GAMES,
    NO_MATCH,
    MatchEntry,
    Rating,
    Rules,
    Side,
    Standing,
    outcomes,
)
from bot.rating.systems import SYSTEMS
from bot.values import replace


class RuleChange(Struct, frozen=True, tag="rule"):
    name: str  # a field of Rules
    value: int | float | str


class JuniorMark(Struct, frozen=True, tag="junior"):
    player: PlayerId
    is_junior: bool


class Adjustment(Struct, frozen=True, tag="adjustment", omit_defaults=True):
    """A change that sets a rating, the games that were played before this ladder, or both."""

    player: PlayerId
    rating: Rating | None
    games: Annotated[int, Meta(ge=0, le=MAX_PRIOR_GAMES)] | None = None


class SeasonStart(Struct, frozen=True, tag="season"):
    name: str
    carry: Annotated[int, Meta(ge=0, le=100)]  # percent of each distance from the start rating


Change = RuleChange | JuniorMark | Adjustment | SeasonStart


class EventEntry(Struct, frozen=True):
    """An event at its place in the log: an entry that is no match."""

    at: int
    seq: int
    change: Change


Entry = MatchEntry | EventEntry


def newcomer(player: PlayerId, rules: Rules) -> Standing:
    return Standing(player, rules.start, rules.start)


def standings_of(side: Side, rules: Rules, table: Mapping[PlayerId, Standing]) -> list[Standing]:
    """Return the standings of a side's players. Anyone who is not in the table is a newcomer."""
    return [table.get(player) or newcomer(player, rules) for player in side.players]


def amend(rules: Rules, change: Change) -> Rules:
    """Return the rules in force after a change."""
    match change:
        case RuleChange(name, value):
            fields: dict[str, Any] = {name: value}
            return replace(rules, **fields)
        case JuniorMark(player, is_junior):
            others = rules.juniors - {player}
            return replace(rules, juniors=others | {player} if is_junior else others)
    return rules


def apply(entry: Entry, rules: Rules, table: Mapping[PlayerId, Standing]) -> list[Standing]:
    """Return the new standings of the players whom an entry moves."""
    if isinstance(entry, EventEntry):
        return _apply_event(entry, rules, table)
    if len(entry.sides) == 2 and rules.system == "elo":
        first, second = entry.sides
        is_duel = len(first.players) == 1 == len(second.players)
        if is_duel and first.place < second.place:
            winner, loser = table.get(first.players[0]), table.get(second.players[0])
            if winner and loser:
                return _apply_duel(entry, winner, loser, rules)
    return _apply_match(entry, rules, table)


def replay(
    entries: Iterable[Entry], rules: Rules, table: dict[PlayerId, Standing]
) -> list[Standing]:
    """Apply entries in order, keeping `table` current. Return every step that was taken."""
    return list(steps(entries, rules, table))


def steps(
    entries: Iterable[Entry], rules: Rules, table: dict[PlayerId, Standing]
) -> Iterator[Standing]:
    """Replay entries one at a time, and yield each step as it is taken."""
    for entry in entries:
        if isinstance(entry, EventEntry):
            rules = amend(rules, entry.change)
        for step in apply(entry, rules, table):
            table[step.player] = step
            yield step


def _apply_match(
    game: MatchEntry, rules: Rules, table: Mapping[PlayerId, Standing]
) -> list[Standing]:
    teams = [standings_of(side, rules, table) for side in game.sides]
    places = [side.place for side in game.sides]
    rated = SYSTEMS[rules.system].rate(teams, places, rules, game.at)
    is_free_for_all = len(teams) > 2
    standings = []
    for team, updates, outcome in zip(teams, rated, outcomes(places), strict=True):
        for old, update in zip(team, updates, strict=True):
            if old.player == ANONYMOUS:
                continue
            standing = Standing(
                player=old.player,
                rating=update.rating,
                peak=max(old.peak, update.rating),
                games=old.games + 1,
                wins=old.wins + (outcome == "win"),
                draws=old.draws + (outcome == "draw"),
                losses=old.losses + (outcome == "loss"),
                last_played=game.at,
                deviation=update.deviation,
                volatility=update.volatility,
                at=game.at,
                seq=game.seq,
                match=game.number,
                before=old.rating,
                expected=update.expected,
                score=update.score,
                k=update.k,
                prior_games=old.prior_games,
                last_free_for_all=old.games + 1 if is_free_for_all else old.last_free_for_all,
                game=game.game,
            )
            standings.append(standing)
    return standings


def _apply_duel(
    game: MatchEntry, winner: Standing, loser: Standing, rules: Rules
) -> list[Standing]:
    """Apply a decided Elo 1v1. This is `_apply_match` unrolled, as long logs are mostly duels."""
    at, seq, number = game.at, game.seq, game.number
    expected = elo.expected_score(winner.rating, loser.rating)
    winner_k, loser_k = elo.k_factor(winner, rules), elo.k_factor(loser, rules)
    surprise = 1.0 - expected
    winner_rating = winner.rating + winner_k * surprise
    loser_rating = loser.rating - loser_k * surprise
    peak = winner_rating if winner_rating > winner.peak else winner.peak
    return [
        Standing(winner.player, winner_rating, peak, winner.games + 1,
                 winner.wins + 1, winner.draws, winner.losses,
                 at, 0.0, 0.0, at, seq, number, winner.rating, expected, 1.0, winner_k,
                 winner.prior_games, winner.last_free_for_all, game.game),
        Standing(loser.player, loser_rating, loser.peak, loser.games + 1,
                 loser.wins, loser.draws, loser.losses + 1,
                 at, 0.0, 0.0, at, seq, number, loser.rating, surprise, 0.0, loser_k,
                 loser.prior_games, loser.last_free_for_all, game.game),
    ]  # fmt: skip


def _apply_event(
    event: EventEntry, rules: Rules, table: Mapping[PlayerId, Standing]
) -> list[Standing]:
    def moved(old: Standing, rating: float) -> Standing:
        # A seed stands in for the start rating, so the start rating is no peak.
        peak = max(old.peak, rating) if old.games else rating
        step = replace(
            old, at=event.at, seq=event.seq, match=NO_MATCH, expected=0.0, score=0.0, k=0.0
        )
        return replace(step, before=old.rating, rating=rating, peak=peak, game=0)

    match event.change:
        case Adjustment(player, rating, games):
            old = table.get(player) or newcomer(player, rules)
            new = moved(old, old.rating if rating is None else rating)
            if games is not None:
                # Prior games that outnumber this ladder's tell more, so the deviation is reset.
                deviation = 0.0 if games > old.games else old.deviation
                new = replace(new, prior_games=games, deviation=deviation)
            return [new]
        case SeasonStart(_, carry):
            standings = []
            for old in table.values():
                if not old.games:
                    continue  # A seeded rating stays whole until its first game.
                carried = rules.start + (old.rating - rules.start) * carry / 100
                standings.append(replace(moved(old, carried), wins=0, draws=0, losses=0))
            return standings
    return []
