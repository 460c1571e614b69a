"""Who stands where on a ladder."""

from collections.abc import Collection, Iterable, Mapping
from functools import partial

from msgspec import Struct

from bot.ids import OVERALL, LadderId, PlayerId
from bot.rating import log, overall, systems
from bot.rating.model import BEGINNING, TIE, Rules, Standing
from bot.services.core import ledger, paging
from bot.services.core.context import Context
from bot.services.ladders import ladders, podiums, seasons, tiers
from bot.services.ladders.presence import cutoff, is_listed
from bot.services.people import roster
from bot.store.records import Ladder, Match, Player, Tier
from bot.text import fold

PAGE_SIZE = 10
_CHAMPIONS = 5
_JOINT_CHAMPIONS = 30
_LOWEST = -1e18


class BoardRow(Struct, frozen=True):
    rank: int
    player: Player
    standing: Standing
    deviation: float | None = None
    badges: tuple[str, ...] = ()
    medal: int | None = None  # This is their place on a closed season's podium.


class Champion(Struct, frozen=True):
    game: str
    names: list[str]  # There are several if they tie.
    rating: float
    has_won: bool  # They have won this season. Without that they lead, but aren't crowned.
    away: tuple[str, float] | None  # This player is rated higher, but is off the board.


class Page(Struct, frozen=True):
    ladder: Ladder
    season: seasons.Season
    rules: Rules
    rows: list[BoardRow]
    own: BoardRow | None  # This is the asker's, and may also be among the rows.
    page: int
    pages: int
    everyone: bool
    away: int  # So many players are left out.
    inactive_days: int
    champions: list[Champion]  # These are of the most played games, on the first page of All games.
    coop_plays: int  # These are counted only for an empty board.
    is_stored: bool  # Before a server has a ladder, its board is of a stand-in for the first.


class Line(Struct, frozen=True):
    """A row of standings as the command line and exports give it."""

    ladder: str
    rank: int
    player: str
    discord_id: str | None
    rating: float
    games: int
    wins: int
    draws: int
    losses: int


class FreeForAllLine(Line, frozen=True):
    """A row whose `losses` are all the places below first, which a table for people leaves out."""


class Leaderboard:
    """Ranks on a ladder's current board."""

    def __init__(self, ctx: Context, ladder: LadderId, *, everyone: bool = False) -> None:
        self._ctx, self._ladder = ctx, ladder
        self.ratings = ctx.snapshot.ratings(ladder)
        self._latest = ctx.snapshot.latest_position(ladder)
        self.since = cutoff(ctx, self._latest[0]) if self._latest and not everyone else BEGINNING

    def standings(self, players: Collection[PlayerId]) -> dict[PlayerId, Standing]:
        """Return each player's current standing, with newcomers at the start rating."""
        root, rules = self._ctx.root, ledger.rules_of(self._ctx, self._ladder)
        known = ledger.standings(self._ctx, self._ladder, [root(player) for player in players])
        return {
            player: known.get(root(player)) or log.newcomer(root(player), rules)
            for player in players
        }

    def includes(self, player: Player, standing: Standing) -> bool:
        return self._lists(player, standing, self.since)

    def _lists(self, player: Player, standing: Standing, since: int) -> bool:
        if is_listed(player, standing, since):
            return True
        return not player.hidden and self.ratings.plays_elsewhere(standing.player, since)

    def rank(self, standing: Standing) -> int:
        is_last = overall.is_listed_last(self._ladder, standing)
        regulars = self._count_above(_LOWEST, False) if is_last else 0
        return regulars + self._count_above(standing.rating, is_last) + 1

    def size(self) -> int:
        groups = (False, True) if self._ladder == OVERALL else (False,)
        return sum(self._count_above(_LOWEST, is_last) for is_last in groups)

    def _count_above(self, rating: float, is_last: bool) -> int:
        return self.ratings.count_above(rating, self.since, is_last)

    def ranks_without(
        self,
        match: Match,
        players: Mapping[PlayerId, Player],
        before: Mapping[PlayerId, Standing],
        after: Mapping[PlayerId, Standing],
    ) -> dict[PlayerId, int]:
        """Return the ranks that a match's players would have without it, their latest."""
        since = self.since
        if ledger.position(match) == self._latest:
            previous = self._ctx.snapshot.latest_position(self._ladder, back=1)
            since = cutoff(self._ctx, previous[0]) if previous else BEGINNING

        def listed(table: Mapping[PlayerId, Standing]) -> list[Standing]:
            return [
                table[player]
                for player in table
                if self._lists(players[player], table[player], since)
            ]

        old, new = listed(before), listed(after)

        def rank(rating: float) -> int:
            put_back = sum(other.rating > rating + TIE for other in old)
            taken_out = sum(other.rating > rating + TIE for other in new)
            return self.ratings.count_above(rating, since) - taken_out + put_back + 1

        return {standing.player: rank(standing.rating) for standing in old}


