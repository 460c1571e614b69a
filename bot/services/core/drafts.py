"""Previews, questions and forms that wait in the database for their author's next tap."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TypeVar

import msgspec

from bot.errors import NotAllowed, Outdated
from bot.rating.model import DAY
from bot.services.core.context import Context
from bot.store.records import Draft

LIFETIME = DAY
_PER_AUTHOR = 20
_BYTES_PER_AUTHOR = 25 * 2**20


class Content(msgspec.Struct, frozen=True):
    """What a draft holds. Each kind has a `tag`, which is stored, and so outlasts a renaming."""


S = TypeVar("S", bound=Content)


def save(ctx: Context, content: Content, draft: int | None = None, stamp: str = "") -> int:
    """Store a new draft, which takes the id of the interaction, or replace one."""
    draft = draft or ctx.actor.interaction or ctx.rng.getrandbits(62)
    payload = msgspec.msgpack.encode(content)
    others = [row for row in ctx.snapshot.draft_sizes(ctx.member.id) if row[0] != draft]
    held = len(payload)
    for count, (other, size) in enumerate(others, start=2):
        held += size
        if count > _PER_AUTHOR or held > _BYTES_PER_AUTHOR:
            ctx.delete(Draft, other)
    ctx.put(Draft(draft, ctx.member.id, ctx.now + LIFETIME, tag_of(type(content)), stamp, payload))
    return draft


def load(ctx: Context, draft: int, kind: type[S]) -> S:
    """Return a draft's content, which must be of the given class or one derived from it."""
    record = _own(ctx, draft)
    for candidate in family(kind):
        if tag_of(candidate) == record.kind:
            # An earlier release may have given it other fields.
            with suppress(msgspec.ValidationError):
                return msgspec.msgpack.decode(record.payload, type=candidate)
    raise Outdated("That step is already done or out of date. If need be, run the command again.")


def family(kind: type[S]) -> Iterator[type[S]]:
    yield kind
    for derived in kind.__subclasses__():
        yield from family(derived)


def tag_of(kind: type[Content]) -> str:
    return str(kind.__struct_config__.tag)


def stamp_of(ctx: Context, draft: int) -> str:
    return _own(ctx, draft).stamp


def close(ctx: Context, draft: int) -> None:
    _own(ctx, draft)
    ctx.delete(Draft, draft)


def _own(ctx: Context, draft: int) -> Draft:
    record = ctx.get(Draft, draft)
    if record is None or record.expires_at <= ctx.now:
        raise Outdated("That is already done, cancelled or over a day old. Nothing has changed.")
    if record.author != ctx.member.id:
        raise NotAllowed("Only the person who started this can finish it.")
    return record


def revise(ctx: Context, draft: int, content: S) -> S:
    save(ctx, content, draft)
    return content
