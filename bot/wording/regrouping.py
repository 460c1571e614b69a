"""Merging ladders, and choosing those that count overall, in words."""

from bot.services.admin.regrouping import InclusionSet, LaddersMerged, LadderUnmerged
from bot.text import count, listing
from bot.wording.summaries import Summary, register


@register
def _inclusion_set(change: InclusionSet) -> Summary:
    if change.is_included:
        return Summary(
            f"Count {change.ladder} in {change.overall}?",
            f"{change.ladder} counts in {change.overall}",
        )
    return Summary(
        f"Leave {change.ladder} out of {change.overall}?",
        f"{change.ladder} is left out of {change.overall}",
        ["That goes for its past matches too. Its own ratings stay."],
    )


@register
def _ladders_merged(change: LaddersMerged) -> Summary:
    lines = [
        f"{change.into} takes {count(change.matches, 'match', 'matches')}, under its own rules and "
        f"seasons. From now on the name {change.ladder} means {change.into}."
    ]
    if change.has_events:
        lines.append(f"The seasons and adjustments of {change.ladder} don't carry over.")
    if change.tiers:
        lines.append(f"Its tiers are set aside: {listing(change.tiers)}.")
    return Summary(
        f"Merge {change.ladder} into {change.into}?",
        f"{change.ladder} was merged into {change.into}",
        lines,
        ["`/ladder unmerge` takes it back."],
        announce=True,
    )


@register
def _ladder_unmerged(change: LadderUnmerged) -> Summary:
    return Summary(
        f"Take {change.ladder} back out of {change.out_of}?",
        f"{change.ladder} is a ladder of its own again",
        [f"It gets back {count(change.matches, 'match', 'matches')}. Those added since stay."],
        announce=True,
    )
