"""Answers whose figures are given, so that a front end is tested apart from the summarizer."""

from qwen_assistant.answer import (
    Answer,
    EvidenceLocation,
    ModelUsage,
    Passage,
    PassageEvidence,
    ResultColumn,
    RoutingExplanation,
    TableEvidence,
    TracedFigure,
)
from qwen_assistant.sql.review.derived import derive
from qwen_assistant.store.turns import ConversationTurn

BY_STORE = (
    "SELECT name, sum(amount) AS revenue FROM sales JOIN stores ON stores.id = store_id GROUP BY name ORDER BY name"
)


def figure(text, number, *cells, expression=""):
    """A cell is a Cell, or a row and a column."""
    places = tuple(cell if isinstance(cell, EvidenceLocation) else EvidenceLocation(0, *cell) for cell in cells)
    return TracedFigure(text.index(number), text.index(number) + len(number), places, expression)


def answer_of(text, evidence, figures=(), question="How much?", conversation_id="conv_1_00000000"):
    return Answer(
        question=question,
        text=text,
        conversation_id=conversation_id,
        status="answered",
        written_by="plain",
        usage=ModelUsage(),
        evidence=evidence,
        routing=RoutingExplanation("direct_database", 1, ""),
        figures=list(figures),
    )


def table_of(columns, rows, sql="SELECT 1"):
    """Its last column is its measure."""
    fields = [ResultColumn(name) for name in columns[:-1]] + [ResultColumn(columns[-1], None, True, True)]
    derived = derive(fields, rows, True)
    return TableEvidence(sql=sql, method="generated", fields=fields, rows=rows, total_rows=len(rows), derived=derived)


def answer_to(assistant, sql, text="", figures=()):
    result = assistant.sql(sql)
    return answer_of(text, [table_of(result.columns, result.rows, sql)], figures)


def shop_answer(assistant):
    """A cell, a computed figure, a total and a cited one. The emoji is two units long in a browser, and one here."""
    result = assistant.sql(BY_STORE)
    text = "📚 青岛店 took 170 yuan, 50% of 340 yuan. A return costs 5 yuan [1]."
    figures = [
        figure(text, "170", (0, 1)),
        figure(text, "50%", (0, 1), (1, 1), expression="170 / (170 + 170)"),
        figure(text, "340", EvidenceLocation(derived=0)),
        TracedFigure(text.index("5 yuan"), text.index("5 yuan") + 1, (EvidenceLocation(1, passage=0),)),
    ]
    passages = PassageEvidence([Passage("returns.md", "The restocking fee is 5 yuan.", "Refunds")])
    return answer_of(text, [table_of(result.columns, result.rows, BY_STORE), passages], figures)


def keep(store, owner, answer):
    turn = ConversationTurn(answer.question, answer.text)
    store.conversations.add(answer.conversation_id, owner, answer.question, turn, answer.to_json(), by_person=True)
