"""Different people who have one name, in a format that gives each an id."""

from collections.abc import Collection, Mapping

from bot.text import MAX_NAME, clean, fold, listing, quoted, shorten


def new_names(people: Mapping[str, str]) -> dict[str, str]:
    """Return a new name, by id, for everyone who isn't the first to have theirs.

    After Alex comes Alex (id 7).
    """
    seen = set()
    renamed = {}
    for key, name in people.items():
        folded = fold(name)
        if folded and folded in seen:
            mark = f" (id {shorten(clean(key), 36)})"
            renamed[key] = shorten(clean(name), MAX_NAME - len(mark)) + mark
        seen.add(folded)
    return renamed


def describe(names: Collection[str]) -> list[str]:
    if not names:
        return []
    return [f"Told apart from someone of the same name: {listing([*map(quoted, names)], 5)}."]
