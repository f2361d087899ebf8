"""A mended query beside its question."""

from sqlglot import exp

from qwen_assistant.sql.small_model.clauses import own, place_in, places_in
from qwen_assistant.sql.small_model.demands import Demands


class Draft:
    def __init__(self, query: exp.Query, demands: Demands) -> None:
        self.query = query
        self.demands = demands
        self.links = demands.links
        self.schema = demands.links.schema
        self.words = demands.words
        self.selects = list(query.find_all(exp.Select))
        self.outer = next(select for select in self.selects if not select.parent_select)
        # Outside the joins, which code wrote.
        self.used = {place for s in self.selects for column in own(s, exp.Column) if (place := place_in(column))}
        self.shown = {place for projection in self.outer.selects for place in places_in(projection)}
