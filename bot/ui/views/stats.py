"""The card of a period's figures."""

from bot.charts import pictures
from bot.services.views import periods
from bot.services.views.stats import Stats
from bot.ui.kit.call import Call
from bot.ui.kit.inputs.options import Completer
from bot.ui.kit.reply import Reply, bold, escape
from bot.ui.views import picks, reviews
from bot.wording import picks as pick_words
from bot.wording import stats as words

complete_period = Completer(periods.choices, given=("ladder",))
_CHART_HEIGHT = 2.3


async def send(call: Call, found: Stats) -> None:
    lines = [bold(words.headline(found))]
    lines += [f"{bold(label + ':')} {escape(text)}" for label, text in words.figures(found)]
    rows = [reviews.buttons(found)]
    table = found.picks
    if table:
        lines += ["", *map(bold, filter(None, [pick_words.answer(table.records)]))]
        lines += picks.lines(table.records[: picks.PER_PAGE])
        during = found.period.start, found.period.end
        rows.append(picks.buttons(table.ladder, table.player, *during, len(table.records)))
    reply = Reply(words.title(found), lines, words.notes(found), rows=rows)
    activity = found.activity
    if activity is None:
        await call.send(reply)
        return
    heading, busiest = f"Plays by {activity.unit}", words.busiest(activity)
    columns = [(words.column(start, activity.unit), plays) for start, plays in activity.columns]
    drawing = pictures.columns(heading, columns)
    alt_text = f"{heading}. {busiest}."
    chart = call.host.studio.draw(call.actor.server_id, drawing, alt_text, _CHART_HEIGHT)
    await call.send_with_chart(reply, chart, [busiest])
