"""The secret link to a server's live web pages."""

import secrets

from bot.errors import Outdated
from bot.services.core.context import Context
from bot.services.ladders import previews
from bot.services.ladders.previews import Outcome, Preview, Proposal
from bot.store.records import WebLink

_KEY_BYTES = 16


class Published(Outcome, frozen=True):
    replaces_link: bool


class Unpublished(Outcome, frozen=True):
    pass


class Publish(Proposal, frozen=True, tag="web-publish"):
    def stage(self, ctx: Context) -> Published:
        return Published(replaces_link=current_key(ctx) is not None)

    def finish(self, ctx: Context) -> None:
        # This doesn't use `ctx.rng`, whose next numbers can be worked out from its last.
        ctx.put(WebLink(secrets.token_hex(_KEY_BYTES)))


class Unpublish(Proposal, frozen=True, tag="web-withdraw"):
    def stage(self, ctx: Context) -> Unpublished:
        if current_key(ctx) is None:
            raise Outdated("The web pages are already switched off.")
        ctx.delete(WebLink)
        return Unpublished()


def current_key(ctx: Context) -> str | None:
    ctx.require_manager("You need the Manage Server permission to put the ratings on the web.")
    link = ctx.get(WebLink)
    return link.secret if link else None


def apply(ctx: Context, draft: int) -> tuple[Preview, str | None]:
    """Apply a preview, and also return the link's key, which doesn't exist until then."""
    return previews.apply(ctx, draft), current_key(ctx)
