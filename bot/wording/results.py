"""A match in words."""

from itertools import groupby

from bot.services.views import named_results
from bot.services.views.matches import NoteView
from bot.services.views.named_results import NamedSide, NamedSides
from bot.store.records import Match, NoteAction
from bot.text import MAX_SCORE, count, listing, ordinal, shorten
from bot.values import replace

TEAMMATES_NAMED = 4  # A larger team is cut short.
_SIDES_NAMED = 4  # A headline names this many winners, and this many others.
_NOTES: dict[NoteAction, str] = {
    "confirmed": "{author} confirmed it",
    "disputed": "{author} disputed it",
    "retracted": "{author} retracted their dispute",
    "undone": "{author} undid it",
    "upheld": "{author} ruled that it stands",
    "voided": "{author} voided it",
    "restored": "{author} restored it",
    "edited": "{author} edited it",
    "reimported": "{author} imported another version of it",
    "refreshed": "{author} took its score, picks or order from a file",
    "dropped": "{author} voided it, as its row had left its sheet",
    "picked": "{author} said who played what",
    "filled": "{author} filled in its picks or scores from a file",
    "reassigned": "{author} changed which game it counts for",
    "taken-back": "{author} took back a game",
}
_AGAINST_THE_GAME = {  # The keys say how the play ended, and whether one person played.
    ("won", True): "{players} won solo",
    ("won", False): "{players} won together",
    ("lost", True): "{players} lost solo",
    ("lost", False): "{players} lost together",
}


def headline(sides: NamedSides) -> str:
    """Say a result in one line, such as `Ada beat Ben` or `Ada + Ben drew with Cy + Dot`.

    A finishing order is `Ada won, ahead of Ben and Cy`, and with a tie it is `Ada won; Ben and Cy
    tied for 2nd`.
    """
    names = [_team(side) for side in sides]
    best = sides[0]
    if best.coop:
        return _AGAINST_THE_GAME[best.coop, len(best.names) == 1].format(players=names[0])
    if best.games:
        return _series_headline(best, *names)
    winner_count = sum(side.place == best.place for side in sides)
    if len(sides) == 2 and winner_count == 1:
        return f"{names[0]} beat {names[1]}"
    if len(sides) == 2:
        return f"{names[0]} drew with {names[1]}"
    if winner_count == len(sides):
        return f"{listing(names, _SIDES_NAMED)} drew"

    winners = listing(names[:winner_count], _SIDES_NAMED)
    others = sides[winner_count:]
    others_have_ties = len({side.place for side in others}) < len(others)
    if others_have_ties:
        first_place = f"{winners} won" if winner_count == 1 else f"{winners} shared first"
        return "; ".join([first_place, *_places(others)])
    beaten = listing(names[winner_count:], _SIDES_NAMED)
    if winner_count == 1:
        return f"{winners} won, ahead of {beaten}"
    return f"{winners} shared first, ahead of {beaten}"


def _series_headline(ahead: NamedSide, team: str, opponents: str) -> str:
    """Return `Ben beat Dot 3–2`, or `Ben leads Dot 2–1` while it isn't over."""
    wins, draws, losses = (ahead.games.count(outcome) for outcome in ("win", "draw", "loss"))
    tally = f"{wins}–{losses}"
    if ahead.is_under_way and wins > losses:
        text = f"{team} leads {opponents} {tally}"
    elif ahead.is_under_way:
        text = f"{team} is level with {opponents} {tally}"
    elif wins > losses:
        text = f"{team} beat {opponents} {tally}"
    else:
        text = f"{team} drew with {opponents} {tally}"
    return f"{text}, with {count(draws, 'draw')}" if draws else text


def game_by_game(side: NamedSide) -> str:
    """Return `Ben's games: W L L W W`."""
    letters = " ".join(outcome[0].upper() for outcome in side.games)
    return f"{_team(side)}'s games: {letters}"


def typed_score(match: Match) -> str | None:
    """Return the score that was typed for a match, or those typed for the games of a series."""
    return named_results.score_note(match) if match.games else match.score


def scores(sides: NamedSides, limit: int) -> list[str]:
    """List up to `limit` sides with their picks and scores, such as `Ada as Eyrie 71`."""
    found = []
    for side in sides:
        if side.picks or side.points is not None:
            players = _team(replace(side, names=tuple(side.with_picks)))
            found.append(f"{players} {side.points}" if side.points else players)
    return found if len(found) <= limit else [*found[:limit], "…"]


def bare_scores(match: Match) -> str:
    """Return scores such as `71–65`, or `4, -2` where a dash could be taken for a minus."""
    joint = ", " if min(match.points, default=0) < 0 else "–"
    return shorten(joint.join(named_results.points_of(match)), MAX_SCORE)


def in_brief(sides: NamedSides) -> str:
    """Say a result for a list, in which a free-for-all names only who came first."""
    if len(sides) <= 2:
        return headline(sides)
    first = [_team(side) for side in sides if side.place == 1]
    if len(first) > 1:
        return f"{listing(first, _SIDES_NAMED)} tied for first"
    return f"{listing(first, _SIDES_NAMED)} won"


def note(entry: NoteView) -> str:
    """Say one note in a match's story, such as `Ada disputed it`."""
    if entry.action == "reported":
        return f"{entry.author} reported it" if entry.author else "Imported"
    if entry.action == "stood":
        return "It counted, as nobody disputed it in 48 hours"
    text = _NOTES[entry.action].format(author=entry.author or "The host")
    if entry.previous and entry.action not in ("dropped", "filled"):
        return f"{text}. It was: {named_results.cite(entry.previous, 120)}"
    return text


def _team(side: NamedSide) -> str:
    return " + ".join(side.names) if len(side.names) <= TEAMMATES_NAMED else listing(side.names, 3)


def _places(sides: NamedSides) -> list[str]:
    parts: list[str] = []
    named = 0
    for place, group in groupby(sides, key=lambda side: side.place):
        if named >= _SIDES_NAMED:
            return [*parts, f"and {len(sides) - named} more"]
        sharing = [_team(side) for side in group]
        if len(sharing) > 1:
            parts.append(f"{listing(sharing, _SIDES_NAMED)} tied for {ordinal(place)}")
        else:
            parts.append(f"{sharing[0]} came {ordinal(place)}")
        named += len(sharing)
    return parts
