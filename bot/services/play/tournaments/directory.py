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

# These are the kinds of card.
PANEL = "tournament"
ROUND = "tournament-round"
PODIUM = "tournament-podium"
MORE_PINGS = "tournament-pings"  # This pings those whom a round's list has no room to mention.
PAUSE = "tournament-pause"  # This is posted between the rounds of a paced Swiss.
REMINDER = "tournament-reminder"  # This is posted after a quiet week.

# These are the kinds of timer.
REMIND = "tournament-remind"
PAIR = "tournament-pair"  # This pairs the next Swiss round.
EXPIRE = "tournament-expire"  # This goes off when the next unconfirmed report expires.

MAX_ENTRANTS = 256
MAX_IN_ROUND_ROBIN = 32
MAX_OPEN = 10
MAX_STORED = 10_000
MAX_ROUNDS = 20
MAX_TEAM_SIZE = 10
QUICK_UP_TO = 16  # So many entrants' round or chances are worked out in a moment.

# This is a name or `#3`, an id, or None for the one that is obviously meant.
Which = str | int | None

_NUMBERED = re.compile(r"#([0-9]{1,9})")
_CHOICES = 25


def find(ctx: Context, which: Which) -> Tournament:
    """Return the tournament that is meant.

    Of several with one name, such as a weekly cup, that is the open one or else the latest.
    """
    if which is None:
        return _obvious(ctx)
    if isinstance(which, int):
        if tournament := ctx.get(Tournament, which):
            return tournament
        raise NotFound("That tournament is no longer here.")
    if numbered := _NUMBERED.fullmatch(clean(which)):
        return find(ctx, int(numbered[1]))
    if named := ctx.store.tournaments_named(fold(which)):
        return max(named, key=lambda found: (found.is_open, found.state != "cancelled", found.id))
    known = listing([quoted(found.name) for found in ctx.store.search_tournaments("", 5)])
    hint = f"The latest are {known}." if known else "`/tournament create` makes one."
    raise NotFound(f"No tournament here is called {quoted(which)}. {hint}")


def last_stopped(ctx: Context) -> Tournament:
    if stopped := [tournament for tournament in ctx.all(Tournament) if tournament.is_stopped]:
        return max(stopped, key=lambda tournament: (tournament.ended_at or 0, tournament.id))
    raise NotFound("No tournament here has been ended early or cancelled.")


def _obvious(ctx: Context) -> Tournament:
    everywhere = ctx.store.open_tournaments()
    here = [tournament for tournament in everywhere if tournament.channel in ctx.actor.channels]
    candidates = here or everywhere or ctx.store.search_tournaments("", 1)
    if not candidates:
        raise NotFound("This server has no tournament yet. `/tournament create` makes one.")
    if len(candidates) > 1:
        names = listing([quoted(tournament.name) for tournament in candidates], last="or")
        raise Refusal(f"Which tournament? Give {names} as `name`.")
    return candidates[0]


def choices(ctx: Context, typed: str) -> list[tuple[str, str]]:
    found = ctx.store.search_tournaments(fold(typed), _CHOICES)
    offered = []
    for tournament in found:
        number = f"#{tournament.id}"
        label = tournament.name if tournament.is_open else f"{tournament.name} ({number})"
        offered.append((label, number))
    return offered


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
    if any(other.folded == fold(name) for other in open_now):
        raise Refusal(f"{quoted(name)} is already open. `/tournament show` brings it up.")
    if len(open_now) >= MAX_OPEN:
        raise Refusal(
            f"A server can have {MAX_OPEN} tournaments open. Finish one, or use "
            "`/tournament end` or `/tournament cancel`."
        )


def too_late(tournament: Tournament) -> Outdated:
    name = quoted(tournament.name)
    if tournament.state == "running":
        text = f"{name} has already started."
    elif tournament.state == "cancelled":
        text = f"{name} was cancelled."
    else:
        text = f"{name} is over."
    if tournament.is_stopped:
        text += " Its organiser can undo that with `/tournament reopen`."
    return Outdated(text)


def require_started(tournament: Tournament) -> None:
    if tournament.state == "signing-up":
        raise Refusal(f"{quoted(tournament.name)} hasn't started. Start is on its panel.")
    if tournament.is_stopped:
        raise too_late(tournament)


def seeds_of(ctx: Context, tournament: Tournament, player: PlayerId) -> list[Seed]:
    """Return a player's seeds, those still in first. Only a merge gives someone several."""
    ids = roster.aliases(ctx, ctx.root(player))
    entrants = enumerate(tournament.entrants, 1)
    seeds = [seed for seed, entrant in entrants if ids.intersection(entrant.players)]
    return sorted(seeds, key=lambda seed: tournament.entrant(seed).is_withdrawn)


def own_seeds(ctx: Context, tournament: Tournament) -> list[Seed]:
    me = ctx.store.member(ctx.member.id)
    return seeds_of(ctx, tournament, me.id) if me else []


def members(ctx: Context, tournament: Tournament, seeds: Iterable[Seed]) -> list[PlayerId]:
    """Return the players of these entrants who can be pinged."""
    players = [player for seed in seeds for player in tournament.entrant(seed).players]
    return [player for player, person in roster.stored(ctx, players).items() if person.discord_id]


def with_entrant(tournament: Tournament, seed: Seed, entrant: Entrant) -> Tournament:
    entrants = list(tournament.entrants)
    entrants[seed - 1] = entrant
    return with_entrants(tournament, entrants)


def with_entrants(tournament: Tournament, entrants: Iterable[Entrant]) -> Tournament:
    """Return a tournament with other entrants. A round that was stuck is then tried again."""
    pause = "told" if tournament.pause == "stuck" else tournament.pause
    return replace(tournament, entrants=tuple(entrants), pause=pause)


def names(ctx: Context, entrants: Iterable[Entrant]) -> list[str]:
    teams = [entrant.players for entrant in entrants]
    people = roster.people(ctx, [player for team in teams for player in team])
    return [" + ".join(people[player].name for player in team) for team in teams]
