"""The words on a fixture's card."""

from collections.abc import Sequence
from dataclasses import replace

from bot.services.play.fixtures import LATE_RESULT
from bot.services.play.showing.fixture_views import FixtureView
from bot.services.views.series import SeriesView
from bot.text import listing, percent
from bot.ui.kit.reply import AMBER, GREEN, Reply, bold, escape
from bot.ui.recording import match_cards, picker, series_cards
from bot.wording import results, series


def title(view: FixtureView) -> str:
    earlier = ", earlier" if view.fixture.is_left_behind else ""
    return f"{view.caption}{earlier} · {view.ladder}"


def pairing(sides: Sequence[str]) -> str:
    """`Ada + Dot vs Ben + Cy`, or `Ada, Ben and Cy`."""
    return " vs ".join(sides) if len(sides) == 2 else listing(sides, 20)


def open_lines(view: FixtureView) -> list[str]:
    lines = [
        bold(pairing(view.order.entrants)),
        *series_lines(view),
        *picker.who_is_who(view.order),
    ]
    if view.remark:
        lines.append(escape(view.remark))
    if view.expected is not None:
        lines.append(f"Expected score {percent(view.expected)} to {percent(1 - view.expected)}")
    if view.taken_back:
        lines.append(f"{_taken_back(view, 'was', 'were')} taken back, so this game needs a result.")
    if played := view.played:
        last = played.scored[-1]
        lines.append(
            f"Last game: {escape(results.headline(last.result))} (match {last.match.number})."
        )
        lines += series_cards.standing(played)
        if not view.draw_settles and view.fixture.best_of == 1:
            lines.append("A draw doesn't settle it.")
    if len(view.order.entrants) > 2:
        lines += picker.lines(view.order)
    if view.tapper:
        lines.append(f"{escape(view.tapper)} is entering the order.")
    return lines


def off_lines(view: FixtureView) -> list[str]:
    why = "Called off." if view.fixture.called_off else "Lapsed with no result."
    if view.taken_back:
        why = f"{_taken_back(view, 'is', 'are')} void."
    lines = [f"~~{escape(pairing(view.order.entrants))}~~", escape(view.remark or why)]
    if view.called_off_by:
        lines[1] = f"Called off by {escape(view.called_off_by)}."
    if view.fixture.ended_at and view.fixture.kind != "tournament" and not view.taken_back:
        until = view.fixture.ended_at + LATE_RESULT
        lines.append(f"If it was played, `/report` can still be its result until <t:{until}:f>.")
    if view.played:
        lines += [*series_lines(view), "The games that were played still count."]
    return lines


def _taken_back(view: FixtureView, one: str, several: str) -> str:
    return (
        f"{series.numbered(view.taken_back).capitalize()} {several if view.taken_back[1:] else one}"
    )


def series_lines(view: FixtureView) -> list[str]:
    if view.fixture.best_of == 1:
        return []
    length = f"Best of {view.fixture.best_of}"
    if not (view.played and view.played.scoreline):
        return [length]
    return [bold(f"{length}: {series.score_line(view.played.scoreline)}")]


def result(view: FixtureView, played: SeriesView, card: Reply) -> Reply:
    """The card of its match or series, saying what that was part of."""
    card = replace(card, footer=" · ".join(filter(None, [view.caption, card.footer])))
    if view.fixture.best_of == 1:
        return card
    lines = [*card.lines, f"{series.label(played.games).capitalize()}."]
    return replace(card, title=f"Best of {view.fixture.best_of} · {view.ladder}", lines=lines)


def filled(view: FixtureView, report: SeriesView, link: str) -> Reply:
    """The answer to a typed report that was a fixture's result."""
    game, lead = escape(view.caption), report.lead
    lines = [
        bold(series.headline(view.played or report)),
        f"That is {series.label(report.games)}, on {escape(lead.ladder)}.",
        f"See its card: [{game}]({link}).",
        *filter(None, [match_cards.status(lead)]),
    ]
    return Reply(lines=lines, colour=GREEN if lead.state == "counted" else AMBER, private=True)
