"""An archive is user input: finding whatever in it the bot itself could never have written."""

from collections import Counter
from collections.abc import Iterable, Iterator

from bot.formats.archive import Archive, Game, Match, Version
from bot.formats.limits import LOCAL
from bot.ids import OVERALL
from bot.rating import series
from bot.rating.log import RuleChange, SeasonStart
from bot.rating.model import ANONYMOUS, BEGINNING, MAX_PLAYERS, UNDATED, canonical
from bot.services.ladders import ladders, schedules, seasons, settings, tiers
from bot.services.people import roster
from bot.services.transfer.archives import archived_tournaments
from bot.text import MAX_NAME, MAX_SCORE, clean, fold

_FIRST_DAY = -30_700_000_000  # This is shortly before the year 1000.


def faults(archive: Archive) -> Iterator[str]:
    yield from _excesses(archive)
    if _repeats(player.discord_id for player in archive.players if player.discord_id):
        yield "Two players have the same Discord id."
    if _repeats(fold(ladder.name) for ladder in archive.ladders):
        yield "Two ladders have the same name."
    seqs = [
        entry.seq for table in (archive.matches, archive.events, archive.notes) for entry in table
    ]
    seqs += [game.seq for match in archive.matches for game in match.games[:-1]]
    if _repeats(seqs) or max(seqs, default=0) > archive.server.last_seq:
        yield "Its entries are out of sequence."
    zones = {
        archive.server.timezone,
        *(record.timezone for record in archive.imports if record.timezone),
    }
    if not zones.issubset(settings.zones()):
        yield "Its time zone is unknown."
    yield from _broken_references(archive)
    yield from _bad_values(archive)
    yield from _bad_lineups(archive)
    yield from _bad_series(archive)
    yield from _bad_schedules(archive)
    yield from archived_tournaments.faults(archive)


def _excesses(archive: Archive) -> Iterator[str]:
    events = (event for event in archive.events if not event.void)
    starts = Counter(event.ladder for event in events if isinstance(event.change, SeasonStart))
    ranks = Counter(tier.ladder for tier in archive.tiers)
    games = sum(ladder.id != OVERALL for ladder in archive.ladders)
    digests = sum(plan.job == "digest" for plan in archive.schedules)
    if len(archive.matches) > LOCAL.matches:
        yield f"It has more matches than the {LOCAL.matches:,} that there can be."
    if games > ladders.MAX_LADDERS:
        yield f"It has more ladders than the {ladders.MAX_LADDERS:,} that there can be."
    if len(archive.players) > roster.MAX_ROSTER:
        yield f"It has more players than the {roster.MAX_ROSTER:,} that there can be."
    if len(archive.boards) > settings.MAX_BOARDS:
        yield f"It has more live boards than the {settings.MAX_BOARDS:,} that there can be."
    if digests > schedules.MAX_DIGESTS:
        yield f"It has more digests than the {schedules.MAX_DIGESTS:,} that there can be."
    if max(ranks.values(), default=0) > tiers.MAX_TIERS:
        yield f"It has more tiers on a ladder than the {tiers.MAX_TIERS:,} that there can be."
    if 1 + max(starts.values(), default=0) > seasons.MAX_SEASONS:
        yield f"It has more seasons on a ladder than the {seasons.MAX_SEASONS:,} that there can be."


def _broken_references(archive: Archive) -> Iterator[str]:
    if _ladders_used(archive) - {ladder.id for ladder in archive.ladders}:
        yield "It refers to a ladder that it doesn't hold."
    merged = {ladder.id for ladder in archive.ladders if ladder.merged_into}
    targets = {ladder.merged_into for ladder in archive.ladders}
    if merged & {OVERALL, *targets}:
        yield "It uses a ladder that was merged away."
    if _players_used(archive) - {player.id for player in archive.players} - {None}:
        yield "It refers to a player that it doesn't hold."
    numbers = {match.number for match in archive.matches}
    referring = (archive.notes, archive.revisions, archive.stand_ins, archive.old_numbers)
    if {record.match for table in referring for record in table} - numbers:
        yield "It refers to a match that it doesn't hold."
    if any(old.number in numbers for old in archive.old_numbers):
        yield "One number leads to two matches."


def _bad_schedules(archive: Archive) -> Iterator[str]:
    places = []
    for schedule in archive.schedules:
        is_digest = schedule.job == "digest"
        places.append((schedule.job, schedule.ladder, schedule.channel if is_digest else 0))
        is_possible = schedule.every in (
            ("week", "month") if is_digest else ("month", "quarter", "year")
        )
        if not is_possible or is_digest != (schedule.carry is None):
            yield "A digest or a season has settings that it can't have."
    if _repeats(places):
        yield "A digest or a season is scheduled twice."


def _versions(archive: Archive) -> list[Version]:
    return [note.previous for note in archive.notes if note.previous]


def _ladders_used(archive: Archive) -> set[int]:
    placed = (archive.channel_defaults, archive.matches, archive.events, archive.tiers)
    used: set[int] = set()
    for table in (*placed, archive.boards, archive.pick_names, _versions(archive)):
        used.update(record.ladder for record in table)
    used |= {match.source_ladder for match in archive.matches if match.source_ladder}
    used |= {ladder for record in archive.imports for ladder in record.new_ladders}
    used |= {ladder.merged_into for ladder in archive.ladders if ladder.merged_into}
    used |= {plan.ladder for plan in archive.schedules if plan.ladder is not None}
    if archive.server.default_ladder:
        used.add(archive.server.default_ladder)
    return used


