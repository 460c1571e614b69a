"""A column that says who won in words of its own, such as `gewonnen` and `verloren`."""

from itertools import permutations

from bot.formats.advice import Ambiguous, Choice
from bot.formats.cells import plain
from bot.formats.collector import Collector
from bot.formats.options import ReadOptions
from bot.formats.tables.table import Table
from bot.text import clean, quoted


def ask_if_unread(table: Table, collector: Collector) -> None:
    """Ask which word wins, where a column of two or three words left most rows unread."""
    columns = collector.columns.of("result")
    if not columns or table.options.words or collector.skipped <= len(collector.results):
        return
    words = {plain(cell): clean(cell) for cell in table.values(columns[0])}
    other_cells = (
        cell for row in table.sample for column, cell in enumerate(row) if column not in columns
    )
    are_names = not words.keys().isdisjoint(map(plain, other_cells))
    has_commas = any("," in word for word in words)
    if not 2 <= len(words) <= 3 or are_names or has_commas:
        return
    choices = []
    for order in permutations(words.values()):
        label = f"{quoted(order[0], 25)} won, {quoted(order[1], 25)} lost"
        choices.append(
            Choice(label, ReadOptions(result=table.reference(*columns), words=",".join(order)))
        )
    title = table.title(*columns)
    if collector.columns.shape == "rows":
        question = f"Which word in {title} means that the player won, and which that they lost?"
    else:
        question = f"Which word in {title} means that the first side won, and which that they lost?"
    if len(words) == 3:
        question += " The third is a draw."
    raise Ambiguous(question, choices)
