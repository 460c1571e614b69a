"""A scorekeeper's changes to players, in words."""

from bot.services.admin import players
from bot.text import count, day_text, whole
from bot.wording.summaries import Summary, register

_UNDO_HINT = "It can be taken back with `/player unlink`."


@register
def _linked(change: players.Linked) -> Summary:
    guests = count(len(change.pairs), "guest")
    lines = [f"Guest {guest} is {member}." for guest, member in change.pairs]
    return Summary(f"Link {guests}?", f"Linked {guests}", lines, [_UNDO_HINT])


@register
def _merged(change: players.Merged) -> Summary:
    question = f"Merge {change.player} into {change.into}?"
    return Summary(question, f"Merged {change.player} into {change.into}", hints=[_UNDO_HINT])


@register
def _unlinked(change: players.Unlinked) -> Summary:
    lines = ["Each keeps the matches that were reported under their own name."]
    for old, new in change.renamed:
        lines.append(f"Another guest is called {old}, so this one becomes {new}.")
    question = f"Separate {change.player} from {change.former}?"
    return Summary(question, f"Separated {change.player} from {change.former}", lines)


@register
def _unadjusted(change: players.Unadjusted) -> Summary:
    if change.rating is None:
        question = f"Take back {change.player}'s adjustment of earlier games?"
        done = f"Took back {change.player}'s adjustment of earlier games"
    else:
        question = f"Take back {change.player}'s adjustment to {whole(change.rating)}?"
        done = f"Took back {change.player}'s adjustment to {whole(change.rating)}"
    lines = [f"It was made on {day_text(change.made_on)}."]
    return Summary(question, done, lines, announce=True)


def adjusted(change: players.Adjusted) -> str:
    player, ladder = change.player, change.ladder
    games = count(change.games or 0, "game")
    if change.after is None:
        return f"{player} has {games} played before {ladder}."
    after = whole(change.after)
    if change.before is None and change.games is None:
        return f"{player} starts {ladder} at {after}."
    if change.before is None:
        return f"{player} starts {ladder} at {after}, with {games} played before."
    before = whole(change.before)
    if change.games is None:
        return f"{player} goes from {before} to {after} on {ladder}."
    return f"{player} goes from {before} to {after} on {ladder}, with {games} played before."


def junior_marked(change: players.JuniorMarked) -> str:
    if change.is_junior:
        text = f"{change.player} is now a junior on {change.ladder}."
    else:
        text = f"{change.player} is no longer a junior on {change.ladder}."
    return text if change.matters else f"{text} That matters only under FIDE's K policy."


def renamed(change: players.Renamed) -> str:
    text = f"{change.old} is now called {change.new}."
    if change.merged_into:
        return f"{text} Their games still count as {change.merged_into}'s."
    return text


def hidden_set(change: players.HiddenSet) -> str:
    if change.is_hidden:
        return f"{change.player} is off the boards. Their games still count."
    return f"{change.player} is back on the boards."


def block_set(change: players.BlockSet) -> str:
    if change.is_blocked:
        return f"{change.member} can no longer report, settle reports or join nights."
    return f"{change.member} can again report, settle reports and join nights."
