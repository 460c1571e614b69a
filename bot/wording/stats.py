"""A period's figures in words."""

from datetime import date

from bot.services.views.activity import Activity, Unit
from bot.services.views.stats import LISTED, HighScore, Performer, Regular, Stats, Upset
from bot.text import count, listing, percent, shorten, signed
from bot.wording import results, standings

_NAME_WIDTH = 24  # A name is cut to this, where a line has several.


def title(stats: Stats) -> str:
    period = stats.period.name
    if stats.period.season_of:
        period += f" ({stats.period.season_of})"
    who = stats.player.name if stats.player else "Stats"
    return " · ".join([who, stats.ladder.name, period] if stats.ladder else [who, period])


def headline(stats: Stats) -> str:
    if not stats.plays:
        return "No plays in this period."
    text = count(stats.plays, "play")
    if stats.games > 1:
        text += f" of {count(stats.games, 'game')}"
    if stats.player and stats.evenings:
        return f"{text}, on {stats.evenings:,} of {count(stats.all_evenings, 'evening')}"
    if stats.evenings:
        text += f" on {count(stats.evenings, 'evening')}"
    return text if stats.player else f"{text}, by {count(stats.players, 'player')}"


def figures(stats: Stats) -> list[tuple[str, str]]:
    """Return each line's label and text. A line with nothing to say is left out."""
    lines = []
    if not stats.ladder:
        lines.append(("Most played", most_played(stats)))
    label = "Most evenings" if stats.evenings else "Most plays"
    regulars = [
        _attendance(regular, by_evenings=bool(stats.evenings)) for regular in stats.regulars
    ]
    lines.append((label, ", ".join(regulars)))
    lines += _own_form(stats) if stats.player else _best_form(stats)
    for total in stats.sets:
        lines.append((total.ladder, standings.sets_and_points(total)))
    if stats.upset:
        lines.append(("Biggest upset", upset_text(stats.upset, names_game=stats.games > 1)))
    label = "High score" if len(stats.high_scores) == 1 else "High scores"
    lines.append((label, " · ".join(_high_score(stats, score) for score in stats.high_scores)))
    if stats.coop.won or stats.coop.lost:
        lines.append(("Co-operative", f"won {stats.coop.won:,}, lost {stats.coop.lost:,}"))
    return [(label, text) for label, text in lines if text]


def most_played(stats: Stats) -> str:
    games = stats.most_played[:LISTED]
    return ", ".join(f"{shorten(game.name, _NAME_WIDTH)} ({plays:,})" for game, plays in games)


def notes(stats: Stats) -> str:
    found = []
    if stats.performers:
        found.append("A game scores from 0 for last place to 1 for a win.")
    if stats.undated:
        found.append(f"{count(stats.undated, 'play has', 'plays have')} no date.")
    return " ".join(found)


def column(start: date, unit: Unit) -> str:
    names = {"day": f"{start.day} {start:%b}", "month": f"{start:%b %Y}", "year": f"{start.year}"}
    return names[unit]


def busiest(activity: Activity) -> str:
    start, plays = max(activity.columns, key=lambda column: column[1])
    return f"Busiest {activity.unit}: {column(start, activity.unit)}, with {count(plays, 'play')}"


def _attendance(regular: Regular, *, by_evenings: bool) -> str:
    attended = regular.evenings if by_evenings else regular.plays
    return f"{shorten(regular.name, _NAME_WIDTH)} ({attended:,})"


def _own_form(stats: Stats) -> list[tuple[str, str]]:
    if not (stats.performers and stats.rated_on):
        return []
    own = stats.performers[0]
    return [("Wins", _wins(own)), ("Rating", f"{signed(own.form.change)} on {stats.rated_on.name}")]


def _best_form(stats: Stats) -> list[tuple[str, str]]:
    """Return the lines about who did best.

    A rating climbs by beating expectations, so one player who leads in both has one line.
    """
    winners = [
        f"{shorten(winner.name, _NAME_WIDTH)} ({winner.wins:,})" for winner in stats.most_wins
    ]
    lines = [("Most wins", ", ".join(winners))]
    climber, climb = stats.climber, ""
    if climber and stats.rated_on:
        climb = f"{signed(climber.form.change)} on {stats.rated_on.name}"
    if stats.performers:
        best, *others = stats.performers
        text = f"{best.name} won {_wins(best)}"
        if climber == best:
            text, climber = f"{text}, and climbed most, {climb}", None
        if others:
            following = [
                f"{shorten(other.name, _NAME_WIDTH)} {_surplus(other)}" for other in others
            ]
            text += f". Then {', '.join(following)}"
        lines.append(("Above expectation", text))
    if climber:
        lines.append(("Biggest climb", f"{climber.name} {climb}"))
    return lines


def _wins(performer: Performer) -> str:
    form = performer.form
    return (
        f"{form.wins:,} of {form.games:,}, scoring {form.scored:,.1f} against "
        f"{form.expected:,.1f} expected ({_surplus(performer)})"
    )


def _surplus(performer: Performer) -> str:
    return signed(round(performer.form.scored, 1) - round(performer.form.expected, 1))


def upset_text(upset: Upset, *, names_game: bool) -> str:
    where = f"{upset.ladder}, match {upset.match}" if names_game else f"match {upset.match}"
    result = results.headline(upset.result)
    return f"{result} ({where}), on an expected score of {percent(upset.expected)}"


def _high_score(stats: Stats, score: HighScore) -> str:
    text = score.points
    if stats.games > 1:
        text = f"{shorten(score.ladder.name, _NAME_WIDTH)} {text}"
    if not (stats.player and score.names == (stats.player.name,)):
        text += f" by {listing([shorten(name, 2 * _NAME_WIDTH) for name in score.names], 3)}"
    return f"{text} (lowest wins)" if score.best == "lowest" else text
