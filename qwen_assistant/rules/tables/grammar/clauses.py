"""What a question says, as parsed, before the gaps are filled. A follow-up edits these clauses."""

from dataclasses import dataclass, field

from qwen_assistant.language.periods import Period
from qwen_assistant.rules.tables.plan import Aggregate, GroupThreshold, PlanField, RowCondition


@dataclass(frozen=True)
class SortClause:
    """A sort order. With a count, it is a top-N ranking."""

    key: Aggregate | PlanField | None
    descending: bool
    count: int | None = None
    is_nth: bool = False


@dataclass
class QuestionClauses:
    # The things and columns that are asked for. The first is what a ranking ranks.
    outputs: list[PlanField] = field(default_factory=list)
    groups: list[PlanField] = field(default_factory=list)
    measures: list[Aggregate] = field(default_factory=list)
    conditions: list[RowCondition] = field(default_factory=list)
    periods: list[Period] = field(default_factory=list)
    # A test, and the hour of the day that it is against.
    hour: tuple[str, int] | None = None
    # Days of the week; two sets of them are compared.
    weekdays: list[tuple[int, ...]] = field(default_factory=list)
    # The table in which the things asked for have no row.
    lacking: str = ""
    thresholds: list[GroupThreshold] = field(default_factory=list)
    ranking: SortClause | None = None
    sort: SortClause | None = None
    # With a year, a period or a week earlier; with the one period that is named (base); or of two periods,
    # values or weekdays that are both named.
    comparison: str = ""
    # What an average is per: a day, a record, a unit of another amount.
    per: PlanField | None = None
    # The 小时 of 多少小时.
    asked_unit: str = ""
    wants_share: bool = False
    # The column of the condition whose share is wanted; without one, each group's.
    part: PlanField | None = None
    # A column with several values that the question sets side by side, rather than adds.
    side_by_side: PlanField | None = None
    # Tables that are named only to say whose a column or a name is.
    owners: list[str] = field(default_factory=list)
    # The noun of "those shops".
    referent: PlanField | None = None
    is_chinese: bool = False
    # The classes of all its words, and of what the passes found: "counts" where it asks how many, "choice" for which.
    words: frozenset[str] = frozenset()

    @property
    def aggregates(self) -> list[Aggregate]:
        keys = [order.key for order in (self.ranking, self.sort) if order and isinstance(order.key, Aggregate)]
        return list(dict.fromkeys([*self.measures, *keys, *(threshold.measure for threshold in self.thresholds)]))

    @property
    def parts(self) -> set[str]:
        """The kinds of thing that it says."""
        said = {
            "period": self.periods or self.weekdays or self.hour,
            "name": self.conditions or self.lacking,
            "measure": self.measures or self.per or (self.ranking and self.ranking.key),
            "group": self.groups,
            "thing": self.outputs,
            "cut": self.ranking,
            "sort": self.sort,
            "threshold": self.thresholds,
            "comparison": self.comparison,
            "share": self.wants_share,
        }
        return {kind for kind, is_said in said.items() if is_said}
