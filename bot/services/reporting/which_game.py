"""Which game a typed report is of: one that was arranged, or a friendly."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct

from bot.errors import Outdated, Refusal
from bot.ids import LadderId
from bot.pairing.dealing import Lineup
from bot.rating.model import Side
from bot.services.core import questions
from bot.services.core.context import Answer, Context
from bot.services.ladders import ladders
from bot.services.people import roster
from bot.services.play import challenges, fixtures, kinds, nights, results
from bot.services.recording.entering import Occasion
from bot.store.records import NIGHT_KINDS, Challenge, Fixture, Night
from bot.text import ordinal
from bot.values import replace

FRESH_FOR = 12 * 3600  # seconds from a game's announcement
MOST_OFFERED = 20
FRIENDLY = Answer("friendly")


class Reported(Struct, frozen=True):
    """What is known of it."""

    sides: Sequence[Side]
    at: int
    ladder: LadderId | None = None  # if the report names one
    games: int = 1


class Candidate(Struct, frozen=True):
    game: Fixture | Challenge
    caption: str
    ladder: LadderId
    is_fresh: bool = False
    is_too_short: bool = False  # a series with fewer games than the report

    @property
    def choice(self) -> tuple[str, int]:
        return "fixture" if isinstance(self.game, Fixture) else "gathering", self.game.id

    @property
    def is_of_tournament(self) -> bool:
        return isinstance(self.game, Fixture) and self.game.kind == "tournament"


class WhichGame(questions.Question, frozen=True):
    ladders: list[str]  # of each answer, as far as that is known
    too_short: list[tuple[str, int]]  # each series that it can't be, with its length


def occasion(ctx: Context, played: Reported) -> Occasion:
    """A report fills its one fresh candidate. Where there are others instead, it asks."""
    if not (ctx.snapshot.has_arranged(ctx.now) or ctx.answers):
        ladder = played.ladder or ladders.pick_for_play(ctx, None).id
        return Occasion(ladders.pick_open(ctx, ladder).id)
    night = nights.here(ctx) if played.at == ctx.now else None
    found = candidates(ctx, played)
    if night and not (found or played.ladder) and (game := _game_that_goes_on(ctx, night, played)):
        return Occasion(ladders.pick_open(ctx, game).id, night.id)
    # A tournament's game is the only kind that its players may not have in mind.
    is_unsure = all(it.is_of_tournament for it in found if it.is_fresh)
    tables = _tables_in_part(ctx, night, played, found) if is_unsure else []
    called_off = _called_off(ctx, played)
    if is_unsure and (tables or called_off):
        found = [*tables, *(replace(it, is_fresh=False) for it in found)]
    if not found and (late := _rated_alike(ctx, called_off, played)):
        return results.occasion_of(ctx, late, played.at)
    chosen = _choose(ctx, [*found, *called_off], played)
    if chosen and (fixture := _claim(ctx, chosen.game, played.sides)):
        return results.occasion_of(ctx, fixture, played.at)
    ladder = chosen.ladder if chosen else _ladder_of_friendly(ctx, played)
    return Occasion(ladders.pick_open(ctx, ladder).id, night.id if night else None)


def candidates(ctx: Context, played: Reported) -> list[Candidate]:
    """The open games of its players and shape. This stages nothing."""
    found = [
        _of_fixture(ctx, fixture, played)
        for fixture in fixtures.open_for(ctx, played.sides[0].players[0])
        if played.at >= fixture.made_at
        if kinds.is_filled_by(ctx, fixture, played.sides)
    ]
    for gathering in ctx.store.open_challenges() if played.at == ctx.now else []:
        if ctx.now < gathering.closes_at and _awaits_only_this(ctx, gathering, played):
            found.append(_of_gathering(ctx, gathering, played))
    # A series that a report overruns is worth a word only while it is fresh.
    return [candidate for candidate in found if candidate.is_fresh or not candidate.is_too_short]


def _called_off(ctx: Context, played: Reported) -> list[Candidate]:
    """Those that may have been played all the same, the latest first. None is fresh."""
    return [
        Candidate(fixture, f"{kinds.caption(ctx, fixture)}, called off", fixture.ladder)
        for fixture in ctx.store.called_off_since(ctx.now - fixtures.LATE_RESULT)
        if played.at >= fixture.made_at and played.ladder in (None, fixture.ladder)
        if kinds.is_filled_by(ctx, fixture, played.sides)
        if len(fixtures.progress(ctx, fixture).games) + played.games <= fixture.best_of
    ]


def _rated_alike(ctx: Context, called_off: list[Candidate], played: Reported) -> Fixture | None:
    """On the ladder that a friendly would go to, there is nothing to ask."""
    with suppress(Refusal):
        for candidate in called_off:
            if candidate.ladder == _ladder_of_friendly(ctx, played):
                return ctx.need(Fixture, candidate.game.id)
    return None


def offer(ctx: Context, found: Sequence[Candidate]) -> list[Answer]:
    """Two of one name are told apart by their ladders, and then by their order."""
    captions = Counter(candidate.caption for candidate in found)
    answers, seen = [], Counter[str]()
    for candidate in found[:MOST_OFFERED]:
        name = candidate.caption
        if captions[name] > 1:
            name += f" · {ladders.pick(ctx, candidate.ladder).name}"
        seen[name] += 1
        later = {1: "", 2: ", later"}.get(seen[name], f", {ordinal(seen[name])}")
        answers.append(Answer(*candidate.choice, name + later))
    return answers


def _choose(ctx: Context, found: list[Candidate], played: Reported) -> Candidate | None:
    possible = [candidate for candidate in found if not candidate.is_too_short]
    by_choice = {candidate.choice: candidate for candidate in possible}
    if questions.given(ctx, FRIENDLY.kind):
        return None
    if answer := questions.given(ctx, "fixture") or questions.given(ctx, "gathering"):
        if (answer.kind, answer.id) not in by_choice:
            raise Outdated("That game has just changed, or got its result. Nothing was added.")
        return by_choice[answer.kind, answer.id]
    fresh = [candidate for candidate in found if candidate.is_fresh]
    if not found:
        return None
    if len(fresh) == 1 and not fresh[0].is_too_short:
        return fresh[0]
    rated_on = [candidate.ladder for candidate in possible[:MOST_OFFERED]]
    with suppress(Refusal):  # where that is a question of its own
        rated_on.append(_ladder_of_friendly(ctx, played))
    names = [ladders.pick(ctx, ladder).name for ladder in rated_on]
    too_short = [(it.caption, it.game.best_of) for it in found if it.is_too_short]
    raise questions.Unanswered(WhichGame([*offer(ctx, possible), FRIENDLY], names, too_short))


def _ladder_of_friendly(ctx: Context, played: Reported) -> LadderId:
    return played.ladder or nights.game_here(ctx, None).id


def _claim(ctx: Context, game: Fixture | Challenge, sides: Sequence[Side]) -> Fixture | None:
    """None for an own table that only lends its game, since it is over or has other people now."""
    if isinstance(game, Fixture):
        return game
    if game.fixture:
        started = ctx.need(Fixture, game.fixture)
        return started if started.state == "open" else None
    players = kinds.players_in(ctx, sides)
    if game.state != "open" or len(players) < 2 or not players >= set(map(ctx.root, game.joined)):
        return None
    teams: Lineup = tuple(tuple(map(ctx.root, side.players)) for side in sides)
    return challenges.take_up(ctx, game, teams if len(teams) > 1 else tuple(zip(teams[0])))


def _of_fixture(ctx: Context, fixture: Fixture, played: Reported) -> Candidate:
    candidate = Candidate(fixture, kinds.caption(ctx, fixture), fixture.ladder)
    return _judged(ctx, candidate, played, fixture.announced_at)


def _of_gathering(ctx: Context, gathering: Challenge, played: Reported) -> Candidate:
    caption = kinds.name_of(challenges.kind_of(gathering), gathering.slot)
    since = ctx.now if gathering.night else gathering.closes_at - challenges.TIME_TO_ACCEPT
    ladder = ladders.pick(ctx, gathering.ladder).id
    return _judged(ctx, Candidate(gathering, caption, ladder), played, since)


def _judged(
    ctx: Context, found: Candidate, played: Reported, announced_at: int | None
) -> Candidate:
    is_recent = announced_at is not None and ctx.now < announced_at + FRESH_FOR
    is_here = found.game.channel in ctx.actor.channels and played.ladder in (None, found.ladder)
    overruns = played.games > found.game.best_of
    if overruns and found.game.best_of == 1:  # they made a series of it, or played one beside it
        return replace(found, is_fresh=is_recent and is_here and not found.is_of_tournament)
    return replace(found, is_fresh=is_recent and is_here, is_too_short=overruns)


def _awaits_only_this(ctx: Context, gathering: Challenge, played: Reported) -> bool:
    """An own table of just these players, or a duel that one of its two has yet to accept."""
    invited = [*gathering.joined, *filter(None, [gathering.awaited])]
    if set(map(ctx.root, invited)) != kinds.players_in(ctx, played.sides):
        return False
    is_duel = gathering.awaited is not None and gathering.team_size == 1 and len(played.sides) == 2
    return gathering.night is not None or (is_duel and roster.is_among(ctx, invited))


def _game_that_goes_on(ctx: Context, night: Night, played: Reported) -> LadderId | None:
    """Those who have played at an own table keep its game, until one of them moves on."""
    players = kinds.players_in(ctx, played.sides)
    tables = ctx.store.own_tables(night.id)
    if any(players & set(map(ctx.root, it.joined)) for it in tables if it.state == "open"):
        return None
    for fixture in reversed(ctx.store.fixtures_from(NIGHT_KINDS, night.id)):
        theirs = set(map(ctx.root, fixture.players))
        if theirs & players and fixture.state != "off" and fixture.kind == "own-table":
            return fixture.ladder if theirs == players else None
        if theirs == players and fixture.state != "off":
            return fixture.ladder
    return None


def _tables_in_part(
    ctx: Context, night: Night | None, played: Reported, known: list[Candidate]
) -> list[Candidate]:
    """The own tables at which some of them sit or sat: all that are on, and each other game."""
    if played.at != ctx.now:
        return []
    tables = ctx.store.own_tables(night.id) if night else ctx.store.late_tables(ctx.now)
    players, offered = kinds.players_in(ctx, played.sides), {it.choice for it in known}
    on, over = [], {}
    for table in tables:
        ladder = ladders.pick(ctx, table.ladder)
        is_here = table.channel in ctx.actor.channels and played.ladder in (None, ladder.id)
        is_offered = offered & {("gathering", table.id), ("fixture", table.fixture)}
        if is_here and players & set(map(ctx.root, table.joined)) and not is_offered:
            caption = f"{kinds.name_of('own-table', table.slot)} · {ladder.name}"
            state = ctx.need(Fixture, table.fixture).state if table.fixture else table.state
            if state == "open":
                on.append(Candidate(table, caption, ladder.id))
            elif not played.ladder:
                over[ladder.id] = Candidate(table, ladder.name, ladder.id)
    return on + [it for ladder, it in over.items() if all(ladder != table.ladder for table in on)]
