"""The places that a weather question names, with no list of the world's towns to go by."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import rjieba

from qwen_assistant.language import glossary
from qwen_assistant.language.places import chinese_places
from qwen_assistant.language.words import HAN, PhraseMatch, Span, fold, has_han, phrase_book
from qwen_assistant.weather.request import PlaceName, is_region

_WORD = re.compile(rf"[^\W\d_{HAN}]+(?:['.-][^\W\d_{HAN}]+)*")
_AFTER_IN = re.compile(r"\bin (?:the )?$")
_AFTER_PREPOSITION = re.compile(r"\b(?:at|for|near|around|about|of|over) $")
_BEFORE_WEATHER = re.compile(r"(?:'s)? (?:█+ |current )?(?:weather|forecast|temperature)\b")
_BEFORE_ITS_VERB = re.compile(r" (?:experiencing|having|getting|expecting|have|get) (?:\w+ ){0,2}(?:weather|rain|snow)")
_AFTER_ARTICLE = re.compile(r"\b(?:the|a|an|my|our|your|this|that) $")
# "Is it beach weather?"
_BEFORE_A_KIND = re.compile(r"\b(?:the|a|an|my|our|your|this|that|it|be|good) $")
_LISTED = re.compile(r",? (?:and|or|vs\.?|&) |, ?")
_OWNER_OF_WEATHER = re.compile(rf"(?:^|(?<=[\W问去在查]))([{HAN}]{{2,6}}?)[的█]*(?:天气|气温)")
_TOWN_SENSE = re.compile(r"[A-Z][^/]*\b(?:[Cc]ounty|[Cc]ity|[Dd]istrict|[Tt]own|[Pp]refecture|capital|banner)\b")
_INFLECTION = re.compile(r"(?:s|es|d|ed|ing|ly|er|est)$")
# Ordinary words that go on with a name: Kansas City.
_NAME_ENDINGS = ("city", "town")
_UNITS = ("celsius", "fahrenheit", "inches", "mm")
_MAX_NAME = 40


@dataclass(frozen=True)
class PlaceMention:
    place: PlaceName
    span: Span
    # It is an ordinary word too, and only where it stands makes it a place: "forecast for sparks".
    is_doubtful: bool = False


def named_places(text: str, vocabulary: tuple[str, ...]) -> list[PlaceMention]:
    """`vocabulary` names the lexicon's sections whose words are no places."""
    unknown = {n for piece in phrase_book(*vocabulary).read(text) if not piece.meanings for n in range(*piece.span)}
    found = _in_latin(text, unknown) + (_in_chinese(text, unknown, vocabulary) if has_han(text) else [])
    return sorted((named for named in found if len(named.place.name) <= _MAX_NAME), key=lambda named: named.span)


def may_hide_a_town(text: str, pieces: list[PhraseMatch[str]]) -> bool:
    """Whether words that were passed over could be a town's name: 太和, or "in reading"."""
    passed_over = [piece.span for piece in pieces if {"aside", "filler"} & set(piece.meanings)]
    for place, (start, _) in enumerate(passed_over):
        following = passed_over[place + 1 : place + glossary.MAX_WORD_CHARACTERS]
        if any(is_chinese_town(text[start:end]) for _, end in following):
            return True
    folded = fold(text)
    return any(_stands_as_a_town(text, folded, *piece.span) for piece in pieces if "aside" in piece.meanings)


def _stands_as_a_town(text: str, folded: str, start: int, end: int) -> bool:
    if (word := folded[start:end]) in (*_UNITS, *_NAME_ENDINGS, "this"):
        return False
    if _AFTER_PREPOSITION.search(folded, 0, start):
        return word in _well_known_towns() or (text[start].isupper() and not text.istitle())
    owns_the_weather = _BEFORE_WEATHER.match(folded, end) and not _BEFORE_A_KIND.search(folded, 0, start)
    return folded.endswith(" in ", 0, start) or bool(owns_the_weather and word in _well_known_towns())


def _in_chinese(text: str, unknown: set[int], vocabulary: tuple[str, ...]) -> list[PlaceMention]:
    names = {n for n in chinese_places(text) if len(phrase_book(*vocabulary).read(n)) > 1 and not _is_common_noun(n)}
    names.update(_chinese_names(text, unknown) if unknown else ())
    if not names:
        return []
    found: list[PlaceMention] = []
    for match in re.finditer(f"(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})[市县省]?", text):
        if found and found[-1].span[1] == match.start() and is_region(found[-1].place.name) and not is_region(match[0]):
            region = found.pop()
            found.append(PlaceMention(PlaceName(match[0], region.place.name), (region.span[0], match.end())))
        else:
            found.append(PlaceMention(PlaceName(match[0]), match.span()))
    return found


