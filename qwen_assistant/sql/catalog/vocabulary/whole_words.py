"""Single characters can spell almost anything. These checks keep a word that is not understood from vanishing."""

from bisect import bisect_left, bisect_right
from itertools import pairwise

import rjieba

from qwen_assistant.language.words import has_han
from qwen_assistant.sql.catalog.vocabulary.tokens import TERMS, QuestionToken, TokenMeaning

_FRAMES = frozenset(["total", "which", "all", "of", "pronoun"])
_CONTENT_TAGS = "nvfsabj"


def with_words_whole(question: str, tokens: list[QuestionToken]) -> list[QuestionToken]:
    """会员 is not the filler 会 and the 员 of 员工: a word cut into loose characters is unknown."""
    # 经理 after a stored name is a title. Anywhere else it is something that is asked about.
    endings = (token for before, token in pairwise(tokens) if before.kind in ("unknown", "light"))
    unknown = {token for token in endings if token.meanings == (TokenMeaning("word", "name ending"),)}
    starts, ends = [token.span[0] for token in tokens], [token.span[1] for token in tokens]
    end = 0
    for word, tag in rjieba.tag(question, hmm=False) if has_han(question) else ():
        span, end = (end, end + len(word)), end + len(word)
        parts = tokens[bisect_right(ends, span[0]) : bisect_left(starts, span[1])]
        loose = [token for token in parts if len(token.text) == 1]
        is_suspect = any(token.kind in TERMS for token in loose) or (loose == parts and tag[0] in _CONTENT_TAGS)
        is_cut = has_han(word) and parts[1:] and (parts[0].span[0], parts[-1].span[1]) == span
        if is_cut and is_suspect and not _is_a_phrase(parts):
            unknown.update(loose)
    return [QuestionToken(token.span, token.text) if token in unknown else token for token in tokens]


def _is_a_phrase(parts: list[QuestionToken]) -> bool:
    """Whether a dictionary's word means no more than its parts: 各店, 家店, 卖钱."""
    if any(part.kind in ("word", "number", "period", "value") or part.classes & _FRAMES for part in parts):
        return True
    return bool(parts[0].classes & {"measure word", "sell", "link"}) and parts[-1].kind in TERMS
