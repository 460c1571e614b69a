"""Starting a season, by hand or at the end of a period, and taking it back."""

from datetime import timedelta
from typing import Literal

from msgspec import Struct

from bot.errors import Refusal
from bot.ids import LadderId, MatchId
from bot.rating.log import SeasonStart
from bot.services.core import calendar, checks, ledger, overall
from bot.services.core.checks import require_within
from bot.services.core.context import Context
from bot.services.ladders import capacity, ladders, podiums, schedules
from bot.services.ladders.podiums import Medallist
from bot.services.ladders.previews import Outcome, Proposal
from bot.services.ladders.seasons import MAX_SEASONS, of_ladder, standings_at
from bot.services.people import roster
from bot.services.recording import states
from bot.store.records import Event, Every, Ladder, Match, Schedule
from bot.text import fold, quoted
from bot.values import replace

EVERY_LADDER = "Every ladder"

Interval = Literal["month", "quarter", "year"]


class SeasonClosed(Struct, frozen=True):
    ladder: str
    name: str
    podium: list[Medallist]
    start_rating: float


class SeasonStarted(Outcome, frozen=True):
    ladder: str | None  # None stands for every ladder.
    name: str
    closed: list[SeasonClosed]  # There is none if only the schedule is new.
    carry: int
    waiting: list[MatchId]  # Only a scorekeeper can settle these reports from now on.
    schedule: Schedule | None = None


class SeasonUndone(Outcome, frozen=True):
    name: str
    resumed: dict[str, str]  # This has each ladder's name, and the season that goes on there.
    is_scheduled: bool


class StartSeason(Proposal, frozen=True, tag="start-season"):
    name: str | None  # With None, it is named after its period.
    carry: int
    ladder: str | None
    every: Interval | None = None

    def stage(self, ctx: Context) -> SeasonStarted:
        ctx.require_manager("You need the Manage Server permission to start a season.")
        require_within(
            "The carry must be from {low} to {high}, and {value} isn't.", self.carry, 0, 100
        )
        name = self._name(ctx)
        only = (
            None if _means_every(ctx, self.ladder) else ladders.resolve_unarchived(ctx, self.ladder)
        )
        starting = [only] if only else _played_on(ctx, _open_ladders(ctx), ctx.now + 1)
        if self.name is None:  # The period's season may have begun already.
            starting = [ladder for ladder in starting if not _has_had(ctx, ladder, name)]
        if not (starting or self.every):
            raise Refusal("Nothing has been played since the last season began, on any ladder.")
        for ladder in starting:
            _require_room(ctx, ladder, name)
        rated = [len(ctx.snapshot.ratings(ladder.id).summaries()) for ladder in starting]
        capacity.require_room(ctx, ratings=sum(rated))

        started = _start(ctx, starting, SeasonStart(name, self.carry), ctx.now)
        schedule = _schedule(ctx, self.every, only, self.carry) if self.every else None
        return replace(started, ladder=only.name if only else None, schedule=schedule)

    def _name(self, ctx: Context) -> str:
        if self.name is not None:
            return checks.valid_name(self.name)
        if self.every is None:
            raise Refusal("Give the season a `name`, or give `every` to name it after its period.")
        return calendar.name(self.every, ctx.today)


