"""What each player played: recording it, correcting it and reading it."""

import csv
import io
import json

import pytest
from pytest import approx

from tests.support.club import HOUR
from tests.support.games import forecast
from tests.support.reference import elo

WHO = "Who played what"


def typed(club, text):
    for name, member in club.members.items():
        text = text.replace(f"@{name}", member.mention)
    return text


async def report(club, text, command="ranking"):
    """Ada reports it."""
    option = {"ranking": "order", "scores": "scores"}[command]
    await club.wait(HOUR)
    return await club.run(club.ada, f"report {command}", **{option: typed(club, text)})


async def duel(club, winner, loser, own=None, theirs=None, **options):
    await club.wait(HOUR)
    picks = {name: pick for name, pick in (("as", own), ("against", theirs)) if pick}
    return await club.run(winner, "report win", opponent=loser, **picks, **options)


def stored(club, number=1):
    names = dict(club.sql("SELECT id, name FROM players"))
    [(picks,)] = club.sql("SELECT picks FROM matches WHERE number = ?", number)
    return {names[player]: pick for player, pick in json.loads(picks)}


async def say(club, who, card, **picks):
    ids = dict(club.sql("SELECT name, id FROM players"))
    form = await club.press(who, card, WHO)
    return await club.fill(who, form, **{str(ids[name]): pick for name, pick in picks.items()})


async def rename(club, old, name, who=None):
    who = who or club.ada
    form = await club.press(who, await club.run(who, "stats"), "Rename or join picks")
    return await club.fill(who, form, old=old, name=name)


@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("ranking", "me as Marquise > @Cy as Eyrie Dynasties"),
        ("ranking", "me (Marquise) > @Cy(Eyrie Dynasties)"),
        ("ranking", "me AS Marquise @Cy as “Eyrie Dynasties”"),
        ("ranking", "@Cy as Eyrie Dynasties lost to me as Marquise"),
        ("ranking", "1. me as Marquise 2. @Cy (Eyrie Dynasties)"),
        ("scores", "me as Marquise 30, @Cy as Eyrie Dynasties 24"),
        ("scores", "@Cy (Eyrie Dynasties): 24 me (Marquise): 30"),
        ("scores", "me: 30 (Marquise) @Cy 24 (Eyrie Dynasties)"),
        ("scores", "me as Marquise:30, @Cy as Eyrie Dynasties (24 PTS)"),
    ],
)
async def test_a_lineup_gives_seats_their_picks(club, command, text):
    card = await report(club, text, command)
    assert "Ada beat Cy" in card and "Ada as Marquise" in card
    assert stored(club) == {"Ada": "Marquise", "Cy": "Eyrie Dynasties"}
    assert await club.ratings() == approx(elo("Ada > Cy"))


async def test_known_names_and_known_picks_stay_whole(club):
    await club.rank('"Good as Gold" as "Mr. Game & Watch" > "Ben" > @Ben > "Lou (the cat)"')
    await report(
        club, "Lou (the cat) as Android 18 > Good as Gold > Ben (guest) as mr. game & watch"
    )
    assert stored(club, 2) == {"Lou (the cat)": "Android 18", "Ben": "Mr. Game & Watch"}
    assert club.sql("SELECT count(*) FROM players WHERE discord_id IS NULL") == [(3,)]


async def test_teams_and_cooperative_plays_take_picks_too(club):
    winners, losers = typed(club, "me as Spy + @Ben"), typed(club, "@Cy, @Dot (Agent)")
    await club.run(club.ada, "report teams", winners=winners, losers=losers)
    assert stored(club) == {"Ada": "Spy", "Dot": "Agent"}
    card = await club.run(club.ben, "report coop", players="me as Medic", won=True, score="42")
    assert "Ben as Medic 42" in card
    assert "Medic won 1 of 1" in await club.run(club.ben, "stats")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("me as > @Cy", "Say what was played after `as`"),
        ("me as Red Cy > @Dot", "Is that a player?"),
        ("me as Red Zed as Blue", "A player is missing before this pick"),
        (f"me as {'x' * 65} > @Cy", "at most 64 characters"),
        ("@Cy (2nd), me (1st)", "Put the winner first"),
        ("me beat @Cy (2-1)", "any score in `score`"),
        ("me as Fox beat @Cy as Link 3-1", "A score goes in the `score` option"),
        ("me as Rosalina & Luma > @Cy", "use brackets"),
        ("me (@Dot) > @Cy", "no mention"),
    ],
)
async def test_an_unclear_pick_is_refused(club, text, message):
    await club.beat(club.ben, club.cy)
    assert message.replace("`", "") in (await report(club, text)).text.replace("`", "")
    assert club.sql("SELECT count(*) FROM matches") == [(1,)]


