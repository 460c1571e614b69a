"""Forfeits, withdrawals, latecomers, stopping and reopening. Each is previewed."""

from typing import Literal

from bot.errors import NotFound, Refusal
from bot.pairing.meetings import Seed
from bot.services.core.context import Context, Member
from bot.services.ladders.previews import Outcome, Proposal
from bot.services.people import roster
from bot.services.people.lineups import Typed
from bot.services.play.tournaments import advancing, directory, entries
from bot.services.play.tournaments.state import Encounter, Proceedings
from bot.store.records import Entrant, Pairing, Player, Tournament, TournamentState
from bot.text import listing, quoted
from bot.values import replace

Loss = Literal["loses", "both-lose", "take-back"]


class Forfeited(Outcome, frozen=True):
    tournament: str
    stage: str
    entrant: str
    opponent: str
    loss: Loss


class Withdrawn(Outcome, frozen=True):
    tournament: str
    entrant: str
    has_started: bool


class Added(Outcome, frozen=True):
    tournament: str
    entrants: list[str]
    returning: list[str]
    is_late: bool


class Stopped(Outcome, frozen=True):
    tournament: str
    is_cancelled: bool


class Resumed(Outcome, frozen=True):
    tournament: str


class Forfeit(Proposal, frozen=True, tag="tournament-forfeit"):
    tournament: int
    player: Member | str
    opponent: Member | str | None = None
    loss: Loss = "loses"

    def stage(self, ctx: Context) -> Forfeited:
        tournament = directory.find(ctx, self.tournament)
        directory.require_organiser(
            ctx, tournament, "Only {creator}, who created it, or a scorekeeper can give a forfeit."
        )
        directory.require_started(tournament)
        state = Proceedings(ctx, tournament)
        seed = _seed(ctx, tournament, roster.find(ctx, self.player))
        names = ["", *directory.names(ctx, tournament.entrants)]
        game = self._game(ctx, state, seed, names)
        losers = {"loses": (seed,), "both-lose": game.seeds, "take-back": ()}[self.loss]
        has_left = any(tournament.entrant(loser).is_withdrawn for loser in game.pairing.forfeited)
        if game.pairing.is_walkover and has_left:
            raise Refusal("That forfeit is from a withdrawal. `/tournament add` puts them back.")
        ctx.put(replace(game.pairing, forfeited=losers, is_walkover=False))
        stage, opponent = state.stages[game.pairing.stage].name, names[_other(game, seed)]
        return Forfeited(tournament.name, stage, names[seed], opponent, self.loss)

    def _game(self, ctx: Context, state: Proceedings, seed: Seed, names: list[str]) -> Encounter:
        """Return the entrant's game to play.

        Naming the opponent also reaches an earlier forfeit.
        """
        own = [game for game in state.games if seed in game.seeds]
        if self.opponent:
            other = _seed(ctx, state.tournament, roster.find(ctx, self.opponent))
            own = [game for game in own if _other(game, seed) == other]
        given = [game for game in reversed(own) if game.status == "forfeit"]
        name = quoted(names[seed])
        if self.loss == "take-back":
            games = given
            refusal = f"{name} has no such forfeit."
        else:
            games = [game for game in own if game.result is None]
            refusal = f"{name} has no such game to play."
            if self.opponent and not games:
                games = given
        if not games:
            raise NotFound(f"{refusal} `/match edit` corrects one that was played.")
        opponents = list(dict.fromkeys(_other(game, seed) for game in games))
        if len(opponents) > 1:
            choice = listing([quoted(names[other]) for other in opponents], last="or")
            raise Refusal(f"Which game? Give {choice} as `opponent`.")
        return games[0]


class Withdraw(Proposal, frozen=True, tag="tournament-withdraw"):
    tournament: int
    player: Member | str | None = None

    def stage(self, ctx: Context) -> Withdrawn:
        tournament = directory.find(ctx, self.tournament)
        player = roster.find(ctx, self.player)
        if player.id != roster.find(ctx, None).id:
            directory.require_organiser(
                ctx,
                tournament,
                "Only {creator}, who created it, or a scorekeeper can withdraw someone else.",
            )
        if not tournament.is_open:
            raise directory.too_late(tournament)
        seed = _seed(ctx, tournament, player)
        if tournament.started_at is None:
            entries.strike(ctx, tournament, roster.aliases(ctx, player.id))
            return Withdrawn(tournament.name, roster.name_of(ctx, player), has_started=False)
        [name] = directory.names(ctx, [tournament.entrant(seed)])
        if tournament.entrant(seed).is_withdrawn:
            raise Refusal(f"{quoted(name)} has already withdrawn.")
        advancing.set_withdrawn(ctx, tournament, seed, True)
        return Withdrawn(tournament.name, name, has_started=True)


