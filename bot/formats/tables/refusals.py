"""What to tell the owner of a table that has no known shape."""

from bot.formats.advice import Choice
from bot.formats.cells import is_number, score_pair
from bot.formats.dates import is_date
from bot.formats.options import ReadOptions
from bot.formats.tables.finishes import Finishes
from bot.formats.tables.headings import Kind
from bot.formats.tables.layouts.player_rows import match_columns, player_column
from bot.formats.tables.table import Table, Unrecognised

_MAPPINGS = (
    Choice("Winners and losers", ReadOptions(winners="COL,COL", losers="COL,COL")),
    Choice("Sides and scores", ReadOptions(side_a="COL,COL", side_b="COL,COL", scores="COL,COL")),
    Choice("Sides and a result", ReadOptions(side_a="COL,COL", side_b="COL,COL", result="COL")),
    Choice("A finishing order", ReadOptions(order="COL,COL")),
    Choice("A score for each player", ReadOptions(players="COL,COL")),
    Choice("A place for each player", ReadOptions(places="COL,COL")),
    Choice("A row per player", ReadOptions(players="COL", match="COL", place="COL")),
)


def refusal_for(table: Table) -> Unrecognised:
    if not table.sample:
        return table.unrecognised("There are no rows below the headers.")
    if obstacle := _beyond_mapping(table):
        return table.unrecognised(
            f"{obstacle} Give each match a row, such as: date, winner, loser."
        )
    player = player_column(table)
    if player is not None and not match_columns(table) and Finishes(table, player).can_rank():
        return table.unrecognised(
            "If each row is one player, say which rows make up a match. "
            "The date column will do if no game was played twice in a day.",
            [Choice("A row per player", ReadOptions(match="COL"))],
        )
    return table.unrecognised("Say which columns hold the results, by header or number.", _MAPPINGS)


def _beyond_mapping(table: Table) -> str | None:
    """Return why no choice of columns would give matches, if that is plain."""
    short = [
        column
        for column in range(table.width)
        if 2 * len(table.values(column)) >= len(table.sample)
        and table.mostly(column, lambda cell: len(cell.split()) < 5 and not is_date(cell))
    ]
    numeric = [column for column in short if table.mostly(column, is_number)]
    paired = [column for column in short if table.mostly(column, score_pair)]
    worded = [column for column in short if column not in numeric + paired]
    if len(worded) + len(numeric) < 2:
        return "The lines look like free text, with no columns to tell the players apart."
    names = table.values(worded[0]) if worded else []
    listing_headers = [
        column for column in worded if table.mostly(column, table.headers.__contains__)
    ]
    has_headers = not any(map(is_date, table.headers)) and len(listing_headers) == 1
    names_are_headers = len(names) > 1 and set(names) <= set(table.headers)
    if names_are_headers and has_headers:
        return "This is a cross table, which doesn't list the matches."
    is_listed_once = len(worded) == 1 and len(set(names)) == len(names) > 1
    is_dated = any(table.mostly(column, is_date) for column in range(table.width))
    is_log = is_dated or table.having(Kind.MATCH)
    if is_listed_once and not is_log and table.heading(worded[0]).kind in (Kind.PLAYER, Kind.TEAM):
        return "Each name has one row, as in standings, which don't say who played whom."
    return None
