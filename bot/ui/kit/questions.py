"""Putting a request's questions to its author, and showing what comes of it in the end."""

from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from discord import ButtonStyle

from bot.services.core import drafts, questions
from bot.services.core.context import Answer
from bot.services.core.questions import Asked, Request
from bot.ui.kit import actions
from bot.ui.kit.actions import Action, action, button, in_rows, menu
from bot.ui.kit.call import Call
from bot.ui.kit.reply import AMBER, CANCELLED, RED, Reply, bold, escape, prose
from bot.wording import questions as wording

T = TypeVar("T")

_IN_MENU = -1
# An answer of one of these kinds leaves its request for an action, which gets the draft.
WAYS_OUT: dict[str, Action[[int]]] = {}


class Flow(Generic[T]):
    """A way to carry out one kind of request: it asks each question, and then calls `show`.

    Its `name` goes in the ids of its buttons, as an action's does.
    """

    def __init__(
        self, name: str, kind: type[Request[T]], show: Callable[[Call, T], Awaitable[None]]
    ) -> None:
        self._kind = kind
        self._show = show
        self._answer = Action(name, self._on_answer)

    async def __call__(self, call: Call, request: Request[T]) -> None:
        await self.show(call, await call.write(questions.submit, request))

    async def show(self, call: Call, result: T | Asked) -> None:
        if isinstance(result, Asked):
            await call.step(self._card(result))
        else:
            await self._show(call, result)

    def answer_id(self, draft: int, index: int) -> str:
        return self._answer.id(draft, index)

    async def _on_answer(self, call: Call, draft: int, index: int) -> None:
        index = actions.number(call) if index == _IN_MENU else index
        await self.show(call, await call.write(questions.answer, self._kind, draft, index))

    def _id_of(self, answer: Answer, draft: int, index: int) -> str:
        way_out = WAYS_OUT.get(answer.kind)
        return way_out.id(draft) if way_out else self._answer.id(draft, index)

    def _card(self, asked: Asked) -> Reply:
        words, draft = wording.words(asked.question), asked.draft
        labels = list(map(wording.label, asked.question.offered))
        last = [button("Cancel", cancel.id(draft))] if words.can_cancel else []
        if words.menu:
            options = [(label, index) for index, label in enumerate(labels)]
            rows = [[menu(words.menu, self._answer.id(draft, _IN_MENU), options)], last]
        else:
            answers = []
            for index, answer in enumerate(asked.question.offered):
                style = ButtonStyle.primary if index == 0 else ButtonStyle.secondary
                answers.append(button(labels[index], self._id_of(answer, draft, index), style))
            rows = in_rows([*answers, *last])
        if words.is_refusal:
            return Reply(lines=[prose(words.question)], colour=RED, rows=rows, private=True)
        lines = [bold(words.question), *map(escape, words.lines), prose(words.hint)]
        return Reply(lines=list(filter(None, lines)), colour=AMBER, rows=rows, private=True)


@action("cancel")
async def cancel(call: Call, draft: int) -> None:
    await call.write(drafts.close, draft)
    await call.update(CANCELLED)
