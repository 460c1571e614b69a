"""What an edit does to the games of a series, and how it makes a series of a single game."""

from collections import Counter

from bot.errors import Refusal
from bot.rating.model import Best, Sides, WinDrawLoss
from bot.rating.series import Players, outcome_for, sides_of, spread
from bot.services.admin import new_results
from bot.services.core import questions
from bot.services.core.context import Answer, Context
from bot.services.people import roster
from bot.services.people.lineups import Typed
from bot.services.recording import series, typed_games
from bot.services.recording.typed_games import TypedGames
from bot.store.records import Game, Match, Picks, Result
from bot.values import replace


class AreThoseTheGames(questions.Question, frozen=True):
    typed: str


class WhoseGames(questions.Question, frozen=True):
    typed: str


def are_the_games(ctx: Context, match: Match, text: str) -> bool:
    """Ask about a `result` or `score` that could be the match's games, and return the answer."""
    if len(match.sides) != 2:
        return False
    tally = typed_games.totals(text)
    if match.games:
        if tally == match.result.tally:
            return True
        listed = typed_games.in_score(text, _outcome(match.sides))
        is_tally = tally is not None and 0 < sum(tally) <= typed_games.MAX_GAMES
        could_be = is_tally or (listed is not None and not _has_games(match, listed))
    else:
        could_be = tally is not None and sum(tally) > 1 and max(tally) <= typed_games.USUAL_WINS
    if not could_be:
        return False
    question = AreThoseTheGames([Answer("the-games"), Answer("only-a-score")], text)
    return questions.ask(ctx, question).kind == "the-games"


def edited(
    ctx: Context, match: Match, result: Typed | None, games: str | None, best: Best | None
) -> Match:
    """Return a series with a new result, or any match with new games."""
    # The new result is worked out as if the series were one game.
    single = replace(match, games=())
    whole = single.with_result(new_results.edited(ctx, single, result, best))
    if not match.games:
        match = whole
    elif result:
        match = _with_result(ctx, match, whole, result, gets_new_games=games is not None)
    if games is None:
        return match
    if len(match.sides) != 2:
        raise Refusal(f"A series is between two sides, and match {match.number} isn't.")
    typed = typed_games.read(ctx, games)
    team, opponents = (side.players for side in whole.sides)
    if result and typed.outcome != _outcome(whole.sides):
        raise Refusal("`games` and `result` disagree. Give the games of the side that won.")
    # They are the winner's games. Where that doesn't fit, they could be either side's.
    is_clear = typed.outcome == "draw" or typed.outcome == _outcome(whole.sides) == "win"
    if not is_clear and _whose(ctx, typed, games, team, opponents) == 1:
        typed = typed.for_opponents()
    return _with_games(ctx, match, typed, team, opponents)


def with_score(match: Match, score: str | None) -> Result:
    """Return a series' result with a new score, which is shared out if it lists each game's."""
    listed = typed_games.in_score(score or "", _outcome(match.sides))
    if listed and _has_games(match, listed):
        pairs = zip(match.games, listed.scores, strict=True)
        games = tuple(replace(game, score=own) for game, own in pairs)
        return replace(match.result, score=None, games=games, is_order_made_up=False)
    if score is None:
        games = tuple(replace(game, score=None) for game in match.games)
        return replace(match.result, score=None, games=games)
    return replace(match.result, score=score)


def _with_result(
    ctx: Context, match: Match, whole: Match, result: Typed, gets_new_games: bool
) -> Match:
    """Give each game of a series what the new result says of the whole."""
    if len(whole.sides) != 2:
        raise Refusal(
            f"Match {match.number} is a series, which has two sides. To make it one game first, "
            "give `games:1-0`."
        )
    if whole.points:
        return _with_points(ctx, match, whole)
    if _outcome(whole.sides) != _outcome(match.sides) and not gets_new_games:
        raise Refusal(
            f"Match {match.number} is a series, so its games say who won. Give them too, as "
            "in `games:3-2`, or `games:1-0` for a single game."
        )
    if new_results.is_swap(result):
        return _swapped(match)
    return _with_teams(match, whole)


def _swapped(match: Match) -> Match:
    team, opponents = (side.players for side in match.sides)
    games = []
    for game in match.games:
        sides = sides_of(opponents, team, outcome_for(team, game.sides))
        games.append(game if sides == game.sides else replace(game, sides=sides, points=()))
    return match.with_games(games)


