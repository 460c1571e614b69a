"""Taking a forgotten member out of free text. Their name may be someone else's too."""

import re
from typing import TypeVar

from bot.services.core.context import Context
from bot.services.people.personal import Subject
from bot.store.records import Game, PickName, Result, Version
from bot.text import MAX_SCORE, pick_key, shorten
from bot.values import replace

R = TypeVar("R", Result, Version)
T = TypeVar("T", Result, Version, Game)


class Scrubber:
    def __init__(self, ctx: Context, subject: Subject) -> None:
        mention = rf"<@!?{subject.member.id}>|{subject.member.id}"
        names = "|".join(map(re.escape, subject.spellings + subject.first_names))
        name = rf"{mention}|(?<!\w)(?:{names})"
        self._mention = re.compile(mention)
        self._name = re.compile(rf"{name}(?!\w)", re.IGNORECASE)
        # In the matches of others, a first name may well be someone else's.
        whole_names = "|".join(map(re.escape, subject.spellings))
        possessive = rf"{mention}|(?<!\w)(?:{whole_names})(?=['’])"
        self._possessive = re.compile(possessive, re.IGNORECASE)
        own = set()
        for match in ctx.snapshot.matches_of(subject.ids):
            for game in match.played:
                for player, pick in game.picks:
                    if player in subject.ids and self._name.search(pick):
                        own.add(pick)
        self._own = set(map(pick_key, own))
        # Where others play as Fox, that is a character, whoever is called so too.
        seats = ctx.snapshot.recent_picks(None)
        others = {pick for player, pick in seats if player not in subject.ids}
        self._shared = {pick_key(pick) for pick in others if self._name.fullmatch(pick)}
        # Any other match that needs scrubbing has one of these in its text.
        self.search_terms = {str(subject.member.id), "'", "’", *own}

    def result(self, result: R, is_theirs: bool) -> R:
        games = tuple(self._texts(game, is_theirs) for game in result.games)
        return replace(self._texts(result, is_theirs), games=games)

    def _texts(self, result: T, is_theirs: bool) -> T:
        in_score = self._name if is_theirs else self._mention
        return replace(
            result,
            score=result.score and shorten(in_score.sub("…", result.score), MAX_SCORE),
            picks=tuple((player, self._pick(pick, is_theirs)) for player, pick in result.picks),
        )

    def rename(self, rename: PickName) -> PickName:
        return replace(rename, old=self._pick(rename.old, True), name=self._pick(rename.name, True))

    def _pick(self, pick: str, is_in_their_match: bool) -> str:
        """Scrub a pick.

        One that they played goes from others' matches too, as does `Ben's deck`.
        """
        if pick_key(pick) in self._shared:
            return pick
        is_theirs = is_in_their_match or pick_key(pick) in self._own
        return (self._name if is_theirs else self._possessive).sub("…", pick)
