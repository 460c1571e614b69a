"""When a report counts, and what its buttons may do to it."""

from collections import Counter

from bot.errors import NotAllowed, Outdated, Refusal, ScoreChanged
from bot.ids import OVERALL, MatchId, PlayerId
from bot.rating.model import ANONYMOUS, Side, Sides
from bot.services.core import cards, overall
from bot.services.core.cards import Topic
from bot.services.core.context import Context
from bot.services.core.ledger import position
from bot.services.ladders import settings
from bot.services.people import roster
from bot.services.recording import posted
from bot.services.recording.states import (
    SETTLING_TIME,
    State,
    can_still_be_disputed,
    find_match,
    state,
    wrong_state_error,
)
from bot.store.records import (
    Block,
    Fixture,
    Ladder,
    Match,
    Night,
    Note,
    NoteAction,
    Status,
    Tournament,
)
from bot.text import quoted
from bot.values import replace

_QUIET_UNDO = 600  # For so many seconds, an Undo pings nobody.
MAX_DISPUTES = 3  # One player may dispute one match so often, since each dispute pings people.


def counts_at_once(ctx: Context, sides: Sides, reporter: PlayerId, *, as_host: bool) -> bool:
    """Return whether a report counts without a Confirm."""
    if ctx.is_scorekeeper:
        return True
    own = _side_of(ctx, sides, reporter)
    # A co-operative play has no opponent to ask.
    if settings.confirmation(ctx) == "trust" or len(sides) == 1:
        return own is not None or as_host
    has_a_loser = sides[-1].place > sides[0].place
    if own is None or not has_a_loser or own.place != sides[-1].place:
        return False
    # One's own loss counts at once, unless other members lose by it too.
    losers = [player for side in sides if side.place > 1 for player in side.players]
    others = [player for player in losers if ctx.root(player) != ctx.root(reporter)]
    return not any(player.discord_id for player in roster.people(ctx, others).values())


def confirmers(ctx: Context, match: Match) -> list[PlayerId]:
    """Return the players whose word makes a pending match count."""
    if match.needs_scorekeeper:
        return []
    hosts = hosts_of_guests(ctx, match)
    if hosts:
        return hosts
    sides = list(match.sides)
    own = _side_of(ctx, match.sides, match.reporter)
    if own:
        sides.remove(own)
    elif settings.confirmation(ctx) == "opponent":
        # Only a loser may confirm, or a friend could report a win for its winner to confirm.
        sides = [side for side in sides if side.place > 1] or sides
    return [ctx.root(player) for side in sides for player in side.players]


def hosts_of_guests(ctx: Context, match: Match) -> list[PlayerId]:
    """Return who runs the night or the tournament of a game that has no member in it."""
    if not (match.night or match.fixture) or roster.accounts(ctx, match.players):
        return []
    hosts = [ctx.need(Night, match.night).starter] if match.night else []
    fixture = ctx.need(Fixture, match.fixture) if match.fixture else None
    if fixture and fixture.kind == "tournament":
        hosts.append(ctx.need(Tournament, fixture.owner).creator)
    return list(dict.fromkeys(map(ctx.root, hosts)))


def may_confirm(ctx: Context, match: Match) -> bool:
    return roster.is_scorekeeper_or_among(ctx, confirmers(ctx, match))


def awaits_an_opponent(ctx: Context, match: Match) -> bool:
    """Return whether a member who played can confirm it, so that their silence says something."""
    players = set(map(ctx.root, match.players))
    return bool(roster.accounts(ctx, players.intersection(confirmers(ctx, match))))


def count_or_expire(ctx: Context, number: MatchId) -> None:
    """Count a report that nobody has answered if its game was agreed, and otherwise expire it."""
    match = ctx.get(Match, number)
    if match and match.status == "pending" and match.stands_unopposed:
        if _may_stand(ctx, match):
            amend(ctx, "stood", replace(match, status="counted", accepted_at=ctx.now))
        else:
            ctx.put(replace(match, stands_unopposed=False))
    posted.tell_of_expiry(ctx, number)


def _may_stand(ctx: Context, match: Match) -> bool:
    """Return whether an unanswered report may count.

    It may not if it has come to need a scorekeeper, or if one of its players is blocked and so
    could not have disputed it.
    """
    try:
        require_open_season(ctx, match)
        _require_distinct(ctx, match)
    except Refusal:
        return False
    return not any(ctx.get(Block, account) for account in roster.accounts(ctx, match.players))


