"""A dispute's notice, which closes once it is settled."""

from bot.services.views.disputes import DisputeView
from bot.ui.kit.reply import GREY, RED, Reply, bold, escape
from bot.wording import results

_STANDING = {
    "counted": "counts",
    "pending": "waits to be confirmed",
    "void": "doesn't count",
    "expired": "doesn't count",
}


def notice(dispute: DisputeView) -> Reply:
    view = dispute.view
    who, what = dispute.raised.author or "Someone", f"match {view.match.number}"
    result = f"“{escape(results.headline(view.result))}”"
    if dispute.is_open:
        games = " and the right `games`" if view.match.games else ""
        how = f"Settle it on its card, or with `/match edit id:{view.match.number}`{games}."
        about = f". After a correction, that reads {result}" if dispute.outcome else f", {result}"
        line = f"{bold(who)} disputed {what}{about}. {how}"
        return Reply(
            lines=[line],
            colour=RED,
            ping_role=view.scorekeeper_role,
            calls_scorekeepers=True,
            is_awaited=True,
        )
    ending = [escape(f"{results.note(dispute.outcome)}.")] if dispute.outcome else []
    if view.state == "disputed":
        lines = [bold(f"{who}'s dispute of {what} has ended, but another is open."), *ending]
    else:
        standing = f"{result} {_STANDING[view.state]}."
        lines = [bold(f"{who}'s dispute of {what} is settled."), *ending, standing]
    return Reply(lines=lines, colour=GREY)
