"""A ladder's picks: what its players play as, such as a faction, a deck or a colour.

A match keeps each pick as it was spelled. A rename is another record, so it can be taken back.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property

from bot.errors import NotFound, Refusal
from bot.ids import DiscordId, LadderId, PlayerId
from bot.services.core import questions
from bot.services.core.context import Answer, Context
from bot.services.ladders import ladders
from bot.services.people import publicity, roster
from bot.spelling import likeness, nearest
from bot.store.records import Match, PickName, Picks, Version
from bot.text import MAX_NAME, clean, fold, listing, pick_key, quoted
from bot.values import replace

NO_PICK = "-"  # Typing this takes a seat's pick away.
_NEARLY_THE_SAME = 0.75


class WhichPick(questions.Question, frozen=True):
    typed: str


class Catalogue:
    """The picks of one ladder."""

    def __init__(self, ctx: Context, ladder: LadderId) -> None:
        self._ctx, self._ladder = ctx, ladder
        self._renamed = {pick_key(rename.old): rename.name for rename in ctx.all(PickName, ladder)}

    def own_name(self, pick: str) -> str:
        """Return what a stored pick is called now."""
        return self._renamed.get(pick_key(pick), pick) if self._renamed else pick

    def name(self, pick: str) -> str:
        """Return what a stored pick is called now, as the reader may see it."""
        return self.public_name(pick) if self._ctx.actor.is_public else self.own_name(pick)

    def public_name(self, pick: str) -> str:
        """Return what a stored pick is called now, unless that would name a hidden player."""
        return publicity.pick(self.own_name(pick), self._private_names)

    def known(self, first: Iterable[PlayerId] = ()) -> list[str]:
        """Return the ladder's picks, latest first, with those of some players before all others."""
        own = set(first)
        recent = list(self._ctx.snapshot.recent_picks(self._ladder))
        picks = [pick for player, pick in recent if player in own]
        picks += [pick for _, pick in recent]
        names = map(self.name, dict.fromkeys(picks))
        return list({pick_key(name): name for name in names}.values())

    def spelling(self, pick: str) -> str | None:
        """Return the ladder's own spelling of a pick, if it has that pick."""
        return self._spellings.get(pick_key(pick))

    def are_one(self, pick: str, other: str) -> bool:
        return pick == other or pick_key(self.own_name(pick)) == pick_key(self.own_name(other))

    def find(self, typed: str) -> str:
        """Return the pick that was typed for a lookup, which asks nothing."""
        if known := self.spelling(typed):
            return self.name(known)
        raise self.unknown(typed)

    def unknown(self, typed: str) -> NotFound:
        near = listing(list(map(quoted, self._near(typed))), last="or")
        hint = f" Did you mean {near}?" if near else ""
        return NotFound(f"Nobody has played as {quoted(typed)} on this ladder.{hint}")

    def meant(self, typed: str) -> str:
        """Return the pick that was typed, and ask about a new one that is close to a known one."""
        pick = valid(typed)
        near = [] if self.spelling(pick) else self._near(pick)
        if near:
            offered = [Answer("pick", name=name, about=(pick, name)) for name in near]
            offered.append(Answer("new-pick", name=pick, about=(pick,)))
            pick = questions.ask(self._ctx, WhichPick(offered, pick)).name
        return self.adopt(pick)

    def adopt(self, pick: str) -> str:
        """Return the ladder's spelling of a pick. For a new pick, that is this one from now on."""
        return self._spellings.setdefault(pick_key(pick), pick)

    def _near(self, pick: str) -> list[str]:
        """List the known picks that this may be a misspelling of, or a longer or shorter name."""
        typed, names = fold(pick), {fold(name): name for name in self.known()}
        misspelt = [name for name in nearest(typed, names) if _may_be_misspelt(typed, name)]
        contained = [name for name in names if _is_part_of_either(typed, name)]
        return [names[name] for name in dict.fromkeys([*misspelt, *contained])][:3]

    @cached_property
    def _spellings(self) -> dict[str, str]:
        renames = self._ctx.all(PickName, self._ladder)
        names = [*(rename.old for rename in renames), *self._renamed.values(), *self.known()]
        return {pick_key(name): name for name in names}

    @cached_property
    def _private_names(self) -> re.Pattern[str]:
        return publicity.pattern_for(self._ctx.store.hidden())


