"""Telling whether a draft, of whatever kind, holds a member's name or id."""

import json
import re
import unicodedata
from collections.abc import Iterable

import msgspec

from bot.services.core.context import Context, Member
from bot.store.records import Draft
from bot.text import MAX_NAME, fold

_NOT_PEOPLE = ("type", "ladder")  # These are a struct's tag, and a ladder's name.
_JSON_ESCAPES = re.compile(r'(?:\\u[0-9a-fA-F]{4}|\\["\\/bfnrt])++')


class DraftSearch:
    """Looks for the member's id, and for their names as whole words."""

    def __init__(self, ctx: Context, spellings: Iterable[str]) -> None:
        self._ctx, self._id = ctx, ctx.member.id
        self._names = {fold(spelling) for spelling in spellings}
        spaced = (r"\s+".join(map(re.escape, name.split())) for name in self._names)
        self._pattern = re.compile(rf"(?<!\w)(?:{'|'.join(spaced)})(?!\w)")

    def finds(self, draft: Draft) -> bool:
        return draft.author == self._id or self._holds(msgspec.msgpack.decode(draft.payload))

    def _holds(self, value: object) -> bool:
        match value:
            case {"type": Member.__struct_config__.tag, "id": member}:
                return bool(member == self._id)  # Another member may have the same name.
            case dict():
                return any(
                    self._holds(item) for key, item in value.items() if key not in _NOT_PEOPLE
                )
            case list():
                return any(map(self._holds, value))
            case str():
                return self._is_in(value) and not self._is_another_player(value)
            case bytes():
                return self._may_be_in_file(value)
        return value == self._id

    def _is_in(self, text: str) -> bool:
        folded = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
        return bool(self._pattern.search(folded))

    def _is_another_player(self, text: str) -> bool:
        """Return whether a text is another player's name, such as Ben Moss when Ben leaves."""
        if len(text) > MAX_NAME or fold(text) in self._names:
            return False
        return bool(self._ctx.store.players_named(fold(text)))

    def _may_be_in_file(self, data: bytes) -> bool:
        """Return whether a file may name the member.

        Only UTF-8 can be searched: a workbook or another encoding could hide a name.
        """
        text = data.decode(errors="replace")
        if "\ufffd" in text or "\0" in text:
            return True
        unescaped = _JSON_ESCAPES.sub(lambda found: json.loads(f'"{found[0]}"'), text)
        return self._is_in(text) or self._is_in(unescaped)
