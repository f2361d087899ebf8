"""Patterns for the cue words that say how a figure is meant, such as "about". All match text after `fold`."""

import re

_ = re.compile

# Just before a number.
ABOUT = _(
    r"(?:约|大概|大致|差不多|接近|≈|~|\b(?:about|around|roughly|approximately|approx\.|some|near|close to))"
    r"\s?(?:[为有是在达]|需要?)?\s?$"
)
AT_LEAST = _(
    r"(?<!不)(?:不[低少小]于|超过|超出|突破|高于|大于|多于|逾|超|至少"
    r"|\b(?:over|more than|above|exceed(?:s|ed|ing)?|at least|topp(?:ed|ing)"
    r"|tops|surpass(?:es|ed|ing)|past|passed|crossed|beyond|cleared))了?\s?$"
)
NEARLY = _(r"(?:(?<![最接])近|\b(?:nearly|almost|just under|just below|just shy of|approaching))\s?$")
AT_MOST = _(r"(?:不到|不足|跌破|(?<!不)[低少小]于|不超过|\b(?:under|below|less than|fewer than|at most|short of))\s?$")
EVERY = _(r"都|均|各(?=[█约有为])|全部|\b(?:all|both|each|every|none|no)\b")
OF_THE_ROWS = _(
    r"(?:[前后这那]|其余|其他|另外|剩下的?|另|最.的|\b(?:top|bottom|first|last|other|remaining|these|those|the|next))\s?$"
)
AMONG = _(r"(?:[在是为共]|\b(?:all|of|among))\s?$")
INSISTS_ON_ONE = _(r"(?:只有|仅有?|共有?|\b(?:only|just|exactly))\s?$")

# Just after a number.
ABOUT_AFTER = _(r"\s?(?:左右|上下|or so)")
AT_LEAST_AFTER = _(r"\s?(?:以上|出头|\+|or more|-plus|多)")
AT_MOST_AFTER = _(r"\s?(?:以下|以内|or less)")
NOT_DATA = _(
    r"\s?[点条]?(?:小|简单的?|实用的?|出行|主要|额外)?(?:建议|提示|提醒|贴士|方面|原因|办法|方式|方法|选择|情况"
    r"|维度|角度|注意|要点|细节|事|步|者|点)"
    r"|(?: \w+)? (?:tips?|things?|points?|notes?|suggestions?|reasons?|ways?|options?|steps?|caveats?|takeaways?|"
    r"reminders?|recommendations?|observations?|conditions?|rules?|deadlines|cases|kinds|types|tiers|methods)\b"
)

MORE_OR_LESS_AFTER = _(r"(?: \w+)? (?:more|less|fewer|higher|lower)\b")
OFF_AFTER = _(r" ?(?:off|discount|cheaper|less|的?(?:优惠|折扣))")
OFF = _(r"(?:优惠|减免?|便宜|省|\b(?:save|discount of|saves))\s?$")

