"""Other ways to write a stored name: without the ending that its fellows share, or in pinyin."""

from collections import Counter
from collections.abc import Iterable

from pypinyin import lazy_pinyin

from qwen_assistant.language.words import has_han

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


def in_pinyin(name: str) -> list[str]:
    if not has_han(name) or len(name) < _MIN_STEM:
        return []
    syllables = lazy_pinyin(name)
    return list(dict.fromkeys(["".join(syllables), " ".join(syllables)]))