class Add(Proposal, frozen=True, tag="tournament-add"):
    """Adds anyone before the start, and after it someone who withdrew or a Swiss's latecomer."""

    tournament: int
    players: Typed

    def stage(self, ctx: Context) -> Added:
        tournament = directory.find(ctx, self.tournament)
        directory.require_organiser(
            ctx, tournament, "Only {creator}, who created it, or a scorekeeper can add players."
        )
        if tournament.is_stopped:
            raise directory.too_late(tournament)
        new, returning = [], []
        for entrant in entries.read(ctx, self.players):
            if seed := _withdrawn_seed(ctx, tournament, entrant):
                tournament = _put_back(ctx, tournament, seed)
                returning.append(tournament.entrant(seed))
            else:
                new.append(entrant)
        is_late = bool(new and tournament.started_at)
        if is_late:
            _require_rounds_left(ctx, tournament)
            new = entries.rated(ctx, tournament.ladder, new)
        entries.admit(ctx, replace(tournament, has_run_out=False), new)
        names = directory.names(ctx, new), directory.names(ctx, returning)
        return Added(tournament.name, *names, is_late)


class Stop(Proposal, frozen=True, tag="tournament-stop"):
    tournament: int
    cancels: bool

    def stage(self, ctx: Context) -> Stopped:
        tournament = directory.find(ctx, self.tournament)
        if self.cancels:
            refusal = "Only {creator}, who created it, or a scorekeeper can cancel it."
        else:
            refusal = "Only {creator}, who created it, or a scorekeeper can end it."
        directory.require_organiser(ctx, tournament, refusal)
        if not tournament.is_open:
            raise directory.too_late(tournament)
        if self.cancels:
            ctx.put(replace(tournament, state="cancelled", ended_at=ctx.now))
        else:
            directory.require_started(tournament)
            ctx.put(replace(tournament, state="ended", ended_at=ctx.now))
        return Stopped(tournament.name, self.cancels)


class Reopen(Proposal, frozen=True, tag="tournament-reopen"):
    tournament: int

    def stage(self, ctx: Context) -> Resumed:
        tournament = directory.find(ctx, self.tournament)
        directory.require_organiser(
            ctx, tournament, "Only {creator}, who created it, or a scorekeeper can reopen it."
        )
        if tournament.state == "finished":
            raise Refusal(
                f"{quoted(tournament.name)} was played to its end. `/match edit` corrects a result."
            )
        if tournament.is_open:
            raise Refusal(f"{quoted(tournament.name)} is open, so there is nothing to reopen.")
        directory.require_room_to_open(ctx, tournament.name)
        state: TournamentState = "running" if tournament.started_at else "signing-up"
        ctx.put(replace(tournament, state=state, ended_at=None))
        return Resumed(tournament.name)


def _seed(ctx: Context, tournament: Tournament, player: Player) -> Seed:
    for seed in directory.seeds_of(ctx, tournament, player.id):
        return seed
    raise NotFound(f"{quoted(player.name)} isn't entered in {quoted(tournament.name)}.")


def _other(game: Encounter, seed: Seed) -> Seed:
    return game.pairing.second if seed == game.pairing.first else game.pairing.first


def _withdrawn_seed(ctx: Context, tournament: Tournament, typed: Entrant) -> Seed | None:
    """Return the withdrawn entry that some players stand for, if all of them are in it."""
    for seed in directory.seeds_of(ctx, tournament, typed.players[0])[:1]:
        entry = tournament.entrant(seed)
        is_theirs = set(map(ctx.root, typed.players)) <= set(map(ctx.root, entry.players))
        if entry.is_withdrawn and is_theirs:
            return seed
    return None


def _put_back(ctx: Context, tournament: Tournament, seed: Seed) -> Tournament:
    """Undo a withdrawal, with the games that it forfeited, except in Swiss rounds that are past."""
    _require_known(ctx, tournament.entrant(seed))
    pairings = ctx.all(Pairing, tournament.id)
    since = (
        max((pairing.stage for pairing in pairings), default=0)
        if tournament.format == "swiss"
        else 0
    )
    for pairing in pairings:
        is_current = pairing.stage >= since or pairing.circumstance == "postponed"
        if pairing.is_walkover and seed in pairing.forfeited and is_current:
            ctx.put(replace(pairing, forfeited=(), is_walkover=False))
    return advancing.set_withdrawn(ctx, tournament, seed, False)


def _require_known(ctx: Context, entrant: Entrant) -> None:
    if any(player.forgotten for player in roster.stored(ctx, entrant.players).values()):
        raise Refusal("One of that team has asked to be forgotten, so it can't come back.")


def _require_rounds_left(ctx: Context, tournament: Tournament) -> None:
    if tournament.format != "swiss":
        raise Refusal(f"{quoted(tournament.name)} has started, and only a Swiss takes latecomers.")
    if len(Proceedings(ctx, tournament).stages) >= tournament.rounds:
        raise Refusal(f"The last round of {quoted(tournament.name)} is already paired.")
