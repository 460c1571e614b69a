"""The words on a fixture's card."""

from collections.abc import Sequence

from bot.services.play.fixture_views import FixtureView
from bot.services.views.matches import MatchView
from bot.services.views.series import SeriesView
from bot.text import listing, percent
from bot.ui.kit.reply import AMBER, GREEN, Reply, bold, escape
from bot.ui.recording import match_cards, picker
from bot.wording import results, series


def title(view: FixtureView) -> str:
    return " · ".join(filter(None, [view.caption, view.ladder]))


def pairing(sides: Sequence[str]) -> str:
    """`Ada + Dot vs Ben + Cy`, or `Ada, Ben and Cy`."""
    return " vs ".join(sides) if len(sides) == 2 else listing(sides, 20)


def open_lines(view: FixtureView, latest: MatchView | None) -> list[str]:
    lines = [bold(pairing(view.order.entrants)), *series_lines(view)]
    if view.remark:
        lines.append(escape(view.remark))
    if view.expected is not None:
        lines.append(f"Expected score {percent(view.expected)} to {percent(1 - view.expected)}")
    if view.taken_back:
        lines.append(f"Match {view.taken_back} was taken back, so this game needs a result.")
    if latest:
        headline = escape(results.headline(latest.result))
        which = "Last game" if latest.match == view.progress.games[-1] else "Earlier game"
        lines.append(f"{which}: {headline} (match {latest.match.number}).")
        lines += filter(None, [match_cards.status(latest)])
    if latest and not view.draw_settles and view.fixture.best_of == 1:
        lines.append("A draw doesn't settle it.")
    if len(view.order.entrants) > 2:
        lines += picker.lines(view.order)
    return lines


def off_lines(view: FixtureView) -> list[str]:
    why = "Called off." if view.fixture.called_off else "Lapsed with no result."
    lines = [f"~~{escape(pairing(view.order.entrants))}~~", escape(view.remark or why)]
    if view.taken_back:
        lines.append(f"Match {view.taken_back} is void.")
    if view.progress.games:
        lines += [*series_lines(view), "The games that were played still count."]
    return lines


def series_lines(view: FixtureView) -> list[str]:
    if view.fixture.best_of == 1:
        return []
    length = f"Best of {view.fixture.best_of}"
    if view.tally is None:
        return [length]
    return [bold(f"{length}: {series.score_line(view.tally, is_over=False)}")]


def which_matches(seen: SeriesView) -> str:
    """A series' games are separate reports, unless they were typed as one."""
    numbers = [str(game.match.number) for game in seen.games]
    text = f"Matches {listing(numbers, 25)}."
    if seen.lead.match.series:
        return text
    return f"{text} The buttons are for match {seen.lead.match.number}."


def filled(view: MatchView, caption: str, link: str) -> Reply:
    """The answer to a typed report that was a fixture's result."""
    game = escape(caption) or "the game"
    lines = [
        bold(results.headline(view.result)),
        f"That is match {view.match.number}. See its card: [{game}]({link}).",
        *filter(None, [match_cards.status(view)]),
    ]
    return Reply(lines=lines, colour=GREEN if view.state == "counted" else AMBER, private=True)
