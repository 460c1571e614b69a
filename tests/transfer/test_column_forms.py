"""An import shows how it read a table, and takes corrections by tap."""

import pytest
from pytest import approx

from tests.formats.reading import FILES
from tests.support.club import controls
from tests.support.reference import elo
from tests.transfer.test_exact_updates import log_of
from tests.transfer.test_reimport import NOTHING, SHEET, UPDATE

FORM, LAYOUT = "Which column is which?", "How it is laid out"


def menus(seen):
    return {menu["placeholder"]: menu for menu in controls(seen.message) if "options" in menu}


async def fill_in(club, form, shape, roles):
    """Turn the pages until each role's menu is there, and ask for the preview."""
    if shape:
        form = await club.choose(club.ada, form, LAYOUT, [shape])
    for role, columns in roles.items():
        while role not in menus(form):
            form = await club.press(club.ada, form, "Next ▶")
        labels = (
            [f"{role}: {column}" for column in columns] if columns != str(columns) else [columns]
        )
        form = await club.choose(club.ada, form, role, labels)
    return await club.press(club.ada, form, "Preview")


def numbered(*numbers):
    return [f"Column {number}" for number in numbers]


async def test_a_preview_shows_its_columns_and_a_row_beside_its_game(club):
    preview = await club.upload("Notes,Date,Winner,Loser\nrainy,14.03.2025,Pat,Sam\n")
    assert "“Winner” beat “Loser”.\nThe date is in “Date”." in preview
    assert "Not used: “Notes”.\nLine 2: 14.03.2025 | Pat | Sam" in preview
    assert "→ Pat beat Sam (14 Mar 2025)" in preview and "Change columns" in preview.buttons


@pytest.mark.parametrize(
    ("file", "shape", "roles", "answer", "games"),
    [
        (
            "headerless_finishing_order.csv",
            "A finishing order",
            {"Names, first to last": numbered(2, 3, 4, 5)},
            None,
            ["Ines > Otto > Pia > Ulf", "Pia > Ines > Otto", "Otto > Ulf"],
        ),
        (
            "headerless_with_picks.csv",
            "Two sides, and who won",
            {
                "First side": numbered(2),
                "Second side": numbered(3),
                "Who won": numbered(6),
                "First side's picks": numbered(4),
                "Second side's picks": numbered(5),
            },
            "otto beat ines, as heron, otter",
            ["otto > ines", "ines > otto", "pia > ines"],
        ),
        (
            "place_and_pick_per_player.csv",
            "A place for each player",
            {
                "Places": ["Ines Finish", "Otto Finish", "Pia Finish"],
                "Picks": ["Ines Car", "Otto Car", "Pia Car"],
                "What marks the absent": "“out” didn't play",
            },
            "as Comet, Bolt, Bolt (1 May 2024)",
            ["Otto > Ines > Pia", "Pia > Otto", "Ines > Pia"],
        ),
        (
            "foreign_row_per_player.csv",
            "A row for each player",
            {
                "Player": ["Oyuncu"],
                "Which game a row is part of": ["Parti"],
                "Who won": ["Kazanan"],
                "Score": ["Puan"],
                "Pick": ["Renk"],
            },
            "10-8-6, as Gri, Sarı, Mor (14 Mar 2024)",
            ["Otto > Pia > Ines", "Ines > Pia"],
        ),
        (
            "own_headers.csv",
            "Winners and losers",
            {"Winners": ["top_front", "top_back"], "Losers": ["bottom_front", "bottom_back"]},
            "Ada + Ben beat Cy + Dot (1 Feb 2025)",
            ["Ada + Ben > Cy + Dot", "Cy + Ada > Ben + Dot"],
        ),
    ],
    ids=lambda value: value if str(value).endswith(".csv") else "",
)
async def test_a_table_that_isnt_recognised_is_read_by_taps(
    club, file, shape, roles, answer, games
):
    data = (FILES / file).read_bytes()
    form = await club.upload(data)
    assert FORM in form and form.private
    preview = await fill_in(club, form, shape, roles)
    assert (answer or "(14 Mar 2024)") in preview
    await club.press(club.ada, preview, preview.buttons[0])
    assert await club.ratings() == approx(elo(*games))
    assert NOTHING in await club.upload(data)


