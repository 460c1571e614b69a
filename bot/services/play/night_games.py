"""Dealing a night's games."""

from collections.abc import Collection

from bot.errors import Refusal
from bot.ids import LadderId, PlayerId
from bot.pairing import dealing
from bot.pairing.dealing import FREE_FOR_ALL, OWN_TABLES_ONLY, Lineup
from bot.services.core import cards
from bot.services.core.changes import Changes
from bot.services.core.context import Context
from bot.services.ladders import ladders
from bot.services.people import rooted
from bot.services.play import fixtures, nights
from bot.services.play.seating import Seating
from bot.services.recording import posted
from bot.services.views.standings import Leaderboard
from bot.store.records import Fixture, Ladder, Night
from bot.values import replace

MAX_GAMES = 1000  # One night deals at most so many.
_MOST_BEHIND = 2  # Dealing waits before it leaves anyone so many games behind.


def follow(ctx: Context, changes: Changes) -> None:
    """Deal the next games, and keep a night's cards in step with its games and players."""
    for change in changes.fixtures:
        # A game can be made and filled at once.
        was = change.before.state if change.before else "open"
        game = change.after
        if game and game.night and (game.state != was or change.before is None):
            _follow_game(ctx, game, has_ended=was == "open" and game.state != "open")
    reported = [change.after for change in changes.matches if change.after]
    added = {match.night for match in reported if match.reported_at == ctx.now}
    corrected = {match.night for match in changes.corrected}
    has_changed_players = any(change.before for change in changes.players)
    cards.mark_stale(ctx, posted.RECAP, set(filter(None, added)))
    if not (any(added | corrected) or has_changed_players):
        return
    for night in ctx.store.open_nights():
        if night.id in added:
            nights.save(ctx, night)
        elif night.id in corrected or has_changed_players:
            cards.mark_stale(ctx, nights.CARD, [night.id])


def _follow_game(ctx: Context, fixture: Fixture, has_ended: bool) -> None:
    night = ctx.need(Night, fixture.night)
    cards.mark_stale(ctx, nights.CARD if night.closes_at else posted.RECAP, [night.id])
    if night.closes_at and has_ended:
        _deal_after(ctx, nights.save(ctx, night), fixture)


def set_up(
    ctx: Context, number: int, team_size: int, tables: int, ladder: LadderId | None
) -> list[Fixture]:
    """Change what is dealt from now on, and return the games that play on as they were dealt."""
    before = nights.as_participant(ctx, number)
    nights.require_playable(team_size, tables)
    night = replace(before, team_size=team_size, tables=tables)
    if ladder is None and team_size != OWN_TABLES_ONLY and night.ladder is None:
        if ctx.snapshot.latest_open_games(1):
            raise Refusal("Dealt games need a game to be rated on. Pick one in Set-up.")
        ladder = ladders.resolve_for_play(ctx, None).id
    if ladder and ladders.resolve_for_report(ctx, ladder).id != before.ladder:
        night = replace(night, ladder=ladders.resolve(ctx, ladder).id, merged_from=None)
    at_play = Seating(ctx, night).dealt
    deal_if_ready(ctx, nights.save(ctx, night))
    return [] if (night.ladder, team_size) == (before.ladder, before.team_size) else at_play


def deal_now(ctx: Context, number: int) -> None:
    night = nights.save(ctx, nights.as_participant(ctx, number))
    ladders.resolve_for_report(ctx, night.ladder)
    seating = Seating(ctx, night)
    require_room(seating)
    if not seating.vacant:
        raise Refusal("Every table has a game. Set-up adds tables.")
    if not seating.can_deal:
        raise Refusal(f"A game needs {seating.needed} players who aren't in one.")
    _open_tables(ctx, night, seating, _lineups(ctx, night, seating))


def require_room(seating: Seating) -> None:
    if len(seating.fixtures) >= MAX_GAMES:
        raise Refusal(f"A night deals {MAX_GAMES:,} games. Start another with `/night start`.")


def deal_if_ready(ctx: Context, night: Night) -> None:
    seating = Seating(ctx, night)
    if not _awaits_first_deal(night, seating):
        _open_tables(ctx, night, seating, _fair_to_deal_now(seating, _lineups(ctx, night, seating)))


def _fair_to_deal_now(seating: Seating, lineups: list[Lineup]) -> list[Lineup]:
    """Return the lineups that leave nobody too far behind. The others wait for a result."""
    if not seating.at_dealt_tables:
        return lineups
    playing = seating.at_dealt_tables.union(dealing.seated(lineups))
    fewest = min(
        seating.turns[player] + (player in playing) for player in [*playing, *seating.free]
    )
    return [
        lineup
        for lineup in lineups
        if all(
            seating.turns[player] != fewest + _MOST_BEHIND for player in dealing.seated([lineup])
        )
    ]


def _awaits_first_deal(night: Night, seating: Seating) -> bool:
    """Return whether a free-for-all still waits for word that everyone has come."""
    return night.team_size == FREE_FOR_ALL and not seating.latest


def _deal_after(ctx: Context, night: Night, ended: Fixture) -> None:
    seating = Seating(ctx, night)
    if _awaits_first_deal(night, seating):
        return
    if ended.state == "off":
        refused = rooted.teams(ctx, ended.sides) if ended.ladder == night.ladder else None
        lineups = _lineups(ctx, night, seating, avoid=[ended.sides])
        lineups = [lineup for lineup in lineups if rooted.teams(ctx, lineup) != refused]
    elif seating.dealt and set(seating.free) <= set(map(ctx.root, ended.players)):
        return  # With nobody sitting out, they would keep to one table all night.
    else:
        lineups = _fair_to_deal_now(seating, _lineups(ctx, night, seating))
    _open_tables(ctx, night, seating, lineups)


def _lineups(
    ctx: Context, night: Night, seating: Seating, avoid: Collection[Lineup] = ()
) -> list[Lineup]:
    if night.ladder is None or not seating.can_deal or len(seating.fixtures) >= MAX_GAMES:
        return []
    if ctx.need(Ladder, night.ladder).archived:
        return []
    # Among equals, whoever hasn't played tonight goes first.
    turns: dict[PlayerId, float] = {
        player: seating.turns[player] - (0 if seating.played[player] else 0.5)
        for player in seating.free
    }
    standings = Leaderboard(ctx, night.ladder).standings(seating.free)
    return dealing.deal(
        turns=turns,
        ratings={player: standing.rating for player, standing in standings.items()},
        history=seating.history,
        team_size=night.team_size,
        tables=len(seating.vacant),
        rng=ctx.rng,
        avoid=avoid,
    )


def _open_tables(ctx: Context, night: Night, seating: Seating, lineups: list[Lineup]) -> None:
    for table, lineup in zip(seating.vacant, lineups, strict=False):
        home = night.merged_from or ladders.resolve(ctx, night.ladder).id
        agreed = nights.there_by_choice(ctx, night, dealing.seated([lineup]))
        dealt = fixtures.make(
            ctx, "dealt", night.id, home, lineup, night.channel, slot=table, agreed=agreed
        )
        fixtures.announce(ctx, dealt.id)