def _with_teams(match: Match, whole: Match) -> Match:
    """Give the winners' games to the new winners. In a drawn series, players keep their own."""
    old = [side.players for side in match.sides]
    new = [side.players for side in whole.sides]
    has_no_winner = "draw" in (_outcome(match.sides), _outcome(whole.sides))
    if has_no_winner and _shared(old, new[::-1]) > _shared(old, new):
        new.reverse()
    teams = dict(zip(old, new, strict=True))
    games = [game.with_teams(teams) for game in match.games]
    if set(old) == set(new) and old != new:  # Each side's points would now say the opposite.
        games = [replace(game, points=()) for game in games]

    had, has = dict(match.picks), dict(whole.picks)
    changed = {player for player in {*had, *has} if had.get(player) != has.get(player)}

    def with_new_picks(picks: Picks) -> Picks:
        kept = [(player, pick) for player, pick in picks if player not in changed]
        return tuple(sorted([*kept, *(pair for pair in whole.picks if pair[0] in changed)]))

    return match.with_games([replace(game, picks=with_new_picks(game.picks)) for game in games])


def _with_points(ctx: Context, match: Match, whole: Match) -> Match:
    """Read `Eve 3, Finn 2` as the games that each won, or as the scores of a single game."""
    wins, losses = sorted(map(int, whole.points), reverse=True)
    is_tally = sorted(whole.points) == [losses, wins] and losses >= 0
    offered = [Answer("one-game")]
    if is_tally and 0 < wins + losses <= typed_games.MAX_GAMES:
        offered.insert(0, Answer("the-games"))
    question = AreThoseTheGames(offered, "–".join(f"{points:g}" for points in whole.points))
    if questions.ask(ctx, question).kind == "one-game":
        single = replace(whole, is_order_made_up=False)
        return series.in_place_of(ctx, match, single.played)
    team, opponents = (side.players for side in whole.sides)
    typed = TypedGames(spread(wins, losses), are_totals=True)
    if whole.points[0] < whole.points[1]:  # On this ladder, the lowest score wins.
        typed = typed.for_opponents()
    return _with_games(ctx, _with_teams(match, whole), typed, team, opponents)


def _whose(ctx: Context, typed: TypedGames, text: str, team: Players, opponents: Players) -> int:
    """Ask which side's games those are. Each answer names the side that would then have won."""
    winners = [team, opponents] if typed.outcome == "win" else [opponents, team]
    wins, losses = sorted(typed.tally, reverse=True)
    offered = []
    for index, side in enumerate(winners):
        names = " + ".join(person.name for person in roster.people(ctx, side).values())
        label = f"{names} won {wins}–{losses}"
        offered.append(Answer("series-winner", name=label, number=index))
    return questions.ask(ctx, WhoseGames(offered, text)).number


def _with_games(
    ctx: Context, match: Match, typed: TypedGames, team: Players, opponents: Players
) -> Match:
    """Replace a match's games. A game that ends as it did before keeps its scores."""
    had = [outcome_for(team, game.sides) for game in match.played]
    if typed.are_totals and Counter(had) == Counter(typed.outcomes):
        return match.with_games(match.played)  # Totals are no reason to forget the order.
    # A tally that stood in the score has found its proper place.
    score = None if typed_games.totals(match.score or "") and typed.outcomes[1:] else match.score
    result = typed.between(team, opponents, score)

    games: list[Game] = []
    for index, game in enumerate(result.played):
        old = match.played[min(index, len(match.played) - 1)]
        is_unchanged = index < len(match.games) and old.sides == game.sides
        if is_unchanged or (not match.games and not result.games and old.sides == game.sides):
            games.append(replace(old, score=game.score or old.score))
        else:
            games.append(replace(game, picks=old.picks))
    new = series.in_place_of(ctx, replace(match, is_order_made_up=result.is_order_made_up), games)
    return replace(new, score=result.score) if new.games else new


def _has_games(match: Match, listed: TypedGames) -> bool:
    """Return whether a list of scores is of the very games that a series has."""
    outcomes = [outcome_for(match.sides[0].players, game.sides) for game in match.games]
    return bool(listed.scores) and list(listed.outcomes) == outcomes


def _outcome(sides: Sides) -> WinDrawLoss:
    return outcome_for(sides[0].players, sides)


def _shared(old: list[Players], new: list[Players]) -> int:
    return sum(len(set(was) & set(now)) for was, now in zip(old, new, strict=True))
