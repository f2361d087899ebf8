"""The small words that say how a figure is meant. All match folded text."""

import re

_ = re.compile

# Just before a number.
ABOUT = _(
    r"(?:约|大概|大致|差不多|≈|~|\b(?:about|around|roughly|approximately|approx\.|some))\s?(?:[为有是在达]|需要?)?\s?$"
)
AT_LEAST = _(
    r"(?<!不)(?:超过|超出|突破|高于|大于|多于|逾|超|至少|\b(?:over|more than|above|exceed(?:s|ed|ing)?|at least|topp(?:ed|ing)"
    r"|tops|surpass(?:es|ed|ing)|past|beyond|cleared))了?\s?$"
)
NEARLY = _(r"(?:(?<!最)近|\b(?:nearly|almost|close to|near|just under|just below|just shy of|approaching))\s?$")
AT_MOST = _(r"(?:不到|不足|低于|少于|小于|不超过|\b(?:under|below|less than|fewer than|at most|short of))\s?$")
EVERY = _(r"都|均|全部|\b(?:all|both|each|every|none|no)\b")
OF_THE_ROWS = _(
    r"(?:[前后这那]|其余|其他|另外|剩下的?|另|\b(?:top|bottom|first|last|other|remaining|these|those|the|next))\s?$"
)
INSISTS_ON_ONE = _(r"(?:只有|仅有?|共有?|\b(?:only|just|exactly))\s?$")

# Just after a number.
ABOUT_AFTER = _(r"\s?(?:左右|上下|or so)")
AT_LEAST_AFTER = _(r"\s?(?:以上|出头|\+|or more|-plus|多)")
AT_MOST_AFTER = _(r"\s?(?:以下|以内|or less)")
NOT_DATA = _(
    r"\s?[点条]?(?:小|简单的?|实用的?|出行|主要|额外)?(?:建议|提示|提醒|贴士|方面|原因|办法|方式|方法|选择|情况|维度|角度|注意|要点|细节|事|步|者|点)"
    r"|(?: \w+)? (?:tips?|things?|points?|notes?|suggestions?|reasons?|ways?|options?|steps?|caveats?|takeaways?|"
    r"reminders?|recommendations?|observations?|conditions?|rules?)\b"
)

# Anywhere in a clause.
UP = _(
    r"增|涨|升|提高|多(?![少久])|高|超|领先|上扬|长|贵|大|\+$"
    r"|\b(?:up|rose|rise|rising|gr[eo]w\w*|increas\w+|gain\w*|more|higher|ahead|above|climb\w*|jump\w*|longer|greater|"
    r"larger|outperform\w*|outsold|beat|warmer|heavier|taller|busier|exceed\w*)\b"
)
DOWN = _(
    r"降|跌|减|(?<!多)少|低|落后|回落|下滑|短|便宜|小(?!时)|亏|不及|不如"
    r"|\b(?:down|fell|fall\w*|drop\w*|decreas\w+|declin\w+|less|fewer|lower|behind|below|dip\w*|slip\w*|shorter|smaller|"
    r"trail\w*|shr[ai]nk\w*|cooler|lighter|quieter|loss|lost)\b"
)
TOTAL = _(
    r"合计|总计|共|总|累计|加起来|全[周月年部]|整体|\b(?:total\w*|combined|together|altogether|overall|in all|across|sum)\b"
)
AVERAGE = _(r"均|每|\b(?:averag\w+|mean|per|a day|a month|a week|each|daily|monthly)\b")
RANGE = _(r"之间|介于|范围|不等|[到至~–-]\s?█|\b(?:between|rang\w+|from █+ to)\b")
EXTREME = _(r"最|峰|\b(?:\w+est|peak\w*|highs?|lows?|maximum|minimum|most|least)\b")
SOME_OF_THE_TOP = _(r"之一|其次|\b(?:one of|among|next|after|followed)\b|\b\w+s (?:are|were)\b")

# Between two mentions.
CLAUSE_BREAK = _(r"[,;()|、—]|而|但|\b(?:and|while|whereas|but)\b")
PART_BREAK = _(r"[;。]")
LIST_GAP = _(r"\s?(?:[、,/]|,? ?(?:and|&)|[和与及跟]|以及)(?: the)?\s?")
LAST_LIST_GAP = _(r"[、和与及跟/&]|and")
FIGURE_LIST_GAP = _(r"[a-z ]{0,14}?(?:[、,/]|,? ?and|[和与及])\s?(?:约|about |around |roughly )?")
LEADS_TO_NAME = _(
    r"\s?(?:[\w-]+ ){0,3}(?:for|at|in|on|from|by|of|to)(?: the)? |[^\W\da-z]{0,2}(?:的|来自|出现在)|[\w ]{0,12}\("
)
POSSESSIVE = _(r"(?:的|'s|'|\s?\(| at| with|, (?:at|with|which \w+))?\s?(?:[约近]|about |around |roughly |nearly )?")
LEADS_TO_COLUMN = _(r"\s?(?:的|of |in )?")

# Just before a name: it is what the subject is compared with.
COMPARED_WITH = _(
    r"(?:比|较|[高低多少大小仅次]于|超过|超出|领先于?|落后于?|不及|不如|相比"
    r"|\b(?:than|ahead of|behind|above|below|over|versus|vs\.?|against|compared (?:with|to)|(?:up|down)\b[^,]* (?:from|on)"
    r"|(?:increase|decrease|rise|drop|fall|decline|gain)\b[^,]* (?:from|on)|outsold|outperformed|beat|trail(?:s|ed|ing)))"
    r"了?\s?(?:the |that of |第.名的?|排名第.的|最[高低多少]的|\w+-placed? |runner-up |leader )*$"
)

ORDINAL = _(
    r"(?:倒数)?第(?P<han>[\d一二三四五六七八九十]+)(?![天日周季次步个])(?:[名位]|[高多大低少小长短])?"
    r"|(?P<top>居首|榜首|首位|冠军|夺冠|领跑|\b(?:leads|led|leader|leading|topped|tops|on top)\b(?! █| to\b))"
    r"|(?P<runner_up>次之|居次|亚军|\brunner-up\b)|(?P<bottom>垫底|末位|最后一名|\b(?:came|comes|is|was|ranks|ranked) last\b)"
    r"|(?:\bno\. ?|#)(?P<digit>\d+)|\b(?P<nth>\d+)(?:st|nd|rd|th)\b"
    r"|\b(?P<word>first|second|third|fourth|fifth)\b(?!,| (?:half|day|week|month|time|two|three|four))(?:[- ](?:\w+est|most)\b)?"
)
HIGHEST = _(r"最[高多大长贵旺忙]|\b(?:highest|(?:the )most|largest|biggest|longest|busiest|greatest|strongest)\b")
LOWEST = _(r"最[低少小短淡]|最便宜|\b(?:lowest|the least|fewest|smallest|shortest|quietest|weakest|cheapest)\b")

FORECAST = _(r"预报|\bforecast")
NEGATED = _(r"(?:不是|并非|而非|非|没有|暂无|无|超出|超过|\b(?:not|no|isn't|than|beyond|without))[\w' ]{0,14}$")
CONDITIONS = {
    _(r"晴|\b(?:sunny|sunshine|clear)\b"): _(r"晴|clear|sun|few clouds|少云|多云|partly"),
    _(r"雪|\bsnow"): _(r"雪|snow|sleet"),
    _(r"雷|\bthunder"): _(r"雷|thunder"),
    _(r"[大暴]雨|\bheavy rain"): _(r"[大暴]雨|heavy|extreme"),
}