async def test_a_name_that_ends_in_a_pick_is_offered_as_that_first(club):
    await club.beat(club.ada, club.ben)
    question = await report(club, "Ada Marquise 30, @Cy Eyrie 24", "scores")
    assert question.buttons[0] == "Ada, as Marquise" and "guest" in question.buttons[1]
    await club.press(club.ada, question, "Ada, as Marquise")
    await club.press(club.ada, question, "Cy, as Eyrie")
    assert stored(club, 2) == {"Ada": "Marquise", "Cy": "Eyrie"}


async def test_picks_ignore_case_and_spacing_and_a_near_one_is_asked_about(club):
    await duel(club, club.ben, club.cy, "Woodland Alliance", "Marquise")
    await duel(club, club.ben, club.cy, "woodlandalliance")
    assert stored(club, 2) == {"Ben": "Woodland Alliance"}
    question = await duel(club, club.ben, club.cy, "Marquis", "Woodland")
    await club.press(club.ben, question, "Use Marquise")
    await club.press(club.ben, question, "Woodland is new")
    assert stored(club, 3) == {"Ben": "Marquise", "Cy": "Woodland"}
    await club.run(club.ada, "ladder create", name="Other")
    assert "Ben as Marquis" in await duel(club, club.ben, club.cy, "Marquis", ladder="Other")


async def test_suggestions_put_the_players_own_latest_first(club):
    await duel(club, club.ben, club.cy, "Fox", "Link")
    await duel(club, club.ben, club.dot, "Falco", "Peach")
    await duel(club, club.eve, club.dot, "Zelda")
    assert list(await club.complete(club.ben, "report win", "as"))[:3] == ["Falco", "Fox", "Zelda"]
    assert list(await club.complete(club.ben, "report loss", "as", "f")) == ["Falco", "Fox"]
    theirs = await club.complete(club.ben, "report win", "against", opponent=club.cy)
    assert next(iter(theirs)) == "Link"


async def test_a_group_with_no_picks_sees_none_of_it(club):
    card = await club.beat(club.ben, club.cy)
    assert WHO not in card.buttons and not (await club.run(club.ben, "stats")).buttons
    await club.run(club.ada, "ladder create", name="Root")
    await duel(club, club.ben, club.cy, "Eyrie", ladder="Root")
    assert WHO not in (await duel(club, club.ben, club.dot, ladder="Main")).buttons


async def test_a_tapped_result_gets_its_picks_afterwards(club):
    await duel(club, club.dot, club.eve, "Marquise")
    card = await club.run(club.ben, "challenge", opponent=club.cy)
    await club.press(club.cy, card, "Accept")
    await club.press(club.ben, card, "Ben won")
    before = await club.ratings(), club.sql("SELECT status, is_final FROM matches")
    assert "Only its players" in await club.press(club.dot, card, WHO)
    assert "Cy as Eyrie" in await say(club, club.cy, card, Cy="Eyrie")
    question = await say(club, club.ben, card, Ben="Marquis")
    await club.press(club.ben, question, "Use Marquise")
    await club.wait(60)
    assert stored(club, 2) == {"Ben": "Marquise", "Cy": "Eyrie"}
    assert "Ben as Marquise" in club.message(card.message.id).embeds[0].description
    assert before == (await club.ratings(), club.sql("SELECT status, is_final FROM matches"))
    await say(club, club.ben, card, Cy="-")
    assert stored(club, 2) == {"Ben": "Marquise"}
    await club.press(club.ben, card, "Undo")
    assert "Marquise won 1 of 1" in await club.run(club.ben, "stats")


async def test_a_series_has_its_picks_in_every_game(club):
    card = await duel(club, club.ben, club.cy, "Fox", games="WLW")
    assert "Ben as Fox · Cy as Link" in await say(club, club.cy, card, Cy="Link")
    await club.apply("match edit", id=1, result="Ben as Peach")
    explained = await club.run(club.ben, "match show", id=1)
    games = [line for line in explained.lines if "Ben as Peach" in line and "Cy as Link" in line]
    assert [line[:6] for line in games] == ["Game 1", "Game 2", "Game 3"]
    assert await club.ratings() == approx(elo("Ben > Cy", "Cy > Ben", "Ben > Cy"))