def _may_be_misspelt(typed: str, name: str) -> bool:
    """Return whether a typed pick may be a misspelling of a known one.

    Picks often end alike, as Birds and Lizards do, so another first letter needs more proof.
    """
    return typed[0] == name[0] or likeness(typed, name) >= _NEARLY_THE_SAME


def _is_part_of_either(typed: str, name: str) -> bool:
    """Return whether one has all the words of the other, as Woodland Alliance has Alliance."""
    fewer, more = sorted((set(re.findall(r"\w+", text)) for text in (typed, name)), key=len)
    return bool(fewer) and fewer <= more


def valid(typed: str) -> str:
    pick = clean(typed)
    if len(pick) > MAX_NAME:
        raise Refusal(f"A pick has at most {MAX_NAME} characters, and {quoted(pick, 30)} has more.")
    if pick == NO_PICK:
        raise Refusal("A pick can't be called `-`, since typing that removes a pick.")
    if not pick or roster.MENTION.search(pick):
        raise Refusal("A pick is what someone played as, such as a faction, and no mention.")
    return pick


def settled(
    ctx: Context, ladder: LadderId, typed: Mapping[PlayerId, str], had: Picks = ()
) -> Picks:
    """Return a match's picks, once those that were typed are added in the ladder's spelling."""
    picks = dict(had)
    catalogue = Catalogue(ctx, ladder) if typed else None
    for player, pick in typed.items():
        if pick.strip() == NO_PICK:
            picks.pop(player, None)
        elif catalogue and not catalogue.are_one(pick, picks.get(player, "")):
            picks[player] = catalogue.meant(pick)
    return tuple(sorted(picks.items()))


def moved(ctx: Context, match: Match, ladder: LadderId) -> Match:
    """Return a match on another ladder, with its picks called as they were shown."""
    if not match.picks or ladder == match.ladder:
        return replace(match, ladder=ladder)
    old, new = Catalogue(ctx, match.ladder), Catalogue(ctx, ladder)

    def respelt(picks: Picks) -> Picks:
        return tuple((player, new.adopt(old.own_name(pick))) for player, pick in picks)

    return replace(match.with_result(match.result.with_picks(respelt)), ladder=ladder)


def shown(ctx: Context, match: Match | Version) -> dict[PlayerId, str]:
    """Return a match's picks by player. A visitor gets none of a hidden player's."""
    if not match.picks:
        return {}
    catalogue, picks = Catalogue(ctx, match.ladder), dict(match.picks)
    people = roster.stored(ctx, picks) if ctx.actor.is_public else {}
    hidden = {player for player, person in people.items() if person.hidden}
    return {player: catalogue.name(pick) for player, pick in picks.items() if player not in hidden}


def keys(ctx: Context, ladder: LadderId, picks: Mapping[PlayerId, str]) -> dict[PlayerId, str]:
    """Return picks as the forecast knows them, with merged players and joined picks as one."""
    if not picks:
        return {}
    catalogue = Catalogue(ctx, ladder)
    return {ctx.root(player): pick_key(catalogue.own_name(pick)) for player, pick in picks.items()}


def choices(
    ctx: Context, typed: str, ladder: str | None, account: DiscordId | None = None
) -> list[tuple[str, str]]:
    """Suggest picks, first those that this account has played, or else the member's own."""
    player = ctx.store.member(account or ctx.member.id)
    own = roster.aliases(ctx, ctx.root(player.id)) if player else set()
    known = Catalogue(ctx, ladders.resolve(ctx, ladder).id).known(own)
    return [(name, name) for name in known if pick_key(typed) in pick_key(name)]
