"""A dispute's notice, which closes once it is settled."""

from bot.services.views.disputes import DisputeView
from bot.ui.kit.reply import GREY, RED, Reply, bold, escape
from bot.wording import results

_STANDING = {
    "counted": "{result} counts.",
    "pending": "{result} waits to be confirmed.",
    "void": "{result} doesn't count.",
    "expired": "{result} doesn't count.",
}


def notice(dispute: DisputeView) -> Reply:
    view = dispute.view
    who = dispute.raised.author or "Someone"
    number = view.match.number
    result = f"“{escape(results.headline(view.result))}”"
    if dispute.is_open:
        if dispute.outcome:
            what = f"{bold(who)} disputed match {number}. After a correction, that reads {result}."
        else:
            what = f"{bold(who)} disputed match {number}, {result}."
        if view.match.games:
            how = f"Settle it on its card, or with `/match edit id:{number}` and the right `games`."
        else:
            how = f"Settle it on its card, or with `/match edit id:{number}`."
        return Reply(
            lines=[f"{what} {how}"],
            colour=RED,
            ping_role=view.scorekeeper_role,
            calls_scorekeepers=True,
            is_awaited=True,
        )
    ending = [escape(f"{results.note(dispute.outcome)}.")] if dispute.outcome else []
    if view.state == "disputed":
        lines = [
            bold(f"{who}'s dispute of match {number} has ended, but another is open."),
            *ending,
        ]
    else:
        standing = _STANDING[view.state].format(result=result)
        lines = [bold(f"{who}'s dispute of match {number} is settled."), *ending, standing]
    return Reply(lines=lines, colour=GREY)
