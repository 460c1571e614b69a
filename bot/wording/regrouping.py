"""Merging ladders, and choosing those that count overall, in words."""

from bot.services.admin.regrouping import InclusionSet, LaddersMerged, LadderUnmerged
from bot.text import count, listing
from bot.wording.summaries import Summary, register


@register
def _inclusion_set(it: InclusionSet) -> Summary:
    if it.is_included:
        return Summary(f"Count {it.ladder} in {it.overall}?", f"{it.ladder} counts in {it.overall}")
    return Summary(
        f"Leave {it.ladder} out of {it.overall}?",
        f"{it.ladder} is left out of {it.overall}",
        ["That goes for its past matches too. Its own ratings stay."],
    )


@register
def _ladders_merged(it: LaddersMerged) -> Summary:
    lines = [
        f"{it.into} takes {count(it.matches, 'match', 'matches')}, under its own rules and "
        f"seasons. From now on the name {it.ladder} means {it.into}."
    ]
    if it.has_events:
        lines.append(f"The seasons and adjustments of {it.ladder} don't carry over.")
    if it.tiers:
        lines.append(f"Its tiers are set aside: {listing(it.tiers)}.")
    return Summary(
        f"Merge {it.ladder} into {it.into}?",
        f"{it.ladder} was merged into {it.into}",
        lines,
        ["`/ladder unmerge` takes it back."],
        announce=True,
    )


@register
def _ladder_unmerged(it: LadderUnmerged) -> Summary:
    return Summary(
        f"Take {it.ladder} back out of {it.out_of}?",
        f"{it.ladder} is a ladder of its own again",
        [f"It gets back {count(it.matches, 'match', 'matches')}. Those added since stay."],
        announce=True,
    )