# Anywhere in a clause.
RESPECTIVELY = _(r"分别|依次|\brespectively\b|\bin (?:that )?order\b")
STREAK = _(r"连|\b(?:in a row|consecutive|straight|running)\b")
SHARE = _(r"占|份额|贡献|\b(?:share|account\w* for|ma[dk]es? up|contribut\w+|times)\b|█ (?:of|came)\b")
RANGE_LINK = _(r" ?(?:[到至~–—-]|to) ?")
NEXT_ROW = _(r"次[日月年]|第二天|隔天|\bthe (?:next|following) (?:day|week|month|year)\b|\bthe day after\b(?! tom)")
OVERALL = _(r"整|全|期间|[两三四五六七\d]天|\b(?:overall|across|over the|during|throughout|all|highs|lows)\b")
UP = _(
    r"增|涨|升|提高|多(?![少久])|高|超|领先|上扬|长|贵|大(?![雨雪约概致])|\+$"
    r"|\b(?:up|rose|rise|rising|gr[eo]w\w*|increas\w+|gain\w*|more|higher|ahead|above|climb\w*|jump\w*|longer|greater|"
    r"larger|outperform\w*|outsold|beat|warmer|heavier|taller|busier|exceed\w*)\b"
)
DOWN = _(
    r"降(?![水雨雪])|[跌减掉]|(?<!多)少|低|落后|回落|下滑|短|便宜|小(?![时雨雪程])|亏|不及|不如"
    r"|\b(?:down|fell|fall\w*|drop\w*|decreas\w+|declin\w+|less|fewer|lower|behind|below|dip\w*|slip\w*|shorter"
    r"|smaller|"
    r"trail\w*|shr[ai]nk\w*|cooler|lighter|quieter|loss|lost|(?<=█ )under)\b"
)
PART_OF = _(r"(?:占\w{0,6}|\b(?:of|out of)(?: the| a| all)?(?: total| combined)?(?: of)? )$")
AVERAGE = _(r"均|每|\b(?:averag\w+|mean|per|a day|a month|a week|each|daily|monthly)\b")
RANGE = _(r"之间|介于|范围|不等|(?:[到至]|█\s?[~–—-])\s?█|\b(?:between|rang\w+|from █+ to)\b")
EXPLICIT_RANGE = _(r"之间|介于|范围|不等|\b(?:between|rang\w+)\b")
COMPARATIVE = _(r"更|\b(?:more|less|\w+er)\b")
THE_REST = _(r"其余|其他|工作日|平日|\b(?:others?|rest|remaining|weekdays)\b")
EACH_IN_TURN = _(r"分列|分别|分居|依次|respectively|第.、")
SOME_OF_THE_TOP = _(
    r"之一|其次|其余|其他|另一|再次|\b(?:remaining|others?|rest(?! of the)|again|another|one of|among|next|after"
    r"|followed)\b|\b\w+s (?:are|were)\b"
)

# Between two mentions.
CLAUSE_BREAK = _(r"[,;()|、—]|而|但|\b(?:and|while|whereas|but)\b")
APART = _(r";|\w.*,(?! ?$)|█.*,(?! ?$)|其中|\b(?:which|including|with|and|than|against)\b")
PART_BREAK = _(r"[;。]")
LIST_GAP = _(r"\s?(?:[、,/]|,? ?(?:and|&)|[和与及跟]|以及)(?: the)?\s?")
LAST_LIST_GAP = _(r"[、和与及跟/&]|and")
FIGURE_LIST_GAP = _(
    r"[a-z ]{0,14}?(?:[、,/]|,? ?and|vs\.?|versus|,? ?or|[和与及对或])\s?(?:约|about |around |roughly )?"
)
LEADS_TO_NAME = _(
    r"\s?(?:[\w-]+ ){0,3}(?:for|at|in|on|from|by|of|to)(?: the)? |[^\W\da-z]{0,2}(?:的|来自|出现在)|[\w ]{0,12}\("
)
POSSESSIVE = _(r"(?:的|'s|'|\s?\(| at| with|, (?:at|with|which \w+))?\s?(?:[约近]|about |around |roughly |nearly )?")
FROM_TO = _(r"[a-z █]{0,24}?(?:→|->|to|[^\W\da-z]{0,2}[至到为]了?)\s?(?:约|about |around |roughly )?")
FROM = _(r"(?:[从由]约?|\bfrom (?:about |around |roughly )?)$")
FROM_THERE = _(r"(?:[从由]|\bfrom )(?:█+的|约|about |around |roughly )*$")
LEADS_TO_FIGURE = _(r", ?(?:[为有达]|at |with )?")
LEADS_TO_COLUMN = _(r"\s?(?:的|of |in )?")

# Around a single day, these make it one end of a longer time.
OPENS_OR_ENDS = _(
    r"(?:截[至止]到?|自|从|\b(?:as of|as at|since|until|through|to|from|by|ending|ended|starting)"
    r"(?: on)?(?: \w+day,?)?) ?$"
)
OPENS_OR_ENDS_AFTER = _(r"\)?(?:起|以来|开始|为止| ?[到至~–—-]| to | through | onwards)")

