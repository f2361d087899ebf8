"""A question's tokens, each with one meaning chosen, and the patterns that the passes match along them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from qwen_assistant.language.words import Language
from qwen_assistant.rules.tables.plan import GRAINS, Aggregate, PlanField
from qwen_assistant.rules.tables.schema import PlannerSchema
from qwen_assistant.sql.catalog.vocabulary.aliases import has_cue, is_verb
from qwen_assistant.sql.catalog.vocabulary.tokens import QuestionToken, TokenMeaning

# Classes of words that a pattern may pass over. What they add is checked on the question as a whole.
_LIGHT = frozenset(
    [
        *("filler", "aside", "a", "of", "within", "for", "with", "that", "is", "link", "relation", "sell", "what is"),
        *("measure word", "total", "apart", "all", "which", "pronoun", "follow", "only", "instead", "new topic"),
    ]
)
_NEVER_LIGHT = frozenset(["who", "row word", "against"])
_RECORDS = ("记录", "records")
_DATE_NOUNS = ("日期", "时间", "date", "dates", "time")


@dataclass(eq=False)
class TaggedToken:
    """One token with its chosen meaning, and the tags that the parser's passes match and change."""

    token: QuestionToken
    place: int
    # Its word's classes, or else what it is: value, period, number, table, column, measure and so on.
    tags: set[str] = field(default_factory=set)
    meaning: TokenMeaning | None = None
    # What it names: a column, a table's rows, rows of whichever table, or a time grain.
    noun: PlanField = field(default_factory=PlanField)
    # For a measure: sum, avg, count and so on, or empty where the question does not say.
    function: str = ""

    def __bool__(self) -> bool:
        return self is not NOTHING

    def has(self, *tags: str) -> bool:
        return not self.tags.isdisjoint(tags)

    @property
    def text(self) -> str:
        return self.token.text.lower()

    @property
    def measure(self) -> Aggregate:
        return Aggregate(self.function, self.noun)

    def measures(self, function: str, noun: PlanField | None = None) -> None:
        """Retags the token as a measure with this aggregate function."""
        self.function, self.noun, self.tags = function, noun or self.noun, {"measure"} | (self.tags & {"amount"})


# What an optional step of a pattern gives when it is absent.
NOTHING = TaggedToken(QuestionToken((0, 0), ""), -1)


class TokenSequence:
    """A question's tagged tokens, with a small pattern matcher over their tags."""

    def __init__(
        self,
        tokens: Sequence[QuestionToken],
        meanings: Sequence[TokenMeaning | None],
        schema: PlannerSchema,
        language: Language,
    ) -> None:
        self.schema = schema
        self.is_chinese = language == "zh"
        self.items = [
            self._named(token, place, meaning) if meaning else _word(token, place)
            for place, (token, meaning) in enumerate(zip(tokens, meanings, strict=True))
        ]
        self.classes = frozenset(name for item in self.items if not item.meaning for name in item.token.classes)
        self.classes |= {"rows"} if self.all("rows") else set()
        self.tables = list(dict.fromkeys(meaning.table for meaning in meanings if meaning))

    def _named(self, token: QuestionToken, place: int, meaning: TokenMeaning) -> TaggedToken:
        noun = PlanField(meaning.table, meaning.name if meaning.kind == "metric" else meaning.column)
        item, entry = TaggedToken(token, place, {meaning.kind}, meaning, noun), self.schema.entry(noun)
        if meaning.kind == "value":
            return item
        is_amount = meaning.kind == "metric" or entry.measure is not None
        facts = {
            "measure": is_amount,
            "amount": is_amount,
            "noun": not is_amount,
            "label": not is_amount and meaning.kind == "column",
            "numeric": entry.is_number or entry.measure is not None,
            "date": entry.is_date,
            # 下单 and "opened" point to a date column without asking for it.
            "verb": entry.is_date and meaning.cost > 0 and not item.text.endswith(_DATE_NOUNS),
            # A log called "sales" or 退款 is as likely to mean its amounts as its rows.
            "summed": meaning.kind == "table" and self.schema.holds_amounts(noun.table) and _names_a_sum(item.text),
            "rows": meaning.kind == "table" and item.text.endswith(_RECORDS),
            # 哪家 and 谁 ask which, though they also name the table.
            "asked": bool(token.classes & {"which", "who"}),
        }
        item.tags.update(tag for tag, holds in facts.items() if holds)
        item.function = "metric" * (meaning.kind == "metric")
        return item

    def all(self, *tags: str) -> list[TaggedToken]:
        return [item for item in self.items if item.has(*tags)]

    def between(self, first: TaggedToken, second: TaggedToken) -> set[str]:
        return {tag for item in self.items[first.place + 1 : second.place] for tag in item.tags}

    def beside(self, item: TaggedToken, step: int) -> TaggedToken:
        return self.items[item.place + step] if item and 0 <= item.place + step < len(self.items) else NOTHING

    def find(self, pattern: str) -> Iterator[list[TaggedToken]]:
        """One item for each step of a pattern such as "not|except? value", with only light words between them.

        A step is tags, with _ for a space; ? makes it optional. Each match is sought after the last has been used.
        """
        steps = [(step.rstrip("?").replace("_", " ").split("|"), step.endswith("?")) for step in pattern.split()]
        for place in range(len(self.items)):
            if found := self._match(steps, place, has_begun=False):
                yield found

    def _match(self, steps: list[tuple[list[str], bool]], place: int, has_begun: bool) -> list[TaggedToken] | None:
        if not steps:
            return []
        (tags, is_optional), *rest = steps
        for item in self.items[place:]:
            if item.has(*tags) and (tail := self._match(rest, item.place + 1, True)) is not None:
                return [item, *tail]
            if not (has_begun and item.has("light")):
                break
        tail = self._match(rest, place, has_begun) if is_optional else None
        return None if tail is None else [NOTHING, *tail]


def _names_a_sum(name: str) -> bool:
    is_of_money = has_cue([name], "money") or has_cue([name], "not revenue")
    return (is_verb(name) or is_of_money) and not name.endswith(_RECORDS)


def _word(token: QuestionToken, place: int) -> TaggedToken:
    if token.period or token.quantity:
        facts = {"period": token.period, "number": token.quantity, "count": token.is_count and not token.period}
        return TaggedToken(token, place, {tag for tag, holds in facts.items() if holds})
    if grain := next((name for name in GRAINS if name in token.classes), ""):
        return TaggedToken(token, place, {"grain", "noun", grain}, noun=PlanField(grain=grain))
    is_light = token.classes & _LIGHT and not token.classes & _NEVER_LIGHT
    return TaggedToken(token, place, {*token.classes, *["light"] * bool(is_light)})


def take(*items: TaggedToken, as_a: str = "") -> None:
    """Marks the tokens as consumed, so that later patterns pass over them."""
    for item in filter(None, items):
        item.tags = {"light", as_a}
