"""`elobot import`, which works while the bot runs. Its options answer what Discord would ask."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from bot import config
from bot.cli import files
from bot.cli.common import Failure, as_host, print_alternatives, server_option, working
from bot.formats.options import ReadOptions
from bot.formats.results import Reading
from bot.services.core.context import Answer
from bot.services.core.questions import Unanswered
from bot.services.ladders import previews
from bot.services.ladders.previews import Preview
from bot.services.transfer import import_questions as answers
from bot.services.transfer import imports
from bot.services.transfer.archives import archive
from bot.services.transfer.import_outcome import ImportOutcome
from bot.services.transfer.imports import ImportFile, ImportReading
from bot.store import schema
from bot.text import whole
from bot.wording import import_questions, questions, summaries
from bot.wording import imports as words

_ANSWERS = {
    "gone": {"void": answers.VOID, "keep": answers.KEEP},
    "equal": {"skip": answers.SKIP_EQUAL, "add": answers.ADD_EQUAL},
    "nearby": {"same": answers.ALL_SAME, "different": answers.ALL_DIFFERENT},
    "archived": {"reopen": answers.REOPEN, "skip": answers.SKIP_ARCHIVED},
}
_SAME, _DIFFERENT = answers.for_row(0)
# This maps each kind of answer to what the host types to give it.
_OPTIONS = {
    **{
        answer.kind: f"--{option} {value}"
        for option, values in _ANSWERS.items()
        for value, answer in values.items()
    },
    _SAME.kind: "--nearby same",
    _DIFFERENT.kind: "--nearby different",
    answers.UPDATE: "--update {id}",
    answers.NEW_GAMES.kind: "--changed new",
    answers.REST_NEW.kind: "--changed new",
    answers.FILE_WINS.kind: "--changed force",
    answers.OURS_WINS.kind: "--changed replace",
    answers.LINK.kind: "--match-members",
    answers.GUESTS.kind: "leave out --match-members",
}


def _answer_option(option: str, text: str) -> Callable[[files.F], files.F]:
    return click.option(f"--{option}", type=click.Choice(list(_ANSWERS[option])), help=text)


@click.command("import")
@server_option
@click.option("--ladder", metavar="NAME", help="Put every match on this ladder, new or old.")
@click.option("--yes", is_flag=True, help="Don't ask before importing.")
@click.option("--match-members", is_flag=True, help="Take a member's name to mean that member.")
@click.option(
    "--changed",
    type=click.Choice(["replace", "new", "force"]),
    help="For a file that overlaps an earlier sheet: update that, or add it as new games. With "
    "force, a play or an exported match also replaces a report or a scorekeeper's correction.",
)
@click.option(
    "--update", type=int, multiple=True, metavar="IMPORT", help="An import whose sheet it updates."
)
@click.option(
    "--undated",
    type=click.Choice(["new", "known"]),
    help="As --changed new or replace, but only for a file with undated rows.",
)
@_answer_option("gone", "For matches from outside the file's dates, and for plays that it lacks.")
@_answer_option("equal", "For rows that equal a game that is here. They are skipped by default.")
@_answer_option("nearby", "For rows that equal a report of the day before or after.")
@_answer_option("archived", "Whether to reopen an archived ladder that the file has rows for.")
@files.file_options
def import_file(file: Path, server: int, ladder: str | None, yes: bool, **options: Any) -> None:
    """Import a file of results, or an archive, after a preview."""
    mapping = {name: options[name] for name in ReadOptions.__struct_fields__}
    data = files.read_bytes(file)
    database = config.load().database
    request = ImportFile(data, file.name)
    reading = None
    if not archive.is_archive(data):
        habits = as_host(server, imports.habits) if database.exists() else {}
        reading = files.parse(data, mapping, habits)
        given = _answers_from_options(options, reading)
        request = ImportReading(
            data, file.name, ladder, ReadOptions(**mapping), answers=given, reading=reading
        )
    if not database.exists():
        schema.migrate(database)

    try:
        with working("Rating"):
            if yes:
                preview = as_host(server, previews.enact, request, None, write=True)
            else:
                preview = as_host(server, previews.rehearse, request)
        while True:
            outcome = _print_preview(preview, reading)
            if preview.applied or not outcome.number:
                break
            if not click.confirm(summaries.of(preview.outcome).question):
                raise Failure("Nothing was imported.")
            with working("Importing"):
                preview = as_host(server, previews.enact, request, preview.stamp, write=True)
            if preview.applied:
                break
            click.echo("The server changed meanwhile, so here is the preview again.")
    except Unanswered as doubt:
        asked = import_questions.words(doubt.question)
        lines = [f"{asked.question} Nothing was imported.", *asked.lines]
        raise Failure("\n".join([*lines, *_answer_lines(doubt.question.offered)])) from None
    click.echo(f"{summaries.of(preview.outcome).done}.")


def _answers_from_options(options: dict[str, Any], reading: Reading) -> tuple[Answer, ...]:
    given = [answers.update(number) for number in options["update"]]
    changed = options["changed"]
    is_undated = bool(reading.results) and reading.results[0].played is None
    if is_undated and options["undated"] and not changed:
        changed = "new" if options["undated"] == "new" else "replace"
    if changed and given:
        given.append(answers.REST_NEW)
    elif changed:
        given.append(answers.NEW_GAMES if changed == "new" else answers.UPDATE_ALL)
    if changed == "force":
        given.append(answers.FILE_WINS)
    if options["match_members"]:
        given.append(answers.LINK)
    for option, answer_by_value in _ANSWERS.items():
        if options[option]:
            given.append(answer_by_value[options[option]])
    return tuple(given)


def _print_preview(preview: Preview, reading: Reading | None) -> ImportOutcome:
    """Print what an import does and the other ways to take its file, and return its outcome."""
    outcome = preview.outcome
    assert isinstance(outcome, ImportOutcome)
    lines = [*outcome.layout, *words.example(outcome.example), *summaries.of(outcome).lines]
    lines += words.people(outcome)
    for heading, items in words.attention(outcome):
        lines += [heading, *(f"  {item}" for item in items)]
    for consequence in map(summaries.of, preview.consequences):
        lines += [consequence.question, *consequence.lines]
    for change in preview.podiums:
        lines.append(f"{change.ladder}: this changes the podium of {change.season}.")
    for ladder in outcome.leaders:
        top = ", ".join(f"{name} {whole(rating)}" for name, rating in ladder.top)
        lines.append(f"{ladder.ladder}, the top {len(ladder.top)}: {top}")
    click.echo("\n".join(lines))
    print_alternatives(reading.alternatives if reading else ())
    options = _answer_lines(outcome.overrules)
    if options:
        click.echo("\n".join(["To take it another way:", *options]))
    return outcome


def _answer_lines(offered: Sequence[Answer]) -> list[str]:
    """Return a line for each option that gives one of the offered answers."""
    lines: dict[str, str] = {}
    for answer in offered:
        if answer.kind not in _OPTIONS:
            continue
        option = _OPTIONS[answer.kind].format(id=answer.id)
        lines[option] = f"  {questions.label(answer)}: {option}"
    return list(lines.values())
