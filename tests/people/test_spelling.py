from hypothesis import given
from hypothesis import strategies as st

from bot import spelling
from bot.spelling import likeness, nearest


def letters_in_common(first, second):
    """The textbook table for the longest common subsequence."""
    row = [0] * (len(second) + 1)
    for a in first:
        above, row = row, [0]
        for n, b in enumerate(second):
            row.append(above[n] + 1 if a == b else max(row[n], above[n + 1]))
    return row[-1]


@given(st.text("abé ", min_size=1, max_size=70), st.text("abé ", max_size=70))
def test_likeness_is_the_share_of_letters_in_common(first, second):
    assert likeness(first, second) == 2 * letters_in_common(first, second) / len(first + second)


def test_the_nearest_names_come_first():
    known = ["ben", "catherine", "kate", "katherine moss the elder", "katharine"]
    assert nearest("katherine", known) == ["catherine", "katharine", "katherine moss the elder"]
    assert nearest("zed", known) == []


async def test_a_large_roster_is_searched_only_around_the_name(club, monkeypatch):
    await club.load("Winner,Loser\nMatilda,Zed\n" + "".join(f"a{n},z{n}\n" for n in range(1000)))
    compared = []
    monkeypatch.setattr(spelling, "likeness", lambda *two: compared.append(two) or likeness(*two))
    for typed in ("Matilde", "Mathilda"):
        compared.clear()
        (await club.run(club.ben, "rating", player=typed)).refused("Did you mean “Matilda”?")
        assert 0 < len(compared) <= spelling.MOST_COMPARED
