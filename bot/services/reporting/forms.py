"""A report that is put together tap by tap: who played, and then how they finished."""

import re

from msgspec import Struct

from bot.errors import Outdated, Refusal
from bot.ids import LadderId, PlayerId
from bot.services.core import drafts
from bot.services.core.context import Context, Member
from bot.services.ladders import ladders, offers
from bot.services.people import lineups, roster
from bot.services.people.lineups import Namesakes, Seat, TypedSide
from bot.services.people.syntax import Name
from bot.services.recording import finishing
from bot.services.recording.finishing import Order
from bot.services.reporting import reports, which_game
from bot.services.reporting.details import Details, check_details, with_game
from bot.services.reporting.reports import Report
from bot.services.reporting.which_game import AskWhichGame
from bot.store.records import Ladder
from bot.text import clean, fold
from bot.values import replace

MAX_GUESTS = 25  # which one menu holds

Guest = PlayerId | Name  # a name that is new is asked about when the form is saved


class ReportForm(drafts.Content, frozen=True, tag="report-form"):
    details: Details
    members: tuple[Member, ...] = ()
    guests: tuple[Guest, ...] = ()
    taps: tuple[int, ...] | None = None  # None while it asks who played


class Offer(Struct, frozen=True):
    value: str
    label: str
    is_chosen: bool


class FormView(Struct, frozen=True):
    draft: int
    form: ReportForm
    ladders: list[Ladder]  # its own first
    guests: list[Offer]
    order: Order


def open_report(ctx: Context, details: Details) -> FormView | AskWhichGame:
    form = ReportForm(details)
    try:
        ladder = check_details(ctx, details)[0]
    except ladders.WhichGame as doubt:
        return which_game.ask(ctx, doubt, form)
    ctx.discard()
    return _view(ctx, drafts.save(ctx, form), form, ladder)


def pick_members(ctx: Context, draft: int, members: list[Member]) -> FormView:
    for member in members:
        roster.of_member(ctx, member)  # refuses bots
    ctx.discard()
    return _revise(ctx, draft, replace(_asking_who(ctx, draft), members=tuple(members)))


def pick_guests(ctx: Context, draft: int, values: list[str]) -> FormView:
    form = _asking_who(ctx, draft)
    chosen = tuple(guest for guest in _on_offer(ctx, form) if _value(guest) in values)
    return _revise(ctx, draft, replace(form, guests=chosen))


def names_in(ctx: Context, typed: str) -> list[str]:
    """A comma parts two names, unless the whole line is a player's."""
    names: list[str] = []
    for line in typed.splitlines():
        names += [line] if roster.named(ctx, line) else re.split("[,;]", line)
    return list(filter(None, map(clean, names)))


def type_guests(ctx: Context, draft: int, typed: str, namesakes: Namesakes) -> FormView:
    form = _asking_who(ctx, draft)
    added = [_guest(ctx, name, namesakes) for name in names_in(ctx, typed)]
    guests = {_value(guest): guest for guest in (*form.guests, *added)}
    if len(guests) > MAX_GUESTS:
        raise Refusal(f"The form holds {MAX_GUESTS} guests. For more, use `/report ranking`.")
    return _revise(ctx, draft, replace(form, guests=tuple(guests.values())))


def pick_ladder(ctx: Context, draft: int, ladder: LadderId | None) -> FormView:
    form = _asking_who(ctx, draft)
    details = with_game(ctx, form.details, ladder)
    return _revise(ctx, draft, replace(form, details=details))


def ask_order(ctx: Context, draft: int) -> FormView:
    form = _asking_who(ctx, draft)
    if len(_seats(form)) < 2:
        raise Refusal("A match needs two players or more. Pick who played.")
    lineups.sides(ctx, [TypedSide(1, _seats(form))])  # refuses anyone who is in it twice
    ctx.discard()
    return _revise(ctx, draft, replace(form, taps=()))


def tap(ctx: Context, draft: int, stamp: int, step: int) -> FormView | reports.Answer:
    """A step in the finishing order. The one that places the last player makes the report."""
    form = drafts.load(ctx, draft, ReportForm)
    if form.taps is None:
        raise Outdated("Say who played first.")
    if step == finishing.BACK and not form.taps:
        return _revise(ctx, draft, replace(form, taps=None))
    order = finishing.after(_order(ctx, form), step, stamp)
    if order.left:
        return _revise(ctx, draft, replace(form, taps=order.taps))
    seats = _seats(form)
    places = [
        TypedSide(place, tuple(seats[n] for n in team))
        for place, team in finishing.numbered(order.places)
    ]
    return reports.submit(ctx, Report(tuple(places), form.details), draft)


def _asking_who(ctx: Context, draft: int) -> ReportForm:
    form = drafts.load(ctx, draft, ReportForm)
    if form.taps is not None:
        raise Outdated("The form has moved on. Press Back to change who played.")
    return form


def _revise(ctx: Context, draft: int, form: ReportForm) -> FormView:
    ladder = check_details(ctx, form.details)[0]
    ctx.discard()
    return _view(ctx, draft, drafts.revise(ctx, draft, form), ladder)


def _view(ctx: Context, draft: int, form: ReportForm, ladder: Ladder) -> FormView:
    offered = _on_offer(ctx, form)
    guests = [
        Offer(_value(guest), label, guest in form.guests)
        for guest, label in zip(offered, _labels(ctx, offered), strict=True)
    ]
    return FormView(draft, form, offers.ladders_on_offer(ctx, ladder), guests, _order(ctx, form))


def _order(ctx: Context, form: ReportForm) -> Order:
    names = [*map(roster.display_name, form.members), *_labels(ctx, list(form.guests))]
    return Order(tuple(names), form.taps or (), has_teams=len(names) > 2)


def _seats(form: ReportForm) -> tuple[Seat, ...]:
    return (*form.members, *form.guests)


def _on_offer(ctx: Context, form: ReportForm) -> list[Guest]:
    """Those on the form come first, so that none falls off the menu."""
    others = [guest.id for guest in ctx.store.guests() if guest.id not in form.guests]
    return [*form.guests, *others][:MAX_GUESTS]


def _guest(ctx: Context, typed: str, namesakes: Namesakes) -> Guest:
    known = roster.named(ctx, typed)
    meant = [player for player in known if not player.discord_id] or known
    if len(meant) > 1:
        raise Refusal("Several players have that name. Pick the right one from a menu.")
    if meant:
        return meant[0].id
    return Name(roster.guest_name(typed), is_quoted=True, members=namesakes.get(fold(typed), ()))


def _value(guest: Guest) -> str:
    return f"new:{fold(guest.text)}"[:100] if isinstance(guest, Name) else str(guest)


def _labels(ctx: Context, guests: list[Guest]) -> list[str]:
    people = roster.people(ctx, [guest for guest in guests if not isinstance(guest, Name)])
    return [guest.text if isinstance(guest, Name) else people[guest].name for guest in guests]
