"""A tournament between its games: My games, skipping a round, pairing the next, and reminders."""

from discord import ButtonStyle

from bot.services.core import paging
from bot.services.core.cards import TO_DELETE, Topic
from bot.services.core.context import Context
from bot.services.play.tournaments import directory, reminders, rounds, views
from bot.services.play.tournaments.rounds import SkippedRound
from bot.services.play.tournaments.state import PAID_SKIPS, Encounter
from bot.services.play.tournaments.views import ToPlay, TournamentView
from bot.text import count, shorten
from bot.ui.kit import actions
from bot.ui.kit.actions import action, button, in_rows, menu, pager
from bot.ui.kit.call import Call
from bot.ui.kit.drawing import on_card
from bot.ui.kit.questions import Flow
from bot.ui.kit.reply import AMBER, Control, Reply, bold, escape
from bot.ui.kit.timers import run_when_due
from bot.ui.play import fixtures, tournament_cards
from bot.wording.play import tournaments as words

_GAMES_TO_A_PAGE = 15
_NAMES_TO_A_PAGE = 25


def buttons(view: TournamentView) -> list[Control]:
    number = view.tournament.id
    if view.tournament.state != "running":
        return []
    row = []
    if view.left or not view.awaits_organiser:
        row.append(button("My games", my_games.id(number), ButtonStyle.primary))
    if view.can_pair:
        style = ButtonStyle.primary if view.awaits_organiser else ButtonStyle.secondary
        row.append(button("Pair the next round", pair.id(number, len(view.stages) + 1), style))
    if view.rounds_to_pair:
        row.append(button("Skip the next round", ask_to_skip.id(number)))
    return row


# My games


@action("tournament-my-game")
async def my_games(call: Call, tournament: int) -> None:
    found = await call.read(views.my_games, tournament)
    first, *others = [*found.own, *found.others]
    if first.fixture and not others:
        await fixtures.show(call, first.fixture.id)
    else:
        await call.send(_games_page(found, 0))


@action("tournament-my-games-page")
async def turn_games(call: Call, tournament: int, page: int) -> None:
    await call.update(_games_page(await call.read(views.my_games, tournament), page))


def _games_page(found: ToPlay, page: int) -> Reply:
    view, games = found.view, [*found.own, *found.others]
    page, pages = paging.turn_to(page, len(games), _GAMES_TO_A_PAGE)
    shown = games[page * _GAMES_TO_A_PAGE :][:_GAMES_TO_A_PAGE]
    lines = [f"**You have {count(len(found.own), 'game')} to play.**"] if found.own else []
    lines.append("Tap a game to bring up its card.")
    own = [game for game in shown if game in found.own]
    others = shown[len(own) :]
    if own:
        lines += ["", *(_line(view, game) for game in own)]
    if others:
        lines.append("")
        if own:
            lines.append("**Other games**")
        lines += [_line(view, game) for game in others]
    taps = [
        button(_label(found, game), fixtures.bring_down.id(game.fixture.id))
        for game in shown
        if game.fixture
    ]
    turns = pager(page, pages, lambda to: turn_games.id(view.tournament.id, to))
    return Reply(tournament_cards.title(view), lines, rows=[*in_rows(taps), turns], private=True)


def _line(view: TournamentView, game: Encounter) -> str:
    return escape(f"{view.stages[game.pairing.stage].name}: {words.game(view, game)}")


def _label(found: ToPlay, game: Encounter) -> str:
    """Label a game's button with the opponent, or with both sides of someone else's game."""
    names = [shorten(found.view.name(seed), 30) for seed in game.seeds if seed not in found.seeds]
    meets_twice = found.view.tournament.format == "round-robin" and found.view.tournament.rounds > 1
    return " vs ".join(names) + (f" · Round {game.pairing.stage}" if meets_twice else "")


# Skipping a round


@action("tournament-skip")
async def ask_to_skip(call: Call, tournament: int) -> None:
    entrants = await call.read(rounds.who_may_skip, tournament)
    seed, *others = entrants
    if others:
        await call.send(_who_skips(tournament, entrants, 0))
    else:
        await call.send(_skipped(tournament, await call.write(rounds.skip, tournament, seed, True)))


