"""Knowing an unknown name by its seat: its player was renamed or forgotten.

A forgotten name is stored nowhere, so it can only be known by a game. `by_known_rows` and
`in_plays` go by the rows that were imported before, `by_equal_games` by rows that equal a report,
and `by_digests` by the earlier rows that the file no longer has. Someone whose games were only
ever reported, and are in no row of the file, can't be known.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from itertools import islice, product
from zoneinfo import ZoneInfo

from bot.formats.results import FileResult, Person, Placing
from bot.ids import PlayerId
from bot.rating.model import UNDATED, Sides
from bot.services.core import dates
from bot.services.core.context import Context
from bot.services.ladders import days
from bot.services.transfer import fingerprints
from bot.services.transfer.comparing.facts import Earlier, Facts
from bot.services.transfer.comparing.past import Past
from bot.services.transfer.comparing.sheets import KnownRow
from bot.services.transfer.entrants import Entrants
from bot.services.transfer.timelines import TimedResult
from bot.store.records import Import, Ladder, Match, Player, StandIn
from bot.values import replace

_MATCHES_TRIED = 5  # of each forgotten player
_ROWS_TO_TELL = 20
_MOST_TRIES = 20_000


def _by_seats(
    entrants: Entrants, games: Iterable[tuple[tuple[Placing, ...], Sides]], only_forgotten: bool
) -> None:
    """Give each unknown name the seat that is left over most often in its games."""
    votes: Counter[tuple[Person, PlayerId]] = Counter()
    for (row, match), times in Counter(games).items():
        named = {entrant: side.place for side in row for entrant in side.entrants if entrant}
        known = {}
        for entrant in named:
            found = entrants.known(entrant)
            if found:
                known[entrant] = found
        if len(known) == len(named):
            continue
        taken = {entrants.root(player.id) for player in known.values()}
        seats = {seat: side.place for side in match for seat in side.players if seat}
        free = [seat for seat in seats if entrants.root(seat) not in taken]
        if only_forgotten:
            free = list(filter(entrants.is_forgotten, free))
        for entrant in (name for name in named if name not in known):
            for player in free:
                person = entrants.root(player) if only_forgotten else player
                votes[entrant, person] += times * (2 if named[entrant] == seats[player] else 1)
    for (entrant, player), _ in votes.most_common():
        if not only_forgotten or entrants.is_unaccounted_for(player):
            entrants.recognise(entrant, player)


def by_known_rows(past: Past, rows: Iterable[KnownRow], only_forgotten: bool) -> None:
    """Recognise unknown names by their seats in rows that were imported before."""
    sources = {row.digest: row.key for row in rows}
    times_seen = Counter[Person]()
    telling = []
    unknown = {name for name in named_in(past.rows) if not past.entrants.known(name)}
    for row, digest in zip(past.rows, past.digests, strict=True) if unknown and sources else ():
        names = [
            name for name in named_in([row]) if name in unknown and times_seen[name] < _ROWS_TO_TELL
        ]
        if names and digest in sources:
            times_seen.update(names)
            telling.append((row.result.sides, sources[digest]))
    matches = past.ctx.snapshot.matches([number for _, (number, _) in telling])
    made: list[tuple[tuple[Placing, ...], Sides]] = []
    stood_for: list[tuple[tuple[Placing, ...], Sides]] = []
    for sides, (number, game) in telling:
        played = (past.history.originals.get(number) or matches[number].result).played
        seats = played[min(game, len(played) - 1)].sides
        (stood_for if matches[number].reporter else made).append((sides, seats))
    _by_seats(past.entrants, made, only_forgotten)
    # A sheet's name for a member is theirs only once it is linked.
    _by_seats(past.entrants, stood_for, only_forgotten=True)
    past.meet_players()


def by_equal_games(past: Past, olds: Iterable[Earlier], rows: Iterable[int]) -> None:
    """Recognise forgotten players by rows that would equal a match if the strangers were they."""
    is_forgotten = past.entrants.is_forgotten

    def masked(facts: Facts) -> object:
        def team(people: Iterable[PlayerId]) -> list[int]:
            return sorted(-1 if person < 0 or is_forgotten(person) else person for person in people)

        return str([sorted(map(team, place)) for place in facts.order])

    def alike(facts: Facts) -> list[Sides]:
        """Return the matches of a day or its neighbours, since time zones may shift an evening."""
        day, result = facts.day.toordinal(), masked(facts)
        return candidates[day, result] or candidates[day - 1, result] + candidates[day + 1, result]

    candidates: defaultdict[tuple[int, object], list[Sides]] = defaultdict(list)
    for old in olds:
        if any(map(is_forgotten, old.facts.people)):
            candidates[old.facts.day.toordinal(), masked(old.facts)].append(old.facts.sides)
    games = []
    for line in map(past.line, rows) if candidates else ():
        for sides in alike(line.facts)[:_MATCHES_TRIED]:
            games.append((past.rows[line.index].result.sides, sides))
    _by_seats(past.entrants, games, only_forgotten=True)
    past.meet_players()


def in_plays(past: Past, plays: Mapping[int, Match]) -> None:
    """Recognise forgotten players by the plays that have an earlier play's id."""
    if past.entrants.has_forgotten:
        games = ((past.rows[index].result.sides, match.sides) for index, match in plays.items())
        _by_seats(past.entrants, games, only_forgotten=True)
        past.meet_players()


