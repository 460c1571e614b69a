"""Changes to a ladder's rules, tiers and seasons, in words."""

from bot.rating import systems
from bot.services.admin.season_changes import SeasonClosed, SeasonStarted, SeasonUndone
from bot.services.core import calendar
from bot.services.ladders import schedules
from bot.services.ladders.podiums import MEDAL_GAMES
from bot.services.ladders.rules import RulesSet
from bot.services.ladders.tiers import PresetAdded
from bot.store.records import Schedule, Tier
from bot.text import count, day_text, listing, shorten, whole
from bot.wording import standings
from bot.wording.summaries import Summary, register

_PODIUMS_SHOWN = 12


@register
def _rules_set(change: RulesSet) -> Summary:
    lines = []
    caveat = systems.of(change.rules).caveat(change.rules, change.changed)
    if caveat:
        lines.append(caveat)
    if change.played and change.rewrites_history:
        lines.append(
            f"The whole history is rated again: {count(change.played, 'match', 'matches')}."
        )
    elif change.played:
        lines.append("Past matches stay as rated. To redo them too, add recalculate: True.")
    if change.spared:
        lines.append(f"Keeping their own setting: {listing(change.spared)}.")
    where, rules = change.ladder or "This server", systems.describe_fully(change.rules)
    return Summary(f"{where}: use {rules}?", f"{where} now uses {rules}", lines)


@register
def _preset_added(change: PresetAdded) -> Summary:
    lines = [
        f"{old.name}: {_threshold(old)} → {_threshold(new)}" for old, new in change.overwritten
    ]
    tiers = count(len(lines), "tier")
    question = f"Overwrite {tiers} on {change.ladder}?"
    return Summary(question, f"The preset overwrote {tiers} on {change.ladder}", lines)


def _threshold(tier: Tier) -> str:
    return f"a title from {tier.threshold}" if tier.permanent else f"from {tier.threshold}"


@register
def _season_started(change: SeasonStarted) -> Summary:
    where = change.ladder or "every ladder"
    later = [next_season(change.schedule)] if change.schedule else []
    if not change.closed:
        question = f"Have seasons start by themselves on {where}?"
        return Summary(question, f"Seasons now start by themselves on {where}", later)

    if change.ladder:
        [closed] = change.closed
        if closed.podium:
            lines = [f"{closed.name} ends with:"]
        else:
            lines = [f"{closed.name} ends with no podium."]
        lines += [
            f"{standings.medallist(winner)} {whole(winner.rating)}" for winner in closed.podium
        ]
        start = f"{closed.start_rating:g}"
    else:
        lines, start = _podiums(change.closed), "the start rating"
    lines.append(f"A medal takes a place on the board, and {MEDAL_GAMES} games in the season.")
    lines.append(
        f"Records reset, and each rating keeps {change.carry}% of its distance from {start}."
    )
    hints = []
    if change.waiting:
        numbers = listing([str(number) for number in change.waiting])
        hints.append(f"Still in `/match pending`, and from now on for scorekeepers: {numbers}.")
    done = f"{change.name} has begun on {where}"
    question = f"Start {change.name} on {where}?"
    is_one_ladder = change.ladder is not None
    return Summary(question, done, lines + later, hints, announce=True, lists_moves=is_one_ladder)


def _podiums(closed: list[SeasonClosed]) -> list[str]:
    with_podium = [season for season in closed if season.podium]
    lines = []
    for season in with_podium[:_PODIUMS_SHOWN]:
        winners = " · ".join(map(standings.medallist, season.podium[:4]))
        lines.append(f"{season.ladder}: {shorten(winners, 150)}")
    others = [season.ladder for season in closed if season not in with_podium[:_PODIUMS_SHOWN]]
    if others and lines:
        lines.append(f"A season also ends on {listing(others, 5)}.")
    elif others:
        lines.append("Nobody has a medal.")
    return [*lines, "A ladder on which nothing was played is left alone."]


def next_season(schedule: Schedule) -> str:
    day = schedules.next_day(schedule)
    name = calendar.name(schedule.every, day)
    return f"The next season, {name}, starts by itself on {day_text(day)}."


@register
def _season_undone(change: SeasonUndone) -> Summary:
    where = listing(list(change.resumed), 3)
    resumed = listing(list(dict.fromkeys(change.resumed.values())), 3, last="or")
    hints = []
    if change.is_scheduled:
        hints.append(
            "The next season still starts by itself. `/season start every:off` stops that."
        )
    return Summary(
        f"Take back {change.name} on {where}?",
        f"{change.name} was taken back on {where}",
        [f"{resumed} goes on, with every match played since."],
        hints,
        announce=True,
        lists_moves=len(change.resumed) == 1,
    )
