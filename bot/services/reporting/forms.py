"""A report that is put together tap by tap: who played, and then how they finished."""

import re
from collections import Counter

from msgspec import Struct, field

from bot.errors import Outdated, Refusal
from bot.ids import DiscordId, LadderId, PlayerId
from bot.services.core import drafts, questions
from bot.services.core.context import Context, Member
from bot.services.ladders import ladders
from bot.services.people import lineups, roster, strangers
from bot.services.people.lineups import TypedSide
from bot.services.people.strangers import Namesakes, Seat
from bot.services.people.syntax import Name
from bot.services.play import nights
from bot.services.recording import finishing
from bot.services.recording.entering import Recorded
from bot.services.recording.finishing import Order
from bot.services.recording.twins import Repeated
from bot.services.reporting.details import Details, time_of
from bot.services.reporting.reports import TappedOrder
from bot.store.records import Ladder
from bot.text import clean, fold
from bot.values import replace

MAX_GUESTS = 25  # which one menu holds

Guest = PlayerId | Name  # a name that is new is asked about when the form is saved


class ReportForm(questions.Request["FormView"], frozen=True, tag="report-form"):
    details: Details
    members: tuple[Member, ...] = ()
    guests: tuple[Guest, ...] = ()
    namesakes: Namesakes = field(default_factory=dict)
    taps: tuple[int, ...] | None = None  # None while it asks who played

    def carry_out(self, ctx: Context) -> "FormView":
        time_of(ctx, self.details)
        return _show(ctx, None, self)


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


def pick_members(ctx: Context, draft: int, members: list[Member]) -> FormView:
    for member in members:
        roster.of_member(ctx, member)  # refuses bots
    return _show(ctx, draft, replace(_asking_who(ctx, draft), members=tuple(members)))


def pick_guests(ctx: Context, draft: int, values: list[str]) -> FormView:
    form = _asking_who(ctx, draft)
    chosen = tuple(guest for guest in _on_offer(ctx, form) if _value(guest) in values)
    return _show(ctx, draft, replace(form, guests=chosen))


def names_in(ctx: Context, typed: str) -> list[str]:
    """A comma parts two names, unless the whole line is a player's."""
    names: list[str] = []
    for line in typed.splitlines():
        names += [line] if roster.named(ctx, line) else re.split("[,;]", line)
    return list(filter(None, map(clean, names)))


def type_guests(ctx: Context, draft: int, typed: str, namesakes: Namesakes) -> FormView:
    form = _asking_who(ctx, draft)
    added = [_guest(ctx, name) for name in names_in(ctx, typed)]
    guests = {_value(guest): guest for guest in (*form.guests, *added)}
    if len(guests) > MAX_GUESTS:
        raise Refusal(f"The form holds {MAX_GUESTS} guests. For more, use `/report ranking`.")
    form = replace(form, guests=tuple(guests.values()), namesakes=form.namesakes | namesakes)
    return _show(ctx, draft, form)


def pick_ladder(ctx: Context, draft: int, ladder: LadderId) -> FormView:
    form = _asking_who(ctx, draft)
    details = replace(form.details, ladder=ladders.pick_open(ctx, ladder).name)
    return _show(ctx, draft, replace(form, details=details))


def ask_order(ctx: Context, draft: int) -> FormView:
    form = _asking_who(ctx, draft)
    if len(_seats(form)) < 2:
        raise Refusal("A match needs two players or more. Pick who played.")
    known = tuple(seat for seat in _seats(form) if not isinstance(seat, Name))
    lineups.sides(ctx, [TypedSide(1, known)], {})  # refuses anyone who is in it twice
    return _show(ctx, draft, replace(form, taps=()))


def tap(
    ctx: Context, draft: int, stamp: int, step: int
) -> FormView | Recorded | Repeated | questions.Asked:
    """A step in the finishing order. The one that places the last player makes the report."""
    form = drafts.load(ctx, draft, ReportForm)
    if form.taps is None:
        raise Outdated("Say who played first.")
    if step == finishing.BACK and not form.taps:
        return _show(ctx, draft, replace(form, taps=None))
    order = finishing.after(_order(ctx, form), step, stamp)
    if order.left:
        return _show(ctx, draft, replace(form, taps=order.taps))
    seats = _seats(form)
    places = [
        TypedSide(place, tuple(seats[n] for n in team))
        for place, team in finishing.numbered(order.places)
    ]
    report = TappedOrder(form.details, tuple(places), form.namesakes, answers=form.answers)
    result = questions.submit(ctx, report)
    drafts.close(ctx, draft)
    return result


def _asking_who(ctx: Context, draft: int) -> ReportForm:
    form = drafts.load(ctx, draft, ReportForm)
    if form.taps is not None:
        raise Outdated("The form has moved on. Press Back to change who played.")
    return form


def _show(ctx: Context, draft: int | None, form: ReportForm) -> FormView:
    """Store nothing but the form."""
    ctx.answers = form.answers
    ladder = nights.game_here(ctx, form.details.ladder)
    ctx.discard()
    if questions.given(ctx, "listed-ladder") and not form.details.ladder:
        form = replace(form, details=replace(form.details, ladder=ladder.name))
    offered = _on_offer(ctx, form)
    guests = [
        Offer(_value(guest), label, guest in form.guests)
        for guest, label in zip(offered, _labels(ctx, offered), strict=True)
    ]
    draft = drafts.save(ctx, form, draft)
    return FormView(draft, form, ladders.on_offer(ctx, ladder), guests, _order(ctx, form))


def _order(ctx: Context, form: ReportForm) -> Order:
    names = [roster.display_name(member) for member in form.members]
    alike: list[tuple[str, DiscordId]] = []
    bearers = Counter(map(fold, names))
    for index, member in enumerate(form.members):
        if bearers[fold(names[index])] > 1:
            names[index] += f" ({len(alike) + 1})"
            alike.append((names[index], member.id))
    names += _labels(ctx, list(form.guests))
    return Order(tuple(names), form.taps or (), has_teams=len(names) > 2, alike=tuple(alike))


def _seats(form: ReportForm) -> tuple[Seat, ...]:
    return (*form.members, *form.guests)


def _on_offer(ctx: Context, form: ReportForm) -> list[Guest]:
    """Those on the form come first, so that none falls off the menu."""
    others = [guest.id for guest in ctx.store.guests() if guest.id not in form.guests]
    return [*form.guests, *others][:MAX_GUESTS]


def _guest(ctx: Context, typed: str) -> Guest:
    known = roster.named(ctx, typed)
    meant = [player for player in known if not player.discord_id] or known
    if len(meant) > 1:
        raise Refusal("Several players have that name. Pick the right one from a menu.")
    if meant:
        return meant[0].id
    return Name(roster.guest_name(typed), is_quoted=not strangers.parts(typed))


def _value(guest: Guest) -> str:
    return f"new:{fold(guest.text)}"[:100] if isinstance(guest, Name) else str(guest)


def _labels(ctx: Context, guests: list[Guest]) -> list[str]:
    people = roster.people(ctx, [guest for guest in guests if not isinstance(guest, Name)])
    return [guest.text if isinstance(guest, Name) else people[guest].name for guest in guests]
