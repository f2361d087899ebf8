"""Other ways to write a stored name: without the ending that its fellows share, or in pinyin."""

from collections import Counter
from collections.abc import Iterable

import rjieba
from pypinyin import lazy_pinyin

from qwen_assistant.language.words import content_words, has_han

_MIN_STEM = 2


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
    syllables = lazy_pinyin(name)
    # Xi'an; and a person's, such as Gao Xiaofeng.
    others = ["'".join(syllables), f"{syllables[0]} {''.join(syllables[1:])}"]
    return list(dict.fromkeys(["".join(syllables), " ".join(syllables), *others]))
