"""The form's second step: how the game ended. It leads to a report like any other."""

from collections.abc import Mapping, Sequence
from datetime import timedelta

from bot.errors import Outdated, Refusal
from bot.rating.model import Best, Coop
from bot.services.core import drafts, questions
from bot.services.core.context import Context
from bot.services.ladders import picks
from bot.services.people.lineups import TypedSide
from bot.services.recording import finishing, typed_games
from bot.services.recording.entering import Recorded
from bot.services.recording.finishing import Order, Teammates
from bot.services.recording.same_game import Repeated
from bot.services.reporting.forms import score_sheets, state
from bot.services.reporting.forms.score_sheets import ScoreSheet
from bot.services.reporting.forms.state import FormView, ReportForm
from bot.services.reporting.lineup_reports import TappedOrder
from bot.services.reporting.reports import Report
from bot.text import clean
from bot.values import replace

Submitted = Recorded | Repeated | questions.Asked

_MOVED_ON = "The form has changed since that tap. Have a look, and carry on."


def tap(ctx: Context, draft: int, stamp: int, step: int) -> FormView | Submitted:
    """Take a step in the finishing order. The one that places the last player makes the report."""
    form = _asking_for_result(ctx, draft)
    if form.sheet or form.is_coop:
        raise Outdated(_MOVED_ON)
    if step == finishing.BACK and not form.taps:
        return state.save(ctx, draft, _back_to_players(form))
    order = finishing.after(state.order_of(ctx, form), step, stamp)
    if order.left:
        return state.save(ctx, draft, replace(form, taps=order.taps))
    placed = finishing.numbered(order.places)
    _require_fit_for_series(form, placed)
    return submit(ctx, draft, replace(_report(form, placed), games=form.games))


def back_to_order(ctx: Context, draft: int) -> FormView:
    """Leave the scores or the co-operative result."""
    form = _asking_for_result(ctx, draft)
    if len(form.seats) == 1:
        return state.save(ctx, draft, _back_to_players(form))
    return state.save(ctx, draft, replace(form, sheet=None, is_coop=False))


def show_extras(ctx: Context, draft: int) -> FormView:
    return state.save(ctx, draft, replace(_asking_for_result(ctx, draft), shows_extras=True))


def set_day(ctx: Context, draft: int, is_yesterday: bool) -> FormView:
    """Store the day itself, so that it holds if the form is saved after midnight."""
    form = _asking_for_result(ctx, draft)
    yesterday = ctx.today - timedelta(days=1)
    details = replace(form.details, date=yesterday.isoformat() if is_yesterday else None)
    return state.save(ctx, draft, replace(form, details=details))


def set_games(ctx: Context, draft: int, tally: str, each_game: str) -> FormView:
    """Make it a series. Whoever is tapped next won most of its games. No text clears it."""
    readings = [typed_games.parse(text).for_winner() for text in (each_game, tally) if clean(text)]
    if len({games.tally for games in readings}) > 1:
        raise Refusal("Those games don't add up to that tally. Give one or the other.")
    form = _asking_for_result(ctx, draft)
    return state.save(ctx, draft, replace(form, games=readings[0] if readings else None))


def current(ctx: Context, draft: int) -> tuple[ReportForm, Order]:
    """Return the form and its entrants, for a pop-up that has a field for each."""
    form = _asking_for_result(ctx, draft)
    return form, state.order_of(ctx, form)


def set_picks(ctx: Context, draft: int, typed: Mapping[int, str]) -> FormView:
    """Take the picks of some seats. An empty text removes one."""
    form = _asking_for_result(ctx, draft)
    chosen = dict(form.picks)
    for seat, text in typed.items():
        if clean(text) in ("", picks.NO_PICK):
            chosen.pop(seat, None)
        elif seat < len(form.seats):
            chosen[seat] = picks.valid(text)
    return state.save(ctx, draft, replace(form, picks=chosen))


def sheet_of(form: ReportForm, order: Order) -> ScoreSheet:
    return form.sheet or score_sheets.blank(order)


def set_scores(ctx: Context, draft: int, typed: Mapping[int, str]) -> FormView:
    """Take the scores of some sides. One that can't be read is kept, so that it can be mended."""
    form, order = current(ctx, draft)
    sheet = sheet_of(form, order)
    texts = tuple(clean(typed.get(side, text)) for side, text in enumerate(sheet.typed))
    form = replace(form, sheet=replace(sheet, typed=texts), games=None, is_coop=False)
    return state.save(ctx, draft, form)


def set_best(ctx: Context, draft: int, best: Best) -> FormView:
    form = _asking_for_result(ctx, draft)
    if form.sheet is None:
        raise Outdated(_MOVED_ON)
    return state.save(ctx, draft, replace(form, sheet=replace(form.sheet, best=best)))


def save_scores(ctx: Context, draft: int) -> Submitted:
    form = _asking_for_result(ctx, draft)
    shown = state.save(ctx, draft, form).sheet
    if form.sheet is None or shown is None or not shown.scores:
        raise Outdated(_MOVED_ON)
    report = _report(form, [(1, side) for side in form.sheet.sides])
    return submit(ctx, draft, replace(report, scores=shown.scores, best=shown.best))


def make_coop(ctx: Context, draft: int) -> FormView:
    form = _asking_for_result(ctx, draft)
    return state.save(ctx, draft, replace(form, is_coop=True, taps=(), sheet=None, games=None))


def save_coop(ctx: Context, draft: int, ending: Coop) -> Submitted:
    form = _asking_for_result(ctx, draft)
    if not form.is_coop:
        raise Outdated(_MOVED_ON)
    everyone = tuple(range(len(form.seats)))
    return submit(ctx, draft, replace(_report(form, [(1, everyone)]), coop=ending))


def _asking_for_result(ctx: Context, draft: int) -> ReportForm:
    form = drafts.load(ctx, draft, ReportForm)
    if form.taps is None:
        raise Outdated("Say who played first.")
    return form


def _back_to_players(form: ReportForm) -> ReportForm:
    """Picks go by seat, so they are dropped before the seats can change."""
    return replace(form, taps=None, is_coop=False, picks={})


def _require_fit_for_series(form: ReportForm, placed: Sequence[tuple[int, Teammates]]) -> None:
    if form.games is None:
        return
    if len(placed) != 2:
        raise Refusal("A series has two sides. Tap the teams, or submit Series empty for one game.")
    is_draw = placed[0][0] == placed[1][0]
    if is_draw != (form.games.outcome == "draw"):
        wins, losses = form.games.tally
        raise Refusal(f"That doesn't fit a series of {wins}–{losses}. Series changes its games.")


def _report(form: ReportForm, placed: Sequence[tuple[int, Teammates]]) -> TappedOrder:
    places = []
    for place, team in placed:
        seats = tuple(form.seats[entrant] for entrant in team)
        places.append(TypedSide(place, seats, tuple(map(form.picks.get, team))))
    return TappedOrder(form.details, tuple(places), form.namesakes, answers=form.answers)


def submit(ctx: Context, draft: int, report: Report) -> Submitted:
    """Submit the report that a form has led to, and close the form."""
    result = questions.submit(ctx, report)
    drafts.close(ctx, draft)
    return result
