import json
import sqlite3
from contextlib import closing

from pytest import approx

from tests.support.games import fill_form, tap_in
from tests.support.reference import elo


async def test_link_and_unlink(club):
    await club.rank("Dana > @Ben")
    await club.rank("@Dot > @Ben")
    await club.apply("player link", guest="dana", member=club.dot)
    assert await club.ratings() == approx(elo("Dot > Ben", "Dot > Ben"))
    assert "Dot beat Cy" in await club.rank("Dana > @Cy")
    [value] = (await club.complete(club.ada, "player unlink", "player")).values()
    await club.apply("player unlink", player=value)
    assert await club.ratings() == approx(elo("Dana > Ben", "Dot > Ben", "Dana > Cy"))


async def test_merges_chain_and_come_apart_one_at_a_time(club):
    for name in ("Jon", "John", "Johnny"):
        await club.rank(f"{name} > @Ben")
    await club.apply("player merge", player="Jon", into="John")
    await club.apply("player merge", player="John", into="Johnny")
    assert await club.ratings() == approx(elo(*["Johnny > Ben"] * 3))
    (await club.run(club.ada, "player merge", player="Johnny", into="Jon")).refused("already")
    (await club.rank("Jon > John")).refused("twice")
    await club.apply("player unlink", player="John")
    assert await club.ratings() == approx(elo("John > Ben", "John > Ben", "Johnny > Ben"))


async def test_people_who_share_a_match_cant_be_merged(club):
    await club.rank("@Ben > @Cy")
    await club.rank("Dana + @Dot > @Ben")
    refusal = await club.run(club.ada, "player link", guest="Dana", member=club.dot)
    refusal.refused("both played in match 2, “Dana + Dot > Ben")


async def test_a_void_match_allows_a_link_and_then_cant_be_restored_as_it_is(club):
    await club.press(club.ada, await club.rank("Dana > @Dot"), "Undo")
    await club.apply("player link", guest="Dana", member=club.dot)
    assert "Void" in await club.run(club.ben, "match show", id=1)
    (await club.run(club.ada, "match restore", id=1)).refused("“Dot” is in match 1 twice")
    other = await club.neighbour()
    await other.load(await (await club.run(club.ada, "export")).file("archive.json"))
    await club.apply("match edit", id=1, result=f"Dana > {club.ben.mention}")
    await club.apply("match restore", id=1)
    assert await club.ratings() == {"Dot": 1516, "Ben": 1484}


async def test_renaming_a_linked_guest_leaves_the_member_alone(club):
    await club.rank("Dana > @Ben")
    await club.apply("player link", guest="Dana", member=club.dot)
    assert "still count as Dot" in await club.run(
        club.ada, "player rename", player="Dana", name="D"
    )
    assert list(await club.ratings()) == ["Dot", "Ben"]
    await club.apply("player unlink", player="D")
    assert list(await club.ratings()) == ["D", "Ben"]


async def test_an_unlink_never_leaves_two_guests_with_one_name(club):
    for name in ("Jon", "John", "Jon 2"):
        await club.rank(f'"{name}" > @Ben')
    await club.apply("player merge", player="Jon", into="John")
    await club.run(club.ada, "player rename", player="John", name="Jon")
    assert "becomes Jon 3" in await club.apply("player unlink", player="Jon")
    assert set(await club.ratings()) == {"Jon", "Jon 2", "Jon 3", "Ben"}


async def test_the_form_tells_apart_two_stored_guests_of_one_name(club):
    await club.rank("Jon > John")
    with closing(sqlite3.connect(club.database)) as connection, connection:
        connection.execute("UPDATE players SET name = 'Jon', folded = 'jon' WHERE name = 'John'")
    (await club.rank("Jon > @Ben")).refused("Several guests")
    form = await fill_form(club, club.ben, club.ben, guests=["Jon #2"])
    await tap_in(club, club.ben, form, "Ben")
    assert club.sql("SELECT sides FROM matches WHERE number = 2") == [("[[1,[4]],[2,[2]]]",)]


async def test_linking_a_batch_by_taps(club):
    await club.rank("A1 > B1 > C1 > D1 > E1")
    form = await club.run(club.ada, "player link")
    await club.choose(club.ada, form, "Who is A1?", [club.ben])
    await club.press(club.ada, form, "Next ▶")
    await club.choose(club.ada, form, "Who is E1?", [club.cy])
    await club.press(club.ada, await club.press(club.ada, form, "Preview links"), "Apply")
    assert list(await club.ratings()) == ["Ben", "B1", "C1", "D1", "Cy"]


async def test_a_seed_precedes_even_backdated_matches(club):
    assert "starts Main at 1600" in await club.run(
        club.ada, "player adjust", player=club.cy, rating=1600
    )
    await club.rank("@Ben > @Cy", date="2020-01-01")
    assert (await club.ratings())["Ben"] == approx(1520.482, abs=1e-3)


async def test_an_adjustment_holds_its_place_and_can_be_taken_back(club):
    await club.beat(club.ben, club.cy)
    await club.seed(Ben=2500)
    await club.apply("match edit", id=1, result="swap")
    assert await club.ratings() == {"Ben": 2500, "Cy": 1516}
    await club.apply("player unadjust", player=club.ben)
    assert await club.ratings() == {"Ben": 1484, "Cy": 1516}
    assert "peak 1500" in await club.run(club.ben, "rating")


