"""What a game night looks like: the text of its panel, and its recap."""

from bot.charts import pictures
from bot.pairing.dealing import FREE_FOR_ALL, MAX_TEAM_SIZE
from bot.services.play.nights import Panel, TableView
from bot.services.play.recaps import Recap
from bot.text import count, listing, percent, signed
from bot.ui.kit.reply import GREY, Reply, bold, escape
from bot.ui.kit.studio import Studio
from bot.wording import results

FORMATS = {size: f"{size}v{size}" for size in range(1, MAX_TEAM_SIZE + 1)}
FORMATS[FREE_FOR_ALL] = "Free-for-all"
ENDED = Reply(lines=["This night has ended."], colour=GREY)


def panel_lines(panel: Panel) -> list[str]:
    room = panel.night.room
    if not panel.tables:
        needed = max(2, 2 * room.team_size) - len(room.attendees)
        more = count(needed, "more player" if room.attendees else "player")
        lines = [f"**Press Join to play.** A game needs {more}."]
    else:
        lines = ["**Tap the winner when your game ends.**"]
    for number, table in enumerate(panel.tables, start=1):
        lines += ["", *_table(f"**Table {number}** · " * (room.table_count > 1), table)]
    if panel.waiting:
        label = "Sitting out" if panel.tables else "Here"
        lines += ["", f"{label}: {escape(listing(panel.waiting, 60))}"]
        if panel.tables and not panel.games and room.team_size == FREE_FOR_ALL:
            lines.append("Not started yet? Shuffle deals them in.")
    if panel.unrecorded:
        lines += ["", "**Still to record**"]
        lines += [
            _table(f"Earlier {n} · ", it)[0] for n, it in enumerate(panel.unrecorded, start=1)
        ]
    return lines


def panel_footer(panel: Panel) -> str:
    room = panel.night.room
    counts = [(room.table_count, "table"), (len(room.attendees), "player"), (panel.games, "game")]
    return " · ".join([FORMATS[room.team_size], *(count(*pair) for pair in counts)])


async def recap(found: Recap, server: int, studio: Studio | None) -> Reply:
    """With a chart, given a studio to draw it."""
    title = f"Game night recap · {listing(found.ladders, 3)}"
    waiting = count(found.unsettled, "more game waits", "more games wait")
    footer = f"{waiting} in /match pending." * bool(found.unsettled)
    if found.best is None:
        games = count(found.games, "game") if found.games else "no games"
        return Reply(title, [f"The night ended with {games} counted."], footer)
    best = found.best
    lines = [
        f"Best performance: {bold(best.name)}, who scored {best.scored:.1f} of {best.games} "
        f"against {best.expected:.1f} expected."
    ]
    if upset := found.upset:
        lines.append(
            f"Biggest upset: {escape(results.headline(upset.result))} "
            f"(match {upset.match}), on an expected score "
            f"of {percent(upset.expected)}."
        )
    lines += ["", f"{count(found.games, 'game')}:"]
    lines += [
        f"`{number:>2}` {escape(it.name)} **{signed(it.change)}** in {count(it.games, 'game')}"
        for number, it in enumerate(found.players, start=1)
    ]
    uploads = []
    if studio:
        spoken = ", ".join(f"{it.name} {signed(it.change)}" for it in found.players)
        height = 0.5 + 0.34 * min(len(found.players), pictures.BARS_SHOWN)
        uploads = await studio.draw(
            server, pictures.changes(found.players), f"Rating changes: {spoken}", height
        )
    return Reply(title, lines, footer, uploads=uploads)


def _table(label: str, table: TableView) -> list[str]:
    if table.result:
        return [f"{label}✓ {escape(results.headline(table.result))}"]
    sides = [escape(" + ".join(side)) for side in table.sides]
    if table.expected is None:
        return [label + ", ".join(sides)]
    expected = f"{percent(table.expected)} to {percent(1 - table.expected)}"
    return [label + " vs ".join(sides), f"*Expected score {expected}*"]
