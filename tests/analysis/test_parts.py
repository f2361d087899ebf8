"""Invariants of the pieces, on seeded input."""

from itertools import combinations
from math import prod

import duckdb
import numpy as np
import pytest
import sqlglot

from qwen_assistant.analysis.cubes import covering
from qwen_assistant.analysis.dimensions import Dimension
from qwen_assistant.analysis.formula import formula_of
from qwen_assistant.analysis.noise import NoiseModel
from qwen_assistant.errors import UsageError
from qwen_assistant.sql.catalog.entries import Column


@pytest.mark.parametrize("seed", range(20))
def test_every_pair_that_fits_is_in_a_set_and_no_set_is_too_large(seed):
    sizes = np.random.default_rng(seed).choice([2, 3, 5, 8, 20, 50, 300, 1_000], 1 + seed % 12)
    dimensions = [Dimension(("t", str(n)), str(n), Column(), int(size)) for n, size in enumerate(sizes)]
    sets = [{own.key for own in found} for found in covering(dimensions, 40_000)]
    for own in (*combinations(dimensions, 1), *combinations(dimensions, 2)):
        assert any(keys >= {d.key for d in own} for keys in sets) == (prod(d.size for d in own) <= 40_000)
    assert all(prod(int(sizes[int(key)]) for key in keys) <= 40_000 for keys in sets)


@pytest.mark.parametrize(
    "sql",
    [
        "sum(a) - 2 * sum(b)",
        "count(*) FILTER (WHERE a > 2) / 4",
        "avg(a) FILTER (WHERE b > 1) / 60",
        "100.0 * (sum(a) - sum(b)) / nullif(sum(a), 0)",
        "100 * (1 - sum(b) / sum(a))",
        "sum(a) / count(DISTINCT b) - 1",
    ],
)
def test_a_formulas_top_over_its_bottom_is_the_formula(sql):
    formula = formula_of(sqlglot.parse_one(sql, "duckdb"), "it")
    results = ", ".join(own.sql("duckdb") for own in (formula.whole, *formula.sums()[:2]))
    whole, top, bottom = duckdb.sql(
        f"SELECT {results} FROM (VALUES (1, 2), (5, 2), (9, NULL), (4, 7)) t(a, b)"
    ).fetchall()[0]
    assert float(top) / float(bottom if formula.is_ratio else 1) == pytest.approx(float(whole))


@pytest.mark.parametrize("sql", ["max(a)", "sum(a) * sum(b)", "avg(a) - avg(b)", "sum(a) / (SELECT sum(a) FROM t)"])
def test_what_cannot_be_added_up_from_groups_is_refused(sql):
    with pytest.raises(UsageError, match="cannot be split"):
        formula_of(sqlglot.parse_one(sql, "duckdb"), "it")


@pytest.mark.parametrize("growth", [0.25, 1, 3])
def test_by_chance_alone_a_departure_is_a_standard_deviation(growth):
    counts = np.random.default_rng(0).poisson([[50, 50 * growth], [400, 400 * growth]], (4_000, 2, 2)).astype(float)
    own, rest = (np.stack([side, 0 * side, side, side], axis=-1) for side in counts.swapaxes(0, 1))
    assert NoiseModel(is_ratio=False).departure(own, rest).std() == pytest.approx(1, abs=0.05)
