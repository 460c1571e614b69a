"""How the kinds of fixture differ: what each is called, who runs it, and what settles it."""

from collections.abc import Sequence
from string import ascii_uppercase

from bot.ids import PlayerId
from bot.pairing import brackets
from bot.rating.model import DAY, Side
from bot.services.core.context import Context
from bot.services.people import rooted, roster
from bot.store.records import NIGHT_KINDS, Fixture, FixtureKind, Night, Pairing, Tournament

_LAST_ROUNDS = {0: "Final", 1: "Semi-final", 2: "Quarter-final"}


def caption(ctx: Context, fixture: Fixture) -> str:
    tournament = tournament_of(ctx, fixture)
    if tournament is None:
        return name_of(fixture.kind, fixture.slot)
    pairing = pairing_of(ctx, fixture)
    stage = stage_name(tournament, pairing.stage)
    if pairing.circumstance == "set-aside":
        return f"{tournament.name} · {stage}, set aside"
    return f"{tournament.name} · {stage}"


def name_of(kind: FixtureKind, slot: int) -> str:
    """Return a game's name. Dealt tables have numbers, and own tables letters."""
    if kind in ("dealt", "own-table"):
        return f"Table {slot if kind == 'dealt' else ascii_uppercase[slot - 1]}"
    return {"challenge": "Challenge", "call": "Open call"}.get(kind, "Again")


def told_apart(names: Sequence[str]) -> list[str]:
    """Make games' names, given oldest first, fit for buttons: the latest of a name keeps it."""
    labels = []
    for index, name in enumerate(names):
        later = names[index + 1 :].count(name)
        if later > 1:
            labels.append(f"{name}, earlier ({later})")
        else:
            labels.append(f"{name}, earlier" if later else name)
    return labels


def stage_name(tournament: Tournament, number: int) -> str:
    rounds = (len(tournament.entrants) - 1).bit_length()  # The winners' bracket has so many.
    part, turn = brackets.at_stage(number)
    if tournament.format != "double-elimination":
        special = _LAST_ROUNDS.get(rounds - number) if tournament.is_bracket else None
        return special or f"Round {number}"
    if part == "final":
        return "Grand final" if turn == 1 else "Grand final replay"
    if part == "winners":
        return "Winners’ final" if turn == rounds else f"Winners’ round {turn}"
    return "Losers’ final" if turn == 2 * rounds - 2 else f"Losers’ round {turn}"


def tournament_of(ctx: Context, fixture: Fixture) -> Tournament | None:
    return ctx.need(Tournament, fixture.owner) if fixture.kind == "tournament" else None


def pairing_of(ctx: Context, fixture: Fixture) -> Pairing:
    at_its_slot = ctx.all(Pairing, fixture.owner, fixture.slot)
    return next(pairing for pairing in at_its_slot if pairing.fixture == fixture.id)


def deadline(fixture: Fixture) -> int | None:
    """Return when a fixture is called off, if it is still open by then."""
    if fixture.kind == "tournament":
        return None
    return fixture.made_at + (DAY // 2 if fixture.kind in NIGHT_KINDS else DAY)


def draw_settles(ctx: Context, fixture: Fixture) -> bool:
    """Return whether a draw decides a fixture. If not, it is rated and the sides play again."""
    tournament = tournament_of(ctx, fixture)
    return not (tournament and tournament.is_bracket)


def speaks_for(ctx: Context, fixture: Fixture, players: set[PlayerId]) -> bool:
    """Return whether the member runs a game, and so is trusted to report it for its players.

    That holds for guests, and for members who joined by themselves.
    """
    if tournament := tournament_of(ctx, fixture):
        host, joined = tournament.creator, list(tournament.joined)
    elif fixture.kind in NIGHT_KINDS:
        night = ctx.need(Night, fixture.owner)
        host = night.starter
        joined = [attendee.player for attendee in night.attendees if attendee.joined]
    else:
        return False
    others = players - set(map(ctx.root, joined))
    return roster.is_among(ctx, [host]) and not roster.accounts(ctx, others)


def is_agreed(ctx: Context, fixture: Fixture, players: set[PlayerId]) -> bool:
    """Return whether one of the players reports it, and every other member accepted or joined it.

    A bystander can't know that the game was played, so their word never stands by silence.
    """
    agreed = fixture.agreed
    if tournament := tournament_of(ctx, fixture):
        agreed = (tournament.creator, *tournament.joined)
    others = {player for player in players if not roster.is_among(ctx, [player])}
    return others != players and not roster.accounts(ctx, others - set(map(ctx.root, agreed)))


def is_filled_by(ctx: Context, fixture: Fixture, sides: Sequence[Side]) -> bool:
    """Return whether a result has a fixture's players. In a single game, the teams may differ."""
    if len(sides) == 1 and fixture.kind != "own-table":
        return False  # Only a table with a game of its own is open to a co-operative play.
    if fixture.best_of > 1 or fixture.kind == "tournament":
        return rooted.teams(ctx, fixture.sides) == rooted.teams(
            ctx, [side.players for side in sides]
        )
    return rooted.players_in(ctx, sides) == set(map(ctx.root, fixture.players))
