"""From a question to a generated query's evidence."""

from datetime import date

from sqlglot import exp

from qwen_assistant.answer import Failure, TableEvidence
from qwen_assistant.errors import ModelError
from qwen_assistant.models.chat_model import Ledger
from qwen_assistant.models.roster import Roster
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.generation import writer
from qwen_assistant.sql.generation.prompt import writer_prompt
from qwen_assistant.sql.reading import Reading
from qwen_assistant.sql.request import Request


def generate(
    request: Request,
    reading: Reading,
    database: Database,
    roster: Roster,
    ledger: Ledger,
    today: date,
    planned: exp.Query | None = None,
) -> TableEvidence | Failure:
    """Raises ModelError only if no candidate could be had because models failed."""
    model = roster.model("sql_writer", ledger)
    if model is None:
        raise ModelError(ledger.problems[-1] if ledger.problems else "No model is set for writing SQL.")
    examples = [(example.question, example.sql) for example in request.examples[:3]]
    prompt = writer_prompt(reading, database, examples, request.earlier, model.profile, request.language, today)
    return writer.generate(model, prompt, reading, database, request.language)
