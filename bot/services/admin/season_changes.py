"""Starting a season, and taking it back."""

from bot.errors import Refusal
from bot.ids import MatchId
from bot.rating.log import SeasonStart
from bot.services.core import checks, ledger, overall
from bot.services.core.checks import require_within
from bot.services.core.context import Context
from bot.services.ladders import capacity, ladders, podiums
from bot.services.ladders.podiums import Medallist
from bot.services.ladders.previews import Outcome, Proposal
from bot.services.ladders.seasons import MAX_SEASONS, of_ladder, standings_at
from bot.services.people import roster
from bot.services.recording import states
from bot.store.records import Ladder, Match
from bot.text import fold, quoted
from bot.values import replace


class SeasonStarted(Outcome, frozen=True):
    ladder: str
    name: str
    closed: str
    podium: list[Medallist]
    carry: int
    start_rating: float
    waiting: list[MatchId]  # reports that only a scorekeeper can settle from now on


class SeasonUndone(Outcome, frozen=True):
    ladder: str
    name: str
    resumed: str


class StartSeason(Proposal, frozen=True, tag="start-season"):
    name: str
    carry: int
    ladder: str | None

    def stage(self, ctx: Context) -> SeasonStarted:
        ctx.require_manager("start a season")
        require_within("The carry", self.carry, 0, 100)
        name = checks.valid_name(self.name, "season")
        ladder = ladders.pick_active(ctx, self.ladder)
        seasons = of_ladder(ctx, ladder.id)
        if fold(name) in (fold(season.name) for season in seasons):
            raise Refusal(f"{quoted(ladder.name)} has had a season called {quoted(name)}.")
        if len(seasons) >= MAX_SEASONS:
            raise Refusal(f"A ladder can have at most {MAX_SEASONS} seasons.")
        capacity.require_room(ctx, ratings=len(ctx.snapshot.ratings(ladder.id).summaries()))
        start = ladders.enter(
            ctx, ladder, ctx.now, SeasonStart(name, self.carry), roster.author(ctx)
        )

        closed = replace(seasons[-1], end=ledger.position(start))
        podium = podiums.named(ctx, closed, standings_at(ctx, ladder.id, closed.end))
        return SeasonStarted(
            ladder=ladder.name,
            name=name,
            closed=closed.name,
            podium=podium,
            carry=self.carry,
            start_rating=ledger.rules_of(ctx, ladder.id).start,
            waiting=[match.number for match in states.waiting(ctx) if _reaches(ctx, match, ladder)],
        )


class UndoSeason(Proposal, frozen=True, tag="undo-season"):
    ladder: str | None

    def stage(self, ctx: Context) -> SeasonUndone:
        ctx.require_manager("take back a season")
        ladder = ladders.pick(ctx, self.ladder)
        *closed, current = of_ladder(ctx, ladder.id)
        if not closed:
            raise Refusal(f"{quoted(ladder.name)} is still in its first season.")
        ctx.put(replace(ctx.store.events(ladder.id, "season")[-1], void=True))
        return SeasonUndone(ladder.name, current.name, closed[-1].name)


def _reaches(ctx: Context, match: Match, ladder: Ladder) -> bool:
    if ladder.is_game:
        return match.ladder == ladder.id
    return overall.includes(ctx.need(Ladder, match.ladder))
