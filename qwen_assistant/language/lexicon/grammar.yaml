# The words that say how to query, by class. They match as written, so each inflection is listed.
# A phrase may be in several classes; the planner takes the one that fits. A class that the planner does not read
# still tells one verified question from another.

grammar:
  how many: 多少, 几, 还有多少, 还有几, 数量, 个数, 总数, 总数量, 数目, 数, 量, how many, how much, number of, numbers of, numbers, count, counts
  average: 平均, 均值, 平均值, 平均数, 平均水平, 均, average, mean, avg, on average
  median: 中位数, median
  highest: >-
    最多, 最高, 最大, 最长, 最久, 最旺, 最大值, 最高值, 峰值, 前, 头, 居首, 榜首, 冠军, 领先, 最好, 最佳, 最强, 最火, 最棒, 最猛,
    highest, most, largest, biggest, maximum, max, maximal, greatest, longest, top, peak, best, leading, strongest,
    最忙, 最繁忙, 最热闹, busiest
  lowest: >-
    最少, 最低, 最小, 最短, 最小值, 最低值, 倒数, 垫底, 末位, 最差, 最弱, 最烂, 最不好, 最淡,
    lowest, least, fewest, smallest, minimum, min, minimal, shortest, bottom, worst, weakest, slowest,
    最闲, 最清闲, 最冷清, quietest, least busy
  commonest: 最常见, 最常用, 最普遍, 最频繁, most common, most frequent
  rarest: 最不常见, 最少见, 最罕见, least common, least frequent
  latest: 最晚, 最新, 最近, 最迟, latest, newest, most recent, most recently
  earliest: 最早, 最先, 最老, earliest
  # Only beside "when".
  last time: 上次, 上一次, 最后一次, 最近一次, last, last time
  first time: 第一次, 首次, first, first time
  nth: 第, 排第, 排名第, 排在第, 位列第, no.
  ordinal: second, third, fourth, fifth, 2nd, 3rd
  for each: >-
    每, 每个, 每一个, 每一, 每种, 每一种, 每家, 每一家, 每位, 各, 各个, 各种, 各家, 各位, 分, 逐, 每一位, each, for each, every,
    for every, per, grouped by, group by, broken down by, split by, breakdown by
  by: 按, 按照, 根据, 依据, by, according to, based on, in terms of
  spread: 分布, 构成, 结构, distribution, breakdown, split, mix
  ranked: >-
    排个榜, 排榜, 排名, 排序, 排行, 排行榜, 排列, 排, 排一排, 排个序, 排个名, 排下序, 顺序, 名次, 榜单, rank, ranked, ranking, sort, sorted,
    ordered, ordering, arranged, league table
  ascending: >-
    升序, 正序, 递增, 从低到高, 从小到大, 从少到多, 由低到高, 由小到大, 由少到多, 从短到长, 从早到晚, 低到高,
    低的在前, 少的在前, 小的在前, ascending, ascendingly, asc, increasing,
    low to high, lowest to highest, lowest to the highest, smallest to largest, least to greatest, least to most,
    small to large, lowest first, smallest first, worst first, earliest first
  descending: >-
    降序, 倒序, 逆序, 递减, 从高到低, 从大到小, 从多到少, 由高到低, 由大到小, 由多到少, 从长到短, 从高往低, 从多往少, 高到低, 多到少,
    高的在前, 多的在前, 大的在前, 多的放前面, 高的放前面, 按高低, 按多少, 高的排前面, 多的排前面, best first, most first, most frequent first,
    descending, descendingly, desc, decreasing, reverse, reversed, high to low, highest to lowest, highest to the lowest,
    largest to smallest, greatest to least, most to least, most to fewest, large to small, highest first, biggest first,
    largest first, longest first, latest first, newest first, most recent first
  more than: 超过, 超出, 超, 大于, 高于, 多于, 长于, 破, 突破, over, above, exceed, exceeds, exceeding, exceeded, in excess of, ">"
  less than: 低于, 小于, 少于, 短于, 不足, 不到, 不满, 没到, 没做到, 没达到, 未达到, under, below, "<"
  at least: >-
    至少, 不少于, 不低于, 不小于, 大于等于, 大于或等于, 达到, 满, at least, no less than, not less than, no fewer than,
    greater than or equal to, ">="
  at most: 至多, 不超过, 没超过, 不高于, 不大于, 不多于, 小于等于, at most, no more than, not more than, up to, less than or equal to, "<="
  or more: 以上, 及以上, 或以上, 或更多, or more, or above, or higher, or greater, or over, and above, and over, or after, or later
  or less: 以下, 及以下, 或以下, 以内, or less, or fewer, or below, or lower, or under, and below, or before, or earlier
  more: 更多, 更高, 更大, 更好, 多, 高, 大, 好, more, greater, higher, larger, bigger, longer, better
  not as much: 不如, 比不上, 不及
  less: 更少, 更低, 更小, 更差, 少, 低, 小, 差, less, fewer, lower, smaller, shorter, worse
  than: 比, 较, 比起, than
  equals: 等于, 正好, 恰好, equal to, equals, exactly, "="
  between: 之间, 介于, between
  before: 之前, 以前, 早于, before, prior to, earlier than
  after: 之后, 以后, 晚于, after, later than
  not: >-
    不, 不是, 非, 不在, 不等于, 不属于, 没, 没有, 未, 从未, 从没, 从来没有, 还没, 还没有, 还未, 无, not, no, never, without, non, don't, doesn't, didn't,
    isn't, aren't, wasn't, weren't, haven't, hasn't, none
  except: >-
    除了, 除, 除去, 除开, 排除, 去掉, 剔除, 剔掉, 刨去, 刨掉, 抛开, 不含, 不包括, 不包含, 不算, 不看, 不要, except, except for, excluding,
    exclude, other than, outside, apart from, besides, leaving out, leave out, not counting, not including
  left out: 除外, 以外, 之外, 不算, 别算, 别算进去, 不算在内, 不要, 不用算, 去掉, 剔掉, 刨掉, 拿掉, 剔除, 排除, 排除掉, 不看, excluded, left out
  and: 和, 与, 及, 以及, 跟, 还有, 并, 并且, 且, 而且, 但, 但是, and, as well as, along with, together with, but, "&"
  or: 或, 或者, 还是, or
  both: 同时, 既, both
  distinct: 不同, 不重复, 去重, 唯一, 独特, distinct, different, unique
  when: 几号, 哪号, 什么时候, 何时, 啥时候, 什么时间, when
  day: 天, 日, 日期, 日子, 一天, 单日, single day, day, days, date, dates
  week: 周, 星期, 一周, 单周, week, weeks
  month: 月, 月份, 一个月, 单月, month, months
  quarter: 季度, 季, 一个季度, quarter, quarters
  year: 年, 年份, 年度, 一年, year, years
  hour: 小时, 时段, 时间段, 几点, 钟点, hour, hours, hour of the day, hour of day
  weekday: 星期几, 周几, 礼拜几, day of the week, day of week, days of the week, weekday
  weekends: 周末, 周六周日, 周六日, 周六和周日, 双休日, weekends, saturdays and sundays
  weekdays: 周一到周五, 周一至周五, weekdays
  workdays: 工作日, working days, workdays, business days
  mondays: 每周一, 每个周一, 每逢周一, 周一, 星期一, mondays
  tuesdays: 每周二, 每个周二, 每逢周二, 周二, 星期二, tuesdays
  wednesdays: 每周三, 每个周三, 每逢周三, 周三, 星期三, wednesdays
  thursdays: 每周四, 每个周四, 每逢周四, 周四, 星期四, thursdays
  fridays: 每周五, 每个周五, 每逢周五, 周五, 星期五, fridays
  saturdays: 每周六, 每个周六, 每逢周六, 周六, 星期六, saturdays
  sundays: 每周日, 每个周日, 每逢周日, 周日, 星期天, 星期日, sundays
  # Only after an outcome: 取消率.
  incidence: 率, rate, rates
  trend: 趋势, 走势, 变化趋势, 曲线, trend, trends, over time
  share: >-
    占, 占比, 占到, 比例, 比重, 份额, 几成, 百分比, 百分之多少, 百分之几, 多少个点, 几个点, share, proportion, percentage, percent,
    fraction, "%"
  year on year: >-
    同比, 去年同期, 上年同期, 去年同月, year on year, year over year, yoy, same period last year, same month last year,
    same time last year, same quarter last year, a year earlier, a year ago
  period on period: >-
    环比, 往前一个月, 上期, 上一期, 前一个月, 前一月, 前一周, 前一天, 前一季度, 前一年, month on month, month over month, mom, week on week,
    week over week, wow, quarter on quarter, quarter over quarter, qoq, month before, week before, day before,
    quarter before, year before, previous period, prior period, 上月同期, 上个月同期, same time last month, same period last month
  week earlier: 上周同期, 上周同一天, 上周同日, 上星期同一天, same day last week, same time last week, a week earlier
  rise: 正增长, 增长, 增加, 上涨, 上升, 涨, 提升, 提高, 增, grow, grew, grown, increase, increased, rise, rose, up
  fall: 负增长, 下降, 下滑, 减少, 降低, 下跌, 降, 跌, fall, fell, dropped, decrease, decreased, decline, declined, down
  change: >-
    变化, 变动, 增减, 涨跌, 增长率, 增速, 增幅, 涨幅, 降幅, 跌幅, 变化率, 涨跌幅, 幅度, 涨了还是跌了, 涨了还是降了, 是涨是跌,
    change, changed, growth, growth rate, up or down
  lacking: no, without, 没有
  difference: 差, 相差, 差额, 差距, 差值, difference, gap
  times as much: 倍, 几倍, 多少倍
  divided by: 除以, divided by
  minus: 减, 减去, 减掉, 扣掉, 扣除, minus, net of
  plus: 加, 加上, plus, "+"
  against: 对比, 相比, 比较, 比一比, 比比, compare, compared, comparison, comparing, versus, vs, against
  rows: 记录, 条记录, record, records, rows, entries, transactions
  single: 单笔, 单条, 单次, 单个, 单张, single
  details: 信息, 详情, 明细, 资料, 详细信息, information, info, details, everything, all columns
  contains: 包含, 含有, contain, contains, containing
  starts with: 开头, start with, starts with, starting with, begin with, begins with, beginning with
  ends with: 结尾, end with, ends with, ending with, ending in, ends in, end in
  # These may follow a stored name: the 市 of 杭州市.
  name ending: 区, 市, 省, 县, 地区, 片区, 大区, 那边, 这边, 付, 付款, 支付, 老师, 师傅, 医生, 经理, 教练
  including: 包括, 算上, 含, including, inclusive of