# The row before the subject's, not a date counted from today.
PREVIOUS_ROW = _(
    r"(?<=[比较])(?:[上前]一?个?[月天日年周]|去年(?![一二三四\d第上下]))(?:同期)?|[去上]年同期|[上前]一(?:个月|天|日|周|年)"
    r"|\b(?:the )?(?:previous|prior) (?:day|week|month|year)\b|\b(?:a|the) (?:day|week|month|year) (?:earlier|before)\b"
)

# Just before a name: it is what the subject is compared with.
_COMPARISON = (
    r"(?:比|较|[高低多少大小仅次]于|超过|超出|领先于?|落后于?|不及|不如|相比"
    r"|\b(?:than|as (?:much|many|high|large) as|ahead of|behind|above|below|over|versus|vs\.?|against"
    r"|compared (?:with|to)|outsold|outperformed|beat"
    r"|trail(?:s|ed|ing)|(?:up|down|increase|decrease|rise|drop|fall|decline|gain)"
    r"(?: (?:by|of|about|nearly|roughly|█+|\(█+\)|or))* (?:from|on)))"
)
COMPARED_WITH = _(
    rf"{_COMPARISON}了?\s?(?:the |that of |第.名的?|排名第.的|最[高低多少]的|\w+-placed? |runner-up |leader )*$"
)
# Just before a number: it is another period's, as in "up from 100".
OF_ANOTHER_TIME = _(
    r"\b(?:(?:up|down|r[io]se|f[ae]ll|\w+ed) from|versus|vs\.?|against|compared (?:with|to))(?: about)? $"
)
UP_FROM = _(r"\b(?:up|down) from(?: about)? $")
MOVES_TO = _(r"(?:\bto|[至到])\s?(?:约|about |around |roughly )?$")
UNNAMED = _(
    r"其[余他次]|[第最另剩该这那从]|[高低][达至]|\b(?:other|rest|next|runner|\w+est|second|third|last|then|vs|against"
    r"|from|top|bottom|most|least|peak|high|low|lead|one)"
)

ORDINAL = _(
    r"(?:倒数)?第(?P<han>[\d一二三四五六七八九十]+)(?![天日周季次步个])(?:[名位]|[高多大低少小长短])?"
    r"|(?P<top>居首|榜首|首位|冠军|夺冠|领跑|\b(?:leads|led|leader|leading|topped|tops|on top)\b(?! █| to\b))"
    r"|(?P<runner_up>次之|居次|亚军|\brunner-up\b)"
    r"|(?P<bottom>垫底|末位|最后一名|\b(?:came|comes|is|was|ranks|ranked) last\b)"
    r"|(?:\bno\. ?|#)(?P<digit>\d+)|\b(?P<nth>\d+)(?:st|nd|rd|th)\b"
    r"|(?<!\ba )(?<!one[- ])\b(?P<word>first|second|third|fourth|fifth)\b"
    r"(?!,| (?:half|day|week|month|time|two|three|four))(?:[- ](?:\w+est|most)\b)?"
)
HIGHEST = _(
    r"最[高多大长贵旺忙]|最热闹|最火|高峰|峰值|\b(?:highest|(?:the )most|largest|biggest|longest|busiest"
    r"|greatest|strongest|peak(?:ed|ing)?|its high)\b"
)
LOWEST = _(
    r"最[低少小短淡]|最便宜|最冷清|低谷|触底|\b(?:bottomed|lowest|the least|fewest|smallest|shortest|quietest"
    r"|weakest|cheapest|its low)\b"
)

WARMEST_AND_COLDEST = (
    _(r"最[热暖]|雨(?:量|下得)?最[大多]|\b(?:warmest|hottest|wettest)\b"),
    _(r"最[冷凉]|雨(?:量|下得)?最[小少]|\b(?:coldest|coolest|driest)\b"),
)
AMONG_SOME = _(r"除|完整|\b(?:among|apart from|except|excluding|of (?:the|these|those) (?:full|complete|whole|rest))\b")

