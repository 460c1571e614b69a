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
    matches = [it if it.fixture in ids else replace(it, fixture=None) for it in archive.matches]
    return replace(archive, fixtures=kept, matches=matches)


def settle_in(ctx: Context) -> None:
    """For what a restore has staged. The followers then open the fixtures that are to be played."""
    # Only the host is trusted to name a channel, which could be another server's.
    here = ctx.actor.channels[0] if ctx.actor.member else None
    for tournament in ctx.changed(Tournament):
        ctx.put(replace(tournament, channel=here or tournament.channel))
    for fixture in ctx.changed(Fixture):
        tournament = ctx.need(Tournament, fixture.owner)
        channel, merged_from = tournament.channel, tournament.merged_from
        ctx.put(replace(fixture, channel=channel, merged_from=merged_from, state="off"))
    for pairing in ctx.changed(Pairing) if here else []:
        if pairing.fixture:  # what is left to play gets its cards in the new channel
            ctx.put(replace(pairing, is_announced=False))


def faults(archive: Archive) -> Iterator[str]:
    tournaments = {it.id: it for it in archive.tournaments}
    known = {it.id: it for it in archive.fixtures}
    pairings = defaultdict(list)
    for pairing in archive.pairings:
        pairings[pairing.tournament].append(pairing)
    used = Counter(pairing.fixture for pairing in archive.pairings if pairing.fixture)
    filled = {match.fixture for match in archive.matches if match.fixture}
    filled |= {match.former_fixture for match in archive.matches if match.former_fixture}
    if pairings.keys() - tournaments.keys() or used != Counter(list(known)) or filled - set(known):
        yield "its tournaments, their pairings and their games don't belong together"
        return
    players = {player.id for player in archive.players}
    ladders = {ladder.id for ladder in archive.ladders if ladder.id}
    for it in archive.tournaments:
        entered = [player for entrant in it.entrants for player in entrant.players]
        if {it.creator, *entered, *it.joined, *it.winners} - players or it.ladder not in ladders:
            yield f"tournament {it.id} refers to a player or ladder that it doesn't hold"
        elif len(set(entered)) < len(entered) or not _is_sound(it):
            yield f"tournament {it.id} is impossible"
        elif not _are_sound(it, pairings[it.id], known):
            yield f"tournament {it.id} has an impossible pairing"


def _is_sound(it: parts.Tournament) -> bool:
    sizes = {len(entrant.players) for entrant in it.entrants}
    people = sum(len(entrant.players) for entrant in it.entrants)
    if it.started_at is None:
        has_field = it.state in ("signing-up", "cancelled") and sizes <= {1, it.team_size}
    else:
        has_field = it.state != "signing-up" and sizes == {it.team_size} and len(it.entrants) > 1
    return (
        has_field
        and 0 < len(it.name) <= MAX_NAME
        and clean(it.name) == it.name
        and it.team_size <= directory.MAX_TEAM_SIZE
        and people <= it.team_size * directory.capacity(it.format)
        and it.rounds <= (2 if it.format == "round-robin" else directory.MAX_ROUNDS)
        and it.best_of <= fixtures.MAX_BEST_OF
    )


def _are_sound(
    it: parts.Tournament, pairings: list[parts.Pairing], known: dict[int, parts.Fixture]
) -> bool:
    if it.started_at is None:
        return not pairings
    if not all(_is_sound_pairing(it, pairing, known) for pairing in pairings):
        return False
    if it.format in ("knockout", "double-elimination"):
        return all(_fits_bracket(it, pairing) for pairing in pairings)
    seats = [(game.stage, seed) for game in pairings for seed in (game.first, game.second) if seed]
    rounds = {game.stage for game in pairings if game.second}
    most = it.rounds if it.format == "swiss" else it.rounds * len(it.entrants)
    return (
        len(set(seats)) == len(seats)
        and {game.stage for game in pairings} == rounds == set(range(1, len(rounds) + 1))
        and len(rounds) <= most
    )


def _is_sound_pairing(
    it: parts.Tournament, pairing: parts.Pairing, known: dict[int, parts.Fixture]
) -> bool:
    seeds = [pairing.first, pairing.second]
    if max(seeds) > len(it.entrants) or pairing.first == pairing.second:
        return False
    if pairing.skip_points not in ((None,) if pairing.second else (None, 0, 0.5)):
        return False
    if not pairing.second:
        return it.format == "swiss" and not pairing.fixture and not pairing.forfeited
    if set(pairing.forfeited) - set(seeds) or (pairing.is_walkover and not pairing.forfeited):
        return False
    if pairing.fixture is None:
        return True
    fixture, sides = known[pairing.fixture], tuple(it.entrants[n - 1].players for n in seeds)
    found = (fixture.kind, fixture.owner, fixture.ladder, fixture.best_of, fixture.sides)
    return found == ("tournament", it.id, it.ladder, it.best_of, sides)


def _fits_bracket(it: parts.Tournament, pairing: parts.Pairing) -> bool:
    nodes = brackets.layout(len(it.entrants), it.format != "knockout")
    is_replayed_final = pairing.slot >= len(nodes)
    return pairing.stage == (
        nodes[-1].stage + 1 if is_replayed_final else nodes[pairing.slot].stage
    )
