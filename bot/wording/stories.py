"""A digest in words."""

from bot.services.views.stories import Story
from bot.text import listing, signed, whole
from bot.wording import stats

_NEWCOMERS_NAMED = 6


def title(story: Story) -> str:
    figures = story.stats
    if figures.ladder:
        return f"{figures.period.name} · {figures.ladder.name}"
    return figures.period.name


def news(story: Story) -> list[tuple[str, str]]:
    """Return each line's label and text. What there is none of is left out."""
    figures = story.stats
    lines = []
    if figures.games > 1:
        lines.append(("Most played", stats.most_played(figures)))
    if story.new_leader and figures.rated_on:
        leader = story.new_leader
        text = f"{leader.name} leads {figures.rated_on.name} with {whole(leader.rating)}"
        if leader.ahead_of:
            text += f", ahead of {leader.ahead_of}"
        lines.append(("New leader", text))
    if figures.climber:
        climber = figures.climber
        lines.append(("Biggest climb", f"{climber.name} {signed(climber.form.change)}"))
    if figures.upset:
        upset = stats.upset_text(figures.upset, names_game=figures.games > 1)
        lines.append(("Biggest upset", upset))
    if story.streak:
        lines.append(("Streak", f"{story.streak.name} won {story.streak.wins} in a row"))
    if story.newcomers:
        lines.append(("Newcomers", listing(story.newcomers, _NEWCOMERS_NAMED)))
    return lines
