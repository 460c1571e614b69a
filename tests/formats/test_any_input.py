"""Whatever comes in, the outcome is a sound reading or a BadFile."""

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import BadFile
from bot.formats.options import ReadOptions
from bot.formats.reader import in_played_order, read_results
from bot.formats.results import Person
from bot.text import MAX_NAME, MAX_SCORE, clean, fold
from tests.formats.reading import FILES

SAMPLES = [path.read_bytes() for path in sorted(FILES.iterdir())]
SHAPES = [
    *("winner,loser", "p1,p2,winner", "p1,p2,p3,result", "home,away,score", "1st,2nd,3rd"),
    *("a1,a2,b1,b2,score a,score b", "Ada,Ben,Cy", "players,winner", "match,player,team,place"),
    *("match,player,score", "match,player,won", "match,player,winner", "x,y"),
]
EXTRAS = ["date", "game", "score", "result", "discord id", "winner discord id", "draw", "", "team"]
CELLS = [
    *("Ada", "ada", "Ben", "Cy", "Ada & Ben", "(anonymous)", "<@1>", "<@0>", "x" * 70, "", " "),
    *("0", "1", "2", "-1", "0.5", "1e99", "²", "1-0", "W", "draw", "NA", "Total", "DNF", "'=1"),
    *("2025-01-01", "03/04/2025", "13/04/2025 25:00", "1000-01-01T00:00+23:59", "\u200b"),
]

quick = settings(derandomize=True, deadline=None, database=None, max_examples=200)
columns = st.sampled_from(["1", "2", "3", "1,2", "3,4", "2,2", "none", "winner", ",", "0", "²"])
mappable = st.sampled_from(ReadOptions.__struct_fields__[:12])
options = st.builds(
    lambda mapped, best: ReadOptions(**mapped, best=best),
    st.just({}) | st.dictionaries(mappable, columns, max_size=3),
    st.sampled_from([None, "highest", "lowest"]),
)


@st.composite
def tables(draw: st.DrawFn) -> bytes:
    extras = draw(st.lists(st.sampled_from(EXTRAS), max_size=3))
    header = [*draw(st.sampled_from(SHAPES)).split(","), *extras]
    cell = st.sampled_from(CELLS) | st.sampled_from(["1", "2", "Ada", "Ben"]) | st.text(max_size=3)
    rows = draw(st.lists(st.lists(cell, min_size=len(header), max_size=len(header)), max_size=6))
    return "\n".join(map(",".join, [header, *rows])).encode()


@st.composite
def damaged_samples(draw: st.DrawFn) -> bytes:
    data = draw(st.sampled_from(SAMPLES))
    start = draw(st.integers(0, len(data)))
    return data[:start] + draw(st.binary(max_size=4)) + data[start + draw(st.integers(0, 40)) :]


def check(data: bytes, options: ReadOptions) -> None:
    try:
        results = read_results(data, options).results
    except BadFile:
        return
    assert len(in_played_order(results)) == len(results) > 0
    people: dict[str | int, Person] = {}
    for result in results:
        named = [entrant for side in result.sides for entrant in side.entrants if entrant]
        assert len(result.sides) == 1 if result.coop else len(result.sides) >= 2
        assert len(result.points) in (0, len(result.sides))
        assert all(side.entrants for side in result.sides)
        assert min(side.place for side in result.sides) == 1
        assert len(set(named)) == len(named) > 0
        assert len(result.score or "") <= MAX_SCORE
        assert len(result.game or "") <= MAX_NAME
        for entrant in named:
            assert 0 < len(entrant.name) <= MAX_NAME
            assert entrant.name == clean(entrant.name)
            assert people.setdefault(entrant.discord_id or fold(entrant.name), entrant) == entrant


@quick
@given(tables(), options)
def test_tables(data: bytes, options: ReadOptions) -> None:
    check(data, options)


@quick
@given(damaged_samples())
def test_damaged_samples(data: bytes) -> None:
    check(data, ReadOptions())


@quick
@given(st.sampled_from([b"", b"PK\x03\x04", b"\xff\xfe", b'{"', b'[Event "']), st.binary())
def test_bytes(start: bytes, rest: bytes) -> None:
    check(start + rest, ReadOptions())