def remind(ctx: Context, match: Match) -> None:
    """Ping those who have to confirm a result that was edited into a card, which pings nobody."""
    players = confirmers(ctx, match) if match.status == "pending" else []
    if roster.accounts(ctx, players):
        cards.reply(ctx, Topic(posted.REMINDER, match.number), players, replaces=True)


def confirm(ctx: Context, number: MatchId, games_seen: int | None = None) -> None:
    match = require_match_in(ctx, number, "pending")
    if games_seen not in (None, len(match.played)):
        raise ScoreChanged
    if not may_confirm(ctx, match):
        if match.needs_scorekeeper:
            ctx.require_scorekeeper(f"Only a scorekeeper can confirm match {match.number}.")
        if _side_of(ctx, match.sides, _me(ctx)):
            raise NotAllowed(
                f"Match {match.number} needs a Confirm from an opponent, or from a scorekeeper."
            )
        raise NotAllowed(
            f"Match {match.number} needs a Confirm from one of its players, or from a scorekeeper."
        )
    mark_confirmed(ctx, match)


def mark_confirmed(ctx: Context, match: Match) -> None:
    amend(ctx, "confirmed", replace(match, status="counted", accepted_at=ctx.now))


def undo(ctx: Context, number: MatchId) -> None:
    match = require_match_in(ctx, number, "counted", "pending", "disputed")
    advice = f"A scorekeeper can use `/match void id:{match.number}`."
    if not is_reporter(ctx, match):
        raise NotAllowed(
            f"Only its reporter can undo match {match.number}. Its players can dispute. {advice}"
        )
    require_unruled(match)
    if not _may_erase_earlier_games(ctx, match):
        raise NotAllowed(
            f"Undo is for the whole series, and you didn't enter all of match {match.number}. "
            f"Press Take back for its last game. {advice}"
        )
    if match.status == "counted" and ctx.now >= match.reported_at + SETTLING_TIME:
        raise Outdated(f"Undo works for 48 hours. {advice}")
    amend(ctx, "undone", replace(match, status="void", disputers=()))
    # A quick Undo mends a slip. A late one takes back points that people have seen.
    reports = [*match.earlier_reports, match.report]
    if any(report.accepted_at and ctx.now > report.accepted_at + _QUIET_UNDO for report in reports):
        cards.reply(ctx, Topic(posted.UNDONE, match.number), match.players)


def _may_erase_earlier_games(ctx: Context, match: Match) -> bool:
    """Return whether the member may undo a whole series.

    Only its winner may undo games that others entered, and nobody may undo a ruling.
    """
    earlier, winners = match.earlier_reports, match.sides[0]
    if any(report.is_final for report in earlier):
        return False
    are_all_own = all(report.reporter == match.reporter for report in earlier)
    return are_all_own or (roster.is_among(ctx, winners.players) and match.sides[1].place > 1)


def dispute(ctx: Context, number: MatchId) -> None:
    ctx.require_unblocked()
    match = find_match(ctx, number)
    if match.organiser_ruling == "void" or match.former_fixture:
        _require_not_played_again(ctx, match)
    if match.status != match.organiser_ruling:
        require_match_in(ctx, number, "counted", "pending", "disputed")
    number, me = match.number, _me(ctx)
    if not _side_of(ctx, match.sides, me):
        raise NotAllowed(f"Only its players can dispute match {number}.")
    if is_reporter(ctx, match) and not match.organiser_ruling:
        raise NotAllowed(f"You reported match {number} yourself, so you can take it back instead.")
    require_not_final(match)
    if me in [ctx.root(player) for player in match.disputers]:
        raise Outdated(f"You have already disputed match {number}.")
    advice = f"Ask a scorekeeper for `/match edit` or `/match void id:{number}`."
    if match.status == "void":
        advice = f"Ask a scorekeeper for `/match restore id:{number}`."
    if match.status in ("counted", "void") and not can_still_be_disputed(ctx, match):
        raise Outdated(f"A match can be disputed for 48 hours. {advice}")
    author = roster.of_member(ctx, ctx.member).id
    notes = ctx.all(Note, match.number)
    earlier = [note for note in notes if note.action == "disputed" and note.author == author]
    if len(earlier) >= MAX_DISPUTES:
        raise NotAllowed(f"You have disputed match {number} {MAX_DISPUTES} times. {advice}")
    # A match that an organiser made a friendly holds up its game again, until that is settled.
    match = replace(match, fixture=match.fixture or match.former_fixture)
    amend(ctx, "disputed", replace(match, status="disputed", disputers=(*match.disputers, author)))
    to_tell = [player for player in (match.reporter, organiser_of(ctx, match)) if player]
    others = [player for player in to_tell if ctx.root(player) != ctx.root(author)]
    cards.reply(ctx, posted.notice_of(ctx, match), others)


