"""Cards about one player, or two."""

from collections.abc import Sequence
from dataclasses import replace

from bot.charts import pictures
from bot.ids import LadderId, PlayerId
from bot.rating.model import PROVISIONAL_GAMES, Standing
from bot.services.people.roster import Who
from bot.services.views import past_games, profiles
from bot.services.views.coop_plays import CoopRow
from bot.services.views.past_games import EventRow, History, MatchRow
from bot.services.views.profiles import (
    Career,
    Curve,
    Profile,
    Rivalry,
)
from bot.store.records import Match
from bot.text import count, day_text, listing, ordinal, signed, whole
from bot.ui.kit.actions import action, pager
from bot.ui.kit.call import Call
from bot.ui.kit.reply import Reply, bold, escape
from bot.wording import histories, results, standings

_PLURALS = {"win": "wins", "draw": "draws", "loss": "losses"}
_BEST_GAMES = 4
_FAVOURITES = 3
_SPARKS = "▁▂▃▄▅▆▇█"


async def send_profile(call: Call, who: Who, ladder: str | None, private: bool = False) -> None:
    profile = await call.read(profiles.profile, who, ladder)
    curves = [profile.career.curve] if profile.career else []
    await _send_with_curves(call, replace(_profile(profile), private=private), curves)


async def send_rivalry(call: Call, rivalry: Rivalry) -> None:
    await _send_with_curves(call, _rivalry(rivalry), rivalry.curves)


def history(found: History) -> Reply:
    title = f"{found.player.name}'s matches · {found.ladder.name}"
    if not found.rows:
        return Reply(title, ["No games here yet.", *_other_ladders_hint(found.elsewhere)])
    lines = [_row(row) for row in found.rows]
    row_of_buttons = pager(
        found.page, found.pages, lambda to: turn.id(found.player.id, found.ladder.id, to)
    )
    footer = f"Page {found.page + 1} of {found.pages} · /match show explains a match"
    return Reply(
        title, [*lines, *_other_ladders_hint(found.elsewhere)], footer, rows=[row_of_buttons]
    )


def _row(row: MatchRow | EventRow | CoopRow) -> str:
    if isinstance(row, CoopRow):
        mark = "W" if row.match.coop == "won" else "L"
        headline = escape(results.headline(row.result))
        return f"`{mark}` {headline}\n*{escape(_details(row.match, row))}*"
    if isinstance(row, MatchRow):
        return _match_row(row)
    return _history_row("•", row.step, *histories.event(row))


def _details(match: Match, row: MatchRow | CoopRow) -> str:
    score = results.typed_score(match) or results.bare_scores(match)
    return " · ".join(filter(None, [f"Match {match.number}", row.ladder, day_text(row.day), score]))


def _match_row(row: MatchRow) -> str:
    match, finish = row.game.match, row.game.finish
    mark = histories.mark(finish)
    if finish.sides > 2:
        mark = f"{mark} of {finish.sides}"
    return _history_row(mark, row.game.step, results.in_brief(row.result), _details(match, row))


def _history_row(mark: str, step: Standing, what: str, details: str) -> str:
    moved = f"**{whole(step.rating)}** ({signed(step.rating - step.before)})"
    return f"`{mark}` {moved} {escape(what)}\n*{escape(details)}*"


@action("history-page")
async def turn(call: Call, player: PlayerId, ladder: LadderId, page: int) -> None:
    await call.update(history(await call.read(past_games.history, player, ladder, page)))


def _profile(profile: Profile) -> Reply:
    standing = profile.standing
    rank = f"{ordinal(profile.rank)} of {profile.ranked:,}" if profile.rank else "not on the board"
    lines = [" · ".join([f"**{standings.rating(standing)}**", rank, *map(escape, profile.badges)])]
    career = profile.career
    if career:
        played = standings.record(standing)
        if standing.season_games < standing.games:
            played += f" this season, {count(standing.games, 'game')} in all"
        lines += [f"{played} · peak {whole(standing.peak)}", *_career(career)]
    elif profile.coop:
        lines.append("No rated games here yet: this is the rating that they start with.")
    else:
        lines.append("No games here yet: this is the rating that they start with.")
    most_played = sorted(profile.picks, key=lambda pick: (-pick.plays, pick.name))[:_FAVOURITES]
    if most_played:
        favourites = [f"{escape(pick.name)} ({pick.plays:,})" for pick in most_played]
        lines.append(f"Plays most as: {', '.join(favourites)}")
    if profile.tournaments_won:
        lines.append(f"🏆 Won {escape(listing(profile.tournaments_won, 3))}")
    coop = profile.coop
    if coop:
        label = "Co-operative, at other games" if coop.is_elsewhere else "Co-operative"
        lines.append(f"{label}: won {coop.won:,} of {coop.played:,}")
    if profile.overall:
        lines.append(f"{escape(profile.overall[0])}: {standings.rating(profile.overall[1])}")
    if profile.best_games:
        best = profile.best_games[:_BEST_GAMES]
        games = ", ".join(f"{escape(name)} {standings.rating(there)}" for name, there in best)
        lines.append(f"Best games: {games}")
    notes = []
    if standing.is_provisional:
        notes.append(f"A ? means fewer than {PROVISIONAL_GAMES} games.")
    if career:
        notes.append(standings.margin(career.margin))
    if career and career.games < standing.games:
        notes.append(f"From form on, the figures cover the last {career.games:,} games.")
    return Reply(f"{profile.player.name} · {profile.ladder}", lines, " ".join(notes))


