"""Writes a count in one of Word's number formats."""

import cn2an

# Past this, every format gives digits.
_MAX_COUNT = 3_999
_ROMAN = {"M": 1000, "CM": 900, "D": 500, "CD": 400, "C": 100, "XC": 90, "L": 50, "XL": 40}
_ROMAN |= {"X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}
_CIRCLED = "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳"
_SERIES = {
    "decimalEnclosedCircle": _CIRCLED,
    "decimalEnclosedCircleChinese": _CIRCLED,
    "decimalEnclosedParen": "⑴⑵⑶⑷⑸⑹⑺⑻⑼⑽⑾⑿⒀⒁⒂⒃⒄⒅⒆⒇",
    "decimalEnclosedFullstop": "⒈⒉⒊⒋⒌⒍⒎⒏⒐⒑⒒⒓⒔⒕⒖⒗⒘⒙⒚⒛",
    "ideographEnclosedCircle": "㈠㈡㈢㈣㈤㈥㈦㈧㈨㈩",
    "ideographTraditional": "甲乙丙丁戊己庚辛壬癸",
    "ideographZodiac": "子丑寅卯辰巳午未申酉戌亥",
}
# The mode in which cn2an writes each.
_CHINESE = {
    **dict.fromkeys(("chineseCounting", "chineseCountingThousand", "japaneseCounting"), "low"),
    **dict.fromkeys(("taiwaneseCounting", "taiwaneseCountingThousand"), "low"),
    **dict.fromkeys(("chineseLegalSimplified", "ideographLegalTraditional"), "up"),
    "ideographDigital": "direct",
}


def numeral(count: int, number_format: str) -> str:
    """In digits, for a format that is not known."""
    if number_format == "none":
        return ""
    if not 0 < count <= _MAX_COUNT:
        return str(count)
    if number_format in _CHINESE:
        return str(cn2an.an2cn(count, _CHINESE[number_format]))
    if count <= len(series := _SERIES.get(number_format, "")):
        return series[count - 1]
    if number_format.endswith(("Roman", "Letter")):
        # After Z come AA and BB.
        text = _roman(count) if "Roman" in number_format else chr(ord("A") + (count - 1) % 26) * ((count + 25) // 26)
        return text.lower() if number_format.startswith("lower") else text
    if number_format == "ordinal":
        return f"{count}{'th' if count % 100 // 10 == 1 else {1: 'st', 2: 'nd', 3: 'rd'}.get(count % 10, 'th')}"
    return f"{count:02}" if number_format == "decimalZero" else str(count)


def _roman(count: int) -> str:
    text = ""
    for letters, value in _ROMAN.items():
        times, count = divmod(count, value)
        text += letters * times
    return text
