"""What counts as a question, and its separate parts."""

import re

from qwen_assistant.errors import UsageError
from qwen_assistant.language.error_wording import localized_error
from qwen_assistant.language.words import HAN, fold

MAX_QUESTION_CHARACTERS = 4_000

_CLAUSE = re.compile(
    r".+?(?:[，,；;。？?！!\n](?!\d)|[，；。？?！!]|(?<=[a-z]),|(?<=[A-Za-z]{3}|[ \d]\d\d|[a-z] \d)\.(?= [A-Za-z])"
    r"|(?= (?:and|also|plus) (?:can|will|is|are|do|does|did|was|hows?|whats?|when|where|which|should"
    r"|tell me|whether)\b)"
    # Many people type Chinese with spaces, or with nothing, between their questions.
    rf"|(?<=吗)(?!啡)(?=[{HAN}]{{3}})|(?<=[{HAN}]) (?=[{HAN}])|$)",
    re.DOTALL,
)
_LEAD_IN = re.compile(
    r"^(?:[\s,，:：]|(?:顺便|先|另外|此外|然后|还有(?![多没几])|再)(?:再?(?:问|看|查|说)(?:一?下|问|看|查)?)?|(?:我们?)?想?问一?下"
    r"|(?:and|also|plus|then|btw|by the way|oh)\b)+",
    re.IGNORECASE,
)
_ASKS = re.compile(
    r"[吗呢没不么？?]\W*$|多[少久长高大远]|是否|\b(?:tell me|do you|can i|check (?:if|whether))\b"
    r"|几|怎么|怎样|咋|啥|如何|什么|哪|(.)不\1|有没有"
    r"|^\W*(?:and |also |plus |then |so )*"
    r"(?:can|will|is|are|do|does|did|was|hows?|whats?|when|where|which|who|should|whether)\b",
    re.IGNORECASE,
)
_GIVES_AN_ORDER = re.compile(r"^\W*(?:find|pick|choose) (?:me |us )?(?:the|our|a) [^,]*\bday\b", re.IGNORECASE)
_ASKS_ABOUT_A_RULE = re.compile(
    r"(?:可以|能|允许)(?!告诉|帮|查|看|给|说|列|统计|算)[^，,。？?]*(?:[吗么]|不\W*$)|不能[^，,。？?]*[？?]|咋办|能不能(?!告诉|帮|查)|可不可以|怎么办|开不开|让不让|给不给"
    r"|哪[儿里]?(?:能|可以)(?!查|看)"
    r"|\b(?:can|may|could) (?:i|we|he|she|they|my \w+) (?!see|know|ask|have|get (?:the |\d))|\b(?:allowed|permitted)\b"
)


def asks_about_a_rule(question: str) -> bool:
    """Whether it asks what one may do, or how."""
    return _ASKS_ABOUT_A_RULE.search(fold(question)) is not None


def checked_question(question: object) -> str:
    if not isinstance(question, str):
        raise UsageError(f"The question must be text, not {type(question).__name__}.")
    if len(question) > MAX_QUESTION_CHARACTERS:
        raise localized_error(
            UsageError,
            "question_over_limit",
            plain="question_over_limit",
            length=len(question),
            limit=MAX_QUESTION_CHARACTERS,
        )
    if re.search("[\ud800-\udfff]", question):
        raise UsageError("The question is not valid UTF-8. Check the terminal's encoding.")
    question = re.sub("[\0-\x08\x0b-\x1f\x7f\u200b\ufeff]", " ", question).strip()
    if not question:
        raise localized_error(UsageError, "question_is_empty", plain="question_is_empty")
    return question


def asks_something(clause: str) -> bool:
    return _ASKS.search(clause) is not None or asks_about_a_rule(clause)


def without_lead_in(part: str) -> str:
    """Without the "also" or 顺便问下 that joins it to the part before."""
    return _LEAD_IN.sub("", part).rstrip(" ，,\n")


def split_questions(text: str) -> list[str]:
    """Each clause that asks something, with the statements that lead up to it."""
    parts = [""]
    for clause in _CLAUSE.findall(text):
        # In "how much for two adults, a student and a child?", the question mark is the first clause's.
        ends_a_list = (
            len(parts) > 1 and parts[-2][-1] in ",，" and not asks_something(parts[-1] + clause.rstrip("?？ "))
        )
        parts[-1] += clause
        if (asks_something(clause) or _GIVES_AN_ORDER.search(clause)) and not ends_a_list:
            parts.append("")
    if len(parts) > 1:
        trailing = parts.pop()
        parts[-1] += trailing
    return [without_lead_in(part) or part for part in parts] if len(parts) > 1 else [text]
