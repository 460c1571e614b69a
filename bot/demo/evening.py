"""The demo's script: one short evening, through the real commands."""

from collections.abc import Awaitable, Callable
from typing import Any

from simcord import MemberActor, ResponseMessage

from bot.demo.server import SimulatedServer, controls, messages

# A narrator is shown who did what, and then the cards that came of it.
Narrator = Callable[[MemberActor, str, list[ResponseMessage]], Awaitable[None]]


def _old_spreadsheet() -> bytes:
    results = "AB CD AC BD DA CB AB DC AD BC CA BD AB CD AC DB AD CB BA CD AC BD"
    names = {"A": "Ada", "B": "Ben", "C": "Cy", "D": "Dot"}
    rows = [
        f"{day}.12.2025;{names[result[0]]};{names[result[1]]}"
        for day, result in enumerate(results.split(), start=1)
    ]
    return "\n".join(["Table tennis, December", "Date;Winner;Loser", *rows]).encode()


class Evening:
    def __init__(self, server: SimulatedServer, narrate: Narrator) -> None:
        self._server = server
        self._narrate = narrate
        self.ada = server.member("Ada", server.managers)
        self.ben, self.cy, self.dot = map(server.member, ("Ben", "Cy", "Dot"))

    async def play(self) -> None:
        await self._server.env.settle()
        await self._first_games()
        await self._report_by_taps()
        await self._import_history()
        await self._night()
        await self._cup()
        await self._second_game()
        await self._type(self.ben, "leaderboard", ladder="All games")
        await self._type(self.ben, "leaderboard")

    async def _first_games(self) -> None:
        ada, ben, cy, dot = self.ada, self.ben, self.cy, self.dot
        await self._type(ada, "report win", opponent=ben, score="11-7")
        await self._type(ben, "expected", opponent=ada)
        order = f"{dot.mention} > me = Eli > {ben.mention}"
        question = await self._type(cy, "report ranking", order=order)
        await self._press(cy, question, "Add Eli as a guest")
        preview = await self._type(ada, "match edit", id=1, result="swap")
        await self._press(ada, preview, "Apply", quietly=True)
        await self._type(dot, "match show", id=1)

    async def _report_by_taps(self) -> None:
        ben, cy, dot = self.ben, self.cy, self.dot
        result = await dot.context_menu(self._server.channel, "Report a game", cy)
        await self._narrate(dot, "picks Report a game on Cy's menu, under Apps", messages(result))
        await self._press(dot, messages(result)[-1], "I won")

        leaderboard = await self._type(ben, "leaderboard")
        form = await self._press(ben, leaderboard, "Report a game")
        await self._press(ben, form, "Same table")
        await self._press(ben, form, "Ben", quietly=True)
        await self._press(ben, form, "The rest lost")

    async def _import_history(self) -> None:
        await self._type(self.ada, "tier preset")
        preview = await self._type(self.ada, "import", file=("december.csv", _old_spreadsheet()))
        await self._press(self.ada, preview, "Link and apply", quietly=True)
        await self._type(self.cy, "rating")
        await self._type(self.cy, "expected", opponent=self.ada)

    async def _night(self) -> None:
        panel = await self._type(self.ada, "night start", format=2)
        for member in (self.ada, self.ben, self.cy, self.dot):
            await self._press(member, panel, "Join", quietly=member is not self.dot)
        for member, winner in ((self.ben, 1), (self.cy, 0), (self.dot, 1)):
            await self._server.env.advance_time(900)
            game = self._server.message(self._server.channel.history()[-1].id)
            if member is self.ben:
                await self._narrate(member, "is pinged for a game", [game])
            label = controls(game)[winner]["label"]
            await self._press(member, game, label, quietly=member is not self.ben)
        await self._type(self.ada, "night end")

    async def _cup(self) -> None:
        players = f"me, {self.ben.mention}, {self.cy.mention}, {self.dot.mention}"
        panel = await self._type(
            self.ada, "tournament create", name="Winter Cup", format="knockout", players=players
        )
        await self._press(self.ada, panel, "Start", quietly=True)
        await self._settle_cup_game(0)
        await self._settle_cup_game(1)
        await self._type(self.ben, "tournament show")
        await self._settle_cup_game(1)
        podium = self._server.message(self._server.channel.history()[-1].id)
        await self._narrate(self.ben, "sees the podium", [podium])

    async def _settle_cup_game(self, winner: int) -> None:
        await self._server.env.advance_time(900)
        game_cards = []
        for message in self._server.channel.history():
            card = self._server.message(message.id)
            if any(control.get("label") == "Draw" for control in controls(card)):
                game_cards.append(card)
        game = game_cards[-1]
        await self._press(self.ada, game, controls(game)[winner]["label"], quietly=True)

    async def _second_game(self) -> None:
        ada, cy = self.ada.mention, self.cy.mention
        scores = f"me as Marquise 30, {cy} as Eyrie 24, {ada} as Vagabond 19"
        question = await self._type(self.dot, "report scores", scores=scores, ladder="Root")
        await self._press(self.dot, question, "Add Root as a game")

    async def _type(self, member: MemberActor, command: str, **options: Any) -> ResponseMessage:
        result = await member.slash(self._server.channel, command, **options)
        words = [f"{name}:{self._as_typed(value)}" for name, value in options.items()]
        await self._narrate(member, " ".join([f"types /{command}", *words]), messages(result))
        return messages(result)[-1]

    async def _press(
        self, member: MemberActor, message: ResponseMessage, label: str, *, quietly: bool = False
    ) -> ResponseMessage:
        result = await member.click(message, label=label)
        shown = [] if quietly else messages(result)
        await self._narrate(member, f"presses [{label}]", shown)
        return messages(result)[-1]

    def _as_typed(self, value: object) -> str:
        """Return an option's value as a member would see it in Discord's input box."""
        if isinstance(value, tuple):
            return str(value[0])  # A file is a pair of its name and its bytes.
        text = value.mention if isinstance(value, MemberActor) else str(value)
        for name, member in self._server.members.items():
            text = text.replace(member.mention, f"@{name}")
        return text
