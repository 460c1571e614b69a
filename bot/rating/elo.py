"""The Elo update. Every Elo result, live, replayed or imagined, comes through here."""

from collections.abc import Sequence

from bot.rating.model import Rules, Standing, Team, Update, mean_rating, score_against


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
        is_new = player.games < rules.provisional_games
        return max(rules.provisional_k, rules.k) if is_new else rules.k
    return fide_k(player.rating, player.peak, player.games, player.player in rules.juniors)


def expected(team: Team, opponents: Team, at: int) -> float:
    return expected_score(mean_rating(team), mean_rating(opponents))


def deviation(player: Standing, at: int) -> float | None:
    """Elo keeps no measure of its own doubt."""
    return None


def rate(teams: Sequence[Team], places: Sequence[int], rules: Rules, at: int) -> list[list[Update]]:
    """Each side against every other, all from the ratings before the match."""
    sides = [(mean_rating(team), place) for team, place in zip(teams, places, strict=True)]
    smallest = min(map(len, teams))
    updates = []
    for index, team in enumerate(teams):
        rating, place = sides[index]
        others = sides[:index] + sides[index + 1 :]
        hoped = sum(expected_score(rating, other) for other, _ in others) / len(others)
        score = sum(score_against(place, other) for _, other in others) / len(others)
        # A larger side splits its points, so that the total is conserved.
        share = smallest / len(team)
        side = []
        for player in team:
            k = k_factor(player, rules)
            side.append(Update(player.rating + change(k * share, score, hoped), hoped, score, k))
        updates.append(side)
    return updates
