"""Creating a tournament, and signing up for it."""

from collections import Counter
from collections.abc import Collection, Sequence
from statistics import fmean

from bot.errors import Outdated, Refusal
from bot.ids import LadderId, PlayerId
from bot.services.core import cards
from bot.services.core.cards import Topic
from bot.services.core.checks import require_within, valid_name
from bot.services.core.context import Context
from bot.services.core.questions import Request
from bot.services.ladders import ladders
from bot.services.people import lineups, roster
from bot.services.people.lineups import Typed
from bot.services.play import fixtures
from bot.services.play.tournaments import directory
from bot.services.views.standings import Leaderboard
from bot.store.records import Entrant, Format, Pace, Tournament
from bot.text import count, fold, quoted
from bot.values import replace

QUICK_UP_TO = 16  # people


class TournamentPlan(Request[Tournament], frozen=True, tag="tournament-plan"):
    name: str
    format: Format
    players: Typed | None = None
    rounds: int | None = None
    team_size: int | None = None  # By default, it is that of the teams among the players.
    best_of: int = 1
    ladder: str | None = None
    pace: Pace = "automatic"

    def carry_out(self, ctx: Context) -> Tournament:
        ctx.require_unblocked()
        if not roster.may_add_guests(ctx):
            ctx.require_scorekeeper(
                "Only a scorekeeper can create a tournament on a Community server."
            )
        name = _free_name(ctx, self.name)
        _require_rounds(self)
        require_within(
            "The length of a series must be from {low} to {high}, and {value} isn't.",
            self.best_of,
            1,
            fixtures.MAX_BEST_OF,
        )
        ladder = ladders.resolve_for_play(ctx, self.ladder)
        entrants = read(ctx, self.players) if self.players else []
        team_size = self.team_size
        if team_size is None:
            team_size = max((len(entrant.players) for entrant in entrants), default=1)
        require_within(
            "The size of a team must be from {low} to {high}, and {value} isn't.",
            team_size,
            1,
            directory.MAX_TEAM_SIZE,
        )
        tournament = Tournament(
            id=ctx.next_id(Tournament),
            name=name,
            folded=fold(name),
            format=self.format,
            ladder=ladder.id,
            channel=ctx.actor.channels[0],
            creator=roster.of_member(ctx, ctx.member).id,
            created_at=ctx.now,
            rounds=self.rounds or 0,
            team_size=team_size,
            best_of=self.best_of,
            pace=self.pace,
        )
        cards.reply(ctx, Topic(directory.PANEL, tournament.id))
        return admit(ctx, tournament, entrants)


def _free_name(ctx: Context, typed: str) -> str:
    name = valid_name(typed)
    if directory.is_numbered(name):
        raise Refusal(f"{quoted(name)} reads as a tournament's number. Put a word in its name.")
    directory.require_room_to_open(ctx, name)
    if ctx.store.last_id(Tournament) >= directory.MAX_STORED:
        raise Refusal(f"A server can hold at most {directory.MAX_STORED:,} tournaments.")
    return name


def _require_rounds(plan: TournamentPlan) -> None:
    if plan.pace == "organiser" and plan.format != "swiss":
        raise Refusal("Only a Swiss is paired round by round. Leave out `pace`.")
    if plan.rounds is None:
        return
    if plan.format == "swiss":
        require_within(
            "The number of rounds must be from {low} to {high}, and {value} isn't.",
            plan.rounds,
            1,
            directory.MAX_ROUNDS,
        )
    elif plan.format != "round-robin":
        raise Refusal("A bracket has as many rounds as its field needs. Leave out `rounds`.")
    elif plan.rounds not in (1, 2):
        raise Refusal("In a round robin, `rounds` is how often everyone meets: 1 or 2.")


