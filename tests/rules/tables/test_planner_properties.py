"""Seeded random questions: whatever the planner answers is right, and nothing makes it fail."""

import random
import re
from importlib.resources import files
from itertools import islice

import yaml

from tests.support.laundry import CHINESE, has_no_figure, planned_rows

# Each part is its Chinese, its English and its SQL.
MEASURES = [
    ("收入", "revenue", "sum(revenue)"),
    ("总重量", "total weight", "sum(weight)"),
    ("订单数", "number of orders", "count(*)"),
    ("平均评分", "average rating", "avg(rating)"),
    ("客户数", "number of distinct customers", "count(DISTINCT customer_id)"),
]
FILTERS = [
    ("杭州", "in Leeds", "city = 'Leeds'"),
    ("枫林店", "at Maple Court", "branch_id = 1"),
    ("自助柜", "for Locker", "channel = 'Locker'"),
    ("干洗", "for Dry Cleaning", "service_name = 'Dry Cleaning'"),
    ("除了快递以外", "excluding Courier", "channel != 'Courier'"),
    ("不含苏州", "except York", "city != 'York'"),
]
PERIODS = [
    ("上个月", "last month", "day LIKE '2025-09%'"),
    ("去年", "last year", "day LIKE '2024%'"),
    ("今年", "this year", "day LIKE '2025%'"),
    ("2025年3月", "in March 2025", "day LIKE '2025-03%'"),
    ("今年第二季度", "in Q2 2025", "day BETWEEN '2025-04-01' AND '2025-06-30'"),
]
GROUPS = [
    ("门店", ("branch", "branches"), "branch_name"),
    ("城市", ("city", "cities"), "city"),
    ("渠道", ("channel", "channels"), "channel"),
    ("类别", ("category", "categories"), "category"),
]
NOTHING = ("", "", "true")
UNKNOWN_NOUNS = {
    "zh": ["袖子", "纽扣", "羽绒服", "学生", "肥皂", "税后", "婚纱", "地毯"],
    "en": ["sleeve", "button", "curtain", "student", "soap", "tax", "wedding", "carpet"],
}


def _chinese(draw, measure, conditions, group, ranking):
    if ranking:
        most, count = "最高" if ranking[0] == "DESC" else "最低", ranking[1]
        ranked = [f"{measure}{most}的{count}个{group}", *[f"哪个{group}的{measure}{most}"] * (count == 1)]
        return [*conditions, draw.choice(ranked)]
    grouped = [draw.choice([f"各{group}", f"每个{group}", f"按{group}"])] if group else []
    before = draw.sample([*conditions, *grouped], len(conditions) + len(grouped))
    after = [f"，{before.pop()}"] if before and draw.random() < 0.2 else []
    return [*before, draw.choice(["的", ""]) * bool(before) + measure + draw.choice(["", "是多少"]), *after]


def _english(draw, measure, conditions, group, ranking):
    if ranking:
        (end, most), count = ("top", "highest") if ranking[0] == "DESC" else ("bottom", "lowest"), ranking[1]
        ranked = [f"{end} {count} {group[count > 1]} by {measure}"]
        head, rest = draw.choice(ranked + [f"which {group[0]} has the {most} {measure}"] * (count == 1)), conditions
    else:
        grouped = [f"{draw.choice(['by', 'for each'])} {group[0]}"] if group else []
        head = draw.choice(["", "what is the ", "show the "]) + measure
        rest = draw.sample([*conditions, *grouped], len(conditions) + len(grouped))
    return [f"{rest[0]},", head, *rest[1:]] if rest and draw.random() < 0.3 else [head, *rest]