def _require_not_played_again(ctx: Context, match: Match) -> None:
    fixture = match.fixture or match.former_fixture
    for other in ctx.store.matches_of_fixture(fixture) if fixture else []:
        if other.seq > match.seq and other.status in ("counted", "pending"):
            raise Outdated(
                f"That game has been played again, as match {other.number}. Dispute that one "
                "first, or ask a scorekeeper."
            )


def organiser_of(ctx: Context, match: Match) -> PlayerId | None:
    """Return who created the tournament that a match is part of, unless only scorekeepers rule."""
    fixture_id = match.fixture or match.former_fixture
    if fixture_id is None or ctx.actor.in_community:
        return None
    fixture = ctx.need(Fixture, fixture_id)
    return ctx.need(Tournament, fixture.owner).creator if fixture.kind == "tournament" else None


def retract(ctx: Context, number: MatchId) -> None:
    match = require_match_in(ctx, number, "disputed")
    others = tuple(player for player in match.disputers if ctx.root(player) != _me(ctx))
    if others == match.disputers:
        raise NotAllowed("Only someone who disputed this match can retract.")
    undisputed: Status = "pending" if match.accepted_at is None else "counted"
    status: Status = "disputed" if others else match.organiser_ruling or undisputed
    if match.former_fixture and not others:
        match = replace(match, fixture=None)
    amend(ctx, "retracted", replace(match, status=status, disputers=others))


def amend(ctx: Context, action: NoteAction, amended: Match) -> None:
    """Store a changed match, and note who changed it."""
    match = ctx.need(Match, amended.number)
    ctx.put(amended)
    if match.entries != amended.entries:
        require_open_season(ctx, match)
    if amended.status == "counted":
        _require_distinct(ctx, amended)
    note = Note(match.number, ctx.next_seq(), ctx.now, roster.author(ctx), action)
    replaces_result = action in ("edited", "taken-back") and amended.version != match.version
    ctx.put(replace(note, previous=match.version if replaces_result else None))


def require_open_season(ctx: Context, match: Match) -> None:
    """Refuse a member's change to a closed season. A series goes by its last game.

    Nobody chose the moment at which a season starts by itself, so the one before it stays open to
    its players for as long as a report can be settled.
    """
    if not ctx.is_scorekeeper:
        starts = ctx.store.events(match.ladder, "season", since=match.at)
        if overall.includes(ctx.need(Ladder, match.ladder)):
            starts += ctx.store.events(OVERALL, "season", since=match.at)
        closing = [start for start in starts if start.author or ctx.now >= start.at + SETTLING_TIME]
        if any(position(start) > position(match) for start in closing):
            ctx.require_scorekeeper("Only a scorekeeper can change a season that has closed.")


def require_match_in(ctx: Context, number: MatchId, *states: State) -> Match:
    """Return the match behind a button, if the presser may touch it and it is as they saw it."""
    ctx.require_unblocked()
    match = find_match(ctx, number)
    if state(ctx, match) not in states:
        raise wrong_state_error(ctx, match)
    return match


def _require_distinct(ctx: Context, match: Match) -> None:
    """Refuse a match in which a merge, made while it didn't count, has put someone twice."""
    seats = Counter(ctx.root(player) for player in match.players if player != ANONYMOUS)
    for player, times in seats.items():
        if times > 1:
            name = roster.name_for(ctx, player)
            raise Refusal(
                f"Since a link or merge, {quoted(name)} is in match {match.number} twice. Give it "
                f"a new `result` with `/match edit id:{match.number}`, or use `/player unlink`."
            )


def require_unruled(match: Match) -> None:
    require_not_final(match)
    if match.organiser_ruling:
        raise Outdated(
            f"The tournament's organiser has ruled on match {match.number}. If that is wrong, "
            f"press Dispute in `/match show id:{match.number}`."
        )


def require_not_final(match: Match) -> None:
    if match.is_final:
        raise Outdated(f"A scorekeeper has ruled on match {match.number}, and that is final.")


def _me(ctx: Context) -> PlayerId | None:
    player = ctx.store.member(ctx.member.id)
    return ctx.root(player.id) if player else None


def is_reporter(ctx: Context, match: Match) -> bool:
    return match.reporter is not None and ctx.root(match.reporter) == _me(ctx)


def _side_of(ctx: Context, sides: Sides, player: PlayerId | None) -> Side | None:
    if player is None:
        return None
    return next((side for side in sides if ctx.root(player) in map(ctx.root, side.players)), None)