# Of a change over time.
ROSE = _(
    r"增长(?![率幅])|增加|上[涨升]|回升|涨了"
    r"|\b(?:rose|risen|rising|grew|grown|increased|climbed|jumped|up (?:from|on))\b"
)
FELL = _(
    r"下[降跌滑]|减少|回落|[跌降]了"
    r"|\b(?:f[ae]ll(?:en|ing)?|(?:dropp|decreas|declin|dipp|slipp)ed|shr[au]nk|down from)\b"
)
OF_A_FALL = _(r"[降跌减掉]|下滑|\b(?:f[ae]ll|drop|declin|decreas|los[est]|slip)")
SINCE = _(r"[从自起后]|\b(?:from|since|after)\b")
OF_A_CHANGE = _(rf"{OF_A_FALL.pattern}|[增涨差]|变化|\b(?:r[io]se|gr[oe]w|gain|jump|increas|chang|gap|differ)")
TO_AN_END = _(r"[到至]了?\w{0,4}最|\bto (?:the|its|a) \w*(?:est|peak)\b")
GAP = _(
    r"[差比]|变[化动]|\b(?:(?<!followed )by|than|versus|vs)\b|\b(?:gap|difference|change|apart|short)"
    r"|█ (?:above|below|under|past)\b"
)
OF_PLACES = _(r"领先|落后|ahead|behind")
FORMER_OR_LATTER = _(r"[前后]者|former|latter")
TOGETHER = _(r"合计|共|加起来|前[两二三五235]|\b(?:together|combined|between them|top)\b")

TOTAL = _(r"(?:一共|总共|合计|总计|总价|总费用|\b(?:total|altogether))[^█,;。]{0,16}$")
TOTAL_AFTER = _(r" ?(?:in total|in all|altogether)")
EACH = _(r"每[张人位个份]|单价|\b(?:each|per)\b")
ONE_END = _(r"[上下]限|最[多少]|\b(?:up to|at least|as (?:many|few|high|low) as|upper|lower)\b")
CAUSE = _(
    r"(?:因为|由于|得益于|归功于|原因[是在]|可能[是与和]|(?=受.{1,12}[影带推拉])"
    r"|\b(?:because|(?:due|owing|thanks) to|(?:driven|caused|boosted|helped) by|reflect\w*|as a result of)\b)"
    r"(?P<what>[^,;。]*)"
)
OF_THE_DATA = _(
    r"数据|记录|天数|不?完整|未[满结完]|表|\b(?:data|records?|rows?|days|partial|incomplete|not over|table)\b"
)
ANSWERS_OR_LEADS_IN = _(r"^\W*(?:[是不没有对会]|(?:yes|no|not)\b)|:\s*$")
DENIAL = _(r"不(?![及如到足])|没|未|并非|\b(?:not|no|never|neither|none|nor)\b|n't\b")
MAYBE = _(r"[除比率]|可能|基本|\b(?:mostly|except|apart|than|chance|may|might|unlikely|not|until|after)\b")
DRY = _(r"无雨|无降水|没有?[雨降]|不会?下雨|\b(?:dry|no rain|rain-free)\b")
WET = _(r"(?<!没)有.?雨|(?<!不)会下雨|\b(?:rainy|wet|rain (?:is|on|fell))\b")
FORECAST = _(r"预报|\bforecast")
NEGATION = _(r"不|非|没|无|未|超出|\b(?:not|no|isn't|than|beyond|without|too|unavailable)\b")
PER_PERIOD = {
    "hour": _(r"每个?小时|/小时|\b(?:per|an) hour|hourly"),
    "day": _(r"每[天日晚]|/[天日晚]|一[天晚]|\b(?:per|a) (?:day|night)|daily"),
    "month": _(r"每个?月|/月|一个月|\b(?:per|a) month|monthly"),
    "year": _(r"每年|/年|\b(?:per|a) year|yearly"),
}
CONDITIONS = {
    _(r"晴|\b(?:sunny|sunshine|clear)\b"): _(r"晴|clear|sun|few clouds|少云|多云|partly"),
    _(r"雪|\bsnow"): _(r"雪|snow|sleet"),
    _(r"雷|\bthunder"): _(r"雷|thunder"),
    _(r"[大暴]雨|\bheavy rain"): _(r"[大暴]雨|heavy|extreme"),
}