def _players_used(archive: Archive) -> set[int | None]:
    used: set[int | None] = set()
    for results in (archive.matches, _versions(archive)):
        for result in results:
            used.update(player for side in result.sides for player in side.players)
    used.discard(ANONYMOUS)  # An anonymous player may take a seat, and nothing else.
    for table in (archive.events, archive.notes, archive.imports):
        used.update(record.author for record in table)
    used |= {getattr(event.change, "player", None) for event in archive.events}
    used |= {player.merged_into for player in archive.players}
    used |= {player for match in archive.matches for player in (match.reporter, *match.disputers)}
    used |= {
        game.report.reporter for match in archive.matches for game in match.games if game.report
    }
    return used


def _bad_values(archive: Archive) -> Iterator[str]:
    changes = [event.change for event in archive.events]
    versions: list[Version | Game] = [*_versions(archive)]
    versions += [
        game for result in (*archive.matches, *_versions(archive)) for game in result.games
    ]
    names = {
        record.name
        for table in (archive.players, archive.ladders, archive.tiers)
        for record in table
    }
    names |= {change.name for change in changes if isinstance(change, SeasonStart)}
    names |= {name for player in archive.players for name in player.other_names}
    names |= {record.name for record in archive.imports if record.name}
    names |= {
        pick
        for table in (archive.matches, versions)
        for record in table
        for _, pick in record.picks
    }
    names |= {name for record in archive.pick_names for name in (record.old, record.name)}
    if any(not 0 < len(name) <= MAX_NAME or clean(name) != name for name in names):
        yield "A name is empty, too long or unprintable."
    scores = {
        result.score for table in (archive.matches, versions) for result in table if result.score
    }
    if any(len(score) > MAX_SCORE or clean(score) != score for score in scores):
        yield "A score is too long or unprintable."
    rules = {change.name for change in changes if isinstance(change, RuleChange)}
    rules |= {name for ladder in archive.ladders for name in ladder.overrides}
    if rules - set(ladders.RULE_NAMES):
        yield "It has an unknown rule."
    dated = (archive.matches, archive.events, archive.notes, archive.imports, versions)
    times = {record.at for table in dated for record in table} | {
        event.entered_at for event in archive.events
    }
    if min(times - {BEGINNING, UNDATED}, default=0) < _FIRST_DAY:
        yield "It has an impossible date."
    if any(record.is_archive for record in archive.imports):
        yield "It lists an archive among its imports."


def _bad_lineups(archive: Archive) -> Iterator[str]:
    merges = {player.id: player.merged_into for player in archive.players if player.merged_into}
    roots = {}
    for player in merges:
        chain = [player]
        while chain[-1] in merges:
            chain.append(merges[chain[-1]])
            if len(chain) > 1000:
                yield "Its merges go round in a circle."
                return
        roots[player] = chain[-1]

    def is_sound(match: Match) -> bool:
        sides = match.sides
        people: list[int] = [
            player for side in sides for player in side.players if player != ANONYMOUS
        ]
        picks = dict(match.picks)
        has_own_picks = set(people) >= set(picks)
        # Two players of a match that doesn't count may have been merged since.
        if match.status == "counted":
            people = [roots.get(player, player) for player in people]
        return (
            (len(sides) == 1 if match.coop else len(sides) >= 2)
            and len(match.points) in (0, len(sides))
            and has_own_picks
            and len(picks) == len(match.picks)
            and all(side.players for side in sides)
            and sum(len(side.players) for side in sides) <= MAX_PLAYERS
            and len(set(people)) == len(people)
            and canonical(sides) == sides
        )

    for match in archive.matches:
        if not is_sound(match):
            yield f"Match {match.number} has an impossible lineup."


def _bad_series(archive: Archive) -> Iterator[str]:
    for match in archive.matches:
        if not match.games:
            continue
        positions = [(game.at, game.seq) for game in match.games]
        is_in_place = positions == sorted(positions) and positions[-1] == (match.at, match.seq)
        if match.series or not (is_in_place and _is_sound_series(match)):
            yield f"Match {match.number} is an impossible series."
    if not all(_is_sound_series(version) for version in _versions(archive) if version.games):
        yield "An earlier version of a match is an impossible series."


def _is_sound_series(result: Version) -> bool:
    teams = {side.players for side in result.sides}
    players = {player for team in teams for player in team}
    for game in result.games:
        has_its_teams = len(game.sides) == 2 and {side.players for side in game.sides} == teams
        has_own_picks = players >= dict(game.picks).keys()
        is_spelt_right = canonical(game.sides) == game.sides and len(game.points) in (0, 2)
        if not (has_its_teams and has_own_picks and is_spelt_right):
            return False
    overall = series.overall([game.sides for game in result.games])
    return (
        1 < len(result.games) <= series.MOST_GAMES and not result.points and overall == result.sides
    )


def _repeats(values: Iterable[object]) -> bool:
    return any(times > 1 for times in Counter(values).values())
