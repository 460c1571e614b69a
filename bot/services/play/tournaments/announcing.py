"""Telling players of their games: a card for each, or one list for a large round."""

from msgspec import Struct

from bot.ids import DiscordId
from bot.services.core import cards, timers
from bot.services.core.context import Context
from bot.services.people import roster
from bot.services.play import fixtures
from bot.services.play.tournaments import events
from bot.services.play.tournaments.state import Game, State
from bot.store.records import Fixture, Note, Pairing, Player, Tournament
from bot.values import replace

MOST_CARDS = 4  # more games than that are one list


class Notice(Struct, frozen=True):
    """Games of one stage whose players have yet to be told."""

    channel: int
    stage: int
    stage_name: str
    pairings: list[Pairing]
    members: list[DiscordId]
    has_list: bool  # these games have joined a list that is further up the channel


def call_for(ctx: Context, state: State) -> None:
    """Set the timers that post what is new, and have the cards that changed drawn again."""
    reopened = _reopened(ctx, state)
    for game in [*_untold(state), *reopened]:
        at_once = state.stages[game.pairing.stage].games
        if (
            game.fixture
            and min(at_once, len(reopened) if game in reopened else at_once) <= MOST_CARDS
        ):
            fixtures.announce(ctx, game.fixture.id)
            ctx.put(replace(game.pairing, is_announced=True))
        else:
            ctx.put(replace(game.pairing, is_announced=False))
            timers.set_for(ctx, events.ANNOUNCE, state.tournament.id, ctx.now)

    changed = ctx.changed(Pairing)
    cards.mark(ctx, fixtures.CARD, [it.fixture for it in changed if it.fixture and it.forfeited])
    touched = {fixture.id for fixture in ctx.changed(Fixture)}
    stages = {game.pairing.stage for game in state.stored if game.pairing.fixture in touched}
    stages |= {pairing.stage for pairing in changed}
    affects_all = any([state.bracket, ctx.changed(Player), ctx.changed(Tournament)])
    for card in cards.of(ctx, events.ROUND, state.tournament.id):
        if affects_all or card.part in stages:
            cards.note(ctx, replace(card, stale=True))


def notices(ctx: Context, number: int) -> list[Notice]:
    tournament = ctx.get(Tournament, number)
    if tournament is None or tournament.state != "running":
        return []
    state = State(ctx, tournament)
    untold = _untold(state)
    listed = {card.part for card in cards.of(ctx, events.ROUND, number)}
    found = []
    for stage in sorted({game.pairing.stage for game in untold}):
        games = [game for game in untold if game.pairing.stage == stage]
        seeds = [seed for game in games for seed in game.seeds if seed]
        players = [player for seed in seeds for player in tournament.entrant(seed).players]
        members = roster.accounts(ctx, players)
        name, pairings = state.stages[stage].name, [game.pairing for game in games]
        found.append(Notice(tournament.channel, stage, name, pairings, members, stage in listed))
    return found


def note_told(ctx: Context, notice: Notice) -> None:
    for told in notice.pairings:
        if pairing := ctx.get(Pairing, *told.key):
            ctx.put(replace(pairing, is_announced=True))
            if pairing.fixture:
                ctx.put(replace(ctx.need(Fixture, pairing.fixture), announced_at=ctx.now))


def _untold(state: State) -> list[Game]:
    """A round robin's games are all open from the start, and are announced round by round."""
    open_games = [game for game in state.undecided if game.status == "open"]
    if state.tournament.is_stopped or not open_games:
        return []
    if state.tournament.format == "round-robin":
        open_games = [it for it in open_games if it.pairing.stage == open_games[0].pairing.stage]
    byes = [game for game in state.games if game.status == "bye"]
    return [game for game in open_games + byes if not game.pairing.is_announced]


def _reopened(ctx: Context, state: State) -> list[Game]:
    """Games to be told of again. After an Undo, its players are looking at the card."""
    if any(note.action == "undone" for note in ctx.changed(Note)):
        return []
    now_open = [fixture.id for fixture in ctx.changed(Fixture) if fixture.state == "open"]
    were_closed = {
        fixture.id
        for fixture in ctx.snapshot.with_ids(Fixture, now_open)
        if fixture.state != "open" and fixture.announced_at
    }
    return [game for game in state.undecided if game.pairing.fixture in were_closed]