async def test_an_edit_corrects_picks_and_keeps_the_others(club):
    card = await report(club, "me as Marquise 30, @Cy as Eyrie 24", "scores")
    done = await club.apply(
        "match edit", "Only the picks", id=1, result="Cy as Lizards, Ada as Marquise"
    )
    assert "Now: Ada as Marquise 30 > Cy as Lizards 24" in done
    assert "picks stand" in await say(club, club.cy, card, Cy="Eyrie")
    await club.apply("match edit", id=1, result=typed(club, "@Dot > Ada"))
    assert stored(club) == {"Ada": "Marquise", "Dot": "Lizards"}
    await club.apply("match edit", id=1, result="Ada as -")
    assert stored(club) == {"Dot": "Lizards"}


async def test_a_pick_is_held_against_what_its_players_ratings_expected(club):
    await club.seed(Ben=1900, Cy=1500)
    await duel(club, club.ben, club.cy, "Fox", "Link")
    card = await club.run(club.ben, "stats", ladder="Main")
    # 1 / (1 + 10^-1)
    assert "Fox won 1 of 1 · 100% (91%)" in card
    assert "Too few plays to tell" in card
    rows = ["Pat,White,Sam,Black", "Sam,White,Pat,Black"] * 10
    await club.load("\n".join(["Winner,Winner colour,Loser,Loser colour", *rows]))
    lines = (await club.run(club.ben, "stats")).lines
    assert lines[lines.index("Better than expected") + 1].startswith("White won 20 of 20")
    assert lines[lines.index("Worse than expected") + 1].startswith("Black won 0 of 20")
    assert "Plays most as: Black (10), White (10)" in await club.run(
        club.ben, "rating", player="Pat"
    )
    assert "White" not in await club.run(club.ben, "stats", period="this week")


async def test_every_pick_can_be_paged_through(club):
    rows = [f"Pat,{'abcdefghijkl'[n] * 3},Sam" for n in range(12)]
    await club.load("\n".join(["Winner,Winner deck,Loser", *rows]))
    first = await club.press(club.ben, await club.run(club.ben, "stats"), "All 12 picks")
    assert "aaa" in first and "lll" in await club.press(club.ben, first, "Next ▶")


async def test_a_linked_guests_picks_are_the_members(club):
    await club.rank("Benny as Fox > @Cy")
    await duel(club, club.ben, club.cy, "Fox")
    await club.apply("player link", guest="Benny", member=club.ben)
    assert "Plays most as: Fox (2)" in await club.run(club.ben, "rating")
    assert "Fox won 2 of 2" in await club.run(club.cy, "stats")


async def test_picks_are_renamed_and_joined_after_a_preview_and_parted_again(club):
    await duel(club, club.ben, club.cy, "Cats", "Eyrie")
    await duel(club, club.ben, club.cy, "Marquise")
    stats = await club.run(club.ben, "stats")
    assert "scorekeeper" in await club.press(club.ben, stats, "Rename or join picks")
    assert "Did you mean “Eyrie”" in await rename(club, "Eyri", "Birds")
    preview = await rename(club, "cats", "marquise")
    assert "Join “Cats” to “Marquise”?" in preview
    assert "Cats" in await club.run(club.ben, "stats")
    await club.press(club.ada, preview, "Apply")
    assert "Ben as Marquise" in await duel(club, club.ben, club.cy, "cats")
    await club.press(club.ada, await rename(club, "Marquise", "Marquise de Cat"), "Apply")
    assert "Marquise de Cat won 3 of 3" in await club.run(club.ben, "stats")
    await club.press(club.ada, await rename(club, "Cats", "Cats"), "Apply")
    stats = await club.run(club.ben, "stats")
    assert "Cats won 2 of 2" in stats and "Marquise de Cat won 1 of 1" in stats


@pytest.mark.parametrize("file", ["matches.csv", "archive.json"])
async def test_picks_survive_an_export(club, file):
    await report(club, 'me as "=SUM(1)" > @Cy as "*Eyrie*, the 2nd" > @Dot as Cats')
    await club.press(club.ada, await rename(club, "Cats", "Marquise"), "Apply")
    export = await club.run(club.ada, "export")
    rows = csv.DictReader(io.StringIO((await export.file("matches.csv")).decode("utf-8-sig")))
    assert [row["as"] for row in rows] == ["'=SUM(1)", "*Eyrie*, the 2nd", "Marquise"]
    assert "Nothing new" in await club.upload(await export.file("matches.csv"))
    other = await club.neighbour()
    await other.load(await export.file(file))
    card = await other.run(other.ada, "match show", id=1)
    assert "Ada as =SUM(1) · Cy as *Eyrie*, the 2nd · Dot as Marquise" in card


