"""A scorekeeper's changes to players, in words."""

from bot.services.admin import players
from bot.text import count, day_text, whole
from bot.wording.summaries import Summary, register

_UNDO_HINT = "It can be taken back with `/player unlink`."


@register
def _linked(it: players.Linked) -> Summary:
    what = count(len(it.pairs), "guest")
    lines = [f"Guest {guest} is {member}." for guest, member in it.pairs]
    return Summary(f"Link {what}?", f"Linked {what}", lines, [_UNDO_HINT])


@register
def _merged(it: players.Merged) -> Summary:
    what = f"{it.player} into {it.into}"
    return Summary(f"Merge {what}?", f"Merged {what}", hints=[_UNDO_HINT])


@register
def _unlinked(it: players.Unlinked) -> Summary:
    what = f"{it.player} from {it.former}"
    lines = ["Each keeps the matches that were reported under their own name."]
    for old, new in it.renamed:
        lines.append(f"Another guest is called {old}, so this one becomes {new}.")
    return Summary(f"Separate {what}?", f"Separated {what}", lines)


@register
def _unadjusted(it: players.Unadjusted) -> Summary:
    set_to = "of earlier games" if it.rating is None else f"to {whole(it.rating)}"
    what = f"{it.player}'s adjustment {set_to}"
    lines = [f"It was made on {day_text(it.made_on)}."]
    return Summary(f"Take back {what}?", f"Took back {what}", lines, announce=True)


def adjusted(it: players.Adjusted) -> str:
    earlier = f"{count(it.games or 0, 'game')} played before"
    if it.after is None:
        return f"{it.player} has {earlier} {it.ladder}."
    text = f"{it.player} starts {it.ladder} at {whole(it.after)}"
    if it.before is not None:
        text = f"{it.player} goes from {whole(it.before)} to {whole(it.after)} on {it.ladder}"
    return f"{text}." if it.games is None else f"{text}, with {earlier}."


def junior_marked(it: players.JuniorMarked) -> str:
    text = f"{it.player} is {'now' if it.is_junior else 'no longer'} a junior on {it.ladder}."
    return text if it.matters else f"{text} That matters only under FIDE's K policy."


def renamed(it: players.Renamed) -> str:
    text = f"{it.old} is now called {it.new}."
    return f"{text} Their games still count as {it.merged_into}'s." if it.merged_into else text


def hidden_set(it: players.HiddenSet) -> str:
    if it.is_hidden:
        return f"{it.player} is off the boards. Their games still count."
    return f"{it.player} is back on the boards."


def block_set(it: players.BlockSet) -> str:
    can = "can no longer" if it.is_blocked else "can again"
    return f"{it.member} {can} report, settle reports or join nights."
