"""A report that is put together tap by tap."""

from typing import Literal

from msgspec import Struct, field

from bot.errors import Outdated, Refusal
from bot.ids import PlayerId
from bot.rating.model import MAX_PLAYERS
from bot.services.core import drafts
from bot.services.core.context import Context, Member
from bot.services.people import roster
from bot.services.people.lineups import Namesakes, Place, Seat
from bot.services.people.syntax import Name
from bot.services.reporting import reports
from bot.services.reporting.reports import Details, Report
from bot.store.records import Player
from bot.text import fold
from bot.values import replace

Shape = Literal["teams", "solo", "draw"]


class Group(Struct, frozen=True):
    """Those who share a place."""

    members: tuple[Member, ...] = ()
    guests: tuple[str, ...] = ()

    @property
    def names(self) -> list[str]:
        return [*(member.name for member in self.members), *self.guests]


class ReportForm(Struct, frozen=True):
    details: Details
    ladder: str
    offered: tuple[str, ...]  # guests in the menus, which hold 25
    groups: tuple[Group, ...] = (Group(), Group())
    namesakes: Namesakes = field(default_factory=dict)  # of the names that were typed
    twins: dict[str, PlayerId] = field(default_factory=dict)  # guests who share a name, by label


def open_report(ctx: Context, details: Details) -> tuple[int, ReportForm]:
    ladder = reports.check_details(ctx, details)[0]
    ctx.discard()
    guests = ctx.store.guests()[:25]
    form = _offering(ctx, ReportForm(details, ladder.name, ()), guests)
    return drafts.save(ctx, form), form


def pick_members(ctx: Context, draft: int, index: int, members: list[Member]) -> ReportForm:
    for member in members:
        roster.of_member(ctx, member)  # refuses bots
    ctx.discard()
    form = _form(ctx, draft, index)
    ids = {member.id for member in members}
    groups = [
        replace(group, members=tuple(member for member in group.members if member.id not in ids))
        for group in form.groups
    ]
    groups[index] = replace(groups[index], members=tuple(members))
    return drafts.revise(ctx, draft, replace(form, groups=tuple(groups)))


def pick_guests(ctx: Context, draft: int, index: int, names: list[str]) -> ReportForm:
    form = _form(ctx, draft, index)
    chosen = tuple(name for name in form.offered if name in names)
    groups = [
        replace(group, guests=tuple(name for name in group.guests if name not in chosen))
        for group in form.groups
    ]
    groups[index] = replace(groups[index], guests=chosen)
    return drafts.revise(ctx, draft, replace(form, groups=tuple(groups)))


def offer_guest(ctx: Context, draft: int, typed: str, namesakes: Namesakes) -> ReportForm:
    """Put a typed name in the menus. If it is new, saving the form asks about it."""
    form = drafts.load(ctx, draft, ReportForm)
    known = roster.named(ctx, typed)
    if known:
        guests = [player for player in known if not player.discord_id]
        offer = _offering(ctx, form, guests or known[:1])
    else:
        name = roster.guest_name(typed)
        offer = replace(form, offered=(name,), namesakes=form.namesakes | namesakes)
    in_use = [guest for group in form.groups for guest in group.guests]
    offered = {fold(guest): guest for guest in [*offer.offered, *in_use, *form.offered]}
    return drafts.revise(ctx, draft, replace(offer, offered=tuple(offered.values())[:25]))


def _offering(ctx: Context, form: ReportForm, players: list[Player]) -> ReportForm:
    """The form with these players in its menus."""
    labels = [player.name for player in roster.shown(ctx, players)]
    marked = {label: it.id for label, it in zip(labels, players, strict=True) if label != it.name}
    return replace(form, offered=tuple(dict.fromkeys(labels)), twins=form.twins | marked)


def set_places(ctx: Context, draft: int, places: int) -> ReportForm:
    """Add an empty place, or take the last one off."""
    form = drafts.load(ctx, draft, ReportForm)
    if places > MAX_PLAYERS:
        raise Refusal(f"A match has at most {MAX_PLAYERS} players.")
    return drafts.revise(
        ctx, draft, replace(form, groups=(*form.groups, Group())[: max(2, places)])
    )


def submit_report(ctx: Context, draft: int, shape: Shape) -> reports.Answer:
    form = drafts.load(ctx, draft, ReportForm)
    places = []
    for place, group in enumerate(form.groups, start=1):
        guests = [_guest_seat(form, guest) for guest in group.guests]
        seats: tuple[Seat, ...] = (*group.members, *guests)
        if shape == "solo":
            places += [Place(place, (seat,)) for seat in seats]
        elif seats:
            places.append(Place(1 if shape == "draw" else place, seats))
    filled = [bool(group.names) for group in form.groups]
    if sum(filled) < 2 or filled != sorted(filled, reverse=True):
        raise Refusal(
            "A place is empty. Fill the places from the top: Back goes to an earlier one."
        )
    return reports.submit(ctx, Report(tuple(places), form.details), draft)


def _guest_seat(form: ReportForm, guest: str) -> Seat:
    if guest in form.twins:
        return form.twins[guest]
    return Name(guest, is_quoted=True, members=form.namesakes.get(fold(guest), ()))


def _form(ctx: Context, draft: int, index: int) -> ReportForm:
    form = drafts.load(ctx, draft, ReportForm)
    if not 0 <= index < len(form.groups):
        raise Outdated("That place is no longer on the form.")
    return form
