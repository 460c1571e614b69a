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
    names = (cell for row in table.sample for c, cell in enumerate(row) if c not in columns)
    are_names = not words.keys().isdisjoint(map(plain, names))
    if not 2 <= len(words) <= 3 or are_names or any("," in word for word in words):
        return
    choices = []
    for order in permutations(words.values()):
        label = f"{quoted(order[0], 25)} won, {quoted(order[1], 25)} lost"
        choices.append(
            Choice(label, ReadOptions(result=table.reference(*columns), words=",".join(order)))
        )
    whose = "the player" if collector.columns.shape == "rows" else "the first side"
    draw = " The third is a draw." if len(words) == 3 else ""
    raise Ambiguous(
        f"Which word in {table.title(*columns)} means that {whose} won, and which that they "
        f"lost?{draw}",
        choices,
    )
