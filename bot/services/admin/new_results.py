"""The result that an edit gives a match, and what becomes of its scores."""

from collections.abc import Sequence

from bot.errors import Refusal
from bot.ids import PlayerId
from bot.rating import points
from bot.rating.model import ANONYMOUS, Best, Coop, Points, Side, Sides, canonical
from bot.services.core import questions
from bot.services.core.context import Answer, Context
from bot.services.ladders import picks
from bot.services.people import lineups, roster
from bot.services.people.lineups import Typed, TypedSide
from bot.services.people.score_syntax import Score
from bot.services.recording import scores
from bot.store.records import Ladder, Match
from bot.text import fold
from bot.values import replace

_SWAP = {"swap", "flip", "reverse"}
_DRAW = {"draw", "tie"}
_ENDINGS: dict[str, Coop] = {"won": "won", "win": "won", "lost": "lost", "loss": "lost"}


class OnlyPicks(questions.Question, frozen=True):
    pass


def edited(ctx: Context, match: Match, result: Typed | None, best: Best | None) -> Match:
    """Scores stay only if they bear the new places out."""
    if result and not best and (picked := _only_picks(ctx, match, result)):
        return picked
    places, typed = lineups.scores_if_any(ctx, result) if result and not match.coop else ((), ())
    if result and typed:
        seated, match = _seated(ctx, match, places, result)
        timed = scores.are_times(ctx, typed, match.ladder, match)
        way = best or (scores.best_in(ctx, match) if timed == match.timed else None)
        way = way or scores.best_on(ctx, match.ladder, timed) or scores.usual(timed)
        sides, scored = scores.placed(seated, typed, way)
        told = best or (match.best if match.best == way else None)
        return replace(match, sides=sides, points=scored, timed=timed, best=told)
    if best:
        return by_its_scores(replace(match, best=best), best, result)
    if result is None:
        return match
    if match.coop:
        return _cooperative(ctx, match, result)

    word = fold(result.text)
    if word in _SWAP | _DRAW:
        turn = -1 if word in _SWAP else 0
        seated = [Side(it.place * turn, it.players) for it in match.sides]
    else:
        seated, match = _seated(ctx, match, lineups.order(ctx, result), result)
    sides = canonical(seated)
    return replace(match, sides=sides, points=_carried(ctx, match, sides))


def is_swap(result: Typed) -> bool:
    return fold(result.text) in _SWAP


def by_its_scores(match: Match, best: Best, result: Typed | None = None) -> Match:
    if result or len(match.points) < 2:
        raise Refusal(
            "`best` orders a match by its sides' scores. Give them in `result`, as in "
            "`Ada 71, Cy 65`."
        )
    if points.agree([side.place for side in match.sides], match.points, best):
        return match  # with any tie-break
    sides, scored = scores.placed(match.sides, list(map(Score, match.points)), best)
    return replace(match, sides=sides, points=scored)


def moved(ctx: Context, match: Match, ladder: Ladder, best: Best | None) -> Match:
    """Where its scores run the other way, it is asked which way they did in this match."""
    own, there = scores.best_in(ctx, match), scores.best_on(ctx, ladder.id, match.timed)
    if ladder.id != match.ladder and own and there and own != there and not best:
        ways = {f"match {match.number}": own, ladder.name: there}
        match = replace(by_its_scores(match, scores.ask(ctx, ways, match.timed)), best=None)
    return picks.moved(ctx, match, ladder.id)


def _cooperative(ctx: Context, match: Match, result: Typed) -> Match:
    """From `lost`, `Ada + Ben` or `Ada + Ben lost`."""
    players, _, last = result.text.strip().rpartition(" ")
    word = fold(result.text)
    if word in _SWAP:
        return replace(match, coop="lost" if match.coop == "won" else "won")
    if word in _DRAW or ">" in roster.MENTION.sub("", word):
        raise Refusal(
            f"Match {match.number} is co-operative, so its `result` is `won`, `lost` or its "
            "players. If they played against each other, void it and report it again."
        )
    if ending := _ENDINGS.get(fold(last)):
        match, result = replace(match, coop=ending), replace(result, text=players)
    if not result.text:
        return match
    seated, match = _seated(ctx, match, [lineups.team(ctx, result)], result)
    return replace(match, sides=canonical(seated))


def _only_picks(ctx: Context, match: Match, result: Typed) -> Match | None:
    """From a plain list of its own players, each with a pick."""
    try:
        listed = lineups.team(ctx, result)
    except Refusal:
        return None
    if not all(listed.picks) or any(lineups.scores_if_any(ctx, result)):
        return None
    [side], typed = _named(ctx, match, [listed], result)
    if not set(side.players) <= set(match.players):
        return None
    are_all_alone = len(side.players) == len(match.sides) == len(match.players)
    if are_all_alone and list(side.players) != match.players:
        question = OnlyPicks([Answer("only-picks"), Answer("order-too")])
        if questions.ask(ctx, question).kind == "order-too":
            return None
    return replace(match, picks=picks.settled(ctx, match.ladder, typed, match.picks))


def _seated(
    ctx: Context, match: Match, places: Sequence[TypedSide], typed: Typed
) -> tuple[list[Side], Match]:
    """The new sides, and the match with their picks. One who stands in for another gets theirs."""
    sides, picked = _named(ctx, match, places, typed)
    players, had = {player for side in sides for player in side.players}, dict(match.picks)
    gone, come = set(match.players) - players, players - {*match.players, ANONYMOUS}
    if len(gone) == len(come) == 1 and (pick := had.get(gone.pop())):
        had[come.pop()] = pick
    kept = tuple((player, pick) for player, pick in had.items() if player in players)
    return sides, replace(match, picks=picks.settled(ctx, match.ladder, picked, kept))


def _named(
    ctx: Context, match: Match, places: Sequence[TypedSide], typed: Typed
) -> tuple[list[Side], dict[PlayerId, str]]:
    # Forgotten players and anonymous seats can be named only here, in their own match.
    people = roster.people(ctx, match.players)
    nameless = {it.folded: p for p, it in people.items() if it.forgotten or p == ANONYMOUS}
    seated = lineups.seated(ctx, lineups.substitute(places, nameless), typed.namesakes)
    as_was = {ctx.root(player): player for player in match.players}

    def own(player: PlayerId) -> PlayerId:
        """A merged player keeps the id that they had here, so that the merge can be taken back."""
        return as_was.get(ctx.root(player), player)

    sides = [Side(side.place, tuple(map(own, side.players))) for side in seated.sides]
    return sides, {own(player): pick for player, pick in seated.picks.items()}


def _carried(ctx: Context, match: Match, sides: Sides) -> Points:
    """Each side's old score. One side may have other players now."""
    if sides == match.sides:
        return match.points
    best = scores.best_in(ctx, match)
    old = {side.players: scored for side, scored in zip(match.sides, match.points, strict=False)}
    gone = old.keys() - {side.players for side in sides}
    new = [side.players for side in sides if side.players not in old]
    if len(gone) == len(new) == 1:
        old[new.pop()] = old.pop(gone.pop())
    if best is None or new or len(old) < len(match.sides):
        return ()
    carried = tuple(old[side.players] for side in sides)
    return carried if points.agree([side.place for side in sides], carried, best) else ()
