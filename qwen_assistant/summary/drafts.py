"""Streams a model's draft a sentence at a time, each only after it has passed the check."""

import re
from collections.abc import Iterator

from qwen_assistant.language.words import split_sentences
from qwen_assistant.models.chat_model import ChatModel
from qwen_assistant.summary.check.checker import CheckedText, DraftChecker
from qwen_assistant.summary.figures.facts import DraftRejected
from qwen_assistant.summary.figures.marks import MARK

NO_ANSWER = "NO_ANSWER"
_MARKUP = re.compile(r"\*\*|`|^#+ ", re.MULTILINE)
_QUERY = re.compile(r"^\s*(?:sql\s+)?(?:SELECT|WITH \S+ AS)\s")
# A model whose template opened <think> for it starts like this, and marks only the end of its reasoning.
_THINKING_ALOUD = re.compile(
    r"\W*(?:okay|ok|alright|hmm|let me|let's|we need|i need|the user|first, i|嗯|好的，我|用户|我需要)", re.I
)


class NoAnswerInPassages(Exception):
    """The model says that the passages do not answer the question."""


def whole_sentences(drafts: Iterator[str], model: ChatModel) -> Iterator[str]:
    """Yields each sentence of a streamed text once it is complete. Each of `drafts` is the whole text so far."""
    text = given = ""
    for text in drafts:
        if not text.startswith(given):
            raise DraftRejected("it began with reasoning. Write the reply alone.")
        if not _THINKING_ALOUD.match(text):
            # The last piece may still grow, and a citation may be on its way to the one before it.
            pieces = split_sentences(text[len(given) :])
            for sentence in pieces[: -2 if pieces and re.fullmatch(r"\[\d*", pieces[-1]) else -1]:
                given += sentence
                yield sentence
    rest = split_sentences(text[len(given) :])
    # Cut off, 7,024,226 could end as 7,024.
    yield from rest[:-1] if model.was_cut_off else rest
    if model.was_cut_off:
        raise DraftRejected("it was too long. Be brief.")


def checked_sentences(sentences: Iterator[str], checker: DraftChecker, shown: str) -> Iterator[CheckedText]:
    """Yields the sentences that pass, and raises DraftRejected at the first that fails.

    A lead-in is held back until a sentence that states something follows it.
    """
    waiting = CheckedText()
    for sentence in sentences:
        if NO_ANSWER in sentence:
            raise NoAnswerInPassages
        sentence = _MARKUP.sub("", sentence)
        if _QUERY.search(sentence):
            raise DraftRejected("it holds SQL. Answer in plain words.")
        bare = MARK.sub("", sentence).strip()
        # The rows are shown as a table already.
        if (bare and bare in shown) or bare.startswith("|"):
            continue
        piece = checker.check(sentence)
        waiting.figures += [figure.moved(len(waiting.text)) for figure in piece.figures]
        waiting.text += piece.text
        if piece.states_something:
            yield waiting
            waiting = CheckedText()
    if not checker.stated:
        raise DraftRejected("it states nothing from the evidence.")
    if not waiting.text.rstrip().endswith((":", "：")):
        yield waiting