# Words that a verified question may gain or lose. Some tell the planner how the other words fit together.
light:
  total: 拢共, 统共, 总, 总共, 一共, 共, 共有, 合计, 总计, 累计, 共计, 总和, 汇总, 加起来, 加一起, 加一块, 加一块儿, 加在一起, 合起来, 总的, 总量, 总体, total, totals, sum, in total, altogether, combined, overall, together
  running: 累计, 至今, 到现在, 到目前为止, so far
  plural: 哪些, 哪几个, 哪几家
  apart: 分别, 各自, 各, 各有, 分开, 拆开, 拆分, 细分, respectively, separately, each
  all: >-
    所有, 全部, 整体, 全体, 全公司, 全集团, 全院, 全校, 全厂, 全店, 整个公司, 历史上, 至今, 到现在, 到目前为止, 有史以来,
    the whole chain, the whole company, the chain, the business, all, ever, all time, so far, company wide
  which: 在哪个, 在哪些, 哪, 哪个, 哪些, 哪家, 哪几, 哪几个, 哪几家, 哪一, 哪一个, 哪一家, 哪位, 哪种, 哪一种, 哪条, 哪款, 哪边, 哪头, 什么, 啥, which, in which, for which, what, what's
  who: 谁, 谁是, 是谁, who
  where: 哪里, 哪儿, 在哪, where
  of: 的, of, "'s"
  within: 里, 中, 当中, 之中, 在, 内, in, among, at, across
  for: for, from, on, to, during, 从, 对, 给, 期间
  with: with, whose, having, 有, 拥有, 具有
  that: that, which, who, where, whose, in which, for which
  is: 是, 为, 叫, 名为, 叫做, 名叫, is, are, was, were, be, been, being, named, called, titled
  a: 任何, a, an, the, any
  # The kind of superlative.
  most: 最多, 最少, most, least, fewest
  top: 前, 头, 倒数, top, bottom
  best: 最好, 最佳, 最强, 最火, 最棒, 最猛, 最差, 最弱, 最烂, 最不好, 最淡, 最旺, best, worst, strongest, weakest, slowest
  per: per
  by date: newest first, latest first, most recent first, earliest first
  by length: 最长, 最短, 最久, longest, shortest
  by crowd: 最忙, 最繁忙, 最热闹, 最闲, 最清闲, 最冷清, busiest, quietest, least busy
  usually: 一般, 通常, 平时, usually, typically, normally
  belong: 属于, 分属, 隶属, 归属, belong, belongs
  of them: 其中, 这里面, 里面, 里头, of them, of those
  sell: 卖, 卖出, 卖掉, 售出, sell, sells, sold, selling
  further: 再, 还有, 细分, 拆开, 拆分, also, too, further
  how much: how much
  plain sort: 排序, 排列, 顺序, sort, sorted, ordered, ordering, arranged
  measure word: 个, 家, 名, 位, 张, 辆, 台, 间, 项, 款, 座, 所, 本, 部, 首, 些
  row word: 条, 笔, 次
  # These count rows only where a row is one event, rather than a day's figures.
  event word: 单, 票, 趟
  kinds: 种, 样, 类, 种类
  what is: 多大, 怎么样, 咋样, 怎样, 如何, 什么情况, how, how's
  # Verbs that say nothing of which rows or which amount is meant.
  link: >-
    用, 使用, 通过, 属于, 分属, 隶属, 归属, 位于, 所在, 所属, 来自, 做, 做到, 接待, 收, 来了,
    have, has, had, use, used, belong, belongs, located, based, come, comes, came, come in, came in, comes in, come through,
    came through, get, gets, got, make, makes, made, take, takes, took, taken, earn, earns, earned, bring in, brings in,
    brought in, generate, generates, generated
  # Verbs that only tie one thing to another. Beside a log of amounts they may mean more, and are not passed over.
  relation: >-
    覆盖, 涉及, 对应, 旗下, 参加, 举办, 生产, 制造, 提供, 负责, 居住, 说, 写, 经营, 分布在, 分布于, 播放, 演,
    own, owns, owned, uses, using, live, lives, living, work, works, produce, produces, produced, hold, holds, held,
    happen, happened, associated, offer, offers, offered, provide, provides, provided, play, plays, played, attend, attended,
    write, wrote, written, speak, speaks, spoken, manufactured, supply, supplies, supplied, serve, serves, visited, listed
  only: 仅限, 只留, 只, 只看, 只算, 只要, 只统计, 仅, 光是, 单看, only, just
  pronoun: >-
    它, 他, 她, 它们, 他们, 她们, 其, 这, 这个, 这家, 这位, 这些, 这几, 这几个, 这几家, 那个, 那家, 那位, 那些, 那几个, 那几家, 该, 其中,
    这里面, 里面, 里头, 上述, 那天, 当天, it, its, they, them, their, he, she, his, her, this, these, those, that one, of them, of those
  demonstrative: 这个, 这家, 这位, 这些, 这几个, 这几家, 那个, 那家, 那些, 该, this, these, those
  singular: 它, 他, 她, it, its, he, she, his, her
  follow: 那, 那么, 呢, 又, 再, 还, 也, 同样, what about, how about, then, now, also, too, same, again, break that down, break it down, break this down, split that, split it
  instead: 指标换成, 指标改成, 时间换成, 时间改成, 维度换成, 口径换成, 换成, 改成, 换, 改, 改为, 换为, 如果是, 要是, instead
  new topic: 换个事, 换个事儿, 再问个事, 还有个事, 对了, 另外, 换个问题, 换个话题, 顺便问, 顺便问下, 再问个别的, 问个别的, 说点别的, 再问一个, 再问一下, 再问下, 另一个问题, by the way, btw, new question, separately, different question
  comma: ",, ;, ?, ., :, !, 。"
  list mark: 、
  aside: >-
    表, 表里, 表格, 数据库, 报表, 拉个表, 拉一下, 列, 列个表, 列表, 名单, 清单, 发我, 发给我, 报一下, 报下, 说下, 说说, 算, 算下, 算算,
    找出, 找一下, 查找, 展示, 知道, 了解, 需要, 帮, 咱, 咱家, 我司, 哈, 哦, 啦, 么, 呗, 嗯, 来着, 过, 就, 被, 由, 所, 已经, 已, 目前, 现在,
    当前, 现有, 具体, 出来, 来看, 来说, 的话, 下, 方便, 辛苦, 劳驾, 谢了, 即可, 就行, 就好, 统计下, 烦请, 多谢, 查一查, 能否, 能不能, 好吗,
    数一下, 数一数, 们, 还剩, 按时间先后排, 按时间顺序, 按名次列,
    display, retrieve, fetch, compute, calculate, pull up, see, check, figure, figures, table, database, data, currently, now,
    quick question, pls, plz, thx, ones, we've, we're, there's, us