def leaderboard(
    ctx: Context,
    which: str | LadderId | None,
    page: int = 0,
    season: str | int | None = None,
    everyone: bool = False,
    page_size: int = PAGE_SIZE,
) -> Page:
    ladder = ladders.resolve(ctx, which)
    shown = seasons.pick(ctx, ladder, season)
    rules = ledger.rules_of(ctx, ladder.id, shown.end)
    mine = ctx.store.member(ctx.actor.member.id) if ctx.actor.member else None
    me = ctx.root(mine.id) if mine else None
    if shown.is_closed:
        found = _closed_page(ctx, ladder.id, shown, me, page, page_size, everyone=everyone)
    else:
        found = _current_page(ctx, ladder.id, me, page, page_size, everyone=everyone)
    on_page = [*found.listed, found.own] if found.own else found.listed
    people = roster.people(ctx, [standing.player for standing in on_page])
    ladder_tiers, system = ctx.all(Tier, ladder.id), systems.of(rules)

    def row(standing: Standing) -> BoardRow:
        deviation = system.deviation(standing, min(ctx.now, shown.end[0]))
        badges = tuple(tier.name for tier in tiers.held(ladder_tiers, standing))
        rank, medal = found.ranks[standing.player], found.medals.get(standing.player)
        return BoardRow(rank, people[standing.player], standing, deviation, badges, medal)

    return Page(
        ladder,
        shown,
        rules,
        [row(standing) for standing in found.listed],
        row(found.own) if found.own else None,
        found.page,
        found.pages,
        everyone,
        found.away,
        ctx.server.inactive_days,
        _champions(ctx) if ladder.id == OVERALL and not (found.page or shown.is_closed) else [],
        0 if found.listed else ctx.snapshot.count_coop_plays().get(ladder.id, 0),
        is_stored=ctx.get(Ladder, ladder.id) is not None,
    )


def _champions(ctx: Context) -> list[Champion]:
    found = [champion(ctx, game) for game in ctx.snapshot.most_played(_CHAMPIONS)]
    return [leader for leader in found if leader and leader.has_won]


def champion(ctx: Context, game: Ladder) -> Champion | None:
    board = Leaderboard(ctx, game.id)

    def played(since: int) -> list[Standing]:
        """Return the highest rated, less those who have only a starting rating."""
        listed = board.ratings.current(board.ratings.page(since, _JOINT_CHAMPIONS, 0))
        return [standing for standing in listed.values() if standing.games]

    top = played(board.since)
    if not top:
        return None
    best = max(standing.rating for standing in top)
    leaders = [standing for standing in top if best - standing.rating <= TIE]
    winners = [standing for standing in leaders if standing.wins]
    people = roster.people(ctx, [standing.player for standing in winners or leaders])
    first = max(played(BEGINNING) or top, key=lambda standing: standing.rating)
    away = None
    if first.rating - best > TIE:
        away = roster.name_for(ctx, first.player), first.rating
    return Champion(
        game.name, sorted(person.name for person in people.values()), best, bool(winners), away
    )


class _Ranked(Struct, frozen=True):
    """A page's standings, before they have names and badges."""

    listed: list[Standing]
    own: Standing | None
    ranks: dict[PlayerId, int]  # Someone who isn't on the leaderboard has 0.
    medals: dict[PlayerId, int]
    page: int
    pages: int
    away: int


def _closed_page(
    ctx: Context,
    ladder: LadderId,
    season: seasons.Season,
    me: PlayerId | None,
    page: int,
    page_size: int,
    *,
    everyone: bool,
) -> _Ranked:
    final = seasons.standings_at(ctx, ladder, season.end)
    table = seasons.final_board(ctx, season, final, everyone=everyone)
    table.sort(key=partial(overall.order, ladder))
    page, pages = paging.turn_to(page, len(table), page_size)
    return _Ranked(
        listed=table[page * page_size :][:page_size],
        own=next((standing for standing in table if standing.player == me), None),
        ranks=dict(
            zip((standing.player for standing in table), overall.ranks(ladder, table), strict=True)
        ),
        medals=podiums.medals(ctx, season, final),
        page=page,
        pages=pages,
        away=len(seasons.final_board(ctx, season, final, everyone=True)) - len(table),
    )


def _current_page(
    ctx: Context,
    ladder: LadderId,
    me: PlayerId | None,
    page: int,
    page_size: int,
    *,
    everyone: bool,
) -> _Ranked:
    board = Leaderboard(ctx, ladder, everyone=everyone)
    page, pages = paging.turn_to(page, board.size(), page_size)
    players = board.ratings.page(board.since, page_size, page * page_size)
    current = board.ratings.current([*players, me] if me else players)
    listed = [current[player] for player in players]
    own = current.get(me) if me else None
    first = board.rank(listed[0]) if listed else 1
    ranks = dict(zip(players, overall.ranks(ladder, listed, page * page_size, first), strict=True))
    if own and own.player not in ranks:
        on_board = board.includes(ctx.need(Player, own.player), own)
        ranks[own.player] = board.rank(own) if on_board else 0
    return _Ranked(listed, own, ranks, {}, page, pages, board.ratings.count_away(board.since))


def full(ctx: Context, which: str | None = None) -> list[Line]:
    """Return the current standings of one ladder or every game, with those who have been away."""
    found = []
    for ladder in [ladders.resolve(ctx, which)] if which else ladders.games(ctx):
        table = ctx.snapshot.ratings(ladder.id).current()
        people = roster.stored(ctx, table)
        found += lines(ladder, [(people[player], table[player]) for player in table])
    return found


def lines(ladder: Ladder, entries: Iterable[tuple[Player, Standing]]) -> list[Line]:
    listed = [(player, standing) for player, standing in entries if not player.hidden]
    listed.sort(key=lambda entry: (overall.order(ladder.id, entry[1]), fold(entry[0].name)))
    ranks = overall.ranks(ladder.id, [standing for _, standing in listed])
    return [
        (FreeForAllLine if standing.has_free_for_alls else Line)(
            ladder=ladder.name,
            rank=rank,
            player=player.name,
            discord_id=str(player.discord_id) if player.discord_id else None,
            rating=standing.rating,
            games=standing.season_games,
            wins=standing.wins,
            draws=standing.draws,
            losses=standing.losses,
        )
        for rank, (player, standing) in zip(ranks, listed, strict=True)
    ]
