"""A period's figures in words."""

from datetime import date

from bot.services.views.activity import Activity, Unit
from bot.services.views.stats import HighScore, Performer, Regular, Stats, Upset
from bot.text import count, listing, percent, shorten, signed
from bot.wording import results

_NAME = 24  # characters, where a line has several names


def title(it: Stats) -> str:
    period = it.period.name
    if it.period.season_of:
        period += f" ({it.period.season_of})"
    return " · ".join(filter(None, [it.player or "Stats", it.ladder, period]))


def headline(it: Stats) -> str:
    if not it.plays:
        return "No plays in this period."
    text = count(it.plays, "play")
    if it.games > 1:
        text += f" of {count(it.games, 'game')}"
    if it.player and it.evenings:
        return f"{text}, on {it.evenings:,} of {count(it.all_evenings, 'evening')}"
    if it.evenings:
        text += f" on {count(it.evenings, 'evening')}"
    return text if it.player else f"{text}, by {count(it.players, 'player')}"


def figures(it: Stats) -> list[tuple[str, str]]:
    """Each line's label and text. What there is none of is left out."""
    lines = []
    if not it.ladder:
        games = [f"{shorten(name, _NAME)} ({plays:,})" for name, plays in it.most_played]
        lines.append(("Most played", ", ".join(games)))
    label = "Most evenings" if it.evenings else "Most plays"
    regulars = [_attendance(regular, by_evenings=bool(it.evenings)) for regular in it.regulars]
    lines.append((label, ", ".join(regulars)))
    lines += _own_form(it) if it.player else _best_form(it)
    if it.upset:
        lines.append(("Biggest upset", _upset(it.upset, names_game=it.games > 1)))
    label = "High score" if len(it.high_scores) == 1 else "High scores"
    lines.append((label, " · ".join(_high_score(it, score) for score in it.high_scores)))
    if it.coop.won or it.coop.lost:
        lines.append(("Co-operative", f"won {it.coop.won:,}, lost {it.coop.lost:,}"))
    return [(label, text) for label, text in lines if text]


def notes(it: Stats) -> str:
    found = []
    if it.performers:
        found.append("A game scores from 0 for last place to 1 for a win.")
    if it.undated:
        found.append(f"{count(it.undated, 'play has', 'plays have')} no date.")
    return " ".join(found)


def column(start: date, unit: Unit) -> str:
    names = {"day": f"{start.day} {start:%b}", "month": f"{start:%b %Y}", "year": f"{start.year}"}
    return names[unit]


def busiest(activity: Activity) -> str:
    start, plays = max(activity.columns, key=lambda it: it[1])
    return f"Busiest {activity.unit}: {column(start, activity.unit)}, with {count(plays, 'play')}"


def _attendance(regular: Regular, *, by_evenings: bool) -> str:
    return (
        f"{shorten(regular.name, _NAME)} ({regular.evenings if by_evenings else regular.plays:,})"
    )


def _own_form(it: Stats) -> list[tuple[str, str]]:
    if not it.performers:
        return []
    own = it.performers[0]
    return [("Wins", _wins(own)), ("Rating", f"{signed(own.form.change)} on {it.rated_on}")]


def _best_form(it: Stats) -> list[tuple[str, str]]:
    lines = []
    if it.performers:
        best, *others = it.performers
        text = f"{best.name} won {_wins(best)}"
        if others:
            text += ". Then " + ", ".join(
                f"{shorten(other.name, _NAME)} {_surplus(other)}" for other in others
            )
        lines.append(("Above expectation", text))
    if climber := it.climber:
        climb = f"{climber.name} {signed(climber.form.change)} on {it.rated_on}"
        lines.append(("Biggest climb", climb))
    return lines


def _wins(performer: Performer) -> str:
    form = performer.form
    return (
        f"{form.wins:,} of {form.games:,}, scoring {form.scored:,.1f} against "
        f"{form.expected:,.1f} expected ({_surplus(performer)})"
    )


def _surplus(performer: Performer) -> str:
    return signed(round(performer.form.scored, 1) - round(performer.form.expected, 1))


def _upset(upset: Upset, *, names_game: bool) -> str:
    where = f"{upset.ladder}, match {upset.match}" if names_game else f"match {upset.match}"
    result = results.headline(upset.result)
    return f"{result} ({where}), on an expected score of {percent(upset.expected)}"


def _high_score(it: Stats, score: HighScore) -> str:
    text = score.points
    if it.games > 1:
        text = f"{shorten(score.ladder.name, _NAME)} {text}"
    if score.names != (it.player,):
        text += f" by {listing([shorten(name, 2 * _NAME) for name in score.names], 3)}"
    return f"{text} (lowest wins)" if score.best == "lowest" else text