# A phrase, and the longer one that it stands for.
shorthand:
  lowest age: youngest, 最年轻, 最年幼
  highest age: oldest, eldest, 最年长
  age more: older
  age less: younger
  age: how old, aged, 几岁, 多少岁, 多大年纪
  age descending: oldest to youngest, oldest first
  age ascending: youngest to oldest, youngest first
  highest weight: heaviest
  lowest weight: lightest
  weight more: heavier
  weight less: lighter
  highest height: tallest
  height more: taller
  highest price: most expensive
  lowest price: cheapest, least expensive
  价格 最高: 最贵
  价格 最低: 最便宜
  for each day: 一天一天, daily, day by day, 天天
  for each week: weekly, week by week
  for each month: monthly, month by month, 月度
  for each quarter: quarterly, quarter by quarter
  for each year: yearly, annually, year by year, 历年
  average per day: 日均, daily average, average daily
  average per week: 周均, weekly average, average weekly
  average per month: 月均, monthly average, average monthly
  average per year: 年均, yearly average, average yearly
  average revenue per 单: 客单价, average order value, avg order value, aov
  average price: 均价
  最长: 时间最长
  小时: 钟头
  哪天: 几月几号, 几月几日
  up vs: up on
  down vs: down on
  up or down vs: up or down on
  which customer has the most unpaid revenue: who owes the most, who owes us the most, who owes most
  busiest hour: peak hour, peak time, busiest time, busiest time of day, busiest time of the day
  first name and last name: first and last name, first and last names, full name, full names
