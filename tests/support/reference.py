"""Elo from scratch, sharing no code with the bot."""

from collections import defaultdict


def changes(sides, ratings, k_of):
    """Each player's change in a match, given as a list of (place, players)."""
    means = [sum(ratings[player] for player in players) / len(players) for _, players in sides]
    smallest = min(len(players) for _, players in sides)
    result = {}
    for own, (place, players) in enumerate(sides):
        surprise = 0
        for other, (other_place, _) in enumerate(sides):
            if other != own:
                scored = (place < other_place) + (place == other_place) / 2
                surprise += scored - 1 / (1 + 10 ** ((means[other] - means[own]) / 400))
        for player in players:
            result[player] = k_of(player) * surprise / (len(sides) - 1) * smallest / len(players)
    return result


def k_by_policy(rules, games, rating, peak, is_junior):
    """A player's K, under rules named as the options of `/settings` are."""
    if rules["policy"] == "provisional" and games < rules["provisional_games"]:
        return max(rules["k"], rules["provisional_k"])
    if rules["policy"] != "fide":
        return rules["k"]
    if games >= 30 and peak >= 2400:
        return 10
    return 40 if games < 30 or (is_junior and rating < 2300) else 20


def sides_of(lineup):
    return [
        (place, [name.strip() for name in side.split("+")])
        for place, tied in enumerate(lineup.split(">"))
        for side in tied.split("=")
    ]


def elo(*lineups, k=32, start=1500):
    """The ratings after matches such as `Ada + Ben > Cy = Dot`."""
    ratings = defaultdict(lambda: start)
    for lineup in lineups:
        for player, change in changes(sides_of(lineup), ratings, lambda _: k).items():
            ratings[player] += change
    return dict(ratings)
