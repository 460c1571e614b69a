"""Gathering what a staged import does."""

from collections import Counter
from operator import attrgetter

from bot.formats.results import Reading
from bot.ids import OVERALL, LadderId
from bot.rating.model import UNDATED
from bot.services.core import ledger
from bot.services.core.context import Answer, Context
from bot.services.people import roster
from bot.services.transfer import import_questions as answers
from bot.services.transfer.comparing import sheets, updating
from bot.services.transfer.comparing.facts import MatchedRow
from bot.services.transfer.comparing.past import Past
from bot.services.transfer.comparing.search import Repeats
from bot.services.transfer.comparing.synopses import Synopses
from bot.services.transfer.entrants import lookalikes
from bot.services.transfer.import_outcome import Destination, Example, ImportOutcome, Leaders
from bot.services.transfer.intake import Intake
from bot.services.transfer.revising import Reviser
from bot.store.records import Event, Ladder, Match
from bot.values import replace

_LEADERS = 5


def outcome(
    name: str, reading: Reading, past: Past, repeats: Repeats, intake: Intake, reviser: Reviser
) -> ImportOutcome:
    ctx, entrants, succession = past.ctx, past.entrants, repeats.succession
    synopses, added = Synopses(ctx, entrants, past.rows), list(intake.added.values())
    dated = [match.at for match in added if match.at > UNDATED]
    equal = [*repeats.elsewhere.values(), *_standing_in(past, repeats)]
    own = [index for index, old in succession.equal.items() if old.is_own]
    known = len(repeats.identified.keys() | own)
    imports = [record.id for sheet in succession.sheets for record in sheet.imports]
    listed = intake.added if succession.updated or repeats.voided else {}
    return ImportOutcome(
        name,
        layout=list(map(entrants.hiding_the_forgotten, reading.layout)),
        example=_example(reading, past, intake, synopses),
        added=len(added),
        known=known - len(reviser.changed) - len(reviser.filled) - len(reviser.standing),
        filled=len(reviser.filled),
        undated=len(added) - len(dated),
        is_reordered=succession.is_reordered,
        days=(synopses.day(min(dated)), synopses.day(max(dated))) if dated else None,
        updates=list(map(updating.name_of, succession.updated)),
        new_rows=[
            (past.rows[index].result.line, synopses.of_match(listed[index])) for index in listed
        ],
        voided=synopses.numbered(repeats.voided),
        kept=synopses.numbered(repeats.kept),
        keeps_reports=not repeats.could_keep and any(match.reporter for match in repeats.kept),
        overruled=[old.number for old in succession.overruled],
        also_in=sheets.others_with(ctx, {match.number for match in repeats.voided}, imports),
        changed=list(map(synopses.difference, reviser.changed)),
        standing=list(map(synopses.difference, reviser.standing)),
        equal=sorted(map(synopses.difference, equal), key=attrgetter("line")),
        adds_equal=answers.says(ctx, answers.ADD_EQUAL, answers.SKIP_EQUAL),
        reopens=answers.says(ctx, answers.REOPEN, answers.SKIP_ARCHIVED),
        people=entrants.found(added),
        alike_games=_alike_games(ctx),
    )


def overrules(ctx: Context, found: ImportOutcome, repeats: Repeats) -> list[Answer]:
    """List the opposite of each thing that was decided."""

    def opposite(answer: Answer, otherwise: Answer) -> Answer:
        return otherwise if answers.says(ctx, answer, otherwise) else answer

    offered = [opposite(answers.LINK, answers.GUESTS)] if found.people.namesakes else []
    offered += repeats.succession.overrules
    if found.standing or answers.says(ctx, answers.FILE_WINS, answers.OURS_WINS):
        offered += [opposite(answers.FILE_WINS, answers.OURS_WINS)] if repeats.identified else []
    if repeats.could_keep:
        offered.append(opposite(answers.VOID, answers.KEEP))
    if found.equal:
        offered.append(opposite(answers.ADD_EQUAL, answers.SKIP_EQUAL))
    if found.archived:
        offered.append(opposite(answers.REOPEN, answers.SKIP_ARCHIVED))
    return offered


def destinations(ctx: Context, added: list[Match], seeds: list[Event]) -> list[Destination]:
    totals = Counter(match.ladder for match in added)
    firsts: dict[LadderId, Match | Event] = {seed.ladder: seed for seed in seeds}
    firsts |= {match.ladder: match for match in reversed(added)}
    found = []
    for ladder in sorted(firsts, key=lambda ladder: (-totals[ladder], ladder)):
        at_first = ledger.rules_of(ctx, ladder, ledger.position(firsts[ladder]))
        rules = at_first, ledger.rules_of(ctx, ladder)
        is_new = ctx.snapshot.get(Ladder, ladder) is None
        found.append(Destination(ctx.need(Ladder, ladder).name, is_new, totals[ladder], rules))
    return found


def leaders(ctx: Context) -> list[Leaders]:
    """List the best of the file's own games, most first, and then of All games."""
    entries: list[Match | Event] = [*ctx.changed(Match), *ctx.changed(Event)]
    found, own = [], Counter(entry.ladder for entry in entries)
    touched = [replay for replay in ledger.plan(ctx) if replay.ladder in (*own, OVERALL)]
    touched.sort(key=lambda replay: (replay.ladder == OVERALL, -own[replay.ladder]))
    for replay in touched[:_LEADERS]:
        stored = ctx.snapshot.ratings(replay.ladder).summaries()
        ratings = {
            player: rating for player, (rating, _) in stored.items() if player not in replay.players
        }
        ratings |= {player: standing.rating for player, standing in replay.table.items()}
        people = roster.people(ctx, ratings)
        best = sorted(
            (player for player in ratings if not people[player].hidden),
            key=lambda player: (-ratings[player], player),
        )
        top = [(people[player].name, ratings[player]) for player in best[:_LEADERS]]
        if top:
            found.append(Leaders(ctx.need(Ladder, replay.ladder).name, top))
    return found


def _standing_in(past: Past, repeats: Repeats) -> list[MatchedRow]:
    """List the rows that an earlier import found to equal a game from elsewhere."""
    rows = {index: old for index, old in repeats.succession.equal.items() if not old.is_own}
    past.load([old.number for old in rows.values()])
    pairs = []
    for index, old in rows.items():
        earlier = past.describer.earlier(past.loaded[old.number], past.ctx.zone)
        pairs.append(MatchedRow(replace(earlier, game=old.game), past.line(index)))
    return pairs


def _example(reading: Reading, past: Past, intake: Intake, synopses: Synopses) -> Example | None:
    """Choose the first new row whose cells are at hand, or else the first of all."""
    cells = reading.table.rows if reading.table else {}
    at_hand = [
        index for index, row in enumerate(past.rows) if not cells or row.result.line in cells
    ]
    if not at_hand:
        return None
    index = min(
        at_hand,
        key=lambda candidate: (candidate not in intake.added, past.rows[candidate].result.line),
    )
    line = past.rows[index].result.line
    shown = list(map(past.entrants.hiding_the_forgotten, cells.get(line, ())))
    match = intake.added.get(index)
    return Example(line, shown, synopses.of_match(match) if match else synopses.of_row(index))


def _alike_games(ctx: Context) -> list[tuple[str, str]]:
    stored = {ladder.name for ladder in ctx.snapshot.all(Ladder)}
    names = {ladder.name for ladder in ctx.all(Ladder) if ladder.is_game and not ladder.merged_into}
    return [pair for pair in lookalikes(names) if not stored.issuperset(pair)]
