"""Runs the grammar's passes in order, and refuses a parse that leaves a word unused."""

from itertools import pairwise

from qwen_assistant.language.units import unit_named
from qwen_assistant.rules.tables.grammar import filters, measures, rankings, times
from qwen_assistant.rules.tables.grammar.clauses import QuestionClauses
from qwen_assistant.rules.tables.grammar.token_sequence import NOTHING, TaggedToken, TokenSequence, take
from qwen_assistant.rules.tables.plan import Unplannable

# Words that no pass needs to take: the assembly reads them from the question as a whole.
_AMBIENT = ("light", "comma", "how many", "details", "single", "measure")
_ASKING = ("多少", "几", "how many", "how much")


def parse(line: TokenSequence) -> QuestionClauses:
    """Parses the tokens into clauses. Raises Unplannable."""
    clauses = QuestionClauses(words=line.classes, is_chinese=line.is_chinese)
    _refuse_a_second_question(line)
    _join_nouns(line, clauses)
    _mark_roles(line)
    filters.read_names(line, clauses)
    times.read_hour(line, clauses)
    times.read_dates_asked(line)
    times.read_periods(line, clauses)
    for word, table in [*line.find("not table")][:1]:
        clauses.lacking = table.noun.table
        take(word, table, as_a="condition")
    measures.read_per(line, clauses)
    measures.read_amounts(line, clauses)
    measures.read_counts(line, clauses)
    filters.read_bounds(line, clauses)
    times.read_comparison(line, clauses)
    measures.read_share(line, clauses)
    rankings.read_sort(line, clauses)
    rankings.read_ranking(line, clauses)
    filters.read_equalities(line, clauses)
    rankings.read_groups(line, clauses)
    measures.read_measures(line, clauses)
    _read_outputs(line, clauses)
    # "And revenue?", "by revenue"
    take(*(word for word in line.items[:1] if word.has("and")), *(by for by, _ in line.find("by measure")))
    if left := next((item for item in line.items if not item.has(*_AMBIENT)), None):
        raise Unplannable(f"'{left.token.text}' is not accounted for")
    if sum(item.text in _ASKING for item in line.items) > max(1, len(clauses.measures)):
        raise Unplannable("a second question")
    asks_for_a_total = line.all("total") or ("total" in line.classes and clauses.measures)
    if asks_for_a_total and clauses.ranking and (clauses.ranking.count or 1) > 1:
        raise Unplannable("the total of a ranking")
    return clauses


def _refuse_a_second_question(line: TokenSequence) -> None:
    """In 一共多少，现金多少 and 收入是多少 现金呢 the last name is no condition on the first figure."""
    first = next(iter(line.all("amount", "how many")), NOTHING)
    rest = line.items[first.place + 1 :] if first else []
    is_tied = any(item.has("follow", "pronoun") for item in rest)
    for item in (item for item in rest if item.has("value", "period", "by", "top")):
        is_apart = "comma" in line.between(first, item) and not line.all("only", "except", "left out", "share")
        if is_tied or (is_apart and item.has("value")):
            raise Unplannable("a second question")


def _join_nouns(line: TokenSequence, clauses: QuestionClauses) -> None:
    """In "author name", "sales records" and "car makers" two nouns name one thing."""
    for first, second in pairwise(line.items):
        is_a_column = second.has("label") and not second.has("verb") and second.noun.table == first.noun.table
        if first.has("table") and second.has("rows"):
            first.tags = first.tags - {"summed"} | {"rows"}
            take(second)
        elif first.has("demonstrative") and second.has("table", "label"):
            clauses.referent = second.noun
            take(second)
        elif first.has("table") and is_a_column and not first.text.endswith("s"):
            clauses.owners.append(first.noun.table)
            take(first)
        elif first.has("table") and second.has("table") and first.text.isascii() and not first.text.endswith("s"):
            take(first)
    # "Made by Acme", "members who have"
    take(*(word for _, word in (*line.find("relation by"), *line.find("table who")) if not line.is_chinese))


def _mark_roles(line: TokenSequence) -> None:
    """What a word is follows from the one before it: "which shop", "for each age", "over 2000"."""
    for word, _, noun in line.find("which count|kinds|distinct? noun"):
        noun.tags.update([] if line.between(word, noun) & {"is", "a", "of"} or word.text == "what's" else ["asked"])
    for word, noun in line.find("for_each|by noun|numeric"):
        is_a_grade = line.schema.entry(noun.noun).measure == "value" and not unit_named(noun.text)
        if is_a_grade and word.has("for each") and not word.has("per"):
            noun.tags = {"noun", "label", "column"}
        noun.tags.add("grouped")
    for word, number in line.find(f"{filters.BOUND}|label number"):
        number.tags -= {"period"} if not word.has("label") or (word.has("numeric") and not word.has("date")) else set()


def _read_outputs(line: TokenSequence, clauses: QuestionClauses) -> None:
    """One thing is asked for, with a list of its columns. Any other table may only say whose a column or name is."""
    take(*(link for _, link, _ in line.find("label|measure and|list_mark|comma label|measure")), as_a="listed")
    take(*(link for _, link, _, _ in line.find("table and pronoun label|measure")), as_a="listed")
    tables, columns = line.all("table"), line.all("label", "grain")
    asked = [noun for noun in (*tables, *columns) if noun.has("asked")]
    others = [column for column in columns if not column.has("asked")]
    is_a_list = all("listed" in line.between(first, second) for first, second in pairwise(others))
    if asked[1:] or (asked and others and not clauses.ranking) or not is_a_list or line.all("verb"):
        raise Unplannable("how its nouns relate")
    # Those that a condition or a measure belongs to.
    spoken_of = {item.noun.table for item in line.all("measure", "key", "condition", "group")}
    subject = asked[0] if asked else _subject(line, clauses)
    clauses.owners += [table.noun.table for table in tables if table.noun != subject.noun]
    is_of_rows = any(item.function == "count" and not item.noun.table for item in line.items)
    stray = {t.noun.table for t in tables if t.noun != subject.noun} - spoken_of - {c.noun.table for c in columns}
    if stray - set(line.schema.logs * is_of_rows):
        raise Unplannable(f"what {stray.pop()} is for")
    clauses.outputs = list(dict.fromkeys(noun.noun for noun in (subject, *columns) if noun))
    if not clauses.outputs and any(not word.text.startswith("what") for word in line.all("which")):
        clauses.words |= {"which of them"}
    clauses.words |= {"choice"} if asked else set()
    take(*tables, *columns)
    take(*(line.all("who", "distinct", "kinds") if clauses.outputs and not clauses.measures else ()))


def _subject(line: TokenSequence, clauses: QuestionClauses) -> TaggedToken:
    """The table whose rows are asked for, where no "which" points to one."""
    schema, figures = line.schema, line.all("measure")
    named = {condition.field.table for condition in clauses.conditions if schema.names_a_row(condition)}
    # Beside another noun, a log only says where the figures are.
    logs = schema.logs if line.all("noun")[1:] or figures or clauses.groups else []
    tables = [table for table in line.all("table") if table.noun.table not in (*named, *logs)]
    is_one_figure = any(item.function or schema.is_log(item.noun.table) for item in figures)
    is_of_each = clauses.parts & {"cut", "sort", "threshold"} or ("apart" in line.classes and not clauses.groups)
    return tables[-1 if line.is_chinese else 0] if tables and (is_of_each or not is_one_figure) else NOTHING
