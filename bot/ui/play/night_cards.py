"""What a game night looks like: the text of its panel, and its recap."""

from discord.app_commands import Choice

from bot.charts import pictures
from bot.pairing.dealing import FREE_FOR_ALL, MAX_TEAM_SIZE, OWN_TABLES_ONLY
from bot.services.play.showing.challenge_views import ChallengeView
from bot.services.play.showing.night_views import OpenGame, Panel
from bot.services.play.showing.recaps import Recap
from bot.text import count, listing, percent, signed
from bot.ui.kit.reply import GREY, Chart, Reply, bold, escape
from bot.ui.play import fixture_cards
from bot.wording import results

FORMATS = {size: f"{size}v{size}" for size in range(1, MAX_TEAM_SIZE + 1)}
FORMATS[FREE_FOR_ALL] = "Free-for-all"
FORMAT_CHOICES = [Choice(name=label, value=size) for size, label in FORMATS.items()]
FORMATS[OWN_TABLES_ONLY] = "Own tables only"
NIGHT_FORMAT_CHOICES = [Choice(name=label, value=size) for size, label in FORMATS.items()]
_GAMES_LISTED = 30
ENDED = Reply(lines=["This night has ended."], colour=GREY)


def panel_lines(panel: Panel) -> list[str]:
    lines = [_panel_headline(panel)]
    tables = [*map(game_line, panel.open_games), *map(gathering_line, panel.gatherings)]
    if tables:
        lines += ["", *map(escape, tables[:_GAMES_LISTED])]
        if len(tables) > _GAMES_LISTED:
            lines.append(f"…and {len(tables) - _GAMES_LISTED} more.")
    if panel.free:
        label = "Sitting out" if panel.open_games and not panel.can_deal else "Here"
        lines += ["", f"{label}: {escape(listing(panel.free, 60))}"]
    return lines


def _panel_headline(panel: Panel) -> str:
    if panel.night.team_size == OWN_TABLES_ONLY:
        return "**Press Own table to open a game,** or sit down at one that is open."
    if panel.can_deal and panel.has_dealt_games:
        return "**A table waits to mix with the next that finishes.** Deal starts it now."
    if panel.can_deal:
        return "**Press Deal when everyone has joined.**"
    if panel.open_games:
        return "**Each game has its own card.** Tap the result there."
    more = count(panel.missing, "more player" if panel.free else "player")
    return f"**Press Join to play.** A game needs {more}. For another game, press Own table."


def game_line(game: OpenGame) -> str:
    label = f"{game.caption}, earlier" if game.is_earlier else game.caption
    pairing = fixture_cards.pairing(game.sides) if game.sides else None
    return " · ".join(filter(None, [label, game.ladder, pairing]))


def gathering_line(table: ChallengeView) -> str:
    names = [table.names[player] for player in table.challenge.joined]
    return f"{table.caption} · {table.ladder} · {listing(names, 6)}, not started"


def panel_footer(panel: Panel) -> str:
    night = panel.night
    counts = [(panel.players, "player"), (panel.games, "game")]
    if night.team_size != OWN_TABLES_ONLY:
        counts.insert(0, (night.tables, "table"))
    return " · ".join([FORMATS[night.team_size], *(count(*pair) for pair in counts)])


def recap(found: Recap) -> Reply:
    title = " · ".join(filter(None, ["Game night recap", listing(list(found.ladders), 3)]))
    footer = ""
    if found.unsettled == 1:
        footer = "1 more game waits in /match pending."
    elif found.unsettled:
        footer = f"{found.unsettled:,} more games wait in /match pending."
    if found.best is None:
        games = count(found.games, "game") if found.games else "no games"
        return Reply(title, [f"The night ended with {games} counted.", *_unrecorded(found)], footer)
    best = found.best
    lines = [
        f"Best performance: {bold(best.name)}, who scored {best.scored:.1f} of {best.games} "
        f"against {best.expected:.1f} expected."
    ]
    upset = found.upset
    if upset:
        lines.append(
            f"Biggest upset: {escape(results.headline(upset.result))} "
            f"(match {upset.match}), on an expected score "
            f"of {percent(upset.expected)}."
        )
    if len(found.ladders) > 1:
        plays = [f"{name} ({number})" for name, number in found.ladders.items()]
        lines.append(f"Played: {escape(listing(plays, 15))}.")
    lines += ["", f"{count(found.games, 'game')}:"]
    for number, player in enumerate(found.players, start=1):
        moved = f"**{signed(player.change)}** in {count(player.games, 'game')}"
        lines.append(f"`{number:>2}` {escape(player.name)} {moved}")
    lines += _unrecorded(found)
    spoken = ", ".join(f"{player.name} {signed(player.change)}" for player in found.players)
    height = 0.5 + 0.34 * min(len(found.players), pictures.BARS_SHOWN)
    chart = Chart(pictures.changes(found.players), f"Rating changes: {spoken}", height)
    return Reply(title, lines, footer, chart=chart)


def _unrecorded(found: Recap) -> list[str]:
    if not found.unrecorded:
        return []
    games = [escape(game_line(game)) for game in found.unrecorded]
    return ["", "Dealt, with no result:", *games, "If one was played, its card still takes a tap."]