async def test_rename_sticks_and_hide_keeps_games(club):
    await club.beat(club.ben, club.cy)
    await club.run(club.ada, "player rename", player=club.ben, name="Benji")
    (await club.run(club.ada, "player rename", player=club.cy, name="benji")).refused("Another")
    assert "Benji beat Cy" in await club.beat(club.ben, club.cy)
    await club.run(club.ada, "player hide", player="Benji")
    assert await club.ratings() == approx({"Cy": elo("Ben > Cy", "Ben > Cy")["Cy"]})
    assert " 1 Cy" in await club.run(club.cy, "leaderboard")
    await club.run(club.ada, "player hide", player=club.ben, hidden=False)
    assert " 2 Cy" in await club.run(club.cy, "leaderboard")


async def test_privacy_export(club):
    await club.beat(club.ben, club.cy, score="2-0")
    await club.beat(club.dot, club.eve)
    reply = await club.run(club.cy, "privacy export")
    data = json.loads(await reply.file("my-data.json"))
    assert reply.private and data["names"] == ["Cy"]
    assert [(match["result"], match["score"]) for match in data["matches"]] == [("Ben > Cy", "2-0")]
    assert [step["to"] for step in data["ratings"]] == [1484]


async def test_forget_leaves_no_trace_in_the_files_and_moves_no_rating(club):
    zoe = club.member("Zorblatt", club.managers)
    await club.load("Winner,Loser\nQuuxley,Gus\n")
    await club.apply("player link", guest="Quuxley", member=zoe)
    await club.beat(zoe, club.ben, score="zorblatt 21, Ben 15")
    await club.press(zoe, await club.run(zoe, "match edit", id=2, score="Quuxley by 6"), "Apply")
    await club.upload("Winner,Loser\nZorblatt,Gus\n")  # left as a preview
    before = await club.ratings()

    question = await club.run(zoe, "privacy forget")
    assert await club.ratings() == before
    await club.press(zoe, question, "Forget me")

    del before["Zorblatt"]
    assert await club.ratings() == before
    stored = b"".join(file.read_bytes() for file in club.database.parent.glob("elobot.db*"))
    for trace in (b"zorblatt", b"quuxley"):
        assert trace not in stored.lower()
    assert zoe.id.to_bytes(8) not in stored
    assert "Former player" in await club.run(club.ben, "match show", id=2)
    assert "Nothing new" in await club.upload("Winner,Loser\nQuuxley,Gus\n")
    assert "Zorblatt 1500 →" in await club.beat(zoe, club.ben)


async def test_a_block_outlasts_being_forgotten(club):
    await club.beat(club.ben, club.cy)
    await club.run(club.ada, "player block", member=club.ben)
    await club.press(club.ben, await club.run(club.ben, "privacy forget"), "Forget me")
    (await club.beat(club.ben, club.cy)).refused("blocked")
    (await club.run(club.ben, "privacy forget")).refused("nothing to forget")


async def forget(club, member):
    await club.press(member, await club.run(member, "privacy forget"), "Forget me")


async def test_forget_takes_a_mention_out_of_anyones_score(club):
    referee = club.member("Max")
    await club.beat(referee, club.dot)
    for _ in range(2):
        await club.beat(club.ben, club.cy, score=f"max damage, seen by {referee.mention}")
    await club.apply("match edit", "Only a score", id=3, score="2-0")
    await forget(club, referee)
    assert club.sql("SELECT score FROM matches") == [(None,), ("max damage, seen by …",), ("2-0",)]
    stored = b"".join(file.read_bytes() for file in club.database.parent.glob("elobot.db*"))
    assert str(referee.id).encode() not in stored


async def test_forget_spares_other_peoples_scores_and_previews(club):
    one, maximum = club.member("1"), club.member("Max")
    await club.beat(club.ben, club.cy, score="max damage")
    for member in (one, maximum):
        await club.beat(member, club.dot, score="21-1")
    await forget(club, one)
    preview = await club.run(club.ada, "match void", id=1)
    await forget(club, maximum)
    assert club.sql("SELECT score FROM matches") == [("max damage",), ("21-1",), ("21-1",)]
    assert "was voided" in await club.press(club.ada, preview, "Apply")


async def test_a_forgotten_players_matches_can_still_be_fixed(club):
    await club.run(club.ben, "report ranking", order=f"me > {club.cy.mention} > {club.dot.mention}")
    await forget(club, club.ben)
    await club.apply("match edit", id=1, result="Dot > former player 1 > Cy")
    assert await club.ratings() == {"Dot": 1516, "Cy": 1484}
    (await club.rank("Former player 1 > @Cy")).refused("Choose another name")
    await club.apply("match void-reports", since="today", reporter_of=1)
    assert await club.ratings() == {}


async def test_forget_spares_another_member_who_was_merged_in(club):
    await club.beat(club.ben, club.dot)
    await club.beat(club.cy, club.dot)
    await club.apply("player merge", player="Cy", into="Ben")
    await forget(club, club.ben)
    assert await club.ratings() == approx(elo("Cy > Dot", "Cy > Dot"))


async def test_a_repeat_under_a_linked_name_is_noticed(club):
    await club.rank("Benny > @Dot")
    await club.apply("player link", guest="Benny", member=club.ben)
    await club.rank("Benny > @Cy")
    assert "or a rematch?" in await club.beat(club.ben, club.cy)


async def test_the_link_form_says_when_it_leaves_guests_out(club):
    await club.load("Winner,Loser\n" + "".join(f"W{n},L{n}\n" for n in range(100)))
    assert "played most recently" not in await club.run(club.ada, "player link")
    await club.rank("Late > Comer")
    form = await club.run(club.ada, "player link")
    assert "These are the 200 who played most recently" in form and "Late →" in form
