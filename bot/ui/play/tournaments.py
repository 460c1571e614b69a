"""Running a tournament in its channel: the panel, each round's games, and the podium."""

from collections.abc import Callable
from dataclasses import replace

from discord import ButtonStyle

from bot.services.core import paging
from bot.services.core.app import UseCase
from bot.services.core.cards import Topic
from bot.services.core.context import Actor, Context
from bot.services.play.tournaments import advancing, directory, entries, rounds, starting, views
from bot.services.play.tournaments.views import TournamentView
from bot.store.records import Tournament
from bot.ui.kit import access, cards
from bot.ui.kit.actions import action, button, pager
from bot.ui.kit.call import Call, Host
from bot.ui.kit.drawing import on_card
from bot.ui.kit.questions import Flow
from bot.ui.kit.reply import BLUE, GREEN, GREY, Reply
from bot.ui.kit.timers import on_timer, run_when_due
from bot.ui.play import leagues, tournament_cards
from bot.wording.play import tournaments as words

_UNTIL_THEN = "Until then I can't post the games, so players have to use **My games**."


def panel(tournament: int) -> Topic:
    return Topic(directory.PANEL, tournament)


async def _post_panel(call: Call, created: Tournament) -> None:
    await call.end_steps()
    await cards.reply(call)
    await access.warn(call, _UNTIL_THEN)


create = Flow("tournament-answer", entries.TournamentPlan, _post_panel)


@on_card(directory.PANEL)
def _panel(ctx: Context, about: Topic) -> Reply:
    view = views.view(ctx, about.subject)
    tournament, title = view.tournament, tournament_cards.title(view)
    if tournament.state == "signing-up":
        lines = tournament_cards.signing_up(view)
        row = [
            button("Join", join.id(tournament.id), ButtonStyle.success),
            button("Leave", leave.id(tournament.id)),
            button("Start", start.id(tournament.id), ButtonStyle.primary),
        ]
    else:
        lines, row = tournament_cards.seeds(view), leagues.buttons(view)
    colour = BLUE if tournament.is_open else GREY
    footer = words.rules(tournament)
    return Reply(title, lines, footer, colour, [row], is_awaited=tournament.is_open)


@on_card(directory.ROUND)
def _round(ctx: Context, about: Topic) -> Reply:
    view = views.view(ctx, about.subject)
    reply, row = _games_of(view, about.part), leagues.buttons(view)
    if len(reply.in_parts()) > 1:
        row.append(button("Whole list", all_games.id(about.subject, about.part)))
    return replace(reply, rows=[row], is_awaited=view.tournament.is_open and bool(view.left))


@on_card(directory.MORE_PINGS)
def _more_pings(ctx: Context, about: Topic) -> Reply:
    return Reply(lines=["Your game is paired. Tap **My games** on the list above."])


def _games_of(view: TournamentView, number: int) -> Reply:
    tournament, stage = view.tournament, view.stages.get(number)
    title = f"{tournament.name} · {stage.name}" if stage else tournament.name
    footer = "Tap My games, or use /report."
    if not tournament.is_bracket:
        footer += " The first named goes first, or has White."
    return Reply(title, tournament_cards.stage_lines(view, number), footer)


def page_of(whole: Reply, page: int, id_of: Callable[[int], str]) -> Reply:
    """Return one page of a long list, for the one who asked."""
    pages = whole.in_parts()
    page, _ = paging.turn_to(page, len(pages), 1)
    row = pager(page, len(pages), id_of)
    return replace(pages[page], footer=whole.footer, rows=[row], private=True)


@on_card(directory.PODIUM)
def _podium(ctx: Context, about: Topic) -> Reply:
    view = views.view(ctx, about.subject)
    title, lines = tournament_cards.title(view), tournament_cards.podium(view)
    return Reply(title, lines, words.rules(view.tournament), GREEN if view.winners else GREY)


@on_timer(directory.PAIR)
async def _pair(host: Host, server: int, tournament: int) -> None:
    """Pair each round that is due. A read does the work, so other changes go on meanwhile."""
    while paired := await host.app.read(Actor(server), rounds.work_out, tournament):
        await host.app.write(Actor(server), rounds.commit, paired)


run_when_due(directory.EXPIRE, advancing.advance_if_there)


async def _on_panel(call: Call, tournament: int, use_case: UseCase[[int], None]) -> None:
    await call.write(use_case, tournament)
    await cards.update(call, panel(tournament))


@action("tournament-join")
async def join(call: Call, tournament: int) -> None:
    await _on_panel(call, tournament, entries.join)


@action("tournament-leave")
async def leave(call: Call, tournament: int) -> None:
    await _on_panel(call, tournament, entries.leave)


async def _show_start(call: Call, tournament: int) -> None:
    await cards.show_change(call, panel(tournament), "It has started.")
    await access.warn(call, _UNTIL_THEN)


_start = Flow("tournament-start-answer", starting.Start, _show_start)


@action("tournament-start")
async def start(call: Call, tournament: int) -> None:
    await _start(call, starting.Start(tournament))


@action("tournament-games")
async def all_games(call: Call, tournament: int, stage: int) -> None:
    await call.send(await _games_page(call, tournament, stage, 0))


@action("tournament-games-page")
async def turn_games(call: Call, tournament: int, stage: int, page: int) -> None:
    await call.update(await _games_page(call, tournament, stage, page))


async def _games_page(call: Call, tournament: int, stage: int, page: int) -> Reply:
    whole = _games_of(await call.read(views.view, tournament), stage)
    return page_of(whole, page, lambda to: turn_games.id(tournament, stage, to))
