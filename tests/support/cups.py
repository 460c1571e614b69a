"""Tournaments, as their players see them in the channel."""

import re

from tests.support.club import plain
from tests.support.games import Game


async def create(club, format, players=None, *, by=None, name="Cup", **options):
    if players:
        for known, member in club.members.items():
            players = players.replace(f"@{known}", member.mention)
        options["players"] = players
    seen = await club.run(by or club.ada, "tournament create", name=name, format=format, **options)
    return await club.add_guests(by or club.ada, seen)


async def start(club, format, players, *, by=None, **options):
    panel = await create(club, format, players, by=by, **options)
    seen = await club.press(by or club.ada, panel, "Start")
    if "Start the Swiss" in seen.buttons:
        await club.press(by or club.ada, seen, "Start the Swiss")
    return panel


def to_play(club):
    """The cards that wait for a result, by their sides, as in `Ben vs Cy`."""
    games = [Game(club, message.id) for message in club.channel.history()]
    waiting = [game for game in games if "Draw" in game.buttons]
    return {" vs ".join(map(" + ".join, game.sides)): game for game in waiting}


async def win(club, *winners):
    """Ada taps each winner's button, after enough time for the game."""
    for winner in winners:
        await club.wait(120)
        [game] = [it for it in to_play(club).values() if f"{winner} won" in it.buttons]
        await club.press(club.ada, game, f"{winner} won")


async def show(club, **options):
    return await club.run(club.eve, "tournament show", **options)


def posted(club, words):
    """The messages in the channel that say this."""
    return [Game(club, it.id) for it in club.channel.history() if words in plain(it)]


def in_one_line_each(text):
    """Lay out **As text** as earlier releases did, with an entrant's results last on their line."""
    text = text.replace(" The button below explains the tie-breaks.", "")

    def join(block):
        heading, *details = block[0].splitlines()
        figures = [line.replace("Performance:", "performance") for line in details if ":" in line]
        marks = " ".join(line for line in details if ":" not in line)
        return " · ".join(filter(None, [heading, *figures, marks]))

    detail = r"\n(?:(?:Buchholz|Sonneborn|Performance).*|(?:[+=−v]\d+F?|bye|skip½?|absent| )+$)"
    return re.sub(rf"^\d+\. .*(?:{detail})*", join, text, flags=re.MULTILINE)
