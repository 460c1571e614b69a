"""Posting a match, and the buttons on its card."""

from discord import ButtonStyle

from bot.ids import MatchId
from bot.services.core.app import UseCase
from bot.services.core.cards import TO_DELETE, Topic
from bot.services.core.context import Context
from bot.services.core.paging import turn_to
from bot.services.play import rematches
from bot.services.recording import picking, posted, rulings, states, trust
from bot.services.recording.entering import Recorded
from bot.services.recording.same_game import Repeated
from bot.services.recording.states import SETTLING_TIME
from bot.services.views import disputes, matches
from bot.services.views.matches import MatchView
from bot.ui.kit import cards
from bot.ui.kit.actions import action, button, in_rows, menu, number, pager
from bot.ui.kit.call import Call
from bot.ui.kit.drawing import on_card
from bot.ui.kit.reply import AMBER, GREY, Control, Reply, bold, escape
from bot.ui.kit.timers import run_when_due
from bot.ui.recording import dispute_cards, match_cards, picks
from bot.wording.results import headline


def buttons(view: MatchView, with_undo: bool = True) -> list[Control]:
    """Return the buttons that settle a match, or take it back, in the state that it is in."""
    number = view.match.number
    row = []
    if view.state == "pending":
        row.append(button("Confirm", confirm.id(number, len(view.games)), ButtonStyle.success))
    if view.state == "disputed":
        row.append(button("Retract", retract.id(number), ButtonStyle.primary))
    if view.is_with_its_players:
        row.append(button("Dispute", dispute.id(number)))
        if with_undo and not view.match.organiser_ruling:
            row.append(button("Undo", undo.id(number)))
    if view.state == "disputed" or view.grace_end:
        row.append(button("Rule: it stands", rule.id(number, True)))
        row.append(button("Rule: void", rule.id(number, False)))
    return row


def result_rows(ctx: Context, view: MatchView, *more: Control) -> list[list[Control]]:
    row = buttons(view)
    if rematches.is_offered(ctx, view.match):
        row.append(button("Again", again.id(view.match.number)))
    if picking.is_offered(ctx, view.match):
        row.append(button("Who played what", picks.ask.id(view.match.number)))
    return in_rows([*row, *more])


@on_card(posted.MATCH)
def _card(ctx: Context, topic: Topic) -> Reply | Topic:
    seen = matches.view(ctx, MatchId(topic.subject))
    if seen.match.number != topic.subject:  # An old number leads to its series.
        return posted.topic(seen.match)
    return match_cards.card(seen, result_rows(ctx, seen))


@on_card(posted.EXPLANATION)
def _explanation(ctx: Context, topic: Topic) -> Reply:
    match = MatchId(topic.subject)
    explained = matches.explain(ctx, match)
    page, pages = turn_to(topic.part, match_cards.explanation_pages(explained), 1)
    rows = [
        *result_rows(ctx, explained.view),
        pager(page, pages, lambda to: turn_explanation.id(match, to)),
    ]
    return match_cards.explanation(explained, page, rows)


def outcome(result: Recorded | Repeated) -> str:
    if isinstance(result, Recorded):
        return f"That is match {result.number}, on {result.ladder}."
    if result.is_confirmed:
        what = f"That confirms match {result.number}, on {result.ladder}."
    else:
        what = f"Left as match {result.number}, on {result.ladder}."
    added = "Only the picks were added." if result.has_new_picks else "Nothing was added."
    return f"{what} {added}"


@on_card(posted.REMINDER)
def _reminder(ctx: Context, topic: Topic) -> Reply | Topic:
    seen = matches.view(ctx, MatchId(topic.subject))
    if seen.state != "pending":
        return TO_DELETE
    result, ladder = bold(headline(seen.result)), escape(seen.ladder)
    line = f"{result} needs a Confirm (match {seen.match.number}, on {ladder})."
    if seen.match.stands_unopposed:
        line += f" With no dispute, it counts <t:{seen.match.reported_at + SETTLING_TIME}:R>."
    return Reply(lines=[line], colour=AMBER, rows=[buttons(seen)])


@on_card(posted.UNDONE)
def _undone(ctx: Context, topic: Topic) -> Reply | Topic:
    seen = matches.view(ctx, MatchId(topic.subject))
    note = seen.ruling
    if note is None or note.action != "undone":
        return TO_DELETE
    text = f"{note.author} undid match {seen.match.number}, “{headline(seen.result)}”."
    return Reply(lines=[escape(text)], colour=GREY)


@on_card(posted.DISPUTE)
def _dispute(ctx: Context, topic: Topic) -> Reply:
    return dispute_cards.notice(disputes.view(ctx, MatchId(topic.subject), topic.part))


run_when_due(posted.EXPIRY, trust.count_or_expire)


async def explain(call: Call, match: MatchId) -> None:
    found = await call.read(states.find_match, match)  # An old number leads to its series.
    await cards.send(call, Topic(posted.EXPLANATION, found.number))


async def waiting(call: Call, page: int = 0) -> Reply:
    found = await call.read(matches.waiting, page)
    if not found.views:
        return Reply(lines=["Nothing is waiting: every report is settled."], private=True)
    lines, options = [], []
    for seen in found.views:
        which, result = seen.match.number, headline(seen.result)
        lines += [f"**{which}** · {escape(result)}", match_cards.status(seen)]
        options.append((f"{which}: {result}", which))
    rows = [
        [menu("Open a match to settle it", open_match.id(), options)],
        pager(found.page, found.pages, turn_waiting.id),
    ]
    return Reply("Waiting matches", lines, rows=rows, private=True)


async def _press(call: Call, match: MatchId, use_case: UseCase[..., None], *args: object) -> None:
    await call.write(use_case, match, *args)
    await cards.refresh(call, if_unknown=Topic(posted.MATCH, match))


@action("confirm")
async def confirm(call: Call, match: MatchId, games_seen: int | None = None) -> None:
    await _press(call, match, trust.confirm, games_seen)


@action("undo")
async def undo(call: Call, match: MatchId) -> None:
    await _press(call, match, trust.undo)
    await cards.reply(call)


@action("retract")
async def retract(call: Call, match: MatchId) -> None:
    await _press(call, match, trust.retract)


@action("rule")
async def rule(call: Call, match: MatchId, stands: int) -> None:
    await _press(call, match, rulings.rule, bool(stands))


@action("dispute")
async def dispute(call: Call, match: MatchId) -> None:
    await _press(call, match, trust.dispute)
    await cards.reply(call)


@action("again")
async def again(call: Call, match: MatchId) -> None:
    await call.write(rematches.again, match)
    await cards.reply(call)


@action("match-page")
async def turn_explanation(call: Call, match: MatchId, page: int) -> None:
    await cards.update(call, Topic(posted.EXPLANATION, match, page))


@action("waiting-page")
async def turn_waiting(call: Call, page: int) -> None:
    await call.update(await waiting(call, page))


@action("match-open")
async def open_match(call: Call) -> None:
    match = await call.read(states.find_match, MatchId(number(call)))
    await cards.send(call, posted.topic(match))
