"""A review in words."""

from bot.services.views.reviews import BestPick, GamePlayed, Review, Rivals
from bot.text import count, listing

CHAMPION_NOTE = "Each game's champion is the regular winner who ended with the highest rating."


def title(review: Review) -> str:
    figures = review.stats
    if figures.player:
        return f"{figures.player.name}'s {figures.period.name}"
    return f"{figures.period.name} in review"


def totals(review: Review) -> list[tuple[str, str]]:
    """Return the headline numbers, each with what it counts."""
    figures = review.stats
    counted = {"play": figures.plays}
    if figures.evenings:
        counted["evening"] = figures.evenings
    if figures.games > 1:
        counted["game"] = figures.games
    if not figures.player:
        counted["player"] = figures.players
    elif figures.most_wins:
        counted["win"] = figures.most_wins[0].wins
    return [
        (f"{number:,}", noun if number == 1 else f"{noun}s") for noun, number in counted.items()
    ]


def game_note(game: GamePlayed) -> str:
    """Return who a game's champion is, or in a player's review how often they won it."""
    if game.own_wins is not None:
        return f"won {game.own_wins:,}"
    return listing(game.champions, 2)


def rivalry(rivals: Rivals) -> str:
    return f"{rivals.names[0]} {rivals.wins[0]:,}–{rivals.wins[1]:,} {rivals.names[1]}"


def pick(best: BestPick) -> str:
    return f"{best.record.name} won {best.record.wins:,} of {best.record.plays:,} at {best.game}"


def lines(review: Review) -> list[str]:
    """Return all that the picture says, for those who can't see it."""
    found = [", ".join(" ".join(total) for total in totals(review)) + "."]
    for game in review.games:
        text = f"{game.name}: {count(game.plays, 'play')}"
        if game.champions:
            text += f", champion {game_note(game)}"
        elif game.own_wins is not None:
            text += f", {game_note(game)}"
        found.append(text + ".")
    if review.stats.most_wins and not review.stats.player:
        winners = [f"{winner.name} {winner.wins:,}" for winner in review.stats.most_wins]
        found.append(f"Most wins: {', '.join(winners)}.")
    if review.rivals:
        found.append(f"Closest rivalry: {rivalry(review.rivals)}.")
    if review.pick:
        found.append(f"Best pick: {pick(review.pick)}.")
    return found
