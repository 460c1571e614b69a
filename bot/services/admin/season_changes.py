"""Starting a season, and taking it back."""

from bot.errors import Refusal
from bot.rating.log import SeasonStart
from bot.services.core import checks, ledger
from bot.services.core.checks import require_within
from bot.services.core.context import Context
from bot.services.ladders import ladders, podiums
from bot.services.ladders.podiums import MEDAL_GAMES
from bot.services.ladders.previews import Proposal, Summary
from bot.services.ladders.seasons import MAX_SEASONS, of_ladder, standings_at
from bot.services.people import roster
from bot.services.reporting import states
from bot.text import fold, listing, quoted, whole
from bot.values import replace


class StartSeason(Proposal, frozen=True):
    name: str
    carry: int
    ladder: str | None

    def stage(self, ctx: Context) -> Summary:
        ctx.require_manager("start a season")
        require_within("The carry", self.carry, 0, 100)
        name, ladder = checks.valid_name(self.name, "season"), ladders.pick_open(ctx, self.ladder)
        seasons = of_ladder(ctx, ladder.id)
        if fold(name) in (fold(season.name) for season in seasons):
            raise Refusal(f"{quoted(ladder.name)} has had a season called {quoted(name)}.")
        if len(seasons) >= MAX_SEASONS:
            raise Refusal(f"A ladder can have at most {MAX_SEASONS} seasons.")
        start = ladders.enter(
            ctx, ladder, ctx.now, SeasonStart(name, self.carry), roster.author(ctx)
        )

        podium = podiums.named(ctx, standings_at(ctx, ladder.id, ledger.position(start)))
        closing = seasons[-1].name
        lines = [f"{closing} ends with:" if podium else f"{closing} ends with no podium."]
        lines += [f"{it.medal} {it.name} {whole(it.rating)}" for it in podium]
        lines.append(f"A medal takes a place on the board, and {MEDAL_GAMES} games in the season.")
        lines.append(
            f"Records reset, and each rating keeps {self.carry}% of its distance from "
            f"{ledger.rules_of(ctx, ladder.id).start:g}."
        )
        waiting = [str(match.number) for match in states.waiting(ctx) if match.ladder == ladder.id]
        hints = []
        if waiting:
            hints.append(
                f"Still in `/match pending`, and from now on for scorekeepers: {listing(waiting)}."
            )
        done = f"{name} has begun on {ladder.name}"
        return Summary(f"Start {name} on {ladder.name}?", done, lines, hints, announce=True)


class UndoSeason(Proposal, frozen=True):
    ladder: str | None

    def stage(self, ctx: Context) -> Summary:
        ctx.require_manager("take back a season")
        ladder = ladders.pick(ctx, self.ladder)
        *closed, current = of_ladder(ctx, ladder.id)
        if not closed:
            raise Refusal(f"{quoted(ladder.name)} is still in its first season.")
        ctx.put(replace(ctx.store.events(ladder.id, "season")[-1], void=True))
        return Summary(
            f"Take back {current.name} on {ladder.name}?",
            f"{current.name} was taken back on {ladder.name}",
            [f"{closed[-1].name} goes on, with every match played since."],
            announce=True,
        )
