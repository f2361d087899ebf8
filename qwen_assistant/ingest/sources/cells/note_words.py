"""The wording of what stands around a table: titles, page numbers and footnotes."""

import re
from collections.abc import Iterable

from qwen_assistant.language.words import has_han

# How a footnote begins.
NOTE = re.compile(
    r"(?i)[*※]|#+\s|```|-{3,}|={3,}|\(?\d+ (?:rows?|records?)\b|共\s*\d+\s*[条行]|page \d|第\s*\d+\s*页"
    r"|(?:注|备注|说明|注释|.{0,4}来源|制表.?|填[表报].?|审核.?|(?:导出|打印|生成|统计|制表|填报)(?:时间|日期|人)|单位"
    r"|[已待](?:收入|支出)|notes?|(?:data )?sources?|(?:prepared|exported|generated|printed)(?: \w+)?)\s*\d?\s*[:：]"
)
PAGE = re.compile(
    r"(?i)[-–,(（ ]*(?:\bpage:? \d+(?: ?(?:of|/) ?\d+)?|[第共] *\d+ *页|\bcontinued|\bcont['’]?d\b"
    r"|页[码次]?[:：] *[\d/]+|^[- ]*\d{1,3}(?: ?/ ?\d+)?[- ]*$|(?<!\w)续表?(?!\w))[)）]?"
)
# As in 一、营业收入 and 减：营业成本.
NUMBERING = re.compile(
    r"^(?:[一二三四五六七八九十]+、|[(（][一二三四五六七八九十\d]+[)）]|\d\d?[.、](?!\d)|(?:加|减|其中)[:：]) *"
)
_UNIT = re.compile(r"(?i)[(（].*(?:[元$£€¥%]|000|单位|\bin ).*[)）]|(?:金额)?单位 *[:：].*|(?:units?|currency) *:.*")


def is_prose(text: str) -> bool:
    return len(text) >= 15 if has_han(text) else len(text.split()) >= 6


def topics_among(titles: Iterable[str]) -> list[str]:
    """The titles that say what a table is about: not its unit, its page, or who printed it when."""
    titles = (title for title in titles if not NOTE.match(title) and not _UNIT.fullmatch(title))
    texts = (NUMBERING.sub("", PAGE.sub("", title)).strip() for title in titles)
    return [text for text in texts if any(map(str.isalnum, text))]
