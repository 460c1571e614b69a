"""Starting a tournament: its teams, its seeds and its number of rounds."""

from bot.errors import Refusal
from bot.pairing import round_robin, swiss, teams
from bot.services.core import questions
from bot.services.core.context import Answer, Context
from bot.services.core.questions import Question, Request
from bot.services.ladders import ladders
from bot.services.play.tournaments import directory, entries, rounds
from bot.store.records import Entrant, Tournament
from bot.values import replace


class MayRunOut(Question, frozen=True):
    """Asks whether a Swiss with too many rounds for its field should be a round robin."""

    entrants: int
    rounds: int
    all_play_all: int  # The rounds that a round robin would take.
    is_certain: bool


class Start(Request[int], frozen=True, tag="tournament-start"):
    """The organiser's word to start. It returns the tournament's id."""

    tournament: int

    def carry_out(self, ctx: Context) -> int:
        tournament = entries.still_signing_up(ctx, self.tournament)
        directory.require_organiser(
            ctx,
            tournament,
            "Only {creator}, who created it, or a scorekeeper can start this tournament.",
        )
        ladders.resolve_for_report(ctx, tournament.ladder)
        tournament = replace(
            tournament, entrants=_seeded(ctx, tournament), state="running", started_at=ctx.now
        )
        size = len(tournament.entrants)
        if tournament.format == "swiss":
            tournament = replace(tournament, rounds=tournament.rounds or swiss.rounds_for(size))
            if _prefers_round_robin(ctx, size, tournament.rounds):
                tournament = replace(tournament, format="round-robin", rounds=1, pace="automatic")
        if tournament.format == "round-robin":
            tournament = replace(tournament, rounds=tournament.rounds or 1)
            rounds.store(ctx, tournament.id, round_robin.schedule(size, tournament.rounds))
        ctx.put(tournament)
        return tournament.id


def _prefers_round_robin(ctx: Context, size: int, planned_rounds: int) -> bool:
    """Offer a round robin if the Swiss is likely to run out of pairings."""
    if not swiss.may_run_out(size, planned_rounds):
        return False
    all_play_all = swiss.most_rounds(size)
    offered = [Answer("round-robin"), Answer("keep-swiss")]
    question = MayRunOut(offered, size, planned_rounds, all_play_all, planned_rounds > all_play_all)
    return questions.ask(ctx, question).kind == "round-robin"


def _seeded(ctx: Context, tournament: Tournament) -> tuple[Entrant, ...]:
    """Return the entrants by rating, and by who signed up first where that is equal."""
    people = [player for entrant in tournament.entrants for player in entrant.players]
    _require_whole_teams(len(people), tournament.team_size)
    if len(people) > entries.QUICK_UP_TO:
        ctx.move_to_long_lane()
    arrival = {player: position for position, player in enumerate(people)}

    def seeding_order(entrant: Entrant) -> tuple[float, int]:
        return -entrant.rating, min(arrival[player] for player in entrant.players)

    entrants = entries.rated(ctx, tournament.ladder, _in_teams(ctx, tournament))
    return tuple(sorted(entrants, key=seeding_order))


def _in_teams(ctx: Context, tournament: Tournament) -> list[Entrant]:
    """Return the teams that entered together, and even ones made of those who entered alone."""
    size = tournament.team_size
    given = [entrant for entrant in tournament.entrants if len(entrant.players) == size]
    alone = [entrant.players[0] for entrant in tournament.entrants if len(entrant.players) < size]
    made = teams.even_teams(entries.ratings_of(ctx, tournament.ladder, alone), size)
    return given + [Entrant(team) for team in made]


def _require_whole_teams(people: int, team_size: int) -> None:
    if people < 2 * team_size:
        raise Refusal(f"It takes {2 * team_size} players to start, and there are {people}.")
    left_over = people % team_size
    if left_over:
        raise Refusal(
            f"{people} players don't make teams of {team_size}. It takes {team_size - left_over} "
            f"more, or {left_over} fewer."
        )
