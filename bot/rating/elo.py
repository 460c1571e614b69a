"""The Elo update. Every Elo result, live, replayed or imagined, comes through here."""

import math
from collections.abc import Collection, Sequence

from bot.rating.model import Rules, Standing, Team, Update, mean_rating, score_against
from bot.text import signed

# These set the 80% range around a rating, and are fitted to simulated clubs as in test_margin.py.
_NEWCOMER_MARGIN = 290.0
_ERROR_MENDED = 0.0007  # One game removes this share of a rating's error, for each point of K.
_SETTLED_MARGIN = 12.0  # The last few results alone move a rating by this much, times √K.
_PRIOR_K = 32.0  # Games from before a ladder are taken to have had this K.


def expected_score(rating: float, opponent: float) -> float:
    expected: float = 1 / (1 + 10 ** ((opponent - rating) / 400))
    return expected


def change(k: float, score: float, expected: float) -> float:
    return k * (score - expected)


def fide_k(rating: float, peak: float, games: int, junior: bool) -> int:
    if games < 30:
        return 40
    if peak >= 2400:
        return 10
    return 40 if junior and rating < 2300 else 20


def k_factor(player: Standing, rules: Rules) -> float:
    if rules.policy == "fixed":
        return rules.k
    if rules.policy == "provisional":
        is_new = player.experience < rules.provisional_games
        return max(rules.provisional_k, rules.k) if is_new else rules.k
    return fide_k(player.rating, player.peak, player.experience, player.player in rules.juniors)


def expected(team: Team, opponents: Team, at: int) -> float:
    return expected_score(mean_rating(team), mean_rating(opponents))


def deviation(player: Standing, at: int) -> float | None:
    """Return None, since Elo keeps no measure of its own doubt."""
    return None


def margin(timeline: Sequence[Standing], at: int) -> float:
    """Return half the width of the 80% range around a rating, given the player's steps.

    Each game trades some of the doubt so far for the noise that its K brings.
    """
    prior_games = timeline[-1].prior_games if timeline else 0
    squared_margin = _squared_margin_after(_NEWCOMER_MARGIN**2, _PRIOR_K, prior_games)
    for step in timeline:
        if step.match:
            squared_margin = _squared_margin_after(squared_margin, step.k, 1)
        elif step.games:
            # A season or an adjustment moved the rating from where the games had put it.
            squared_margin += (step.rating - step.before) ** 2
    return math.sqrt(squared_margin)


def _squared_margin_after(squared_margin: float, k: float, games: int) -> float:
    kept = (1 - k * _ERROR_MENDED) ** (2 * games)
    noise = _SETTLED_MARGIN**2 * k * (1 + k / 400)  # A high K also overshoots.
    return kept * squared_margin + (1 - kept) * noise


def rate(teams: Sequence[Team], places: Sequence[int], rules: Rules, at: int) -> list[list[Update]]:
    """Rate each side against every other, all from the ratings before the match."""
    sides = [(mean_rating(team), place) for team, place in zip(teams, places, strict=True)]
    smallest = min(map(len, teams))
    updates = []
    for index, team in enumerate(teams):
        rating, place = sides[index]
        others = sides[:index] + sides[index + 1 :]
        expectation = sum(expected_score(rating, other) for other, _ in others) / len(others)
        score = sum(score_against(place, other) for _, other in others) / len(others)
        # A larger side splits its points, so that the total is conserved.
        share = smallest / len(team)
        side_updates = []
        for player in team:
            k = k_factor(player, rules)
            new_rating = player.rating + change(k * share, score, expectation)
            side_updates.append(Update(new_rating, expectation, score, k))
        updates.append(side_updates)
    return updates


def describe(rules: Rules) -> str:
    if rules.policy == "fide":
        return "Elo, FIDE's K"
    if rules.policy == "provisional":
        first_k = max(rules.provisional_k, rules.k)
        return f"Elo, K {rules.k:g} ({first_k:g} for the first {rules.provisional_games} games)"
    return f"Elo, K {rules.k:g}"


def method(sizes: Sequence[int]) -> list[str]:
    lines = ["Change = K × (scored − expected)", "Expected = 1 / (1 + 10^((theirs − ours) / 400))"]
    if len(set(sizes)) > 1:
        lines.append("A larger side shares its points.")
    return lines


def working(step: Standing, size: int, smallest: int) -> str:
    k = step.k
    moved = signed(step.rating - step.before)
    if size > smallest:
        return f"{k:g} × ({step.score:.3g} − {step.expected:.3f}) × {smallest}/{size} = {moved}"
    return f"{k:g} × ({step.score:.3g} − {step.expected:.3f}) = {moved}"


def caveat(rules: Rules, changed: Collection[str]) -> str | None:
    if rules.policy == "fide" and "k" in changed:
        return "FIDE's policy sets K itself, so this waits until the policy changes."
    return None
