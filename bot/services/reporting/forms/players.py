"""The form's first step: who played, and at which game."""

import re

from bot.errors import Outdated, Refusal
from bot.ids import LadderId
from bot.services.core import drafts
from bot.services.core.context import Context, Member
from bot.services.ladders import ladders
from bot.services.people import lineups, roster, strangers
from bot.services.people.lineups import TypedSide
from bot.services.people.strangers import Namesakes
from bot.services.people.syntax import Name
from bot.services.reporting import which_game
from bot.services.reporting.forms import state
from bot.services.reporting.forms.state import MENU_SIZE, FormView, Guest, ReportForm
from bot.text import clean
from bot.values import replace


def pick_members(ctx: Context, draft: int, members: list[Member]) -> FormView:
    for member in members:
        roster.of_member(ctx, member)  # This refuses a bot.
    return state.save(ctx, draft, replace(_asking_who(ctx, draft), members=tuple(members)))


def pick_guests(ctx: Context, draft: int, values: list[str]) -> FormView:
    form = _asking_who(ctx, draft)
    offered = state.guests_on_offer(ctx, form)
    chosen = tuple(guest for guest in offered if state.value_of(guest) in values)
    return state.save(ctx, draft, replace(form, guests=chosen))


def names_in(ctx: Context, typed: str) -> list[str]:
    """List the names that were typed. A comma parts two, unless the whole line is a player's."""
    names: list[str] = []
    for line in typed.splitlines():
        names += [line] if roster.named(ctx, line) else re.split("[,;]", line)
    return list(filter(None, map(clean, names)))


def type_guests(ctx: Context, draft: int, typed: str, namesakes: Namesakes) -> FormView:
    form = _asking_who(ctx, draft)
    added = [_guest(ctx, name) for name in names_in(ctx, typed)]
    guests = {state.value_of(guest): guest for guest in (*form.guests, *added)}
    if len(guests) > MENU_SIZE:
        raise Refusal(f"The form holds {MENU_SIZE} guests. For more, use `/report ranking`.")
    form = replace(form, guests=tuple(guests.values()), namesakes=form.namesakes | namesakes)
    return state.save(ctx, draft, form)


def pick_ladder(ctx: Context, draft: int, ladder: LadderId) -> FormView:
    form = _asking_who(ctx, draft)
    details = replace(form.details, ladder=ladders.resolve_for_report(ctx, ladder).name)
    return state.save(ctx, draft, replace(form, details=details))


def take_last_table(ctx: Context, draft: int) -> FormView:
    """Seat the players of the member's latest match, and go on to the result.

    That match's game comes along, unless the form names another.
    """
    form, match = _asking_who(ctx, draft), state.last_match(ctx)
    if match is None:
        raise Outdated("That table is no longer on record. Pick who played.")
    details = replace(form.details, shown_ladder=which_game.likeliest_ladder(ctx, match))
    form = replace(state.with_people(ctx, form, match.players), details=details)
    return _ask_for_result(ctx, draft, replace(form, is_coop=match.coop is not None))


def go_on(ctx: Context, draft: int) -> FormView:
    return _ask_for_result(ctx, draft, _asking_who(ctx, draft))


def _ask_for_result(ctx: Context, draft: int, form: ReportForm) -> FormView:
    is_solo = [member.id for member in form.members] == [ctx.member.id] and not form.guests
    if len(form.seats) < (1 if form.is_coop or is_solo else 2):
        raise Refusal("Pick everyone who played, and yourself too if you did.")
    known = tuple(seat for seat in form.seats if not isinstance(seat, Name))
    lineups.sides(ctx, [TypedSide(1, known)], {})  # This refuses anyone who is in it twice.
    return state.save(ctx, draft, replace(form, taps=(), is_coop=form.is_coop or is_solo))


def _asking_who(ctx: Context, draft: int) -> ReportForm:
    form = drafts.load(ctx, draft, ReportForm)
    if form.taps is not None:
        raise Outdated("The form has moved on. Press Back to change who played.")
    return form


def _guest(ctx: Context, typed: str) -> Guest:
    known = roster.named(ctx, typed)
    meant = [player for player in known if not player.discord_id] or known
    if len(meant) > 1:
        raise Refusal("Several players have that name. Pick the right one from a menu.")
    if meant:
        return meant[0].id
    return Name(roster.guest_name(typed), is_quoted=not strangers.parts(typed))
