"""Deciding which game a typed report is of: one that was arranged, or a friendly."""

from collections.abc import Sequence

from bot.errors import Outdated
from bot.ids import OVERALL, LadderId
from bot.pairing.dealing import OWN_TABLES_ONLY
from bot.services.core import questions
from bot.services.core.context import Answer, Context
from bot.services.ladders import ladders
from bot.services.play import challenges, kinds, nights, results
from bot.services.recording.entering import Occasion
from bot.services.reporting import candidates
from bot.services.reporting.candidates import Candidate, Obstacle
from bot.services.reporting.reported import Reported
from bot.store.records import Fixture, Match
from bot.text import shorten, shorten_middle

FRIENDLY = "friendly"  # The kind of answer whose id is the ladder.
ANY_FRIENDLY = "any-friendly"  # The kind of answer that leads to a choice of ladder.
_MOST_OFFERED = 11  # With a friendly on each one's ladder, that fills a message's 25 buttons.


class WhichGame(questions.Question, frozen=True):
    ruled_out: Sequence[tuple[str, Obstacle]] = ()  # The games that it can't be, and why.


def occasion(ctx: Context, report: Reported) -> Occasion:
    """Return what a report is part of, and ask if it could be more than one thing."""
    found = candidates.of(ctx, report)
    usual = report.details.ladder or report.details.shown_ladder or usual_ladder(ctx)
    answer = questions.given(ctx, "fixture", "gathering", FRIENDLY, ANY_FRIENDLY)
    if answer:
        return _as_answered(ctx, report, found, answer)
    if not found:
        return _friendly(ctx, report, usual)
    if len(found) == 1 and _is_beyond_doubt(found[0], report, usual):
        return _result_of(ctx, report, found[0])
    raise questions.Unanswered(_question(ctx, found, usual))


def usual_ladder(ctx: Context) -> LadderId | None:
    """Return the ladder of a report that names none: the night's game, or else the default.

    Where own tables play several games at once, none of them is the usual one.
    """
    night = nights.here(ctx)
    if night is None:
        return ladders.usual_ladder_id(ctx)
    if night.team_size == OWN_TABLES_ONLY or ctx.store.own_tables(night.id):
        return ladders.only_open_ladder_id(ctx)
    return night.ladder


def likeliest_ladder(ctx: Context, latest: Match | None) -> LadderId | None:
    """Return the ladder for a form to show, given the latest match of its players.

    That match's game goes before the server's default, but not before a night's or a channel's.
    """
    if latest is None or nights.here(ctx) or ladders.channel_default(ctx) not in (None, OVERALL):
        return usual_ladder(ctx)
    ladder = ladders.resolve(ctx, latest.ladder)
    return usual_ladder(ctx) if ladder.archived else ladder.id


def _is_beyond_doubt(only: Candidate, report: Reported, usual: LadderId | None) -> bool:
    """Return whether a report's only candidate takes it unasked."""
    is_open = only.ending is None and only.obstacle is None and only.takes_result
    # This matters only for a report with a `date`.
    was_arranged_by_then = only.game.made_at <= report.details.at
    return (
        is_open
        and was_arranged_by_then
        and only.has_same_players
        and only.ladder == usual
        and not only.is_of_tournament
    )


def _question(ctx: Context, found: list[Candidate], usual: LadderId | None) -> WhichGame:
    """Offer each candidate, open ones first, and then a friendly.

    Players who don't name the ladder of their league may have played a friendly on it, so a
    friendly is offered on each candidate's ladder too.
    """
    still_open = [candidate for candidate in found if candidate.ending is None]
    ended = [candidate for candidate in found if candidate.ending]
    room = max(0, _MOST_OFFERED - len(still_open))
    shown = [*still_open[:_MOST_OFFERED], *ended[max(0, len(ended) - room) :]]

    offered = offer(ctx, [candidate for candidate in shown if candidate.obstacle is None])
    if usual is None:
        offered.append(Answer(ANY_FRIENDLY))
    else:
        for ladder in dict.fromkeys([usual, *(candidate.ladder for candidate in shown)]):
            offered.append(Answer(FRIENDLY, ladder, ladders.resolve(ctx, ladder).name))
    ruled_out = [(game.caption, game.obstacle) for game in shown if game.obstacle]
    return WhichGame(offered, ruled_out)


def offer(ctx: Context, found: Sequence[Candidate]) -> list[Answer]:
    """Make an answer of each candidate. It names the ladder, and differs from every other."""
    names = []
    for candidate in found:
        # A label has 80 characters, and the end of a caption says which round it is.
        ladder = shorten(ladders.resolve(ctx, candidate.ladder).name, 20)
        name = f"{shorten_middle(candidate.caption, 36)} · {ladder}"
        names.append(f"{name}, {candidate.ending}" if candidate.ending else name)
    return [
        Answer(_kind_of_answer(candidate), candidate.game.id, name)
        for candidate, name in zip(found, kinds.told_apart(names), strict=True)
    ]


def _kind_of_answer(candidate: Candidate) -> str:
    return "fixture" if isinstance(candidate.game, Fixture) else "gathering"


def _as_answered(
    ctx: Context, report: Reported, found: list[Candidate], answer: Answer
) -> Occasion:
    if answer.kind == ANY_FRIENDLY:
        return _friendly(ctx, report, None)
    if answer.kind == FRIENDLY:
        return _friendly(ctx, report, LadderId(answer.id))
    for candidate in found:
        is_chosen = (_kind_of_answer(candidate), candidate.game.id) == (answer.kind, answer.id)
        if is_chosen and candidate.obstacle is None:
            return _result_of(ctx, report, candidate)
    raise Outdated("That game has just changed, or got its result. Nothing was added.")


def _result_of(ctx: Context, report: Reported, chosen: Candidate) -> Occasion:
    if not chosen.takes_result:
        return _friendly(ctx, report, chosen.ladder)
    if isinstance(chosen.game, Fixture):
        fixture = chosen.game
    else:
        fixture = challenges.take_up(ctx, chosen.game, report.sides)
    return results.occasion_of(ctx, fixture, report.sides, report.details.at)


def _friendly(ctx: Context, report: Reported, ladder: LadderId | None) -> Occasion:
    """Make it an ordinary match. With no ladder, ask which game it was, with tonight's first."""
    night = nights.here(ctx)
    if ladder is None:
        ladder = ladders.ask_which_ladder(ctx, nights.games_at(ctx, night) if night else []).id
    tonight = night.id if night and report.details.at == ctx.now else None
    return Occasion(ladders.resolve_for_report(ctx, ladder).id, tonight)
