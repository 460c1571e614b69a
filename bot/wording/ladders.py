"""Changes to a ladder's rules, tiers and seasons, in words."""

from bot.rating import systems
from bot.services.admin.season_changes import SeasonStarted, SeasonUndone
from bot.services.ladders.podiums import MEDAL_GAMES
from bot.services.ladders.rules import RulesSet
from bot.services.ladders.tiers import PresetAdded
from bot.store.records import Tier
from bot.text import count, listing, whole
from bot.wording import standings
from bot.wording.summaries import Summary, register


@register
def _rules_set(it: RulesSet) -> Summary:
    lines = []
    if caveat := systems.of(it.rules).caveat(it.rules, it.changed):
        lines.append(caveat)
    if it.played and it.rewrites_history:
        lines.append(f"The whole history is rated again: {count(it.played, 'match', 'matches')}.")
    elif it.played:
        lines.append("Past matches stay as rated. To redo them too, add recalculate: True.")
    if it.spared:
        lines.append(f"Keeping their own setting: {listing(it.spared)}.")
    where, rules = it.ladder or "This server", systems.describe_fully(it.rules)
    return Summary(f"{where}: use {rules}?", f"{where} now uses {rules}", lines)


@register
def _preset_added(it: PresetAdded) -> Summary:
    lines = [f"{old.name}: {_reach(old)} → {_reach(new)}" for old, new in it.overwritten]
    what = f"{count(len(lines), 'tier')} on {it.ladder}"
    return Summary(f"Overwrite {what}?", f"The preset overwrote {what}", lines)


def _reach(tier: Tier) -> str:
    return f"a title from {tier.threshold}" if tier.permanent else f"from {tier.threshold}"


@register
def _season_started(it: SeasonStarted) -> Summary:
    lines = [
        f"{it.closed} ends with:" if it.podium else f"{it.closed} ends with no podium.",
        *(f"{standings.medallist(winner)} {whole(winner.rating)}" for winner in it.podium),
        f"A medal takes a place on the board, and {MEDAL_GAMES} games in the season.",
        f"Records reset, and each rating keeps {it.carry}% of its distance from "
        f"{it.start_rating:g}.",
    ]
    hints = []
    if it.waiting:
        numbers = listing([str(number) for number in it.waiting])
        hints.append(f"Still in `/match pending`, and from now on for scorekeepers: {numbers}.")
    done = f"{it.name} has begun on {it.ladder}"
    return Summary(f"Start {it.name} on {it.ladder}?", done, lines, hints, announce=True)


@register
def _season_undone(it: SeasonUndone) -> Summary:
    return Summary(
        f"Take back {it.name} on {it.ladder}?",
        f"{it.name} was taken back on {it.ladder}",
        [f"{it.resumed} goes on, with every match played since."],
        announce=True,
    )