def _career(career: Career) -> list[str]:
    form = _form([histories.mark(finish) for finish in career.form])
    outcome = career.form[-1].outcome if career.streak > 1 else None
    if outcome:
        form += f" · {career.streak} {_PLURALS[outcome]} in a row"
    lines = [
        f"Form: {form}",
        f"Scored {career.scored:.1f} against {career.expected:.1f} expected "
        f"({signed(career.scored - career.expected)})",
    ]
    best = career.best_win
    if best:
        beaten = escape(listing(best.opponents, 3))
        lines.append(f"Best win: {beaten} ({whole(best.rating)}), match {best.match}")
    if career.rival:
        rival, against = career.rival
        lines.append(f"Toughest rival: {escape(rival)} ({standings.head_to_head(against)})")
    if career.teammate:
        teammate, together = career.teammate
        lines.append(f"Best teammate: {escape(teammate)} ({standings.record(together)})")
    return lines


def _rivalry(rivalry: Rivalry) -> Reply:
    first, second = rivalry.names
    tally = rivalry.against
    if tally.games:
        high, low = sorted((tally.wins, tally.losses), reverse=True)
        leader = first if tally.wins > tally.losses else second
        lead = f"Level at {high}–{low}" if high == low else f"{leader} leads {high}–{low}"
        draws = f", with {count(tally.draws, 'draw')}" if tally.draws else ""
        latest = [histories.LETTERS[score] for score in rivalry.latest]
        lines = [
            bold(lead) + draws,
            f"{escape(first)} scored {tally.score:.1f} against {rivalry.expected:.1f} expected "
            f"({signed(tally.score - rivalry.expected)})",
            f"{escape(first)}'s latest: {_form(latest)}",
        ]
        for total in rivalry.sets:
            who = first if total.ladder == rivalry.ladder else f"{first} at {total.ladder}"
            lines.append(escape(f"{who}: {standings.sets_and_points(total)}"))
    else:
        lines = [
            "**They haven't played each other here.**",
            *_other_ladders_hint(rivalry.elsewhere),
        ]
    if rivalry.together.games:
        lines.append(f"As teammates: {standings.record(rivalry.together)}")
    keys = dict(zip((curve.name for curve in rivalry.curves), pictures.LINE_KEYS, strict=False))
    legend = []
    for name, rating in zip(rivalry.names, rivalry.ratings, strict=True):
        legend.append(f"{keys.get(name, '')} {escape(name)} {whole(rating)}".strip())
    lines.append(" · ".join(legend))
    return Reply(f"{first} vs {second} · {rivalry.ladder}", lines)


def _other_ladders_hint(ladders: list[str]) -> list[str]:
    return [f"Try the `ladder` option: {escape(listing(ladders, 6, 'or'))}."] if ladders else []


def _form(marks: Sequence[str]) -> str:
    between = " " if any(len(mark) > 1 for mark in marks) else ""
    return f"`{between.join(marks)}`"


async def _send_with_curves(call: Call, reply: Reply, curves: Sequence[Curve]) -> None:
    if not curves:
        await call.send(reply)
        return
    alt_text = "Rating over time. " + " ".join(map(_in_words, curves))
    chart = call.host.studio.draw(call.actor.server_id, pictures.curves(curves), alt_text)
    await call.send_with_chart(reply, chart, [_sparkline(curve) for curve in curves])


def _in_words(curve: Curve) -> str:
    ratings = [whole(rating) for rating in curve.ratings]
    return (
        f"{curve.name} goes from {ratings[0]} to {ratings[-1]}, with a low of {min(ratings)} and "
        f"a high of {max(ratings)}."
    )


def _sparkline(curve: Curve) -> str:
    ratings = curve.ratings
    width = min(len(ratings), 14)
    low = min(ratings)
    span = max(ratings) - low or 1
    sampled = (ratings[n * (len(ratings) - 1) // max(1, width - 1)] for n in range(width))
    bars = "".join(_SPARKS[round((rating - low) / span * 7)] for rating in sampled)
    return f"{escape(curve.name)}: {whole(ratings[0])} {bars} {whole(ratings[-1])}"
