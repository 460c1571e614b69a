import pytest

from tests.formats.reading import FILES, advice, answers, read, refusal, skips, told


def sample(name: str) -> bytes:
    return (FILES / name).read_bytes()


@pytest.mark.parametrize(
    ("name", "matches", "skipped"),
    [
        ("winner_loser.csv", "Zoë > Ben; Ben > Ada; Ada > Zoë", []),
        ("named_winner.csv", "Cy = Ada Moss; Ada Moss > Ben; Ada Moss > Ben; Ben > Cy", [6]),
        ("teams_by_colour.csv", "Ada+Ben > Cy+Dot; Ben+Dot > Ada+Cy; Dot+Ada > Ben+Cy", []),
        ("home_away.tsv", "Ada = Ben; Cy > Ben", [4]),
        ("score_sheet.csv", "Ada > Ben = Dot; Cy > Ada > Dot; Ben > Cy > Ada", []),
        ("club.pgn", "Moss, Ada > Ben; Cy = Moss, Ada", [17]),
        (
            "bgstats.json",
            "Ben > Ada > Cy; Ada+Ben > Cy+Dot; Dot > Ada > Ben; Ada > Ben = ? = ?",
            [4, 6, 7],
        ),
    ],
)
def test_reading(name: str, matches: str, skipped: list[int]) -> None:
    assert told(sample(name)) == matches
    assert list(skips(sample(name))) == skipped


def test_a_score_sheet_says_which_way_it_counts() -> None:
    reading = read(sample("score_sheet.csv"))
    assert "The highest score wins." in reading.layout
    assert [choice.settings for choice in reading.alternatives] == [{"best": "lowest"}]
    assert [(each.game, each.score) for each in reading.results] == [
        ("Catan", "10-7-7"),
        ("Azul", "74-61-58"),
        ("Catan", "10-9-6"),
    ]
    assert told(sample("score_sheet.csv"), best="lowest").startswith("Ben = Dot > Ada;")


def test_unknown_headers_are_refused_until_they_are_mapped() -> None:
    data = sample("own_headers.csv")
    assert "“top_front”" in refusal(data)
    assert {"winners": "COL,COL", "losers": "COL,COL"} in advice(data)
    assert told(data, winners="TOP_FRONT, top_back", losers="4,5") == (
        "Ada+Ben > Cy+Dot; Cy+Ada > Ben+Dot"
    )


def test_ambiguous_dates_are_refused_until_their_order_is_given() -> None:
    data = sample("ambiguous_dates.csv")
    assert answers(data) == {
        "Day first": "Ben > Ada; Ada > Ben",
        "Month first": "Ada > Ben; Ben > Ada",
    }
