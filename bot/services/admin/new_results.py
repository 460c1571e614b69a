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
from bot.store.records import Ladder, Match, Picks, Result
from bot.text import fold
from bot.values import replace

_SWAP = {"swap", "flip", "reverse"}
_DRAW = {"draw", "tie"}
_ENDINGS: dict[str, Coop] = {"won": "won", "win": "won", "lost": "lost", "loss": "lost"}


class OnlyPicks(questions.Question, frozen=True):
    pass


def edited(ctx: Context, match: Match, typed: Typed | None, best: Best | None) -> Result:
    """Return a single game's new result. Its scores stay only if they bear the new places out."""
    only_picks = _only_picks(ctx, match, typed) if typed and not best else None
    if only_picks:
        return only_picks
    if typed and not match.coop:
        places, typed_scores = lineups.scores_if_any(ctx, typed)
        if typed_scores:
            seated, new_picks = _seated(ctx, match, places, typed)
            return replace(_scored(ctx, match, seated, typed_scores, best), picks=new_picks)
    if best:
        return replace(by_its_scores(match, best, typed), best=best)
    if typed is None:
        return match.result
    if match.coop:
        return _cooperative(ctx, match, typed)

    word, new_picks = fold(typed.text), match.picks
    if word in _SWAP:
        seated = [Side(-side.place, side.players) for side in match.sides]
    elif word in _DRAW:
        seated = [Side(1, side.players) for side in match.sides]
    else:
        seated, new_picks = _seated(ctx, match, lineups.order(ctx, typed), typed)
    sides = canonical(seated)
    return replace(match.result, sides=sides, points=_carried(ctx, match, sides), picks=new_picks)


def _scored(
    ctx: Context, match: Match, seated: list[Side], typed: Sequence[Score], best: Best | None
) -> Result:
    """Return a match's result with new scores, which place its sides."""
    timed = scores.are_times(ctx, typed, match.ladder, match)
    winning = best or (scores.best_in(ctx, match) if timed == match.timed else None)
    winning = winning or scores.best_on(ctx, match.ladder, timed) or scores.usual(timed)
    sides, new_points = scores.placed(seated, typed, winning)
    stated = best or (match.best if match.best == winning else None)
    return replace(match.result, sides=sides, points=new_points, timed=timed, best=stated)


def is_swap(result: Typed) -> bool:
    return fold(result.text) in _SWAP


def by_its_scores(match: Match, best: Best, result: Typed | None = None) -> Result:
    """Return a match's result with its sides placed by the scores that they have."""
    if result or len(match.points) < 2:
        raise Refusal(
            "`best` orders a match by its sides' scores. Give them in `result`, as in "
            "`Ada 71, Cy 65`."
        )
    if points.agree([side.place for side in match.sides], match.points, best):
        return match.result  # This keeps any tie-break.
    sides, scored = scores.placed(match.sides, list(map(Score, match.points)), best)
    return replace(match.result, sides=sides, points=scored)


def moved(ctx: Context, match: Match, ladder: Ladder, best: Best | None) -> Match:
    """Return a match on another ladder, and ask which score won if that ladder disagrees."""
    own = scores.best_in(ctx, match)
    there = scores.best_on(ctx, ladder.id, match.timed)
    if own and there and own != there and ladder.id != match.ladder and not best:
        ways = {f"match {match.number}": own, ladder.name: there}
        placed = by_its_scores(match, scores.ask(ctx, ways, match.timed))
        match = match.with_result(replace(placed, best=None))
    return picks.moved(ctx, match, ladder.id)


def _cooperative(ctx: Context, match: Match, result: Typed) -> Result:
    """Read a co-operative play's new result, such as `lost`, `Ada + Ben` or `Ada + Ben lost`."""
    players, _, last = result.text.strip().rpartition(" ")
    word = fold(result.text)
    if word in _SWAP:
        return replace(match.result, coop="lost" if match.coop == "won" else "won")
    if word in _DRAW or ">" in roster.MENTION.sub("", word):
        raise Refusal(
            f"Match {match.number} is co-operative, so its `result` is `won`, `lost` or its "
            "players. If they played against each other, void it and report it again."
        )
    ending = _ENDINGS.get(fold(last))
    if ending:
        result = replace(result, text=players)
    new = replace(match.result, coop=ending or match.coop)
    if not result.text:
        return new
    seated, new_picks = _seated(ctx, match, [lineups.team(ctx, result)], result)
    return replace(new, sides=canonical(seated), picks=new_picks)


def _only_picks(ctx: Context, match: Match, result: Typed) -> Result | None:
    """Read a plain list of a match's own players, each with a pick, or else return None."""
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
    return replace(match.result, picks=picks.settled(ctx, match.ladder, typed, match.picks))


def _seated(
    ctx: Context, match: Match, places: Sequence[TypedSide], typed: Typed
) -> tuple[list[Side], Picks]:
    """Return the new sides and their picks. One who stands in for another gets that one's."""
    sides, picked = _named(ctx, match, places, typed)
    players = {player for side in sides for player in side.players}
    had = dict(match.picks)
    gone = list(set(match.players) - players)
    come = list(players - {*match.players, ANONYMOUS})
    if len(gone) == len(come) == 1 and gone[0] in had:
        had[come[0]] = had[gone[0]]
    kept = tuple((player, pick) for player, pick in had.items() if player in players)
    return sides, picks.settled(ctx, match.ladder, picked, kept)


def _named(
    ctx: Context, match: Match, places: Sequence[TypedSide], typed: Typed
) -> tuple[list[Side], dict[PlayerId, str]]:
    # Forgotten players and anonymous seats can be named only here, in their own match.
    people = roster.people(ctx, match.players)
    nameless = {}
    for player, person in people.items():
        if person.forgotten or player == ANONYMOUS:
            nameless[person.folded] = player
    seated = lineups.seated(ctx, lineups.substitute(places, nameless), typed.namesakes)
    as_was = {ctx.root(player): player for player in match.players}

    def own(player: PlayerId) -> PlayerId:
        """Return the id that a player had in this match, so that a merge can be taken back."""
        return as_was.get(ctx.root(player), player)

    sides = [Side(side.place, tuple(map(own, side.players))) for side in seated.sides]
    return sides, {own(player): pick for player, pick in seated.picks.items()}


def _carried(ctx: Context, match: Match, sides: Sides) -> Points:
    """Return each side's old score, if those still fit. One side may have other players now."""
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