async def test_importing_again_fills_in_picks_and_an_undo_takes_them_out(club):
    await club.load("Date,Winner,Loser\n2025-02-04,Pat,Sam\n2025-02-05,Sam,Pat\n")
    sheet = "Date,Winner,Deck,Loser,Deck\n2025-02-04,Pat,Elves,Sam,Rats\n2025-02-05,Sam,,Pat,\n"
    assert "Filled in the picks or scores of 1 match" in await club.load(sheet)
    assert stored(club) == {"Pat": "Elves", "Sam": "Rats"}
    assert "Nothing new" in await club.upload(sheet)
    done = await club.load(sheet.replace("Rats", "Bats"), 'Update "results.csv"')
    assert "Pat beat Sam, as Elves, Rats → as Elves, Bats" in done
    assert stored(club) == {"Pat": "Elves", "Sam": "Bats"}
    for _ in range(2):
        await club.apply("imports undo")
    assert stored(club) == {} and await club.ratings() == approx(elo("Pat > Sam", "Sam > Pat"))


async def test_forgetting_takes_a_name_out_of_picks(club):
    await duel(club, club.ben, club.cy, "Ben special", "Eyrie")
    await duel(club, club.dot, club.cy, "Ben's deck", "Big Ben Tower")
    data = await (await club.run(club.ben, "privacy export")).file("my-data.json")
    assert b"Ben as Ben special" in data
    await club.press(club.ben, await club.run(club.ben, "privacy forget"), "Forget me")
    assert "… special" in stored(club).values()
    assert stored(club, 2) == {"Dot": "…'s deck", "Cy": "Big Ben Tower"}


async def test_the_forecast_learns_what_a_pick_is_worth(club):
    rows = ["Pat,Marquise,Sam,Eyrie", "Sam,Marquise,Pat,Eyrie"] * 30
    await club.load("\n".join(["Winner,Faction,Loser,Faction", *rows]))
    for first, second in (("Pat", "Sam"), ("Sam", "Pat")):
        lineup = f"{first} as Eyrie, {second} as marquise"
        assert f"{second} wins" in await forecast(club, lineup=lineup)
    refusal = await club.run(club.ben, "matchup", lineup="Pat as Eyri, Sam")
    assert "Did you mean “Eyrie”" in refusal


@pytest.mark.parametrize(
    ("command", "text"),
    [("scores", "@Cy Eyrie 24, @Ben Marquise 30"), ("ranking", "@Ben Marquise > @Cy Eyrie")],
)
async def test_a_pick_after_a_mention_is_offered_as_that(club, command, text):
    await duel(club, club.cy, club.ben, "Eyrie", "Marquise")
    question = await report(club, text, command)
    await club.press(club.ada, question, question.buttons[0])
    assert stored(club, 2) == {"Ben": "Marquise", "Cy": "Eyrie"}


async def test_a_second_report_of_a_game_adds_its_picks(club):
    await duel(club, club.ben, club.cy, "Fox")
    picks = {"as": "Link", "against": "Peach"}
    question = await club.run(club.cy, "report loss", opponent=club.ben, **picks)
    assert "Only the picks were added" in await club.press(club.cy, question, "Same game")
    assert stored(club) == {"Ben": "Fox", "Cy": "Link"}


async def test_each_game_of_a_tapped_series_can_have_its_own_picks(club):
    card = await club.run(club.ben, "challenge", opponent=club.cy, best_of=3)
    await club.press(club.cy, card, "Accept")
    await duel(club, club.ben, club.cy, "Fox", "Link")
    await club.wait(900)
    await duel(club, club.ben, club.cy, "Peach", "Link")
    card = await club.run(club.ben, "match show", id=1)
    said = await say(club, club.cy, card, Cy="Samus")
    assert "Game 1: Ben beat Cy · Ben as Fox · Cy as Samus" in said
    assert "Game 2: Ben beat Cy · Ben as Peach · Cy as Samus" in said
    for player in ({}, {"player": club.ben}):
        stats = await club.run(club.ben, "stats", ladder="Main", **player)
        assert "Fox won 1 of 1" in stats and "Peach won 1 of 1" in stats