def compose(draw, language):
    """A question's phrases and its SQL."""
    side = language == "en"
    measure, group = draw.choice(MEASURES), draw.choice([*GROUPS, None, None])
    conditions = draw.sample([draw.choice([*FILTERS, NOTHING]), draw.choice([*PERIODS, NOTHING])], 2)
    ranking = (draw.choice(["DESC", "ASC"]), draw.randint(1, 2)) if group and draw.random() < 0.5 else None
    said = [condition[side] for condition in conditions if condition[side]]
    phrases = (_english if side else _chinese)(draw, measure[side], said, group and group[side], ranking)
    rows = f"FROM o WHERE {' AND '.join(condition[2] for condition in conditions)}"
    if not group:
        return phrases, f"SELECT {measure[2]} {rows}"
    order, count = ranking or ("ASC", 99)
    ranked = f"SELECT {group[2]} AS name, {measure[2]} AS figure, rank() OVER (ORDER BY {measure[2]} {order}) AS place"
    return phrases, f"SELECT name, figure FROM ({ranked} {rows} GROUP BY 1) WHERE place <= {count}"


def spell(laundry, phrases):
    return laundry.either("", " ").join(phrases)


def test_a_composed_question_is_answered_rightly_or_passed_on(laundry):
    count = 80
    draw, answered, wrong = random.Random(1), 0, []
    for _ in range(count):
        phrases, sql = compose(draw, laundry.language)
        answer = laundry.ask(question := spell(laundry, phrases))
        if not has_no_figure(answer):
            answered += 1
            wrong += [question] * (sorted(planned_rows(answer)) != sorted(laundry.rows(sql)))
    assert wrong == []
    assert answered >= 0.85 * count


def test_an_unknown_noun_leaves_an_answerable_question_without_a_figure(laundry):
    count = 30
    draw, tried, answered = random.Random(2), 0, []
    for _ in range(count):
        phrases, _ = compose(draw, laundry.language)
        if laundry.ask(spell(laundry, phrases)).status == "answered":
            tried += 1
            phrases.insert(draw.randint(0, len(phrases)), draw.choice(UNKNOWN_NOUNS[laundry.language]))
            question = spell(laundry, phrases)
            answered += [question] * (not has_no_figure(laundry.ask(question)))
    assert answered == []
    assert tried >= count / 2


def _word_lists(laundry):
    """The catalog's words, the stored values, the grammar's classes, and periods and numbers."""
    tables = yaml.safe_load((laundry.folder / "catalog.yaml").read_text(encoding="utf-8"))["tables"]
    names = [name.replace("_", " ") for table, entry in tables.items() for name in (table, *entry["columns"])]
    lexicon = yaml.safe_load((files("qwen_assistant.language") / "lexicon/grammar.yaml").read_text(encoding="utf-8"))
    classes = [re.split(r",\s+", words) for part in ("grammar", "light") for words in lexicon[part].values()]
    others = [period[side] for period in PERIODS for side in (0, 1)]
    others += ["昨天", "国庆", "2024", "Monday", "0", "1", "3", "三", "-5", "2.5", "50%", "20万", "9" * 20, "'", '"x"']
    return names, [*map(laundry.name, CHINESE), *laundry.either(("营业", "关闭"), ("open", "closed"))], classes, others


def jumbles(laundry, seed):
    """Loose words, and sound questions with words thrown in, since those get further."""
    draw, (names, values, classes, others) = random.Random(seed), _word_lists(laundry)

    def word():
        words = draw.choice([names, names, values, others, *draw.sample(classes, 4)])
        own = [word for word in words if word.isascii() == (laundry.language == "en")]
        return draw.choice(own if own and draw.random() < 0.85 else words)

    while True:
        is_loose = draw.random() < 0.5
        phrases = [] if is_loose else compose(draw, laundry.language)[0]
        for _ in range(draw.randint(1, 6 if is_loose else 2)):
            phrases.insert(draw.randint(0, len(phrases)), word())
        yield spell(laundry, phrases)


def test_no_jumble_of_known_words_fails(laundry):
    statuses, conversation = {}, None
    for n, question in enumerate(islice(jumbles(laundry, seed=3), 150)):
        answer = laundry.assistant.ask(question, conversation if n % 3 else None, "database_direct")
        conversation = answer.conversation_id
        statuses.setdefault(answer.status, []).append(question)
    assert statuses.get("failed", []) == []
    assert len(statuses["answered"]) >= 5
