from decimal import Decimal

import pytest

from bot.rating.fide import expected_score


@pytest.mark.parametrize(
    ("gap", "score"), [(3, "0.50"), (4, "0.51"), (198, "0.76"), (735, "0.99"), (736, "1")]
)
def test_the_edges_of_the_tables_rows(gap, score):
    assert expected_score(3000, 3000 - gap) == Decimal(score)


def test_the_table_stays_close_to_the_formula():
    for gap in range(401):
        formula = 1 / (1 + 10 ** (-gap / 400))
        assert abs(float(expected_score(3000, 3000 - gap)) - formula) < 0.0155
