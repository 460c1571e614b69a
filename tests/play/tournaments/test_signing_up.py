import pytest

from tests.support.cups import create, show, start, to_play
from tests.support.games import Game


async def test_people_join_and_leave_and_are_seeded_by_rating_then_by_arrival(club):
    await club.seed(Eve=1700)
    panel = await create(club, "knockout", by=club.ben)
    assert panel.buttons == ["Join", "Leave", "Start"]
    buttons = Game(club, panel.message.id).buttons
    for member in (club.dot, club.ada, club.cy, club.cy, club.ben, club.eve):
        await club.press(member, panel, "Join")
    await club.press(club.ada, panel, "Leave")
    (await club.press(club.ada, panel, "Leave")).refused("You aren't entered")
    assert "4 entered: Dot, Cy, Ben and Eve" in club.now_shows(panel)
    (await club.press(club.cy, panel, "Start")).refused("Only “Ben”")

    await club.press(club.ben, panel, "Start")
    assert "1. Eve 1700\n2. Dot 1500\n3. Cy 1500\n4. Ben 1500" in club.now_shows(panel)
    assert list(to_play(club)) == ["Eve vs Ben", "Dot vs Cy"]
    assert club.pinged() == {club.dot.id, club.cy.id}
    assert "Call off" not in to_play(club)["Dot vs Cy"].buttons
    for late in ("Join", "Start"):
        (await club.forge(club.ada, panel, buttons[late])).refused("already started")


async def test_those_who_enter_alone_are_put_in_even_teams(club):
    await club.seed(Ben=1800, Cy=1700, Dot=1300, Eve=1200)
    panel = await create(club, "round-robin", "Gus + Hal, @Ben, @Cy, @Dot")
    (await club.press(club.ada, panel, "Start")).refused("5 players don't make teams of 2")
    await club.press(club.eve, panel, "Join")
    await club.press(club.ada, panel, "Start")
    assert "1. Gus + Hal 1500\n2. Ben + Eve 1500\n3. Cy + Dot 1500" in club.now_shows(panel)


async def test_a_full_field_is_entered_in_one_list(club):
    crowd = [club.member(f"Player {n}") for n in range(128)]
    await club.env.settle()
    listed = [member.mention for member in crowd] + [f"Guest {n}" for n in range(128)]
    assert "256 entered" in await create(club, "swiss", ", ".join(listed))
    (await club.run(club.ada, "tournament add", players="me")).refused("room for 256")


async def test_the_organiser_changes_the_list_before_the_start(club):
    panel = await create(club, "knockout", "@Ben + Gus, @Cy + @Dot")
    await club.apply("tournament withdraw", player="Gus")
    assert "Added Hal to Cup" in await club.apply("tournament add", players="Hal")
    await club.wait(60)
    assert "4 entered: Ben, Cy + Dot and Hal" in club.now_shows(panel)
    (await club.run(club.ada, "tournament add", players="Hal")).refused("already entered")
    assert (await show(club)).buttons == ["Join", "Leave", "Start"]


@pytest.mark.parametrize(
    ("format", "options", "cause"),
    [
        ("knockout", {"rounds": 3}, "Leave out rounds"),
        ("round-robin", {"rounds": 3}, "1 or 2"),
        ("round-robin", {"players": ", ".join(f'"P{n}"' for n in range(33))}, "room for 32"),
        ("swiss", {"players": "Gus + Hal + Ivy", "team_size": 2}, "a side here has 2"),
        ("swiss", {"players": "Gus, Gus"}, "“Gus” is in that list twice"),
        ("swiss", {"players": "me, @Ben + me"}, "“Ada” is in that list twice"),
        ("knockout", {"players": "@Ben vs @Cy, @Dot vs @Eve"}, "one list of players, so no vs"),
        ("swiss", {"players": ", ".join(f"P{n}" for n in range(257))}, "A list can have 256"),
        ("swiss", {"name": "#1"}, "reads as a tournament's number"),
    ],
)
async def test_a_plan_that_cannot_work_is_refused_whole(club, format, options, cause):
    await club.rank("Margaret > @Ben")
    before = club.sql("SELECT * FROM players")
    (await create(club, format, **options)).refused(cause)
    assert club.sql("SELECT * FROM players") == before and not club.sql("SELECT * FROM tournaments")


async def test_ten_can_be_open_and_a_name_comes_free_when_its_event_is_over(club):
    for number in range(10):
        await create(club, "swiss", name=f"Cup {number}")
    (await create(club, "swiss", name="One more")).refused("10 tournaments open")
    (await create(club, "swiss", name="cup 3")).refused("already open")
    (await show(club)).refused("Which tournament?")
    await club.apply("tournament cancel", name="Cup 3")
    await create(club, "knockout", name="Cup 3")
    assert "Knockout" in await show(club, name="cup 3")
    assert list(await club.complete(club.ben, "tournament show", "name", "3")) == [
        "Cup 3",
        "Cup 3 (#4)",
    ]
    assert "Cancelled" in await show(club, name="Cup 3 (#4)")


async def test_who_may_create_and_run_one(club):
    await start(club, "swiss", "@Cy, @Dot", by=club.ben)
    for command, options in {
        "forfeit": {"player": club.dot},
        "withdraw": {"player": club.dot},
        "add": {"players": "Gus"},
        "end": {},
        "cancel": {},
    }.items():
        (await club.run(club.cy, f"tournament {command}", **options)).refused("Only “Ben”")
    neighbour = await club.neighbour()
    (await show(neighbour, name="#1")).refused("no longer here")
    club.make_community()
    (await create(club, "swiss", name="Other", by=club.ben)).refused("Only a scorekeeper")


async def test_the_creator_speaks_only_for_those_who_joined_themselves(club):
    panel = await create(club, "knockout", "@Cy, @Dot, @Eve, Gus", by=club.ben)
    await club.press(club.cy, panel, "Join")
    await club.press(club.ben, panel, "Start")
    await club.press(club.ben, to_play(club)["Cy vs Gus"], "Gus won")
    await club.press(club.ben, to_play(club)["Dot vs Eve"], "Dot won")
    assert club.sql("SELECT status FROM matches") == [("counted",), ("pending",)]
