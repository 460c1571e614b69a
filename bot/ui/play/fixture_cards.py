"""The words on a fixture's card."""

from collections.abc import Sequence
from dataclasses import replace

from bot.services.play.fixtures import LATE_RESULT
from bot.services.play.showing.fixture_views import FixtureView
from bot.services.views.matches import MatchView
from bot.text import listing, percent
from bot.ui.kit.reply import AMBER, GREEN, Reply, bold, escape
from bot.ui.recording import match_cards, picker
from bot.wording import results


def title(view: FixtureView) -> str:
    earlier = ", earlier" if view.fixture.is_left_behind else ""
    return f"{view.caption}{earlier} · {view.ladder}"


def pairing(sides: Sequence[str]) -> str:
    """Return `Ada + Dot vs Ben + Cy`, or `Ada, Ben and Cy`."""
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
    if view.taken_back_by:
        lines.append(f"{escape(view.taken_back_by)} took back game {view.games_before + 1}.")
    elif view.voided:
        lines.append(f"Match {view.voided} was taken back, so this game needs a result.")
    played = view.played
    if played:
        last_game = escape(results.headline(played.games[-1].result))
        lines.append(f"Last game: {last_game} (match {played.match.number}).")
        lines += filter(None, [match_cards.status(played)])
        if not view.draw_settles and view.fixture.best_of == 1:
            lines.append("A draw doesn't settle it.")
    if len(view.order.entrants) > 2:
        lines += picker.lines(view.order)
    if view.tapper:
        lines.append(f"{escape(view.tapper)} is entering the order.")
    return lines


def off_lines(view: FixtureView) -> list[str]:
    why = "Called off." if view.fixture.called_off else "Lapsed before it was decided."
    if view.voided:
        why = f"Match {view.voided} is void."
    lines = [f"~~{escape(pairing(view.order.entrants))}~~", escape(view.remark or why)]
    if view.called_off_by:
        lines[1] = f"Called off by {escape(view.called_off_by)}."
    if view.fixture.ended_at and view.fixture.kind != "tournament" and not view.voided:
        until = view.fixture.ended_at + LATE_RESULT
        lines.append(f"If it was played, `/report` can still be its result until <t:{until}:f>.")
    if view.played:
        counts = f"It counts as far as it got, as match {view.played.match.number}."
        lines += [*series_lines(view), match_cards.status(view.played) or counts]
    return lines


def series_lines(view: FixtureView) -> list[str]:
    if view.fixture.best_of == 1:
        return []
    length = f"Best of {view.fixture.best_of}"
    return [bold(f"{length}: {results.headline(view.standing)}") if view.standing else length]


def result(view: FixtureView, card: Reply) -> Reply:
    """Return the card of its match, with a word on what that was part of."""
    length = f"Best of {view.fixture.best_of}" if view.fixture.best_of > 1 else None
    card = replace(card, footer=" · ".join(filter(None, [view.caption, length, card.footer])))
    if not (view.earlier and view.standing):
        return card
    others = listing([f"match {number}" for number in view.earlier], 5)
    in_all = escape(f"With {others}, {results.headline(view.standing)}.")
    return replace(card, lines=[*card.lines, in_all])


def filled(view: FixtureView, match: MatchView, link: str) -> Reply:
    """Return the answer to a typed report that was a fixture's result."""
    lines = [
        bold(results.headline(view.standing or match.result)),
        f"That is match {match.match.number}, on {escape(match.ladder)}.",
        f"See its card: [{escape(view.caption)}]({link}).",
        *filter(None, [match_cards.status(match)]),
    ]
    return Reply(lines=lines, colour=GREEN if match.state == "counted" else AMBER, private=True)
