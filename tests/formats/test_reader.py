import io
import zipfile

import pytest

from bot.formats import reader
from bot.formats.limits import UPLOAD
from bot.formats.options import HELP, ReadOptions
from bot.formats.results import EXPORT_HEADER, FIRST_EXPORT_HEADER
from bot.values import replace
from tests.formats.reading import FILES, read, refusal, told


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *(("Zoë", each) for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252")),
        ("Иван Петров", "cp1251"),
        ("田中さん", "cp932"),
    ],
)
def test_encodings(name: str, encoding: str) -> None:
    assert told(f"winner,loser\r\n{name},Ben\r\n".encode(encoding)) == f"{name} > Ben"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_the_first_accent_may_come_late(encoding: str) -> None:
    text = "winner,loser\r\n" + "Ada,Ben\r\n" * 30_000 + "Zoë,Ben\r\n"
    assert told(text.encode(encoding)).endswith("Zoë > Ben")


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf\r\n,,\r\n", "empty"),
        (b"winner,loser\n", "no usable results"),
        (b"winner,loser\nAda,Ada\n", "Line 2: “Ada” is in the match twice."),
        (bytes(range(256)) * 4, "isn't a text file"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "xls workbook"),
        (b'winner,loser\nAda,Ben\n"Cy,Dot\nAda,Ben\n', "Line 3 has a quotation mark"),
        (b"date,winner,loser\n2025-01-01,Ada,Ben\n2025-01-02,A", "cut off in the middle of line 3"),
        ("winner,loser\nZoë,Ben\nBen,Zoë".encode()[:-1], "cut off"),
        ((FILES / "bgstats.json").read_bytes()[:-50], "cut off"),
        ((FILES / "club.pgn").read_bytes()[:-3], "cut off"),
        (b'{"matches": []}', "isn't a BG Stats export"),
        (b"," * 2**21, "A line has over"),
        (b"a," * 2000, "more than 1,000 columns"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(content: bytes, reason: str) -> None:
    assert reason in refusal(content)


def test_too_many_bytes(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(reader, "MAX_BYTES", 2**20)
    assert "larger than 1 MiB" in refusal(b"x" * (2**20 + 1))


@pytest.mark.parametrize("name", ["named_winner.csv", "club.pgn", "bgstats.json", "swiss.trf"])
@pytest.mark.parametrize(
    ("limit", "what"), [("matches", "matches"), ("people", "players"), ("seats", "results")]
)
def test_too_much(name: str, limit: str, what: str) -> None:
    limits = replace(UPLOAD, **{limit: 1})
    assert f"more than 1 {what}" in refusal((FILES / name).read_bytes(), limits=limits)


def test_a_file_may_reach_every_limit_and_not_pass_one() -> None:
    table = "match,player,place\n1,Ada,1\n1,Ben,2\n2,Ben,1\n2,Ada,2\n"
    limits = replace(UPLOAD, matches=2, seats=4, people=2, cells=15)
    assert told(table, limits=limits) == "Ada > Ben; Ben > Ada"
    assert "more than 14 cells" in refusal(table, limits=replace(limits, cells=14))


def test_progress_rises_to_one() -> None:
    shares: list[float] = []
    reader.read_results(b"winner,loser\n" + b"Ada,Ben\n" * 30_000, ReadOptions(), shares.append)
    assert shares == sorted(shares)
    assert shares[0] < 0.5
    assert shares[-1] == 1


def test_every_option_has_help() -> None:
    assert set(HELP) == set(ReadOptions.__struct_fields__)


def test_a_zip_that_is_no_workbook_needs_unzipping() -> None:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("matches.csv", "winner,loser\nAda,Ben\n")
    assert "Unzip it" in refusal(packed.getvalue())


@pytest.mark.parametrize(
    ("table", "points"),
    [
        ("home,away,home_score,away_score\nAda,Ben,2,3.5", (2, 3.5)),
        ("winner,loser,winner_score,loser_score\nAda,Ben,21,-4", (21, -4)),
        ("match,player,team,score\n1,Ada,a,10\n1,Cy,b,40\n1,Ben,a,15", (25, 40)),
        ("match,player,place,score\n1,Ada,1,71\n1,Ben,1,71", (71, 71)),
        ("match,player,place,score\n1,Ada,1,21\n1,Ben,2,21", ()),  # may be the match's score
        ("p1,p2,score\nAda,Ben,6-4 6-3", ()),
        ("home,away,home_score,away_score\nAda,Ben,1e30,3", ()),
    ],
)
def test_each_sides_score_is_kept_where_it_is_its_own(table, points) -> None:
    assert read(table).results[0].points == points


def test_an_export_keeps_its_scores_and_endings_when_columns_are_moved_or_added() -> None:
    found = read(
        "note,coop,points,match,date,game,player,discord_id,team,place,score\n"
        ",,7,1,,,Ada,,1,1,\n,,5,1,,,Ben,,2,2,\n,lost,,2,,,Ada,,1,1,\n"
        ",,7-,3,,,Ada,,1,1,\n,,5,3,,,Ben,,2,2,\n"
    )
    assert [(it.points, it.coop) for it in found.results] == [((7, 5), None), ((), "lost")]
    assert [it.reason for it in found.skipped] == ["“7-” isn't a number."]


@pytest.mark.parametrize("header", [EXPORT_HEADER, FIRST_EXPORT_HEADER])
def test_an_export_is_known_by_its_header(header) -> None:
    table = ",".join(header) + "\n1,,,Ada,,1,1,\n1,,,Ben,,2,2,\n"
    assert read(table).is_export
    assert read(table.upper()).is_export
    assert not read(table.replace("score", "notes")).is_export