@action("tournament-skip-page")
async def turn_entrants(call: Call, tournament: int, page: int) -> None:
    entrants = await call.read(rounds.who_may_skip, tournament)
    await call.update(_who_skips(tournament, entrants, page))


@action("tournament-skip-for")
async def skip_for(call: Call, tournament: int) -> None:
    done = await call.write(rounds.skip, tournament, actions.number(call), True)
    await call.update(_skipped(tournament, done))


@action("tournament-unskip")
async def take_back(call: Call, tournament: int, seed: int, stage: int) -> None:
    done = await call.write(rounds.skip, tournament, seed, False, stage)
    await call.update(_skipped(tournament, done))


def _who_skips(tournament: int, entrants: dict[int, str], page: int) -> Reply:
    page, pages = paging.turn_to(page, len(entrants), _NAMES_TO_A_PAGE)
    seeds = sorted(entrants, key=lambda seed: entrants[seed].casefold())
    shown = seeds[page * _NAMES_TO_A_PAGE :][:_NAMES_TO_A_PAGE]
    choice = menu("Who", skip_for.id(tournament), [(entrants[seed], seed) for seed in shown])
    turns = pager(page, pages, lambda to: turn_entrants.id(tournament, to))
    lines = [
        "**Who skips the next round?**",
        "Picking someone also offers to take their skip back.",
    ]
    return Reply(lines=lines, colour=AMBER, rows=[[choice], turns], private=True)


def _skipped(tournament: int, done: SkippedRound) -> Reply:
    if done.points is None:
        return Reply(lines=[bold(f"{done.name} plays round {done.round}.")], private=True)
    lines = [bold(f"{done.name} skips round {done.round}, for {words.skip_value(done.points)}.")]
    if not done.points:
        lines.append(f"Only {PAID_SKIPS} skips score, and none in the last round.")
    undo = button("Take that back", take_back.id(tournament, done.seed, done.round))
    return Reply(lines=lines, rows=[[undo]], private=True)


# Waiting for people


async def _say_pairing(call: Call, stage: int) -> None:
    await call.step(Reply(lines=[f"Round {stage} is being paired."], private=True))


_pair_next_round = Flow("tournament-pair-answer", rounds.PairNextRound, _say_pairing)


@action("tournament-pair")
async def pair(call: Call, tournament: int, stage: int) -> None:
    await _pair_next_round(call, rounds.PairNextRound(tournament, stage))


@on_card(directory.PAUSE)
def _pause(ctx: Context, about: Topic) -> Reply | Topic:
    view = views.view(ctx, about.subject)
    if len(view.stages) > about.part or view.tournament.state != "running":
        return TO_DELETE
    if view.tournament.pause == "stuck":
        lines = [f"**Round {about.part + 1} has to wait.** {rounds.STUCK}"]
    else:
        if any(game.pairing.stage == about.part for game in view.left):
            lines = [f"**Round {about.part} has a game to play again.**"]
        else:
            lines = [f"**Round {about.part} is over.**"]
        if view.left:
            lines.append(f"Still to be played: {count(len(view.left), 'game')}.")
        lines += filter(None, [words.to_come(view)])
    lines += map(escape, filter(None, [words.skipping(view)]))
    title = tournament_cards.title(view)
    return Reply(title, lines, colour=AMBER, rows=[buttons(view)], is_awaited=True)


@on_card(directory.REMINDER)
def _reminder(ctx: Context, about: Topic) -> Reply | Topic:
    view = views.view(ctx, about.subject)
    if not (view.left and reminders.is_quiet(ctx, about.subject)):
        return TO_DELETE
    lines = [f"**No result for a week or more,** with {count(len(view.left), 'game')} to play."]
    return Reply(tournament_cards.title(view), lines, colour=AMBER, rows=[buttons(view)])


run_when_due(directory.REMIND, reminders.remind)
