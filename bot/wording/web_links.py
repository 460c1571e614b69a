"""Putting a server's pages on the web, and taking them off, in words."""

from bot.services.admin.web_links import Published, Unpublished
from bot.wording.summaries import Summary, register

NOT_SET_UP = (
    "This bot's host hasn't set up its web pages. Ask them to set `ELOBOT_WEB_URL` to the address "
    "that visitors will use, and restart the bot: see Web pages in docs/hosting.md. "
    "`/board post` keeps a leaderboard in this channel meanwhile."
)
PAUSED = (
    "This server has a link, but the bot's host no longer serves web pages. The link works again "
    "as soon as they set `ELOBOT_WEB_URL`, unless you switch it off."
)
_AUDIENCE = (
    "Anyone with the link will see, without signing in: this server's name, its players' names "
    "and ratings, its tournaments, and every counted match with its date and score.",
    "Never shown: Discord ids, the names of hidden or forgotten players, and who reported or "
    "disputed a match.",
)


@register
def _published(change: Published) -> Summary:
    if change.replaces_link:
        warning = "The present link stops working, on every screen and site that uses it."
        return Summary("Renew the link?", "The link is renewed", [warning, *_AUDIENCE])
    return Summary(
        "Put this server's ratings on the web?",
        "The ratings are on the web",
        _AUDIENCE,
        ["The link can't be guessed. `/board web` renews it or switches it off."],
    )


@register
def _withdrawn(_: Unpublished) -> Summary:
    return Summary(
        "Switch the web pages off?",
        "The web pages are off",
        ["The link stops working for good."],
        ["`/board web` can give a new one."],
    )