class UndoSeason(Proposal, frozen=True, tag="undo-season"):
    """Seasons that began together are taken back together, unless one ladder is named."""

    ladder: str | None

    def stage(self, ctx: Context) -> SeasonUndone:
        ctx.require_manager("You need the Manage Server permission to take back a season.")
        current = _current_starts(ctx)
        if self.ladder and not _means_every(ctx, self.ladder):
            removed = [self._of_one_ladder(ctx, current)]
        else:
            latest = self._meant(ctx, current)
            removed = [start for start in current.values() if _began_together(start, latest)]

        name, resumed = of_ladder(ctx, removed[0].ladder)[-1].name, {}
        for start in removed:
            resumed[ctx.need(Ladder, start.ladder).name] = of_ladder(ctx, start.ladder)[-2].name
            ctx.put(replace(start, void=True))
        is_scheduled = any(_schedule_for(ctx, start.ladder) for start in removed)
        return SeasonUndone(name, resumed, is_scheduled)

    def _meant(self, ctx: Context, current: dict[LadderId, Event]) -> Event:
        """Return the latest start if several ladders share it, and otherwise the usual ladder's."""
        latest = max(current.values(), key=lambda start: start.seq, default=None)
        is_shared = latest and sum(_began_together(start, latest) for start in current.values()) > 1
        if latest and (is_shared or self.ladder):
            return latest
        if self.ladder:
            raise Refusal("Every ladder is still in its first season.")
        return self._of_one_ladder(ctx, current)

    def _of_one_ladder(self, ctx: Context, current: dict[LadderId, Event]) -> Event:
        ladder = ladders.resolve(ctx, self.ladder)
        if ladder.id not in current:
            raise Refusal(f"{quoted(ladder.name)} is still in its first season.")
        return current[ladder.id]


def stop_schedule(ctx: Context, which: str | None) -> None:
    """Have seasons no longer start by themselves, on one ladder or on all."""
    ctx.require_manager("You need the Manage Server permission to change when seasons start.")
    removed = schedules.of(ctx, "season")
    if which and not _means_every(ctx, which):
        ladder = ladders.resolve(ctx, which)
        if any(schedule.ladder is None for schedule in removed):
            raise Refusal(
                "Seasons start by themselves on every ladder. Leave out `ladder` to stop that, and "
                "then give `every` for those that should go on."
            )
        removed = [schedule for schedule in removed if schedule.ladder == ladder.id]
    if not removed:
        raise Refusal("No season starts by itself there, so there is nothing to switch off.")
    for schedule in removed:
        ctx.delete(Schedule, schedule.id)


def start_due(ctx: Context) -> list[tuple[int, SeasonStarted]]:
    """Start the seasons that are due, and return each with the channel that is to hear of it.

    Each starts at its period's boundary. If several boundaries have passed, this takes the first,
    and the timer goes off again at once, since the next podium follows from these ratings.
    """
    ctx.move_to_long_lane()
    news = []
    for schedule in schedules.due_now(ctx, "season"):
        day, at = schedules.next_day(schedule), schedules.due_at(ctx, schedule)
        change = SeasonStart(calendar.name(schedule.every, day), schedule.carry or 0)
        due = [
            ladder for ladder in _open_ladders(ctx) if _is_due(ctx, ladder, schedule, change.name)
        ]
        starting = _played_on(ctx, due, at)
        for ladder in due:
            if ladder not in starting:
                last_name = calendar.name(schedule.every, day - timedelta(days=1))
                _rename_season(ctx, ladder, last_name, change.name)

        next_day = calendar.next_first_day(schedule.every, day).toordinal()
        moved_on = ctx.put(replace(schedule, next_day=next_day))
        if starting:
            only = None if schedule.ladder is None else starting[0].name
            started = _start(ctx, starting, change, at)
            # Its players can still settle a report that waits, so those need no mention.
            news.append(
                (schedule.channel, replace(started, ladder=only, waiting=[], schedule=moved_on))
            )
    return news


def _is_due(ctx: Context, ladder: Ladder, schedule: Schedule, name: str) -> bool:
    """Return whether a schedule is the ladder's, and no manager has started that season."""
    seasons = of_ladder(ctx, ladder.id)
    began_since = len(seasons) > 1 and seasons[-2].end[0] >= schedules.due_at(ctx, schedule)
    has_room = len(seasons) < MAX_SEASONS and not _has_had(ctx, ladder, name)
    return _schedule_for(ctx, ladder.id) == schedule and has_room and not began_since


def _rename_season(ctx: Context, ladder: Ladder, old: str, new: str) -> None:
    """Give an empty season the next period's name, since that is when its games will be played."""
    for start in ctx.store.events(ladder.id, "season")[-1:]:
        if isinstance(start.change, SeasonStart) and start.change.name == old:
            ctx.put(replace(start, change=replace(start.change, name=new)))


