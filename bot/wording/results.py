"""A match in words."""

from itertools import groupby

from bot.services.views import matches
from bot.services.views.matches import NamedSide, NamedSides, NoteView
from bot.store.records import Match, NoteAction
from bot.text import MAX_SCORE, count, listing, ordinal, shorten
from bot.values import replace

TEAMMATES_NAMED = 4  # a larger team is cut short
_OTHERS_NAMED = 4  # in a headline, after the winners
_VERBS: dict[NoteAction, str] = {
    "confirmed": "confirmed it",
    "disputed": "disputed it",
    "retracted": "retracted their dispute",
    "undone": "undid it",
    "upheld": "ruled that it stands",
    "voided": "voided it",
    "restored": "restored it",
    "edited": "edited it",
    "reimported": "imported another version of it",
    "refreshed": "took its score, picks or order from a file",
    "dropped": "voided it, as its row had left its sheet",
    "picked": "said who played what",
    "filled": "filled in its picks or scores from a file",
    "reassigned": "changed which game it counts for",
    "taken-back": "took back a game",
}


def headline(sides: NamedSides) -> str:
    """`Ada beat Ben`, `Ada + Ben drew with Cy + Dot` or `Ada won, ahead of Ben and Cy`.

    The last is an order. With a tie it is `Ada won; Ben and Cy tied for 2nd`.
    """
    names = [_team(side) for side in sides]
    if coop := sides[0].coop:
        return f"{names[0]} {coop} {'solo' if len(sides[0].names) == 1 else 'together'}"
    first = sum(side.place == sides[0].place for side in sides)
    if sides[0].games:
        return _series_headline(sides[0], *names)
    if len(sides) == 2:
        return f"{names[0]} {'beat' if first == 1 else 'drew with'} {names[1]}"
    if first == len(sides):
        return f"{listing(names, 4)} drew"
    verb = "won" if first == 1 else "shared first"
    winners = f"{listing(names[:first], 4)} {verb}"
    others = sides[first:]
    if len({side.place for side in others}) == len(others):
        return f"{winners}, ahead of {listing(names[first:], 4)}"
    return "; ".join([winners, *_places(others)])


def _series_headline(ahead: NamedSide, team: str, opponents: str) -> str:
    """Return `Ben beat Dot 3–2`, or `Ben leads Dot 2–1` while it isn't over."""
    wins, draws, losses = (ahead.games.count(outcome) for outcome in ("win", "draw", "loss"))
    if ahead.is_playing_on:
        verb = "leads" if wins > losses else "is level with"
    else:
        verb = "beat" if wins > losses else "drew with"
    text = f"{team} {verb} {opponents} {wins}–{losses}"
    return f"{text}, with {count(draws, 'draw')}" if draws else text


def game_by_game(side: NamedSide) -> str:
    """Return `Ben's games: W L L W W`."""
    letters = " ".join(outcome[0].upper() for outcome in side.games)
    return f"{_team(side)}'s games: {letters}"


def typed_score(match: Match) -> str | None:
    """Return the score that was typed for a match, or those typed for the games of a series."""
    return matches.score_note(match) if match.games else match.score


def scores(sides: NamedSides, limit: int) -> list[str]:
    """`Ada as Eyrie 71` and `Ben + Cy 65`, for so many of the sides that have a score or a pick."""
    found = [
        " ".join(filter(None, [_team(replace(side, names=tuple(side.with_picks))), side.points]))
        for side in sides
        if side.picks or side.points is not None
    ]
    return found if len(found) <= limit else [*found[:limit], "…"]


def bare_scores(match: Match) -> str:
    """`71–65`, or `4, -2` where a dash could be taken for a minus."""
    joint = ", " if min(match.points, default=0) < 0 else "–"
    return shorten(joint.join(matches.points_of(match)), MAX_SCORE)


def in_brief(sides: NamedSides) -> str:
    """For a list of results, where a free-for-all names only who came first."""
    if len(sides) <= 2:
        return headline(sides)
    first = [_team(side) for side in sides if side.place == 1]
    return f"{listing(first, _OTHERS_NAMED)} {'tied for first' if first[1:] else 'won'}"


def note(it: NoteView) -> str:
    """One step in a match's story, such as `Ada disputed it`."""
    if it.action == "reported":
        return f"{it.author} reported it" if it.author else "Imported"
    if it.action == "stood":
        return "It counted, as nobody disputed it in 48 hours"
    text = f"{it.author or 'The host'} {_VERBS[it.action]}"
    if it.previous and it.action not in ("dropped", "filled"):
        return f"{text}. It was: {matches.cite(it.previous, 120)}"
    return text


def _team(side: NamedSide) -> str:
    return " + ".join(side.names) if len(side.names) <= TEAMMATES_NAMED else listing(side.names, 3)


def _places(sides: NamedSides) -> list[str]:
    parts: list[str] = []
    named = 0
    for place, group in groupby(sides, key=lambda side: side.place):
        if named >= _OTHERS_NAMED:
            return [*parts, f"and {len(sides) - named} more"]
        sharing = [_team(side) for side in group]
        how = "tied for" if len(sharing) > 1 else "came"
        parts.append(f"{listing(sharing, _OTHERS_NAMED)} {how} {ordinal(place)}")
        named += len(sharing)
    return parts
