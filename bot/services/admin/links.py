"""Linking many guests to members, tap by tap."""

from bot.errors import NotFound, Refusal
from bot.ids import PlayerId
from bot.services.admin.players import Link
from bot.services.core import drafts
from bot.services.core.context import Context, Member
from bot.services.ladders import previews
from bot.services.people import roster
from bot.values import replace

GUESTS_PER_PAGE = 4
_MOST_LISTED = 200


class LinkForm(drafts.Content, frozen=True, tag="link-form"):
    guests: tuple[tuple[PlayerId, str], ...]
    chosen: dict[PlayerId, Member]
    page: int = 0
    has_more: bool = False  # Guests who played longer ago are not in the form.


def open_links(ctx: Context) -> tuple[int, LinkForm]:
    ctx.require_scorekeeper("Only a scorekeeper can link guests.")
    guests = ctx.store.guests()
    if not guests:
        raise NotFound("There are no unlinked guests here.")
    listed = tuple((guest.id, guest.name) for guest in guests[:_MOST_LISTED])
    form = LinkForm(listed, {}, has_more=len(guests) > _MOST_LISTED)
    return drafts.save(ctx, form), form


def choose_member(ctx: Context, draft: int, guest: PlayerId, member: Member | None) -> LinkForm:
    form = drafts.load(ctx, draft, LinkForm)
    chosen = {other: who for other, who in form.chosen.items() if other != guest}
    if member:
        chosen[guest] = member
    return drafts.revise(ctx, draft, replace(form, chosen=chosen))


def turn_links(ctx: Context, draft: int, page: int) -> LinkForm:
    return drafts.revise(ctx, draft, replace(drafts.load(ctx, draft, LinkForm), page=page))


def preview_links(ctx: Context, draft: int) -> previews.Preview:
    form = drafts.load(ctx, draft, LinkForm)
    guests = ctx.store.players(form.chosen)
    if not guests:
        raise Refusal("Pick a member for at least one guest first.")
    link = Link(tuple((roster.picked(guest), form.chosen[guest.id]) for guest in guests))
    return previews.propose(ctx, link, draft)