def choices(ctx: Context, typed: str) -> list[tuple[str, str]]:
    every = [(EVERY_LADDER, EVERY_LADDER)] if fold(typed) in fold(EVERY_LADDER) else []
    return [*every, *ladders.choices(ctx, typed)]


def _start(ctx: Context, starting: list[Ladder], change: SeasonStart, at: int) -> SeasonStarted:
    closed = []
    for ladder in starting:
        ending = of_ladder(ctx, ladder.id)[-1]
        start = ladders.enter(ctx, ladder, at, change, roster.author(ctx))
        ending = replace(ending, end=ledger.position(start))
        podium = podiums.named(ctx, ending, standings_at(ctx, ladder.id, ending.end))
        start_rating = ledger.rules_of(ctx, ladder.id).start
        closed.append(SeasonClosed(ladder.name, ending.name, podium, start_rating))
    waiting = [
        match.number
        for match in states.waiting(ctx)
        if match.at <= at and any(_reaches(ctx, match, ladder) for ladder in starting)
    ]
    return SeasonStarted(None, change.name, closed, change.carry, waiting)


def _schedule(ctx: Context, every: Every, only: Ladder | None, carry: int) -> Schedule:
    """Store a schedule. One for every ladder replaces those that single ladders had."""
    for other in schedules.of(ctx, "season"):
        if only is None and other.ladder is not None:
            ctx.delete(Schedule, other.id)
    return schedules.put(ctx, "season", every, only.id if only else None, carry)


def _schedule_for(ctx: Context, ladder: LadderId) -> Schedule | None:
    """Return a ladder's own schedule of seasons, or else the one for every ladder."""
    by_ladder = {schedule.ladder: schedule for schedule in schedules.of(ctx, "season")}
    return by_ladder.get(ladder) or by_ladder.get(None)


def _means_every(ctx: Context, which: str | None) -> bool:
    return (
        which is not None and fold(which) == fold(EVERY_LADDER) and not ladders.called(ctx, which)
    )


def _open_ladders(ctx: Context) -> list[Ladder]:
    """List All games and the open games, the most played first."""
    found = [ladder for ladder in ctx.all(Ladder) if not (ladder.archived or ladder.merged_into)]
    return sorted(found, key=lambda ladder: -ctx.snapshot.count_games(ladder.id))


def _played_on(ctx: Context, among: list[Ladder], before: int) -> list[Ladder]:
    """Return the ladders whose season had a rated game before a time, or has one that waits."""
    ctx.move_to_long_lane_if_large()
    played, waiting = [], [match for match in states.waiting(ctx) if match.at < before]
    for ladder in among:
        table = standings_at(ctx, ladder.id, (before, 0))
        has_games = any(standing.season_games for standing in table.values())
        if has_games or any(_reaches(ctx, match, ladder) for match in waiting):
            played.append(ladder)
    return played


def _has_had(ctx: Context, ladder: Ladder, name: str) -> bool:
    return any(fold(season.name) == fold(name) for season in of_ladder(ctx, ladder.id))


def _require_room(ctx: Context, ladder: Ladder, name: str) -> None:
    if _has_had(ctx, ladder, name):
        raise Refusal(f"{quoted(ladder.name)} has had a season called {quoted(name)}.")
    if len(of_ladder(ctx, ladder.id)) >= MAX_SEASONS:
        raise Refusal(f"A ladder can have at most {MAX_SEASONS} seasons.")


def _current_starts(ctx: Context) -> dict[LadderId, Event]:
    """Return the start of each ladder's current season, unless that is its first."""
    current = {}
    for ladder in ctx.all(Ladder):
        starts = ctx.store.events(ladder.id, "season")
        if starts and not ladder.merged_into:
            current[ladder.id] = starts[-1]
    return current


def _began_together(start: Event, other: Event) -> bool:
    return (start.at, start.entered_at, start.change) == (other.at, other.entered_at, other.change)


def _reaches(ctx: Context, match: Match, ladder: Ladder) -> bool:
    if ladder.is_game:
        return match.ladder == ladder.id
    return overall.includes(ctx.need(Ladder, match.ladder))
