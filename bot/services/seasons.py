"""Seasons: starting one, taking it back, and looking at a past one."""

from msgspec import Struct

from bot.errors import NotFound, Refusal
from bot.rating.log import SeasonStart
from bot.rating.model import Standing, shared_ranks
from bot.services import ladders, ledger, roster, trust
from bot.services.context import Context
from bot.services.previews import Proposal, Summary
from bot.services.rules import require_within
from bot.store.ratings import Position
from bot.store.records import Ladder
from bot.text import fold, listing, quoted, whole

MAX_SEASONS = 500
FIRST_NAME = "First season"
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


class Season(Struct, frozen=True):
    number: int  # from 1
    name: str
    end: Position

    @property
    def is_closed(self) -> bool:
        return self.end != ledger.LAST


def of_ladder(ctx: Context, ladder: int) -> list[Season]:
    starts = ctx.store.events(ladder, "season")
    names = [FIRST_NAME, *(e.change.name for e in starts if isinstance(e.change, SeasonStart))]
    ends = [*map(ledger.position, starts), ledger.LAST]
    return [Season(n, *season) for n, season in enumerate(zip(names, ends, strict=True), start=1)]


def pick(ctx: Context, ladder: Ladder, which: str | int | None) -> Season:
    """A season by name or number, or else the current one."""
    seasons = of_ladder(ctx, ladder.id)
    if not which:
        return seasons[-1]
    wanted = fold(str(which))
    by_name = [s for s in seasons if isinstance(which, str) and fold(s.name) == wanted]
    if found := by_name or [season for season in seasons if str(season.number) == wanted]:
        return found[0]
    known = listing([quoted(season.name) for season in reversed(seasons)])
    raise NotFound(f"{quoted(ladder.name)} has no season {quoted(str(which))}. It has {known}.")


def final_table(ctx: Context, ladder: int, end: Position) -> list[Standing]:
    """Those who played in a season, best first, as they stood at its end."""
    ratings = ctx.store.ratings(ladder)
    table = ratings.before(ratings.summaries(), end)
    people = roster.people(ctx, table)
    played = [s for p, s in table.items() if s.season_games and not people[p].hidden]
    return sorted(played, key=lambda standing: (-standing.rating, standing.player))


def choices(ctx: Context, typed: str, ladder: str | None) -> list[tuple[str, str]]:
    seasons = reversed(of_ladder(ctx, ladders.pick(ctx, ladder).id))
    return [(season.name, season.name) for season in seasons if fold(typed) in fold(season.name)]


class StartSeason(Proposal, frozen=True):
    name: str
    carry: int
    ladder: str | None

    def stage(self, ctx: Context) -> Summary:
        ctx.require_manager("start a season")
        require_within("The carry", self.carry, 0, 100)
        name, ladder = roster.valid_name(self.name, "season"), ladders.pick_open(ctx, self.ladder)
        seasons = of_ladder(ctx, ladder.id)
        if fold(name) in (fold(season.name) for season in seasons):
            raise Refusal(f"{quoted(ladder.name)} has had a season called {quoted(name)}.")
        if len(seasons) >= MAX_SEASONS:
            raise Refusal(f"A ladder can have at most {MAX_SEASONS} seasons.")
        start = ladders.enter(
            ctx, ladder, ctx.now, SeasonStart(name, self.carry), roster.author(ctx)
        )

        table = final_table(ctx, ladder.id, ledger.position(start))
        podium = [(r, s) for r, s in zip(shared_ranks(table), table, strict=True) if r <= 3][:10]
        people = roster.people(ctx, [standing.player for _, standing in podium])
        closing = seasons[-1].name
        lines = [f"{closing} ends with:" if podium else f"{closing} ends with no games."]
        lines += [f"{_MEDALS[r]} {people[s.player].name} {whole(s.rating)}" for r, s in podium]
        lines.append(
            f"Records reset, and each rating keeps {self.carry}% of its distance from "
            f"{ledger.rules_of(ctx, ladder.id).start:g}."
        )
        waiting = [str(match.number) for match in trust.waiting(ctx) if match.ladder == ladder.id]
        if waiting:
            lines.append(
                f"Still in /match pending, and from now on for scorekeepers: {listing(waiting)}."
            )
        done = f"{name} has begun on {ladder.name}"
        return Summary(f"Start {name} on {ladder.name}?", done, lines, announce=True)


class UndoSeason(Proposal, frozen=True):
    ladder: str | None

    def stage(self, ctx: Context) -> Summary:
        ctx.require_manager("take back a season")
        ladder = ladders.pick(ctx, self.ladder)
        *closed, current = of_ladder(ctx, ladder.id)
        if not closed:
            raise Refusal(f"{quoted(ladder.name)} is still in its first season.")
        ctx.update(ctx.store.events(ladder.id, "season")[-1], void=True)
        return Summary(
            f"Take back {current.name} on {ladder.name}?",
            f"{current.name} was taken back on {ladder.name}",
            [f"{closed[-1].name} goes on, with every match played since."],
            announce=True,
        )