async def test_a_reading_is_corrected_and_the_next_file_is_read_the_same_way(club):
    await club.load(SHEET)
    form = await club.press(club.ada, await club.upload(SHEET), "Change columns")
    assert "Winners: “Winner”\nLosers: “Loser”\nDate: “Date”" in form
    question = await fill_in(club, form, None, {"Winners": ["Loser"], "Losers": ["Winner"]})
    await club.press(club.ada, await club.press(club.ada, question, UPDATE), "Apply")
    april = "DATE;Winner;Loser\n2025-04-01;Max;Pat\n"
    assert "It is read as the last file with these headers was" in await club.upload(april)
    await club.load(april)
    assert [entry[1:3] for entry in log_of(club)][::4] == [("Sam", "Pat"), ("Pat", "Max")]
    assert not [line for line in club.dump() if "Loser" in line and "drafts" not in line]
    for _ in range(2):
        await club.apply("imports undo")
    assert "→ Max beat Pat" in await club.upload(april)


def test_the_terminal_reads_the_next_file_the_same_way(elobot, tmp_path):
    (tmp_path / "a.csv").write_text("Tag,Oben,Unten\n2025-02-04,Pat,Sam\n")
    (tmp_path / "b.csv").write_text("Tag,Oben,Unten\n2025-03-04,Kim,Sam\n")
    elobot("import", "a.csv", "--server", 1, "--yes", "--order", "Unten,Oben")
    assert "→ Sam beat Kim" in elobot("import", "b.csv", "--server", 1, "--yes").stdout


async def test_more_columns_than_a_menu_holds(club):
    cells = [f"v{n}" for n in range(60)]
    cells[1], cells[30], cells[55] = "Pat", "Sam", "Kim"
    form = await club.upload(",".join(f"k{n}x" for n in range(60)) + "\n" + ",".join(cells) + "\n")
    form = await club.choose(club.ada, form, LAYOUT, ["A finishing order"])
    role = "Names, first to last"
    assert menus(form)[role]["options"][1]["description"] == "Pat"
    for column in (30, 55, 1):
        form = await club.press(club.ada, form, "Other columns")
        form = await club.choose(club.ada, form, role, [f"{role}: k{column}x"])
    assert "→ Sam won, ahead of Kim and Pat" in await club.press(club.ada, form, "Preview")


async def test_columns_that_give_no_results_come_back_with_the_cause(club):
    form = await club.upload("Tag,Oben,Unten\n2025-02-04,Pat,Sam\n")
    form = await fill_in(
        club, form, "Winners and losers", {"Winners": ["Oben"], "Losers": ["Oben"]}
    )
    assert "“Pat” is in the match twice" in form and "Winners: “Oben”" in form
    assert "→ Pat beat Sam" in await fill_in(club, form, None, {"Losers": ["Unten"]})


async def test_a_header_and_a_sheet_are_chosen_by_tap(club):
    form = await club.upload("Pat,Sam\nKim,Lou\n")
    form = await club.choose(club.ada, form, "Header", ["There is no header"])
    roles = {"Winners": numbered(1), "Losers": numbered(2)}
    assert "Import 2 matches?" in await fill_in(club, form, "Winners and losers", roles)

    question = await club.upload((FILES / "log_and_derived_sheet.xlsx").read_bytes())
    form = await club.press(club.ada, question, "Change columns")
    form = await club.choose(club.ada, form, "Sheet", ["Sheet: Scores"])
    assert "Oona won" in await club.press(club.ada, form, "Preview")


async def test_a_form_is_its_authors_and_ends_with_its_preview(club):
    form = await club.upload("Oben,Unten\nPat,Sam\n")
    form = await club.choose(club.ada, form, LAYOUT, ["Winners and losers"])
    [(draft,)] = club.sql("SELECT id FROM drafts")
    (await club.forge(club.ada, form, f"columns-done:{draft}")).refused("marked as needed")
    (await club.forge(club.ben, form, f"columns-page:{draft}:1:0")).refused("Manage Server")
    await fill_in(club, form, None, {"Winners": ["Oben"], "Losers": ["Unten"]})
    (await club.forge(club.ada, form, f"columns-done:{draft}")).refused("already done")


async def test_rows_that_are_wider_than_the_header_are_refused(club):
    seen = await club.upload((FILES / "teams_outgrow_header.csv").read_bytes())
    assert seen.refused("The row has 8 cells").buttons == []
