"""The words on the card of a challenge or call."""

from bot.pairing.dealing import FREE_FOR_ALL
from bot.services.play import challenges, matchmaking
from bot.services.play.showing.challenge_views import ChallengeView
from bot.text import count, listing
from bot.ui.kit.reply import bold, escape
from bot.ui.ladders.stakes import two_sides
from bot.ui.play.night_cards import FORMATS


def title(view: ChallengeView) -> str:
    return f"{view.caption} · {view.ladder}"


def table_lines(view: ChallengeView) -> list[str]:
    return [f"**{_joined(view)}**", "Sit here to play. Press Start when everyone has a seat."]


def invitation_lines(view: ChallengeView) -> list[str]:
    lines = [bold(_headline(view))]
    if view.stakes:
        expected, *stakes = two_sides(view.stakes)
        lines += [f"Expected score: {expected}", *stakes, ""]
        if view.challenge.best_of > 1:
            lines.append("Those are the first game's stakes. Each game is rated.")
    elif view.challenge.team_size == FREE_FOR_ALL:
        lines.append("Once it is accepted, anyone can join.")
    else:
        lines.append("Once it is accepted, anyone can join. These two lead the fairest teams.")
    return [*lines, _deadline(view)]


def call_lines(view: ChallengeView) -> list[str]:
    challenge = view.challenge
    missing = challenges.seats(challenge) - len(challenge.joined)
    if challenge.team_size == FREE_FOR_ALL:
        lines = [bold(f"{_game(view)}: join, then press Deal")]
    else:
        lines = [bold(f"{_game(view)}: {count(missing, 'more player')} needed")]
    lines.append(f"In: {_joined(view)}")
    if challenge.team_size > 1 and challenge.rival:
        captains = f"{view.names[challenge.starter]} and {view.names[challenge.rival]}"
        lines.append(escape(f"{captains} will lead the fairest teams."))
    elif challenge.team_size > 1:
        lines.append("The teams will be the fairest by rating.")
    elif matchmaking.pairs_by_rating(challenge):
        if challenge.best_of > 1:
            lines.append(
                "Looking for a close rating. After ten minutes any will do, "
                "even for a shorter series."
            )
        else:
            lines.append("Looking for a close rating. After ten minutes any will do.")
        lines.append("Anyone can also press Join.")
    return [*lines, "Everyone is pinged when it is dealt.", _deadline(view)]


def closed_lines(view: ChallengeView) -> list[str]:
    challenge = view.challenge
    if challenge.night:
        return ["This table has broken up."]
    if challenge.state == "declined" and challenge.awaited:
        why = escape(f"{view.names[challenge.awaited]} declined.")
    elif challenge.state == "overtaken":
        why = f"{_joined(view)} got another game."
    elif challenge.state == "withdrawn":
        why = "Withdrawn." if challenge.awaited else "Everyone left."
    elif challenge.awaited:
        why = "Lapsed: no answer in a day."
    else:
        why = f"Lapsed: no game in two hours. It had {_joined(view)}."
    return [f"~~{escape(_headline(view))}~~", why]


def _headline(view: ChallengeView) -> str:
    challenge = view.challenge
    if challenge.awaited is None:
        return _game(view)
    text = f"{view.names[challenge.starter]} challenges {view.names[challenge.awaited]}"
    return text if challenge.team_size == challenge.best_of == 1 else f"{text}: {_game(view)}"


def _game(view: ChallengeView) -> str:
    """Return the format, such as `2v2, best of 3`."""
    name, best_of = FORMATS[view.challenge.team_size], view.challenge.best_of
    return name if best_of == 1 else f"{name}, best of {best_of}"


def _joined(view: ChallengeView) -> str:
    return escape(listing([view.names[player] for player in view.challenge.joined], 20))


def _deadline(view: ChallengeView) -> str:
    return f"Lapses <t:{view.challenge.closes_at}:R>."
