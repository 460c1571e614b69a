"""Posting a match, and the buttons on its card."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.ids import MatchId
from bot.services.core.app import UseCase
from bot.services.core.cards import SPENT, Topic
from bot.services.core.context import Context
from bot.services.core.paging import turn_to
from bot.services.play import rematches
from bot.services.recording import picking, posted, states, trust
from bot.services.recording.entering import Recorded
from bot.services.recording.states import WINDOW
from bot.services.recording.twins import Repeated
from bot.services.views import disputes, matches, series
from bot.services.views.matches import MatchView
from bot.ui.kit import cards
from bot.ui.kit.actions import action, button, in_rows, menu, number, pager
from bot.ui.kit.call import Call
from bot.ui.kit.drawing import on_card
from bot.ui.kit.questions import Flow
from bot.ui.kit.reply import AMBER, GREY, Control, Reply, bold, escape
from bot.ui.kit.timers import run_when_due
from bot.ui.recording import dispute_cards, match_cards, picks, series_cards
from bot.wording.series import headline, label


def buttons(games: Sequence[MatchView]) -> list[Control]:
    """Confirm is for all that waits. The others are for the latest report that they can act on."""
    latest = {game.state: game for game in games}
    row = []
    if pending := latest.get("pending"):
        row.append(button("Confirm", confirm.id(pending.match.number), ButtonStyle.success))
    if disputed := latest.get("disputed"):
        row.append(button("Retract", retract.id(disputed.match.number), ButtonStyle.primary))
    for game in [game for game in games if _is_with_its_players(game)][-1:]:
        row.append(button("Dispute", dispute.id(game.match.number)))
        row.append(button("Undo", undo.id(game.match.number)))
    if doubt := disputed or next((game for game in games if game.grace_end), None):
        row.append(button("Rule: it stands", rule.id(doubt.match.number, True)))
        row.append(button("Rule: void", rule.id(doubt.match.number, False)))
    return row


def _is_with_its_players(game: MatchView) -> bool:
    is_fresh = game.state == "counted" and game.is_fresh and not game.match.is_final
    return is_fresh or game.state in ("pending", "disputed")


def result_rows(
    ctx: Context, games: Sequence[MatchView], lead: MatchView, *more: Control
) -> list[list[Control]]:
    is_offered = rematches.is_offered(ctx, lead.match)
    once_more = [button("Again", again.id(lead.match.number))] if is_offered else []
    latest = next((game.match for game in reversed(games) if game.state != "void"), lead.match)
    if picking.is_offered(ctx, latest):
        more = (button("Who played what", picks.ask.id(latest.number, len(games) > 1)), *more)
    return in_rows([*buttons(games), *once_more, *more])


@on_card(posted.MATCH)
def _card(ctx: Context, topic: Topic) -> Reply:
    seen = series.view(ctx, MatchId(topic.subject))
    return series_cards.card(seen, result_rows(ctx, seen.games, seen.lead))


@on_card(posted.EXPLANATION)
def _explanation(ctx: Context, topic: Topic) -> Reply:
    match = MatchId(topic.subject)
    explained = matches.explain(ctx, match)
    page, pages = turn_to(topic.part, match_cards.explanation_pages(explained), 1)
    rows = [
        *result_rows(ctx, [explained.view], explained.view),
        pager(page, pages, lambda to: turn_explanation.id(match, to)),
    ]
    return match_cards.explanation(explained, page, rows)


def outcome(result: Recorded | Repeated) -> str:
    if isinstance(result, Recorded):
        return f"That is match {result.number}, on {result.ladder}."
    what = "That confirms" if result.is_confirmed else "Left as"
    added = "Only the picks were added" if result.has_new_picks else "Nothing was added"
    return f"{what} match {result.number}, on {result.ladder}. {added}."


@on_card(posted.REMINDER)
def _reminder(ctx: Context, topic: Topic) -> Reply | Topic:
    seen = series.view(ctx, MatchId(topic.subject))
    if not (pending := [game for game in seen.games if game.state == "pending"]):
        return SPENT
    where = f"{label(pending)}, on {escape(pending[0].ladder)}"
    line = f"{bold(headline(seen))} needs a Confirm ({where})."
    if pending[0].match.stands_unopposed:
        line += f" With no dispute, it counts <t:{pending[0].match.reported_at + WINDOW}:R>."
    return Reply(lines=[line], colour=AMBER, rows=[buttons(pending)])


@on_card(posted.UNDONE)
def _undone(ctx: Context, topic: Topic) -> Reply | Topic:
    seen = series.of_report(ctx, MatchId(topic.subject))
    if (note := seen.lead.ruling) is None or note.action != "undone":
        return SPENT
    text = f"{note.author} undid {label(seen.games)}, “{headline(seen)}”."
    return Reply(lines=[escape(text)], colour=GREY)


@on_card(posted.DISPUTE)
def _dispute(ctx: Context, topic: Topic) -> Reply:
    return dispute_cards.notice(disputes.view(ctx, MatchId(topic.subject), topic.part))


run_when_due(posted.EXPIRY, trust.meet_deadline)


async def explain(call: Call, match: MatchId) -> None:
    await cards.send(call, Topic(posted.EXPLANATION, match))


async def waiting(call: Call, page: int = 0) -> Reply:
    found = await call.read(series.waiting, page)
    if not found.views:
        return Reply(lines=["Nothing is waiting: every report is settled."], private=True)
    lines, options = [], []
    for seen in found.views:
        which, result = label(seen.games).partition(" ")[2], headline(seen)
        lines += [f"**{which}** · {escape(result)}", *series_cards.standing(seen)]
        options.append((f"{which}: {result}", seen.lead.match.number))
    rows = [
        [menu("Open a match to settle it", open_match.id(), options)],
        pager(found.page, found.pages, turn_waiting.id),
    ]
    return Reply("Waiting matches", lines, rows=rows, private=True)


async def _press(call: Call, match: MatchId, use_case: UseCase[..., None], *args: object) -> None:
    await call.write(use_case, match, *args)
    await _redraw_pressed(call, match)


async def _redraw_pressed(call: Call, match: MatchId) -> None:
    await cards.refresh(call, if_unknown=Topic(posted.MATCH, match))


@action("confirm")
async def confirm(call: Call, match: MatchId) -> None:
    await _press(call, match, trust.confirm)


@action("undo")
async def undo(call: Call, match: MatchId) -> None:
    await _undo(call, trust.Undo(match))


async def _show_undone(call: Call, match: MatchId) -> None:
    if call.is_private_step:
        await call.end_steps(f"Match {match} is undone.")
    else:
        await _redraw_pressed(call, match)
    await cards.reply(call)


_undo = Flow("undo-answer", trust.Undo, _show_undone)


@action("retract")
async def retract(call: Call, match: MatchId) -> None:
    await _press(call, match, trust.retract)


@action("rule")
async def rule(call: Call, match: MatchId, stands: int) -> None:
    await _press(call, match, trust.rule, bool(stands))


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
    await cards.send(call, posted.topic(await call.read(states.find_match, MatchId(number(call)))))
