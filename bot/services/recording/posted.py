"""Redrawing the match cards that a change affects, and posting its notices."""

from collections.abc import Iterable
from itertools import groupby, islice

from bot.ids import MatchId, PlayerId
from bot.services.core import cards, ledger, timers
from bot.services.core.cards import MOST_REDRAWN, Topic
from bot.services.core.changes import BeforeAndAfter, Changes
from bot.services.core.context import Context
from bot.services.recording import states
from bot.store.records import Ladder, Match, Note, PickName, Player

# These kinds of card are each about a match.
MATCH = "match"
EXPLANATION = "match-explanation"
DISPUTE = "dispute"
REMINDER = "confirm-reminder"
UNDONE = "match-undone"
FIXTURE = "fixture"  # This card is about a fixture, and shows its match once it has one.
RECAP = "night-recap"  # This card is about a night that has ended.
EXPIRY = "report-expiry"  # This timer's subject is the match.
_OF_A_MATCH = (MATCH, EXPLANATION, DISPUTE, REMINDER, UNDONE)
_SETTLEMENTS_TOLD = 10  # One change tells of at most so many settled disputes.
# Of the matches that a replay passes, only the latest are looked at.
_MOST_LOOKED_AT = 10 * MOST_REDRAWN


def topic(match: Match) -> Topic:
    return Topic(MATCH, match.number)


def follow(ctx: Context, changes: Changes) -> None:
    _watch_for_expiry(ctx, changes.matches)
    if changes.corrected:
        _outdate(ctx, changes.corrected)
        corrected = set(map(topic, changes.corrected))
        cards.withdraw(ctx, lambda post: cards.topic_of(post) in corrected)
        _tell_of_settlements(ctx, changes.matches)
        gone = [
            change.before.number for change in changes.matches if change.before and not change.after
        ]
        for kind in _OF_A_MATCH:
            cards.turn_into(ctx, cards.of(ctx, kind, *gone), cards.GONE)
    if rated_again := _rated_again(ctx):
        _outdate(ctx, ctx.store.with_ids(Match, rated_again))
    _follow_names(ctx, changes.players)
    if PickName in ctx.staged or _gives_a_first_pick(ctx, changes.matches):
        cards.mark_all_stale(ctx, ctx.snapshot.latest_cards(MOST_REDRAWN))


def notice_of(ctx: Context, match: Match) -> Topic:
    """Return the topic of the notice of a match's latest dispute."""
    raised = [note.seq for note in ctx.all(Note, match.number) if note.action == "disputed"]
    return Topic(DISPUTE, match.number, max(raised, default=0))


def tell_of_expiry(ctx: Context, number: MatchId) -> None:
    # It goes in the same commit as the post, so that a crash can't repeat that.
    timers.cancel(ctx, EXPIRY, number)
    match = ctx.get(Match, number)
    if match and states.state(ctx, match) == "expired":
        _outdate(ctx, [match])
        if match.channel and match.reporter and _members(ctx, [match.reporter]):
            cards.post(ctx, topic(match), match.channel, [match.reporter])


def _outdate(ctx: Context, matches: list[Match]) -> None:
    numbers = {match.number for match in matches}
    for kind in _OF_A_MATCH:
        cards.mark_stale(ctx, kind, numbers)
    cards.mark_stale(ctx, FIXTURE, {match.fixture for match in matches if match.fixture})
    cards.mark_stale(ctx, RECAP, {match.night for match in matches if match.night})


def _watch_for_expiry(ctx: Context, changes: list[BeforeAndAfter[Match]]) -> None:
    for change in changes:
        if change.after and change.after.status == "pending":
            due = change.after.reported_at + states.SETTLING_TIME
            has_long_expired = due <= ctx.now and not change.after.stands_unopposed
            # A match from an archive may have expired long ago.
            if change.before or not has_long_expired:
                timers.set_for(ctx, EXPIRY, change.after.number, due)
        elif change.before and change.before.status == "pending":
            timers.cancel(ctx, EXPIRY, change.before.number)


def _tell_of_settlements(ctx: Context, changes: list[BeforeAndAfter[Match]]) -> None:
    settled = [
        change.after
        for change in changes
        if change.before and change.after
        if change.before.status == "disputed" != change.after.status
    ]
    for match in sorted(settled, key=lambda match: match.number)[-_SETTLEMENTS_TOLD:]:
        notice, notes = notice_of(ctx, match), ctx.all(Note, match.number)
        if not notice.part:
            continue
        disputers = [note.author for note in notes if note.action == "disputed"]
        parties = _members(ctx, {match.reporter, *disputers} - {notes[-1].author})
        seen = cards.of(ctx, DISPUTE, notice.subject) or cards.of(ctx, MATCH, topic(match).subject)
        channel = seen[0].channel if seen else match.channel
        if parties and channel:
            cards.post(ctx, notice, channel, parties)


def _members(ctx: Context, players: Iterable[PlayerId | None]) -> list[PlayerId]:
    people = ctx.store.players({ctx.root(player) for player in players if player})
    return [person.id for person in people if person.discord_id]


def _rated_again(ctx: Context) -> list[MatchId]:
    """Return the latest matches that are rated again, although they are themselves unchanged."""
    touched = ctx.staged.get(Match, {})
    found: set[MatchId] = set()
    for replay in ledger.plan(ctx):
        replayed = (number for number, _ in groupby(step.match for step in reversed(replay.steps)))
        latest = islice(replayed, _MOST_LOOKED_AT)  # After an import, all of them may be new.
        untouched = (number for number in latest if number and (number,) not in touched)
        found.update(islice(untouched, MOST_REDRAWN))
    return sorted(found)[-MOST_REDRAWN:]


def _gives_a_first_pick(ctx: Context, changes: list[BeforeAndAfter[Match]]) -> bool:
    """Return whether a ladder gains picks, after which its earlier results can be given some."""
    picked_on = {change.after.ladder for change in changes if change.after and change.after.picks}
    return any(not ctx.snapshot.has_picks(ladder) for ladder in picked_on)


def _follow_names(ctx: Context, changes: list[BeforeAndAfter[Player]]) -> None:
    """Redraw the latest cards after a rename, and every card after a merge or a forgetting."""
    renamed, replaced = set(), set()
    for change in changes:
        before, after = change.before, change.after
        if before is None or after is None:
            continue
        if (before.discord_id, before.merged_into) != (after.discord_id, after.merged_into):
            replaced |= {after.id, ctx.root(after.id), before.merged_into or after.id}
        elif (before.name, before.hidden) != (after.name, after.hidden):
            renamed.add(after.id)
    if replaced:
        cards.mark_all_stale(ctx, ctx.snapshot.cards_naming(replaced), force_edit=True)
    if renamed:
        cards.mark_all_stale(ctx, ctx.snapshot.cards_naming(renamed, MOST_REDRAWN))
    for ladder in ctx.changed(Ladder):
        stored = ctx.snapshot.get(Ladder, ladder.id)
        if stored and stored.name != ladder.name:
            cards.mark_all_stale(ctx, ctx.snapshot.latest_cards(MOST_REDRAWN))