async def test_an_edit_asks_whether_a_list_of_picks_is_a_new_order(club):
    await report(club, "me as Marquise, @Cy as Eyrie")
    await club.apply("match edit", "The order too", id=1, result="Cy as Eyrie, Ada as Marquise")
    assert await club.ratings() == approx(elo("Cy > Ada"))


async def test_a_moved_match_keeps_its_picks_new_names(club):
    await duel(club, club.ben, club.cy, "Cats")
    await club.press(club.ada, await rename(club, "Cats", "Marquise"), "Apply")
    await club.run(club.ada, "ladder create", name="Root")
    assert "Now: Ben as Marquise" in await club.apply("match edit", id=1, ladder="Root")


async def test_a_cooperative_score_is_corrected(club):
    await club.run(club.ben, "report coop", players="me", won=True, score="42")
    done = await club.apply("match edit", id=1, score="50")
    assert "Was: Ben won with 42" in done and "Now: Ben won with 50" in done


async def test_rematches_are_told_apart_by_their_picks(club):
    header, row = "Date,Winner,Deck,Loser,Deck\n", "2025-02-04,Pat,{},Sam,{}\n"
    await club.load(header + row.format("Fox", "Link") + row.format("Peach", "Ness"))
    await club.load(header + row.format("Peach", "Ness"), 'Update "results.csv"')
    assert club.sql("SELECT number FROM matches WHERE status = 'counted'") == [(2,)]
    await club.load(header + row.format("Roy", "Ike"), "Add as new games")
    assert [stored(club, n)["Pat"] for n in (2, 3)] == ["Peach", "Roy"]


async def test_an_edited_match_gets_its_picks_and_keeps_its_edit(club):
    await club.load("Date,Winner,Loser\n2025-02-04,Pat,Sam\n")
    await club.apply("match edit", "Only a score", id=1, score="3-1")
    await club.load("Date,Winner,Deck,Loser,Deck\n2025-02-04,Pat,Fox,Sam,Link\n")
    assert stored(club) == {"Pat": "Fox", "Sam": "Link"}
    assert "3-1" in await club.run(club.ada, "match show", id=1)


async def test_forgetting_follows_a_lent_deck_and_spares_a_character(club):
    fox = club.member("Fox")
    await duel(club, fox, club.cy, "Fox deck", "Zelda")
    await club.press(club.dot, await duel(club, club.dot, fox, "Fox"), "Fox is new")
    await duel(club, club.dot, club.cy, "Fox deck")
    await club.press(club.ada, await rename(club, "Fox deck", "Elves"), "Apply")
    await club.press(fox, await club.run(fox, "privacy forget"), "Forget me")
    assert not [line for line in club.dump() if "Fox deck" in line]
    stats = await club.run(club.ben, "stats")
    assert "Elves won 2 of 2" in stats and "Fox won 1 of 1" in stats


@pytest.mark.parametrize(
    ("known", "typed", "is_asked"),
    [
        ("Woodland Alliance", "Alliance", True),
        ("Atraxa, Praetors' Voice", "Atraxa", True),
        ("Atraxa", "Atraxa, Praetors' Voice", True),
        ("Lizards", "Birds", False),
        ("Lizards", "Lizzards", True),
    ],
)
async def test_a_part_of_a_known_pick_is_asked_about(club, known, typed, is_asked):
    await club.beat(club.ben, club.cy, **{"as": known})
    seen = await club.beat(club.dot, club.eve, **{"as": typed})
    assert (f"Use {known}" in seen.buttons) == is_asked


async def test_earlier_cards_gain_the_button_with_a_ladders_first_pick(club):
    earlier = await club.beat(club.ben, club.cy)
    await club.beat(club.dot, club.eve, **{"as": "Fox"})
    form = await club.press(club.ben, club.message(earlier.message.id), "Who played what")
    assert form.result.modal


async def test_cards_follow_a_renamed_pick_and_none_is_renamed_to_a_dash(club):
    card = await duel(club, club.ben, club.cy, "Cats")
    (await rename(club, "Cats", "-")).refused("removes a pick")
    await club.press(club.ada, await rename(club, "Cats", "Marquise"), "Apply")
    assert "Ben as Marquise" in club.now_shows(card)
