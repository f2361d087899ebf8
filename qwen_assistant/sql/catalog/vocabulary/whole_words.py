"""Single characters can spell almost anything. These checks keep a word that is not understood from vanishing."""

from collections.abc import Iterator
from itertools import pairwise

import rjieba

from qwen_assistant.language.words import Span, has_han
from qwen_assistant.sql.catalog.vocabulary.reading import TERMS, Token

_FRAMES = frozenset(["total", "which", "all", "of", "pronoun"])
# What may stand only after a stored name, or after a table's.
_ENDINGS = frozenset(["name ending", "table ending"])
_PARTICLES = "的了吗呢吧啊是有和各每几哪比按个家"
_CONTENT_TAGS = "nvfsabj"
_MAX_LOOSE_PAIRS = 4


def with_words_whole(question: str, tokens: list[Token]) -> list[Token]:
    """会员 is not the filler 会 and the 员 of 员工: a word cut into loose characters is unknown."""
    unknown = {token for before, token in pairwise([Token((0, 0), ""), *tokens]) if _ends_nothing(token, before)}
    # The 起 of 起订量 or 起送价 makes it a minimum.
    unknown.update(
        token
        for before, token, after in zip([Token((0, 0), ""), *tokens], tokens, tokens[1:], strict=False)
        if token.text == "起" and before.kind not in ("number", "period") and after.classes & {"event word", "link"}
    )
    words = dict(_chinese_words(question))
    for span, tag in words.items():
        parts = [token for token in tokens if token.span[0] < span[1] and span[0] < token.span[1]]
        loose = [token for token in parts if len(token.text) == 1]
        has_loose_term = any(token.kind in TERMS or token.classes == {"echo"} for token in loose)
        if tag.startswith("n") and loose == parts[:1] and len(parts) == 2 and (span[1], parts[1].span[1]) in words:
            # 冷水流量 is two nouns, so the 冷 that the column 水流量 leaves over is not a word by itself.
            unknown.update(token for token in loose if _is_far_fetched(token) or token.classes == {"aside"})
        if len(parts) > 1 and (has_loose_term or (loose == parts and tag[0] in _CONTENT_TAGS)):
            follows_a_name = any(token.kind == "value" and token.span[1] == span[0] for token in tokens)
            is_miscut = (parts[0].span[0], parts[-1].span[1]) != span
            is_miscut |= follows_a_name and "echo" in parts[0].classes and "link" in parts[-1].classes
            unknown.update(() if is_miscut or _is_a_phrase(parts, tag) else loose)
    return [Token(token.span, token.text) if token in unknown else token for token in tokens]


def _is_far_fetched(token: Token) -> bool:
    return bool(token.meanings) and token.meanings[0].cost > 1


def _ends_nothing(token: Token, before: Token) -> bool:
    """经理 after a stored name is a title. Anywhere else it is something that is asked about."""
    if not token.classes or not token.classes <= _ENDINGS or any(meaning.table for meaning in token.meanings):
        return False
    return not any(
        meaning.kind == ("value" if "name ending" in token.classes else "table") for meaning in before.meanings
    )


def _is_a_phrase(parts: list[Token], tag: str) -> bool:
    """Whether a dictionary's word means no more than its parts: 各店, 动画片, 下单, 花钱."""
    first, last = parts[0], parts[-1]
    if last.text in "费款金" and len(parts[-2].text) == 1 and "echo" in parts[-2].classes and len(parts) > 2:
        # 加班费 is one thing, and not just any money.
        return False
    # The 通 of 通行费 is no stored name, though one has that character.
    meant = [part for part in parts if not (part.kind == "value" and len(part.text) == 1 and _is_far_fetched(part))]
    if any(part.kind in ("word", "number", "period", "value") or part.classes & _FRAMES for part in meant):
        return True
    if any(meaning.kind in TERMS and meaning in last.meanings for meaning in first.meanings):
        return True
    if last.text in "费款" and (first.kind == "table" or "echo" in first.classes) and len(first.text) > 1:
        # 停车费, where the table is of 停车
        return True
    if "measure word" in first.classes and "event word" in last.classes:
        return True
    # The 入 of 收入 is a verb too.
    is_a_thing = last.kind in TERMS and not (_is_far_fetched(last) and rjieba.tag(last.text)[0][1] == "v")
    is_object = is_a_thing or bool(last.classes & {"event word", "aside"})
    if first.kind == "column":
        return tag.startswith("v") and (is_object or "echo" in last.classes)
    return tag.startswith("v") and "link" in first.classes and is_object


def _chinese_words(question: str) -> Iterator[tuple[Span, str]]:
    position = 0
    for word, tag in rjieba.tag(question, hmm=False) if has_han(question) else ():
        if len(word) > 1 and has_han(word):
            yield (position, position + len(word)), tag
        position += len(word)


def loose_pairs(tokens: list[Token]) -> list[Span]:
    """大件 reads as two small words, and may yet be the start of a stored name."""
    loose = [
        token.span for token in tokens if len(token.text) == 1 and has_han(token.text) and token.text not in _PARTICLES
    ]
    return [(first[0], second[1]) for first, second in pairwise(loose) if first[1] == second[0]][:_MAX_LOOSE_PAIRS]
