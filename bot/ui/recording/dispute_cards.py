"""A dispute's notice, which closes once it is settled."""

from bot.services.views.disputes import DisputeView
from bot.ui.kit.reply import GREY, RED, Reply, bold, escape
from bot.wording import results, series

_STANDING = {
    "counted": "counts",
    "pending": "waits to be confirmed",
    "disputed": "is still disputed",
    "void": "doesn't count",
    "expired": "doesn't count",
}


def notice(dispute: DisputeView) -> Reply:
    who, what = dispute.raised.author or "Someone", series.label(dispute.view.games)
    result = f"“{escape(series.headline(dispute.view))}”"
    if dispute.is_open:
        how = (
            f"Settle it on its card, or with `/match edit id:{dispute.view.games[0].match.number}`."
        )
        about = f". After a correction, that reads {result}" if dispute.outcome else f", {result}"
        line, role = (
            f"{bold(who)} disputed {what}{about}. {how}",
            dispute.view.lead.scorekeeper_role,
        )
        return Reply(lines=[line], colour=RED, ping_role=role, calls_scorekeepers=True)
    lines = [bold(f"{who}'s dispute of {what} is settled.")]
    if dispute.outcome:
        lines.append(escape(f"{results.note(dispute.outcome)}."))
    lines.append(f"{result} {_STANDING[dispute.view.lead.state]}.")
    return Reply(lines=lines, colour=GREY)
