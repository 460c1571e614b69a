"""Tournaments in an archive. Theirs are the only fixtures that it holds."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from bot.formats import archive as parts
from bot.formats.archive import Archive
from bot.pairing import brackets
from bot.services.core.context import Context
from bot.services.play import fixtures
from bot.services.play.tournaments import directory
from bot.store.records import Fixture, Pairing, Tournament
from bot.text import MAX_NAME, clean
from bot.values import replace


def without_other_fixtures(archive: Archive) -> Archive:
    kept = [fixture for fixture in archive.fixtures if fixture.kind == "tournament"]
    ids = {None, *(fixture.id for fixture in kept)}
    matches = [
        match if match.fixture in ids else replace(match, fixture=None) for match in archive.matches
    ]
    return replace(archive, fixtures=kept, matches=matches)


def settle_in(ctx: Context) -> None:
    """Move restored tournaments to this channel. The followers then open their fixtures."""
    # Only the host is trusted to name a channel, which could be another server's.
    here = ctx.actor.channels[0] if ctx.actor.member else None
    for tournament in ctx.changed(Tournament):
        ctx.put(replace(tournament, channel=here or tournament.channel))
    for fixture in ctx.changed(Fixture):
        tournament = ctx.need(Tournament, fixture.owner)
        channel, merged_from = tournament.channel, tournament.merged_from
        ctx.put(replace(fixture, channel=channel, merged_from=merged_from, state="off"))
    for pairing in ctx.changed(Pairing) if here else []:
        if pairing.fixture:  # What is left to play gets its cards in the new channel.
            ctx.put(replace(pairing, is_announced=False))


def faults(archive: Archive) -> Iterator[str]:
    tournaments = {tournament.id: tournament for tournament in archive.tournaments}
    known = {fixture.id: fixture for fixture in archive.fixtures}
    pairings = defaultdict(list)
    for pairing in archive.pairings:
        pairings[pairing.tournament].append(pairing)
    used = Counter(pairing.fixture for pairing in archive.pairings if pairing.fixture)
    filled = {match.fixture for match in archive.matches if match.fixture}
    filled |= {match.former_fixture for match in archive.matches if match.former_fixture}
    if pairings.keys() - tournaments.keys() or used != Counter(list(known)) or filled - set(known):
        yield "Its tournaments, their pairings and their games don't belong together."
        return
    players = {player.id for player in archive.players}
    ladders = {ladder.id for ladder in archive.ladders if ladder.id}
    for tournament in archive.tournaments:
        entered = [player for entrant in tournament.entrants for player in entrant.players]
        if {
            tournament.creator,
            *entered,
            *tournament.joined,
            *tournament.winners,
        } - players or tournament.ladder not in ladders:
            yield f"Tournament {tournament.id} refers to a player or ladder that it doesn't hold."
        elif len(set(entered)) < len(entered) or not _is_sound(tournament):
            yield f"Tournament {tournament.id} is impossible."
        elif not _are_sound(tournament, pairings[tournament.id], known):
            yield f"Tournament {tournament.id} has an impossible pairing."


def _is_sound(tournament: parts.Tournament) -> bool:
    sizes = {len(entrant.players) for entrant in tournament.entrants}
    people = sum(len(entrant.players) for entrant in tournament.entrants)
    if tournament.started_at is None:
        has_field = tournament.state in ("signing-up", "cancelled") and sizes <= {
            1,
            tournament.team_size,
        }
    else:
        has_field = (
            tournament.state != "signing-up"
            and sizes == {tournament.team_size}
            and len(tournament.entrants) > 1
        )
    return (
        has_field
        and 0 < len(tournament.name) <= MAX_NAME
        and clean(tournament.name) == tournament.name
        and tournament.team_size <= directory.MAX_TEAM_SIZE
        and people <= tournament.team_size * directory.capacity(tournament.format)
        and tournament.rounds <= (2 if tournament.format == "round-robin" else directory.MAX_ROUNDS)
        and tournament.best_of <= fixtures.MAX_BEST_OF
    )


def _are_sound(
    tournament: parts.Tournament, pairings: list[parts.Pairing], known: dict[int, parts.Fixture]
) -> bool:
    if tournament.started_at is None:
        return not pairings
    if not all(_is_sound_pairing(tournament, pairing, known) for pairing in pairings):
        return False
    if tournament.format in ("knockout", "double-elimination"):
        return all(_fits_bracket(tournament, pairing) for pairing in pairings)
    seats = [(game.stage, seed) for game in pairings for seed in (game.first, game.second) if seed]
    rounds = {game.stage for game in pairings if game.second}
    most = (
        tournament.rounds
        if tournament.format == "swiss"
        else tournament.rounds * len(tournament.entrants)
    )
    return (
        len(set(seats)) == len(seats)
        and {game.stage for game in pairings} == rounds == set(range(1, len(rounds) + 1))
        and len(rounds) <= most
    )


def _is_sound_pairing(
    tournament: parts.Tournament, pairing: parts.Pairing, known: dict[int, parts.Fixture]
) -> bool:
    seeds = [pairing.first, pairing.second]
    if max(seeds) > len(tournament.entrants) or pairing.first == pairing.second:
        return False
    if pairing.skip_points not in ((None,) if pairing.second else (None, 0, 0.5)):
        return False
    if not pairing.second:
        return tournament.format == "swiss" and not pairing.fixture and not pairing.forfeited
    if set(pairing.forfeited) - set(seeds) or (pairing.is_walkover and not pairing.forfeited):
        return False
    if pairing.fixture is None:
        return True
    fixture = known[pairing.fixture]
    sides = tuple(tournament.entrants[seed - 1].players for seed in seeds)
    found = (fixture.kind, fixture.owner, fixture.ladder, fixture.best_of, fixture.sides)
    return found == ("tournament", tournament.id, tournament.ladder, tournament.best_of, sides)


def _fits_bracket(tournament: parts.Tournament, pairing: parts.Pairing) -> bool:
    nodes = brackets.layout(len(tournament.entrants), tournament.format != "knockout")
    is_replayed_final = pairing.slot >= len(nodes)
    stage = nodes[-1].stage + 1 if is_replayed_final else nodes[pairing.slot].stage
    return pairing.stage == stage
