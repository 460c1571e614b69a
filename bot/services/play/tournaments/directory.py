"""Finding a tournament, and who may run it."""

import re
from collections.abc import Iterable

from bot.errors import NotAllowed, NotFound, Outdated, Refusal
from bot.ids import PlayerId
from bot.pairing.meetings import Seed
from bot.services.core.context import Context
from bot.services.people import roster
from bot.store.records import Entrant, Format, Tournament
from bot.text import clean, fold, listing, quoted
from bot.values import replace

PANEL, ROUND, PODIUM = "tournament", "tournament-round", "tournament-podium"  # kinds of card
MORE_PINGS = "tournament-pings"  # for those whom a round's list has no room to mention
PAUSE, REMINDER = "tournament-pause", "tournament-reminder"  # between rounds; after a quiet week
REMIND = "tournament-remind"  # the timer for that
PAIR = "tournament-pair"  # the timer for its next Swiss round
EXPIRE = "tournament-expire"  # the timer for its next unconfirmed report

MAX_ENTRANTS = 256
MAX_IN_ROUND_ROBIN = 32
MAX_OPEN = 10
MAX_STORED = 10_000
MAX_ROUNDS = 20
MAX_TEAM_SIZE = 10
QUICK_UP_TO = 16  # entrants, whose round or chances are worked out in a moment

Which = str | int | None  # a name or `#3`, an id, or the one that is obviously meant

_NUMBERED = re.compile(r"#([0-9]{1,9})")
_CHOICES = 25


def find(ctx: Context, which: Which) -> Tournament:
    """Of several with one name, such as a weekly cup, it is the open one or else the latest."""
    if which is None:
        return _obvious(ctx)
    if isinstance(which, int):
        if tournament := ctx.get(Tournament, which):
            return tournament
        raise NotFound("That tournament is no longer here.")
    if numbered := _NUMBERED.fullmatch(clean(which)):
        return find(ctx, int(numbered[1]))
    if named := ctx.store.tournaments_named(fold(which)):
        return max(named, key=lambda it: (it.is_open, it.state != "cancelled", it.id))
    known = listing([quoted(it.name) for it in ctx.store.search_tournaments("", 5)])
    hint = f"The latest are {known}." if known else "`/tournament create` makes one."
    raise NotFound(f"No tournament here is called {quoted(which)}. {hint}")


def last_stopped(ctx: Context) -> Tournament:
    if stopped := [it for it in ctx.all(Tournament) if it.is_stopped]:
        return max(stopped, key=lambda it: (it.ended_at or 0, it.id))
    raise NotFound("No tournament here has been ended early or cancelled.")


def _obvious(ctx: Context) -> Tournament:
    everywhere = ctx.store.open_tournaments()
    here = [it for it in everywhere if it.channel in ctx.actor.channels]
    candidates = here or everywhere or ctx.store.search_tournaments("", 1)
    if not candidates:
        raise NotFound("This server has no tournament yet. `/tournament create` makes one.")
    if len(candidates) > 1:
        names = listing([quoted(it.name) for it in candidates], last="or")
        raise Refusal(f"Which tournament? Give {names} as `name`.")
    return candidates[0]


def choices(ctx: Context, typed: str) -> list[tuple[str, str]]:
    found = ctx.store.search_tournaments(fold(typed), _CHOICES)
    return [(it.name if it.is_open else f"{it.name} (#{it.id})", f"#{it.id}") for it in found]


def is_numbered(name: str) -> bool:
    return bool(_NUMBERED.fullmatch(name))


def capacity(format: Format) -> int:
    return MAX_IN_ROUND_ROBIN if format == "round-robin" else MAX_ENTRANTS


def is_organiser(ctx: Context, tournament: Tournament) -> bool:
    return roster.is_scorekeeper_or_among(ctx, [tournament.creator])


def require_organiser(ctx: Context, tournament: Tournament, refusal: str) -> None:
    """Refuse anyone who doesn't run a tournament, with a sentence that names its `{creator}`."""
    ctx.require_unblocked()
    if not is_organiser(ctx, tournament):
        creator = quoted(roster.name_for(ctx, tournament.creator))
        raise NotAllowed(refusal.format(creator=creator))


def require_room_to_open(ctx: Context, name: str) -> None:
    open_now = ctx.store.open_tournaments()
    if any(it.folded == fold(name) for it in open_now):
        raise Refusal(f"{quoted(name)} is already open. `/tournament show` brings it up.")
    if len(open_now) >= MAX_OPEN:
        raise Refusal(
            f"A server can have {MAX_OPEN} tournaments open. Finish one, or use "
            "`/tournament end` or `/tournament cancel`."
        )


def too_late(tournament: Tournament) -> Outdated:
    words = {"running": "has already started", "cancelled": "was cancelled"}
    text = f"{quoted(tournament.name)} {words.get(tournament.state, 'is over')}."
    if tournament.is_stopped:
        text += " Its organiser can undo that with `/tournament reopen`."
    return Outdated(text)


def require_started(tournament: Tournament) -> None:
    if tournament.state == "signing-up":
        raise Refusal(f"{quoted(tournament.name)} hasn't started. Start is on its panel.")
    if tournament.is_stopped:
        raise too_late(tournament)


def seeds_of(ctx: Context, tournament: Tournament, player: PlayerId) -> list[Seed]:
    """Several only where a merge has made one person of two. Those still in come first."""
    ids = roster.aliases(ctx, ctx.root(player))
    seeds = [n for n, it in enumerate(tournament.entrants, 1) if ids.intersection(it.players)]
    return sorted(seeds, key=lambda seed: tournament.entrant(seed).is_withdrawn)


def own_seeds(ctx: Context, tournament: Tournament) -> list[Seed]:
    me = ctx.store.member(ctx.member.id)
    return seeds_of(ctx, tournament, me.id) if me else []


def members(ctx: Context, tournament: Tournament, seeds: Iterable[Seed]) -> list[PlayerId]:
    """Those of the entrants' players who can be pinged."""
    players = [player for seed in seeds for player in tournament.entrant(seed).players]
    return [player for player, it in roster.stored(ctx, players).items() if it.discord_id]


def with_entrant(tournament: Tournament, seed: Seed, entrant: Entrant) -> Tournament:
    entrants = list(tournament.entrants)
    entrants[seed - 1] = entrant
    return with_entrants(tournament, entrants)


def with_entrants(tournament: Tournament, entrants: Iterable[Entrant]) -> Tournament:
    """A round that could not be paired is then tried again."""
    pause = "told" if tournament.pause == "stuck" else tournament.pause
    return replace(tournament, entrants=tuple(entrants), pause=pause)


def names(ctx: Context, entrants: Iterable[Entrant]) -> list[str]:
    teams = [entrant.players for entrant in entrants]
    people = roster.people(ctx, [player for team in teams for player in team])
    return [" + ".join(people[player].name for player in team) for team in teams]