def by_digests(past: Past, names: Iterable[Person]) -> None:
    """Know the forgotten in a sheet that shares no game with what is here.

    Their names are gone. But a name is theirs if, in their seat, it gives the digest of the row
    that one of their matches came from.
    """
    ctx, entrants = past.ctx, past.entrants
    players = {player.id: player for player in ctx.snapshot.all(Player)}
    forgotten = {number for number, player in players.items() if player.forgotten}
    strangers = [name for name in names if entrants.person(name) < 0] if forgotten else []
    if not strangers:
        return
    imports = [record for record in ctx.all(Import) if not record.undone]
    tries = product(_telling_matches(ctx, forgotten), strangers)
    for (player, match), name in islice(tries, _MOST_TRIES):
        record = next(
            (file for file in imports if file.made(match.number) and not file.is_archive), None
        )
        zone = ZoneInfo(record.timezone) if record and record.timezone else ctx.zone
        if original := past.history.originals.get(match.number):
            match = match.with_result(original)
        seated = {seat: _as_written(players[seat]) for seat in match.players if seat}
        seated[player] = name
        if match.source in fingerprints.of_rows(_rows_for(ctx, match, seated, zone)):
            entrants.recognise(name, player)
    for (player, stand_in, match), name in islice(
        product(_telling_stand_ins(ctx, forgotten), strangers), _MOST_TRIES
    ):
        seated = {seat: Person(players[seat].name) for seat in match.players if seat}
        rows = _rows_for(ctx, match, seated | {player: name}, ctx.zone)
        rows += [row._replace(result=replace(row.result, score=None, points=())) for row in rows]
        day = date.fromordinal(stand_in.day)
        if stand_in.digest in fingerprints.of_rows(row._replace(played=day) for row in rows):
            entrants.recognise(name, player)


def named_in(rows: Iterable[TimedResult]) -> list[Person]:
    seats = (entrant for row in rows for side in row.result.sides for entrant in side.entrants)
    return [entrant for entrant in dict.fromkeys(seats) if entrant]


def _telling_matches(ctx: Context, forgotten: set[PlayerId]) -> Iterator[tuple[PlayerId, Match]]:
    """Yield each forgotten player's latest imported matches in which all the others have names."""
    tried: Counter[PlayerId] = Counter()
    for match in reversed(ctx.snapshot.matches_of(forgotten)):
        player, *others = forgotten.intersection(match.players)
        if match.source is not None and not others and tried[player] < _MATCHES_TRIED:
            tried[player] += 1
            yield player, match


def _telling_stand_ins(
    ctx: Context, forgotten: set[PlayerId]
) -> Iterator[tuple[PlayerId, StandIn, Match]]:
    """Yield the same as `_telling_matches`, of the reports that a row was left out for."""
    stand_ins, tried = ctx.snapshot.all(StandIn), Counter[PlayerId]()
    matches = ctx.snapshot.matches({stand_in.match for stand_in in stand_ins})
    for stand_in in reversed(stand_ins):
        games = matches[stand_in.match].each_game()
        game = games[min(stand_in.game, len(games) - 1)]
        seats = list(forgotten.intersection(game.players))
        if len(seats) == 1 and tried[seats[0]] < _MATCHES_TRIED:
            tried[seats[0]] += 1
            yield seats[0], stand_in, game


def _as_written(player: Player) -> Person:
    return Person(player.first_name or player.name, player.discord_id)


def _rows_for(
    ctx: Context, match: Match, seated: dict[PlayerId, Person], zone: ZoneInfo
) -> list[TimedResult]:
    """Return the row that would make this match, with a game column and without."""
    played = days.given_day(match, ctx.zone)
    if played is None and match.at > UNDATED:
        played = dates.local(match.at, zone).replace(tzinfo=None)
    sides = tuple(Placing(side.place, tuple(map(seated.get, side.players))) for side in match.sides)
    games = (None, ctx.need(Ladder, match.source_ladder or match.ladder).name)
    result = FileResult(0, sides, played, None, match.score, None, match.points, match.coop)
    return [TimedResult(match.at, played, replace(result, game=game)) for game in games]