def read(ctx: Context, typed: Typed) -> list[Entrant]:
    places = lineups.entrants(ctx, typed)
    if len(places) > directory.MAX_ENTRANTS:
        raise Refusal(f"That is {len(places)} entrants. A list can have {directory.MAX_ENTRANTS}.")
    if len(places) > QUICK_UP_TO:
        ctx.move_to_long_lane()
    entrants = [Entrant(side.players) for side in lineups.seat_all(ctx, places, typed.namesakes)]
    roster.require_available(ctx, [player for entrant in entrants for player in entrant.players])
    _require_once_each(ctx, entrants)
    return entrants


def _require_once_each(ctx: Context, entrants: list[Entrant]) -> None:
    listed = Counter(ctx.root(player) for entrant in entrants for player in entrant.players)
    [(player, times)] = listed.most_common(1)
    if times > 1:
        name = roster.name_for(ctx, player)
        raise Refusal(f"{quoted(name)} is in that list twice. Name each player once.")


def admit(ctx: Context, tournament: Tournament, new: Sequence[Entrant]) -> Tournament:
    """Enter new entrants: alone or as a whole team before the start, and after it as a team."""
    size = tournament.team_size
    allowed = {size} if tournament.started_at else {1, size}
    for entrant, name in zip(new, directory.names(ctx, new), strict=True):
        if len(entrant.players) not in allowed:
            raise Refusal(
                f"{quoted(name)} is {count(len(entrant.players), 'player')}, and a side here has "
                f"{size}. Put `+` between teammates, and commas between sides."
            )
        for player in entrant.players:
            if directory.seeds_of(ctx, tournament, player):
                [taken] = directory.names(ctx, [Entrant((player,))])
                raise Refusal(f"{quoted(taken)} is already entered in {quoted(tournament.name)}.")
    entrants, room = (*tournament.entrants, *new), directory.capacity(tournament.format)
    if sum(len(entrant.players) for entrant in entrants) > size * room:
        raise Refusal(f"{quoted(tournament.name)} has room for {room} entrants.")
    return ctx.put(directory.with_entrants(tournament, entrants))


def join(ctx: Context, number: int) -> None:
    """Enter the member, or note that they agree if someone else has entered them."""
    ctx.require_unblocked()
    tournament = still_signing_up(ctx, number)
    me = roster.of_member(ctx, ctx.member).id
    if not directory.seeds_of(ctx, tournament, me):
        tournament = admit(ctx, tournament, [Entrant((me,))])
    if me not in tournament.joined:
        ctx.put(replace(tournament, joined=(*tournament.joined, me)))


def leave(ctx: Context, number: int) -> None:
    tournament = still_signing_up(ctx, number)
    me = ctx.store.member(ctx.member.id)
    if me is None or not directory.seeds_of(ctx, tournament, me.id):
        raise Outdated(f"You aren't entered in {quoted(tournament.name)}.")
    strike(ctx, tournament, roster.aliases(ctx, ctx.root(me.id)))


def strike(ctx: Context, tournament: Tournament, ids: Collection[PlayerId]) -> None:
    """Take someone off the list. Their teammates stay, to be put in new teams."""
    entrants: list[Entrant] = []
    for entrant in tournament.entrants:
        staying = [player for player in entrant.players if player not in ids]
        is_whole = len(staying) == len(entrant.players)
        entrants += [entrant] if is_whole else [Entrant((player,)) for player in staying]
    joined = tuple(player for player in tournament.joined if player not in ids)
    ctx.put(replace(tournament, entrants=tuple(entrants), joined=joined))


def rated(ctx: Context, ladder: LadderId, entrants: Sequence[Entrant]) -> list[Entrant]:
    ratings = ratings_of(
        ctx, ladder, [player for entrant in entrants for player in entrant.players]
    )
    return [
        replace(entrant, rating=fmean(ratings[player] for player in entrant.players))
        for entrant in entrants
    ]


def ratings_of(ctx: Context, ladder: LadderId, players: list[PlayerId]) -> dict[PlayerId, float]:
    return {
        player: standing.rating
        for player, standing in Leaderboard(ctx, ladder).standings(players).items()
    }


def still_signing_up(ctx: Context, number: int) -> Tournament:
    tournament = directory.find(ctx, number)
    if tournament.state != "signing-up":
        raise directory.too_late(tournament)
    return tournament
