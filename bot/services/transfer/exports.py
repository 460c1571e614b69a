"""A server's data as files."""

import io
import zipfile
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import zip_longest

from msgspec.structs import astuple

from bot.errors import Refusal
from bot.formats.results import ANONYMOUS_NAME, EXPORT_HEADER, STANDINGS_HEADER
from bot.formats.spreadsheet import write_csv
from bot.rating.model import ANONYMOUS
from bot.services.core import dates, ledger
from bot.services.core.context import Context
from bot.services.ladders.picks import Catalogue
from bot.services.people import roster
from bot.services.transfer.archives import archive
from bot.services.views import standings
from bot.services.views.standings import Line
from bot.store.records import Ladder, Match


def matches_csv(ctx: Context) -> bytes:
    ctx.require_manager("You need the Manage Server permission to export the server's data.")
    ctx.move_to_long_lane_if_large()
    return csv_of(ctx, ctx.snapshot.all(Match))


def csv_of(ctx: Context, matches: Iterable[Match]) -> bytes:
    """Write the counted games, a row for each player, in the order that they are rated."""
    counted = sorted(_labelled_games(matches), key=lambda pair: ledger.position(pair[1]))
    people = roster.stored(ctx, {player for _, match in counted for player in match.players})
    ladders, zone = {ladder.id: ladder.name for ladder in ctx.all(Ladder)}, ctx.zone
    catalogue = cache(partial(Catalogue, ctx))

    def rows() -> Iterator[list[str | float | None]]:
        for label, match in counted:
            played, picks = dates.iso_text(match.at, zone), dict(match.picks)
            for team, (side, points) in enumerate(zip_longest(match.sides, match.points), start=1):
                result = [match.score, _plainly(points), match.coop]
                for seat in side.players:
                    name = ANONYMOUS_NAME if seat == ANONYMOUS else people[seat].name
                    who = [name, people[seat].discord_id, team, side.place]
                    pick = catalogue(match.ladder).name(picks[seat]) if seat in picks else None
                    yield [label, played, ladders[match.ladder], *who, *result, pick]

    return _for_spreadsheets(write_csv(EXPORT_HEADER, rows()))


def _labelled_games(matches: Iterable[Match]) -> Iterator[tuple[int | str, Match]]:
    """Yield each game that counts, with its match's number. In a series that is `15 game 2`."""
    for match in matches:
        if match.status == "counted":
            for index, game in enumerate(match.each_game(), start=1):
                yield f"{match.number} game {index}" if match.games else match.number, game


def standings_text(lines: Iterable[Line]) -> str:
    return write_csv(STANDINGS_HEADER, map(astuple, lines))


def standings_csv(ctx: Context) -> bytes:
    ctx.require_manager("You need the Manage Server permission to export the server's data.")
    return _for_spreadsheets(standings_text(standings.full(ctx)))


FILES: dict[str, Callable[[Context], bytes]] = {
    "matches.csv": matches_csv,
    "standings.csv": standings_csv,
    "archive.json": archive.dump,
}


def everything(ctx: Context) -> dict[str, bytes]:
    return {name: make(ctx) for name, make in FILES.items()}


def zipped(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as bundle:
        for name, data in files.items():
            bundle.writestr(name, data)
    return buffer.getvalue()


def attachments(ctx: Context, limit: int) -> dict[str, bytes]:
    return fitted(ctx, everything(ctx), limit)


def fitted(ctx: Context, files: dict[str, bytes], limit: int) -> dict[str, bytes]:
    """Return the files, zipped if need be to fit in one message."""
    if sum(map(len, files.values())) > limit:
        files = {"elobot-export.zip": zipped(files)}
    if sum(map(len, files.values())) > limit:
        raise Refusal(
            "That is too much data for a Discord attachment. The bot's host can run "
            f"`elobot export --server {ctx.actor.server_id} --output export.zip`."
        )
    return files


def _plainly(points: float | None) -> float | None:
    return int(points) if points is not None and points == int(points) else points


def _for_spreadsheets(text: str) -> bytes:
    return text.encode("utf-8-sig")  # Without the byte order mark, Excel garbles accents.
