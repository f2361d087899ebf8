"""What a question says, before the gaps are filled. A follow-up edits these."""

from dataclasses import dataclass, field

from qwen_assistant.language.periods import Period
from qwen_assistant.rules.tables.plan import Aggregate, Condition, Field, Measure, Related, Threshold


@dataclass(frozen=True)
class When:
    period: Period
    # The date column that the question ties it to.
    field: Field | None = None
    # within, before, after, from or until
    relation: str = "within"
    negated: bool = False


@dataclass(frozen=True)
class Ranking:
    key: Aggregate | Field | None
    descending: bool
    subject: Field | None = None
    count: int | None = None
    is_nth: bool = False
    # "Most", which adds up or counts, rather than "highest".
    is_most: bool = False


@dataclass(frozen=True)
class Ordering:
    key: Aggregate | Field | None
    descending: bool | None


@dataclass(frozen=True)
class Comparison:
    # year, previous or week; periods, values or weekdays for two that the question names.
    against: str
    # rise or fall, where the question says which.
    direction: str = ""
    is_ratio: bool = False
    # "Up on last year": its one period is what the present one is compared with.
    names_only_the_base: bool = False


@dataclass
class Clauses:
    outputs: list[Field] = field(default_factory=list)
    groups: list[Field] = field(default_factory=list)
    measures: list[Measure] = field(default_factory=list)
    conditions: list[Condition] = field(default_factory=list)
    whens: list[When] = field(default_factory=list)
    # The date that a verb points to: 签收, "opened".
    time: Field | None = None
    # Each a test, and the hour of the day that it is against.
    hours: tuple[tuple[str, int], ...] = ()
    weekdays: tuple[int, ...] = ()
    # Those that `weekdays` are compared with.
    other_weekdays: tuple[int, ...] = ()
    related: list[Related] = field(default_factory=list)
    thresholds: list[Threshold] = field(default_factory=list)
    ranking: Ranking | None = None
    orderings: list[Ordering] = field(default_factory=list)
    comparison: Comparison | None = None
    # What an average is per: a day, a shop, an order.
    per: Field | None = None
    # The 小时 of 多少小时.
    asked_unit: str = ""
    wants_share: bool = False
    # The condition whose share is wanted; without one, each group's.
    part: Condition | None = None
    # 现金占比, "the cash share": the share is said to be an amount's, and no whole is named.
    is_share_of_amount: bool = False
    # Columns with several values that the question sets side by side, rather than adds.
    side_by_side: list[Field] = field(default_factory=list)
    # Every table that is named as a noun, and those of them that play no other part.
    named: list[str] = field(default_factory=list)
    loose: list[str] = field(default_factory=list)
    expected_rows: int | None = None
    # It asks "which ...?", rather than for a column of every row.
    is_choice: bool = False
    is_chinese: bool = False
    # The classes of all its words.
    words: frozenset[str] = frozenset()

    @property
    def asks_for_something(self) -> bool:
        sorts_groups = self.groups and any(isinstance(ordering.key, Aggregate) for ordering in self.orderings)
        is_ranked = self.ranking and (self.ranking.key or ("by crowd" in self.words and self.ranking.subject))
        return bool(self.measures or self.outputs or self.thresholds or is_ranked or sorts_groups)