def _chinese_names(text: str, unknown: set[int]) -> Iterator[str]:
    """Those that the tagger does not call places."""
    cuts = {0}
    for word, tag in rjieba.tag(text):
        start = max(cuts)
        cuts.add(end := start + len(word))
        is_name = tag in ("nr", "nrt", "nz") and has_han(word) and rjieba.cut(word, hmm=False) == [word]
        if is_name and len(word) > 1 and unknown.issuperset(range(start, end)):
            yield word
    for start in sorted(cuts):
        for end in range(start + 2, start + glossary.MAX_WORD_CHARACTERS + 1):
            name = text[start:end]
            if end <= len(text) and not unknown.isdisjoint(range(start, end)) and is_chinese_town(name):
                yield name
    # Whatever is unknown in "X的天气" is a place, unless it is a word.
    for owner in _OWNER_OF_WEATHER.finditer(text):
        if unknown.issuperset(range(*owner.span(1))) and not _is_common_noun(owner[1]):
            yield owner[1]


def is_chinese_town(name: str) -> bool:
    """The dictionary gives one as "Wuyuan county in Shangrao". A name whose first sense is ordinary is passed over."""
    return _TOWN_SENSE.match(glossary.entries().get(name, "")) is not None


def _is_common_noun(word: str) -> bool:
    senses = [sense.strip() for sense in glossary.all_senses_of(word) if sense.strip()]
    return bool(senses) and all(sense[0].islower() for sense in senses)


def _in_latin(text: str, unknown: set[int]) -> list[PlaceMention]:
    folded = fold(text)
    runs = _runs(text, unknown)
    found: list[PlaceMention] = []
    for position, (start, end) in enumerate(runs):
        name = text[start:end].removesuffix("'s").removesuffix("’s")
        gap = folded[found[-1].span[1] : start] if found else ""
        after = folded[end : runs[position + 1][0]] if position + 1 < len(runs) else ""
        is_a_name = (name[0].isupper() and start > 0) or not all(map(_is_ordinary, fold(name).split()))
        if gap.strip() == "," and not found[-1].place.region and (len(name) == 2 or not _LISTED.fullmatch(after)):
            town = found.pop()
            found.append(PlaceMention(PlaceName(town.place.name, name), (town.span[0], end)))
        elif _AFTER_IN.search(folded, 0, start) and (is_a_name or not _AFTER_ARTICLE.search(folded, 0, start)):
            found.append(PlaceMention(PlaceName(name), (start, end)))
        elif _AFTER_ARTICLE.search(folded, 0, start) and not _BEFORE_WEATHER.match(folded, end):
            continue
        elif is_a_name or _LISTED.fullmatch(gap):
            found.append(PlaceMention(PlaceName(name), (start, end)))
        elif not name.endswith("ing") and (
            _AFTER_PREPOSITION.search(folded, 0, start)
            or _BEFORE_ITS_VERB.match(folded, end)
            or (_BEFORE_WEATHER.match(folded, end) and not _BEFORE_A_KIND.search(folded, 0, start))
        ):
            found.append(PlaceMention(PlaceName(name), (start, end), is_doubtful=fold(name) not in _well_known_towns()))
    return found


def _runs(text: str, unknown: set[int]) -> list[Span]:
    """Unknown words that follow one another, with the known ones that belong to them: the Hot of "in Hot Springs"."""
    folded = fold(text)
    runs: list[Span] = []
    for word in _WORD.finditer(folded):
        start, end = word.span()
        goes_on = bool(runs) and folded[runs[-1][1] : start] in (" ", ". ")[: 1 + (runs[-1][1] - runs[-1][0] == 2)]
        is_capitalised = text[start].isupper() and text[start + 1 : end].islower() and not text.istitle()
        is_inside = (goes_on and (is_capitalised or word[0] in _NAME_ENDINGS)) or (
            is_capitalised and folded.endswith(" in ", 0, start) and word[0] not in _UNITS
        )
        if is_inside or start in unknown:
            runs.append((runs.pop()[0] if goes_on else start, end))
    return runs


def _is_ordinary(word: str) -> bool:
    stem = _INFLECTION.sub("", word)
    return len(word) < 3 or not _ordinary_words().isdisjoint((word, stem, f"{stem}e", *[stem[:-1]] * (stem != word)))


@cache
def _ordinary_words() -> frozenset[str]:
    """Those that the dictionary writes in lower case."""
    return frozenset(re.findall(r"(?<![\w'])[a-z]{3,}\b", " ".join(glossary.entries().values())))


@cache
def _well_known_towns() -> frozenset[str]:
    """The dictionary gives a town as "Phoenix, capital of Arizona"."""
    senses = "/".join(glossary.entries().values())
    return frozenset(name.lower() for name in re.findall(r"/([A-Z][a-z]+(?: [A-Z][a-z]+)*)(?:,| \(city)", senses))
