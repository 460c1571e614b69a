"""Telling players of their games: a card for each, or one list for many."""

from collections import defaultdict

from bot.services.core import cards
from bot.services.core.cards import MOST_PINGED, Topic
from bot.services.core.context import Context
from bot.services.play import fixtures
from bot.services.play.tournaments import directory
from bot.services.play.tournaments.state import Encounter, Proceedings
from bot.store.records import Fixture, Note, Pairing, Player, Post, Tournament
from bot.values import replace

MOST_CARDS = 4  # More games of a round at once are posted as one list.
_PINGS_A_STAGE = 100  # A round has at most so many messages of pings.


def call_for(ctx: Context, state: Proceedings) -> None:
    """Post what is new, withdraw what is no longer news, and mark the cards that changed."""
    by_stage: defaultdict[int, list[Encounter]] = defaultdict(list)
    for game in {
        game.pairing.key: game for game in [*_untold(state), *_reopened(ctx, state)]
    }.values():
        by_stage[game.pairing.stage].append(game)
        ctx.put(replace(game.pairing, is_announced=True))
    for stage, games in sorted(by_stage.items()):
        arranged = [game.fixture for game in games if game.fixture]
        if len(arranged) <= MOST_CARDS:
            for fixture in arranged:
                fixtures.announce(ctx, fixture.id)
            games = [game for game in games if not game.fixture]
        if games:
            _post_list(ctx, state.tournament, stage, games)
    _withdraw_lists(ctx, state)

    changed = ctx.changed(Pairing)
    cards.mark_stale(
        ctx, fixtures.CARD, [pairing.fixture for pairing in changed if pairing.fixture]
    )
    touched = {fixture.id for fixture in ctx.changed(Fixture)}
    stages = {game.pairing.stage for game in state.stored if game.pairing.fixture in touched}
    stages |= {pairing.stage for pairing in changed}
    affects_all = any([state.bracket, ctx.changed(Player), ctx.changed(Tournament)])
    lists = cards.of(ctx, directory.ROUND, state.tournament.id)
    cards.mark_all_stale(ctx, [card for card in lists if affects_all or card.part in stages])


def _post_list(ctx: Context, tournament: Tournament, stage: int, games: list[Encounter]) -> None:
    seeds = [seed for game in games if game.status != "skip" for seed in game.seeds if seed]
    members = directory.members(ctx, tournament, seeds)
    topic = Topic(directory.ROUND, tournament.id, stage)
    cards.post(ctx, topic, tournament.channel, members[:MOST_PINGED], replaces=True)
    for number, start in enumerate(range(MOST_PINGED, len(members), MOST_PINGED)):
        topic = Topic(directory.MORE_PINGS, tournament.id, stage * _PINGS_A_STAGE + number)
        cards.post(ctx, topic, tournament.channel, members[start : start + MOST_PINGED])


def _withdraw_lists(ctx: Context, state: Proceedings) -> None:
    at_play = (
        set() if state.tournament.is_stopped else {game.pairing.stage for game in state.undecided}
    )

    def is_over(post: Post) -> bool:
        stage = {directory.ROUND: post.part, directory.MORE_PINGS: post.part // _PINGS_A_STAGE}
        return (
            post.subject == state.tournament.id
            and post.kind in stage
            and stage[post.kind] not in at_play
        )

    cards.withdraw(ctx, is_over)


def _untold(state: Proceedings) -> list[Encounter]:
    """Return the games yet to be announced. A round robin's are announced round by round."""
    open_games = [game for game in state.undecided if game.status == "open"]
    if state.tournament.is_stopped or not open_games:
        return []
    if state.tournament.format == "round-robin":
        open_games = [
            game for game in open_games if game.pairing.stage == open_games[0].pairing.stage
        ]
    byes = [game for game in state.games if not game.pairing.second]
    return [game for game in open_games + byes if not game.pairing.is_announced]


def _reopened(ctx: Context, state: Proceedings) -> list[Encounter]:
    """Return the games to announce again, unless their players have just pressed Undo."""
    if any(note.action in ("undone", "taken-back") for note in ctx.changed(Note)):
        return []
    now_open = [fixture.id for fixture in ctx.changed(Fixture) if fixture.state == "open"]
    stored = ctx.snapshot.with_ids(Fixture, now_open)
    were_closed = {fixture.id for fixture in stored if fixture.state != "open"}
    reopened = [game for game in state.undecided if game.pairing.fixture in were_closed]
    return [game for game in reopened if game.pairing.is_announced]
