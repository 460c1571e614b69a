"""Asking before a change, in the same way in every command.

A request is always carried out from its start. Where it meets a doubt, it calls `ask`. That gives
the answer if there is one, and otherwise stops the request, which waits in a draft for a tap.
"""

from typing import Generic, TypeVar

from msgspec import Struct

from bot.errors import Outdated
from bot.services.core import drafts
from bot.services.core.context import Answer, Context
from bot.store.records import Draft
from bot.values import replace

T = TypeVar("T")


class Question(Struct, frozen=True):
    """Each kind is worded by a function in `bot.wording.questions`."""

    offered: list[Answer]


class Request(drafts.Content, Generic[T], frozen=True, kw_only=True):
    """A change that may raise questions."""

    answers: tuple[Answer, ...] = ()
    offered: tuple[Answer, ...] = ()  # These are the answers to the question that it waits at.

    def carry_out(self, ctx: Context) -> T:
        raise NotImplementedError


class Asked(Struct, frozen=True):
    draft: int
    question: Question


class Unanswered(Outdated):
    """Stops a request at a question. Where none can be put, as after Apply, it is a refusal."""

    def __init__(self, question: Question) -> None:
        super().__init__("Things have changed, and that is no longer clear. Run the command again.")
        self.question = question


def ask(ctx: Context, question: Question) -> Answer:
    """Return the answer to a question, or stop the request to ask it.

    An earlier answer holds for as long as the question still offers it.
    """
    offered = {answer.meaning for answer in question.offered}
    for answer in reversed(ctx.answers):
        if answer.meaning in offered:
            return answer
    raise Unanswered(question)


def given(ctx: Context, *kinds: str) -> Answer | None:
    """Return the latest answer that is of one of these kinds."""
    return next((answer for answer in reversed(ctx.answers) if answer.kind in kinds), None)


def submit(ctx: Context, request: Request[T]) -> T | Asked:
    ctx.answers = request.answers
    try:
        return request.carry_out(ctx)
    except Unanswered as doubt:
        ctx.discard()
        waiting = replace(request, offered=tuple(doubt.question.offered))
        return Asked(drafts.save(ctx, waiting), doubt.question)


def answer(ctx: Context, kind: type[Request[T]], draft: int, index: int) -> T | Asked:
    """Add an answer to a waiting request, and carry that out again.

    Each question has a draft of its own, so a second tap can't answer the next one.
    """
    request = drafts.load(ctx, draft, kind)
    if not 0 <= index < len(request.offered):
        raise Outdated("That answer is not on offer. Run the command again.")
    answers = (*request.answers, request.offered[index])
    result = submit(ctx, replace(request, answers=answers, offered=()))
    ctx.delete(Draft, draft)
    return result
