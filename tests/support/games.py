"""Nights and fixtures, as their players see them in the channel."""

from bot.demo.server import controls
from tests.support.club import plain


class Game:
    """A fixture's message, which is read afresh each time."""

    def __init__(self, club, message):
        self.club, self.id = club, message

    def __eq__(self, other):
        return self.id == other.id

    def __repr__(self):
        return self.text

    def __contains__(self, words):
        return words in self.text

    @property
    def message(self):
        return self.club.message(self.id)

    @property
    def text(self):
        return plain(self.message)

    @property
    def buttons(self):
        """By label, the ids of those that can be pressed."""
        usable = [it for it in controls(self.message) if not it.get("disabled")]
        return {it["label"]: it["custom_id"] for it in usable if "label" in it}

    @property
    def is_open(self):
        return "Call off" in self.buttons

    @property
    def number(self):
        """Of its fixture, while that is open."""
        return int(self.buttons["Call off"].partition("@")[0].split(":")[1])

    @property
    def sides(self):
        pairing = self.message.embeds[0].description.splitlines()[0].strip("*")
        for joint in (" vs ", " and "):
            pairing = pairing.replace(joint, ", ")
        return [side.split(" + ") for side in pairing.split(", ")]

    @property
    def players(self):
        return {name for side in self.sides for name in side}

    @property
    def member(self):
        """One of its players who is on the server."""
        return self.club.members[min(self.players & set(self.club.members))]

    async def win(self, side=0, who=None):
        label = " + ".join(self.sides[side]) + " won"
        return await self.club.press(who or self.member, self, label)


def open_games(club):
    """Oldest first."""
    games = [Game(club, message.id) for message in club.channel.history()]
    return sorted((game for game in games if game.is_open), key=lambda game: game.number)


async def night(club, *members, starter=None, **options):
    panel = await club.run(starter or club.ben, "night start", **options)
    for member in members:
        await club.press(member, panel, "Join")
    return panel


async def set_up(club, who, panel, format=1, tables=1, ladder=1):
    chosen = {"format": [str(format)], "tables": [str(tables)], "ladder": [str(ladder)]}
    return await club.fill(who, await club.press(who, panel, "Set-up"), **chosen)


async def add_people(club, who, panel, **fields):
    return await club.fill(who, await club.press(who, panel, "Add a guest"), **fields)


async def own_table(club, who, panel, *others, **fields):
    """Open a table, and have the others sit down. Returns its card."""
    opened = await club.fill(who, await club.press(who, panel, "Own table"), **fields)
    table = Game(club, opened.messages[0].id)
    for other in others:
        await club.press(other, table, "Sit here")
    return table


async def fill_form(club, who, *members, guests=(), **options):
    """Open `/report form`, say who played, and go on to the finishing order."""
    form = await club.run(who, "report form", **options)
    await club.choose(who, form, "Members who played", members)
    if guests:
        await club.choose(who, form, "Guests who played", guests)
    await club.press(who, form, "Next")
    return form


async def tap_in(club, who, card, *labels):
    for label in labels:
        seen = await club.press(who, card, label)
    return seen


async def call(club, who, **options):
    return Game(club, (await club.run(who, "challenge", **options)).message.id)


async def swap(club, who, game, leaving, **fields):
    [(player,)] = club.sql("SELECT id FROM players WHERE name = ?", leaving)
    form = await club.press(who, game, "Swap a player")
    return await club.fill(who, form, leaving=[str(player)], **fields)


async def forecast(club, command="matchup", **options):
    """The private answer to the Forecast button."""
    return await club.press(club.ben, await club.run(club.ben, command, **options), "Forecast")
