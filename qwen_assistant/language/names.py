"""Other ways to write a stored name: without the ending that its fellows share, or in pinyin."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import takewhile

import rjieba

from qwen_assistant.language.words import content_words, has_han

_MIN_STEM = 2
# Fewer names than this share a surname, or the last character of a given name, by chance.
_MIN_KIND_SHARE = 0.25
_REGION = re.compile(r"(.{2,}?)(?:省|(?<![超夜门上城股])市|(?:壮族|回族|维吾尔)?自治区|特别行政区)")


def _endings(name: str) -> list[str]:
    """Longest first, each leaving enough of the name to know it by."""
    if has_han(name):
        return [name[cut:] for cut in range(_MIN_STEM, len(name))]
    return [name[cut:] for cut in range(3, len(name)) if name[cut] == " "]


def short_names(names: Iterable[str]) -> dict[str, list[str]]:
    """For 青岛分公司 among other 分公司: 青岛, qingdao, and qingdao with the rest in pinyin."""
    names = list(dict.fromkeys(names))
    shared = Counter(ending for name in names for ending in _endings(name))
    others = {}
    for name in names:
        common = [ending for ending in _endings(name) if shared[ending] > 1]
        # The ending that most names share is the kind of thing; a longer one that two share is chance.
        most = max((shared[ending] for ending in common), default=0)
        stems = [name.removesuffix(ending) for ending in common if shared[ending] == most][:1]
        others[name] = [*stems, *(spelling for form in (name, *stems) for spelling in in_pinyin(form))]
    return others


def sure_short_names(names: Iterable[str]) -> dict[str, str]:
    """The short names that a filter can rest on: the ending is a kind of thing, and the rest fits no other name."""
    names = sorted(set(names))
    shared = Counter(ending for name in names for ending in _endings(name.lower()))
    stems = {name: name[: -len(kind)].strip() for name in names if (kind := _kind(name.lower(), shared, len(names)))}
    whole = sorted(name.lower() for name in names if name not in stems)

    def fits_another(stem: str) -> bool:
        later = (whole[place] for place in range(bisect_right(whole, stem), len(whole)))
        rests = (name[len(stem) :] for name in takewhile(lambda name: name.startswith(stem), later))
        return any(has_han(stem) or not rest[0].isalnum() for rest in rests)

    # Two names with one stem are a choice to put to the user; more are a family, and the stem is its owner or place.
    sharing = Counter(stem for _, stem in {(name.lower(), stem.lower()) for name, stem in stems.items()})
    sure = {name: stem for name, stem in stems.items() if sharing[stem.lower()] <= 2 and not fits_another(stem.lower())}
    return sure | {name: region[1] for name in names if (region := _REGION.fullmatch(name))}


def _kind(name: str, shared: Counter[str], name_count: int) -> str:
    """The ending that says what kind of thing a name is, if it has one."""
    common = [ending for ending in _endings(name) if shared[ending] > 1]
    if not common:
        return ""
    kind = max(common, key=shared.__getitem__)
    if has_han(name):
        # Among 分公司 and 有限公司 the commonest ending, 公司, is only part of the word.
        words: list[str] = rjieba.cut(name, False)
        if len(words[-1]) >= max(len(kind), _MIN_STEM) and words[-1] in common:
            return words[-1]
        # A kind that the dictionary lacks comes out as a word and one more character.
        compound = "".join(words[-2:])
        is_usual = shared[compound] >= max(3, _MIN_KIND_SHARE * name_count)
        if len(kind) == 1 and len(compound) > _MIN_STEM and compound in common and is_usual:
            return compound
    return kind if shared[kind] >= _MIN_KIND_SHARE * name_count else ""


def loose_names(names: Iterable[str]) -> dict[str, list[str]]:
    """As `short_names`, plus any word that only one name has: "app" for "Mobile App". For reading replies."""
    others = short_names(names)
    words = {name: [w for w in rjieba.cut(name) if len(w) >= (_MIN_STEM if has_han(w) else 3)] for name in others}
    shared = Counter(word.lower() for found in words.values() for word in set(found))
    for name, found in words.items():
        # Alone, a name's last word is as likely to be the kind of thing that it is.
        own = found if len(others) > 1 else [name.removesuffix(found[-1]).strip()] if found else []
        # 青城山 may be translated as Qingcheng Mountain.
        own += [word[:-1] for word in own if len(word) > _MIN_STEM and word[-1] in "山湖江河岛"]
        own = [word for word in own if shared[word.lower()] <= 1 and len(word) >= _MIN_STEM and not word.isdigit()]
        others[name] += [spelling for word in own if content_words(word) for spelling in (word, *in_pinyin(word))]
    return others


def in_pinyin(name: str) -> list[str]:
    if not has_han(name) or len(name) < _MIN_STEM:
        return []
    syllables = _syllables_of(name)
    # Xi'an; and a person's, such as Gao Xiaofeng.
    others = ["'".join(syllables), f"{syllables[0]} {''.join(syllables[1:])}"]
    return list(dict.fromkeys(["".join(syllables), " ".join(syllables), *others]))


def sound_of(name: str) -> str:
    """Its pinyin, run together: the same for names that sound alike."""
    if not has_han(name) or len(name) < _MIN_STEM:
        return ""
    return "".join(syllable for word in rjieba.cut(name, False) for syllable in _syllables_of(word))


@lru_cache(maxsize=65536)
def _syllables_of(name: str) -> tuple[str, ...]:
    from pypinyin import lazy_pinyin  # Slow to load, and most commands never need it.

    return tuple(lazy_pinyin(name))
