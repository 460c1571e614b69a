import io
import zipfile
from collections.abc import Sequence
from datetime import date

import pytest
from openpyxl import Workbook  # type: ignore[import-untyped]

from bot.formats.limits import UPLOAD
from bot.values import replace
from tests.formats.reading import read, refusal, skips, told

RESULTS = [["Winner", "Loser"], ["Ada", "Ben"]]


def saved(book: Workbook) -> bytes:
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


def book_of(**sheets: Sequence[Sequence[object]]) -> Workbook:
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def edited(data: bytes, old: bytes, new: bytes) -> bytes:
    output = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(output, "w") as target:
        for name in source.namelist():
            target.writestr(
                name.replace(old.decode(), new.decode()), source.read(name).replace(old, new)
            )
    return output.getvalue()


def test_typed_cells_read_like_text_and_keep_their_row_and_column_numbers() -> None:
    rows: list[list[object]] = [
        [],
        [None, "Date", "us", "them", "Score 1", "Score 2"],
        [None, date(2025, 3, 4), "Ada", 123, 10.0, 7.5],
        [None, date(2025, 3, 5), "Ada", "Ben", "#DIV/0!", 1],
    ]
    data = saved(book_of(Results=rows))
    [result] = read(data, side_a="3", side_b="4").results
    assert (result.line, result.played, result.score) == (3, date(2025, 3, 4), "10-7.5")
    assert told(data, side_a="3", side_b="4") == "Ada > 123"
    assert skips(data, side_a="3", side_b="4") == {4: "“#DIV/0!” isn't a number."}


def test_a_merged_cell_speaks_for_each_of_its_rows() -> None:
    rows = [["Winner", "Loser"], ["A", "B"], ["", "C"], ["", "D"]]
    book = book_of(Results=rows)
    book["Results"].merge_cells("A2:A3")
    assert told(saved(book)) == "A > B; A > C"


def test_the_one_sheet_with_results_is_found() -> None:
    data = saved(book_of(Notes=[["Read me"]], Empty=[], Games=RESULTS))
    assert told(data) == "Ada > Ben"


def test_several_sheets_with_results_need_a_choice() -> None:
    data = saved(book_of(Pool=RESULTS, Darts=[["Winner", "Loser"], ["Cy", "Dot"]]))
    assert "“Pool” and “Darts”" in refusal(data)
    assert told(data, sheet="darts") == "Cy > Dot"
    assert "no sheet “Chess”" in refusal(data, sheet="Chess")


@pytest.mark.parametrize(
    ("old", "new"), [(b'"A1:B2"', b'"A1:XFD1048576"'), (b'r="B2"', b'r="XFD99999"')]
)
def test_a_vast_range_is_refused_whether_declared_or_not(old: bytes, new: bytes) -> None:
    assert "10,000,000 cells" in refusal(edited(saved(book_of(Games=RESULTS)), old, new))


def test_the_unpacked_size_is_bounded() -> None:
    limits = replace(UPLOAD, unpacked=1000)
    assert "unpacks to more than" in refusal(saved(book_of(Games=RESULTS)), limits=limits)


def test_a_sheet_is_measured_whatever_its_part_is_named() -> None:
    data = edited(saved(book_of(Games=RESULTS)), b"sheet1.xml", b"sheet1.dat")
    assert told(data) == "Ada > Ben"
    vast = edited(data, b'r="B2"', b'r="ALL30000"')
    assert "10,000,000 cells" in refusal(vast)
    assert "damaged" in refusal(edited(vast, b"<sheetData>", b"&<sheetData>"))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b"Ada", b"a " * 2**18, "more text than a spreadsheet can hold"),
        (b"<sheetData>", b"<a>" * 300 + b"</a>" * 300 + b"<sheetData>", "damaged"),
        (b"</sheetData>", b"</sheetData>" + b'<mergeCell ref="C1:D1"/>' * 30, "100 cells"),
    ],
    ids=["text", "nesting", "merges"],
)
def test_what_takes_memory_without_cells_is_bounded(old: bytes, new: bytes, cause: str) -> None:
    data = edited(saved(book_of(Games=RESULTS)), old, new)
    assert cause in refusal(data, limits=replace(UPLOAD, workbook_cells=100))


def test_a_picture_in_a_workbook_is_passed_over() -> None:
    packed = io.BytesIO(saved(book_of(Games=RESULTS)))
    with zipfile.ZipFile(packed, "a") as archive:
        archive.writestr("xl/media/image1.png", b"\x89PNG\r\n" + bytes(range(256)))
    assert told(packed.getvalue()) == "Ada > Ben"


def test_a_part_counts_for_each_sheet_that_it_is() -> None:
    data = edited(saved(book_of(A=RESULTS * 5, B=[], C=[])), b'r:id="rId2"', b'r:id="rId1"')
    assert "30 cells" in refusal(data, limits=replace(UPLOAD, workbook_cells=30))


def test_a_long_text_counts_each_time_that_it_is_used() -> None:
    data = saved(book_of(Games=[["x" * 30_000]] * 40))
    assert "unpacks to more than" in refusal(data, limits=replace(UPLOAD, workbook_text=2**20))


def test_a_date_that_makes_the_library_panic_is_refused() -> None:
    data = saved(book_of(Games=[["Date", "Winner", "Loser"], [date(2025, 3, 4), "Ada", "Ben"]]))
    assert "damaged" in refusal(edited(data, b"<v>45720</v>", b"<v>-1e300</v>"))


def test_a_cut_off_workbook_is_refused() -> None:
    assert "damaged or cut off" in refusal(saved(book_of(Games=RESULTS))[:-100])
