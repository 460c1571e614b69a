"""What may be shown outside Discord."""

import re
from collections.abc import Iterable

from bot.rating.model import ANONYMOUS
from bot.store.records import Player
from bot.text import fold

# A rating's decimals don't match. A digit before the look-behind makes it six times as fast.
DISCORD_ID = re.compile(r"[0-9](?<![0-9.][0-9])[0-9]{16,}")
_FIGURES = re.compile(r"(?:[0-9]{1,9}(?![0-9])|[-–—−+:,;./()½ ])+")


def player(person: Player) -> Player:
    """Return a copy with no account or former name, and with no name at all if they are hidden."""
    name = person.name
    is_only_an_id = DISCORD_ID.search(name) or name == f"User {person.discord_id}"
    if person.forgotten:
        name = "Former player"
    elif person.hidden and person.id != ANONYMOUS:
        name = "Hidden player"
    elif is_only_an_id:
        name = f"Player {person.id}"
    return Player(person.id, name, "", hidden=person.hidden)


def score(text: str | None) -> str | None:
    """Return a typed score if it is only figures. Words could name anyone, in any spelling."""
    return text if text and _FIGURES.fullmatch(text) else None


def pick(text: str, private_names: re.Pattern[str]) -> str:
    return "Hidden pick" if DISCORD_ID.search(text) or private_names.search(fold(text)) else text


def pattern_for(players: Iterable[Player]) -> re.Pattern[str]:
    """Return a pattern that finds their names, their first names, and `Moss` in `Moss's deck`."""
    names = [fold(name) for player in players for name in player.every_name]
    whole = {*names, *(name.split()[0] for name in names if name.split())}
    parts = {word for name in names for word in re.findall(r"\w{3,}", name)}
    either = ["|".join(map(re.escape, words)) or "(?!)" for words in (whole, parts)]
    return re.compile(rf"(?<!\w)(?:(?:{either[0]})s?(?!\w)|(?:{either[1]})')")
