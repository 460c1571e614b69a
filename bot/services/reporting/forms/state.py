"""What the report form holds between taps, and what it shows."""

from collections import Counter
from collections.abc import Iterable
from datetime import date

from msgspec import Struct, field

from bot.ids import DiscordId, PlayerId
from bot.rating.model import ANONYMOUS
from bot.services.core import dates, drafts, questions
from bot.services.core.context import Context, Member
from bot.services.ladders import ladders
from bot.services.people import roster
from bot.services.people.strangers import Namesakes, Seat
from bot.services.people.syntax import Name
from bot.services.recording.finishing import Order
from bot.services.recording.typed_games import TypedGames
from bot.services.reporting import which_game
from bot.services.reporting.details import Details, time_of
from bot.services.reporting.forms import score_sheets
from bot.services.reporting.forms.score_sheets import ScoreSheet, SheetView
from bot.store.records import Ladder, Match
from bot.text import fold
from bot.values import replace

MENU_SIZE = 25

Guest = PlayerId | Name  # A name that is new is asked about when the form is saved.


class ReportForm(questions.Request["FormView"], frozen=True, tag="report-form"):
    details: Details
    members: tuple[Member, ...] = ()
    guests: tuple[Guest, ...] = ()
    namesakes: Namesakes = field(default_factory=dict)
    taps: tuple[int, ...] | None = None  # This is None while the form asks who played.
    shows_extras: bool = False
    is_coop: bool = False
    sheet: ScoreSheet | None = None
    games: TypedGames | None = None  # These are the winner's.
    picks: dict[int, str] = field(default_factory=dict)  # They go by the index of a seat.

    @property
    def seats(self) -> tuple[Seat, ...]:
        return (*self.members, *self.guests)

    def carry_out(self, ctx: Context) -> "FormView":
        time_of(ctx, self.details)  # This refuses a bad date before any tap is spent.
        return save(ctx, None, self)


class Offer(Struct, frozen=True):
    value: str
    label: str
    is_chosen: bool


class LastTable(Struct, frozen=True):
    names: list[str]
    ladder: str | None  # Its game, if that would come along.


class FormView(Struct, frozen=True):
    draft: int
    form: ReportForm
    ladder: Ladder | None  # With None, the report asks which game it was.
    ladders: list[Ladder]
    guests: list[Offer]
    order: Order
    last_table: LastTable | None
    sheet: SheetView | None
    day: date | None  # This is set only if a date was given.


def save(ctx: Context, draft: int | None, form: ReportForm) -> FormView:
    """Store nothing but the form, and return what it shows."""
    ctx.answers = form.answers
    ladder = ladder_for(ctx, form.details)
    ctx.discard()  # A new player or game is stored only with the report itself.
    if ladder and not form.details.ladder:
        form = replace(form, details=replace(form.details, shown_ladder=ladder.id))
    offered = guests_on_offer(ctx, form)
    guests = [
        Offer(value_of(guest), label, guest in form.guests)
        for guest, label in zip(offered, _labels(ctx, offered), strict=True)
    ]
    return FormView(
        draft=drafts.save(ctx, form, draft),
        form=form,
        ladder=ladder,
        ladders=ladders.on_offer(ctx, *filter(None, [ladder])),
        guests=guests,
        order=order_of(ctx, form),
        last_table=_last_table(ctx, form),
        sheet=score_sheets.view(ctx, form.sheet, ladder) if form.sheet else None,
        day=dates.read_day(form.details.date, ctx.zone, ctx.now) if form.details.date else None,
    )


def ladder_for(ctx: Context, details: Details) -> Ladder | None:
    """Return the ladder that a friendly with these details would go on, if that is known."""
    if details.ladder:
        return ladders.resolve_for_play(ctx, details.ladder)
    usual = details.shown_ladder or which_game.usual_ladder(ctx)
    return ladders.resolve(ctx, usual) if usual else None


def with_people(ctx: Context, form: ReportForm, seats: Iterable[Seat]) -> ReportForm:
    """Return the form with these people in its menus, as far as the menus hold them."""
    members: dict[DiscordId, Member] = {}
    guests: dict[str, Guest] = {}
    for seat in seats:
        if isinstance(seat, Member):
            members[seat.id] = seat
        elif isinstance(seat, Name):
            guests[value_of(seat)] = replace(seat, is_quoted=True)
        else:
            person = roster.stored(ctx, [seat])[seat]
            if person.discord_id:
                members.setdefault(person.discord_id, Member(person.discord_id, person.name))
            else:
                guests[value_of(person.id)] = person.id
    people = [member for member in members.values() if not member.is_bot]
    return replace(
        form, members=tuple(people[:MENU_SIZE]), guests=tuple(guests.values())[:MENU_SIZE]
    )


def last_match(ctx: Context) -> Match | None:
    """Return the member's latest match, if all its players can be put on the form again."""
    me = ctx.store.member(ctx.member.id)
    match = ctx.store.latest_table(roster.aliases(ctx, ctx.root(me.id))) if me else None
    if match is None or len(match.players) > MENU_SIZE or ANONYMOUS in match.players:
        return None
    people = roster.stored(ctx, match.players).values()
    return None if any(person.forgotten for person in people) else match


def order_of(ctx: Context, form: ReportForm) -> Order:
    names = [roster.display_name(member) for member in form.members]
    alike: list[tuple[str, DiscordId]] = []
    bearers = Counter(map(fold, names))
    for index, member in enumerate(form.members):
        if bearers[fold(names[index])] > 1:
            names[index] += f" ({len(alike) + 1})"
            alike.append((names[index], member.id))
    names += _labels(ctx, list(form.guests))
    return Order(tuple(names), form.taps or (), has_teams=len(names) > 2, alike=tuple(alike))


def guests_on_offer(ctx: Context, form: ReportForm) -> list[Guest]:
    """List the guests for the menu. Those on the form come first, so that none falls off."""
    others = [guest.id for guest in ctx.store.guests() if guest.id not in form.guests]
    return [*form.guests, *others][:MENU_SIZE]


def value_of(guest: Guest) -> str:
    """Return what stands for a guest in the menu."""
    return f"new:{fold(guest.text)}"[:100] if isinstance(guest, Name) else str(guest)


def _last_table(ctx: Context, form: ReportForm) -> LastTable | None:
    match = last_match(ctx) if form.taps is None and not form.seats else None
    if match is None:
        return None
    people = roster.people(ctx, match.players).values()
    game = ladders.resolve(ctx, match.ladder)
    comes_along = not form.details.ladder and which_game.likeliest_ladder(ctx, match) == game.id
    return LastTable([person.name for person in people], game.name if comes_along else None)


def _labels(ctx: Context, guests: list[Guest]) -> list[str]:
    people = roster.people(ctx, [guest for guest in guests if not isinstance(guest, Name)])
    return [guest.text if isinstance(guest, Name) else people[guest].name for guest in guests]
