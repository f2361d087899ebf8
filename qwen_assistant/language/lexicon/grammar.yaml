# The words that say how to query, by class. They match as written, so each inflection is listed.
# A phrase may be in several classes; the planner takes the one that fits.

grammar:
  how many: 多少, 几, 还有多少, 还有几, 数量, 个数, 总数, 总数量, 数目, 数, 量, how many, how much, number of, numbers of, numbers, count, counts
  average: 平均, 均值, 平均值, 平均数, 平均水平, 均, average, mean, avg, on average
  median: 中位数, median
  highest: >-
    最多, 最高, 最大, 最长, 最久, 最旺, 最大值, 最高值, 峰值, 前, 头, 居首, 榜首, 冠军, 领先, 最好, 最佳, 最强, 最火, 最棒, 最猛, 最贵,
    highest, most, largest, biggest, maximum, max, maximal, greatest, longest, top, peak, best, leading, strongest,
    最忙, 最繁忙, 最热闹, busiest
  lowest: >-
    最少, 最低, 最小, 最短, 最小值, 最低值, 倒数, 垫底, 末位, 最差, 最弱, 最烂, 最不好, 最淡, 最便宜,
    lowest, least, fewest, smallest, minimum, min, minimal, shortest, bottom, worst, weakest, slowest,
    最闲, 最清闲, 最冷清, quietest, least busy
  commonest: >-
    最常见, 最常用, 最普遍, 最频繁, 出现最多, 出现次数最多, most common, most commonly, most frequent, most frequently, most often,
    commonest
  rarest: 最不常见, 最少见, 最罕见, least common, least commonly, least frequent, least frequently, least often, rarest
  last few: 后, 最后, 末, 末尾
  latest: 最晚, 最新, 最近, 最迟, latest, newest, most recent, most recently
  earliest: 最早, 最先, 最老, earliest
  # Only beside "when".
  last time: 上次, 上一次, 最后一次, 最近一次, last, last time
  first time: 第一次, 首次, first, first time
  nth: 第, 排第, 排名第, 排在第, 位列第, no.
  ordinal: second, third, fourth, fifth, 2nd, 3rd
  for each: >-
    每, 每个, 每一个, 每一, 每种, 每一种, 每家, 每一家, 每位, 各, 各个, 各种, 各家, 各位, 分, 逐, 分到, 拆到, 细化到, 细分到, 下钻到, 钻到, 具体到, 每一位, each, for each, every,
    for every, per, grouped by, group by, broken down by, split by, breakdown by
  by: 按, 按照, 根据, 依据, 以, 依, by, according to, based on, in terms of
  spread: 分布, 构成, 结构, distribution, breakdown, split, mix
  ranked: >-
    排个榜, 排榜, 排名, 排序, 排行, 排行榜, 排列, 排, 排一排, 排个序, 排个名, 排下序, 顺序, 名次, 榜单, rank, ranked, ranking, sort, sorted, order,
    ordered, ordering, arranged, league table
  ascending: >-
    升序, 正序, 递增, 从低到高, 从小到大, 从少到多, 由低到高, 由小到大, 由少到多, 从短到长, 从早到晚, 低到高, 字母顺序, 字典序, 字母,
    低的在前, 少的在前, 小的在前, ascending, ascendingly, asc, increasing, alphabetical, alphabetically, alphabetic, lexicographical, lexicographic,
    low to high, lowest to highest, lowest to the highest, smallest to largest, least to greatest, least to most,
    small to large, lowest first, smallest first, worst first, earliest first, a to z
  descending: >-
    降序, 倒序, 逆序, 递减, 从高到低, 从大到小, 从多到少, 由高到低, 由大到小, 由多到少, 从长到短, 从高往低, 从多往少, 高到低, 多到少,
    高的在前, 多的在前, 大的在前, 多的放前面, 高的放前面, 按高低, 按多少, 高的排前面, 多的排前面, best first, most first, most frequent first,
    descending, descendingly, desc, decreasing, reverse, reversed, high to low, highest to lowest, highest to the lowest,
    largest to smallest, greatest to least, most to least, most to fewest, large to small, highest first, biggest first,
    largest first, longest first, latest first, newest first, most recent first, z to a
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
  through: 到, 至
  # Only before a number.
  past: 过, 过了, 上, 上了
  before: 之前, 以前, 早于, before, prior to, earlier than
  after: 之后, 以后, 晚于, after, later than
  not: >-
    不, 不是, 非, 不在, 不等于, 不属于, 没, 没有, 未, 从未, 从没, 从来没有, 还没, 还没有, 还未, 无, not, no, never, without, non, don't, doesn't, didn't,
    isn't, aren't, wasn't, weren't, haven't, hasn't, none
  except: >-
    除了, 除, 除去, 除开, 排除, 去掉, 剔除, 剔掉, 刨去, 刨掉, 抛开, 不含, 不包括, 不包含, 不算, 不看, 不要, except, except for, excluding,
    exclude, other than, outside, apart from, besides, leaving out, leave out, not counting, not including
  left out: 除外, 以外, 之外, 外, 不算, 别算, 别算进去, 不算在内, 不要, 不用算, 去掉, 剔掉, 刨掉, 拿掉, 剔除, 排除, 排除掉, 不看, excluded, left out
  and: 和, 与, 及, 以及, 跟, 还有, 并, 并且, 且, 而且, 但, 但是, 加, 加上, 带上, 附上, and, as well as, along with, together with, but, plus, "&", "+"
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
  workdays: 工作日, 周一到周五, 周一至周五, weekdays
  mondays: 每周一, 每个周一, 每逢周一, 周一, 星期一, mondays
  tuesdays: 每周二, 每个周二, 每逢周二, 周二, 星期二, tuesdays
  wednesdays: 每周三, 每个周三, 每逢周三, 周三, 星期三, wednesdays
  thursdays: 每周四, 每个周四, 每逢周四, 周四, 星期四, thursdays
  fridays: 每周五, 每个周五, 每逢周五, 周五, 星期五, fridays
  saturdays: 每周六, 每个周六, 每逢周六, 周六, 星期六, saturdays
  sundays: 每周日, 每个周日, 每逢周日, 周日, 星期天, 星期日, sundays
  # Only before a stored state: 还在运输中.
  still: 还在, 仍在, 正在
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
  rise: 正增长, 增长, 增加, 上涨, 上升, 涨, 提升, 提高, 增, 多了, grow, grew, grown, increase, increased, rise, rose, up
  fall: 负增长, 下降, 下滑, 减少, 降低, 下跌, 降, 跌, 掉, 少了, fall, fell, drop, dropped, decrease, decreased, decline, declined, down
  change: >-
    变化, 变动, 增减, 涨跌, 增长率, 增速, 增幅, 涨幅, 降幅, 跌幅, 变化率, 涨跌幅, 幅度, 涨了还是跌了, 涨了还是降了, 是涨是跌,
    change, changed, growth, growth rate, up or down
  lacking: no, without, 没有
  by a margin: 多了, 少了
  difference: 差, 相差, 差额, 差距, 差值, difference, gap
  times as much: 倍, 几倍, 多少倍
  divided by: 除以, divided by
  minus: 减, 减去, 减掉, minus
  after deducting: 扣掉, 扣除, 扣去, net of
  against: 对比, 相比, 比较, 比一比, 比比, compare, compared, comparison, comparing, versus, vs, against
  rows: 记录, 条记录, 单子, 单据, 人次, 车次, 台次, 辆次, 场次, 班次, record, records, rows, entries, times, transactions
  single: 单笔, 单条, 单次, 单个, 单张, single
  details: 信息, 详情, 明细, 资料, 详细信息, information, info, details, everything, all columns
  contains: 包含, 含有, 带有, 带, 含, contain, contains, containing, include, includes, including, substring, like
  starts with: 开头, start with, starts with, starting with, begin with, begins with, beginning with
  ends with: 结尾, end with, ends with, ending with, ending in, ends in, end in
  blank: 为空, 是空的, 空白, 缺失, null, missing, empty, blank

# Words that a verified question may gain or lose. Some tell the planner how the other words fit together.
light:
  total: 拢共, 统共, 总, 总共, 一共, 共, 共有, 合计, 总计, 累计, 共计, 总和, 汇总, 加起来, 加一起, 加一块, 加一块儿, 加在一起, 合起来, 加, 一起, 总的, 总量, 总体, total, totals, sum, in total, altogether, combined, overall, together
  apart: 分别, 各自, 各, 各有, 分开, 拆开, 拆分, 拆, 分组, 摊开, 铺开, 拆开看, 细分, respectively, separately, each, corresponding
  all: 所有, 全部, 全, 整体, 全体, 全公司, 全集团, 全国, 全院, 全校, 全厂, 厂里, 院里, 行里, 所里, 全网, 全店, 全司, 全辖, 全行, 整个中心, 整个公司, 辖内, 下辖, 整个, the whole chain, the whole company, the chain, the business, 公司整体, 历史, 历史上, 至今, 到现在, 到目前为止, 有史以来, all, whole, entire, ever, all time, so far, company wide
  which: 哪, 哪个, 哪些, 哪家, 哪几, 哪几个, 哪几家, 哪一, 哪一个, 哪一家, 哪位, 哪种, 哪一种, 哪条, 哪款, 哪边, 哪头, 什么, 啥, which, in which, for which, what, what's
  who: 谁, 谁家, 谁当, 谁是, who, whom, 是谁
  where: 哪里, 哪儿, 在哪, where
  of: 的, of, "'s"
  within: 里, 中, 里面, 当中, 之中, 在, 内, in, among, amongst, within, at, across, out of
  for: for, from, on, to, about, during, into, 从, 对, 给, 关于, 对于, 期间
  with: with, whose, having, 有, 拥有, 具有
  that: that, which, who, where, whose, in which, for which
  is: 是, 为, 算是, 叫, 名为, 叫做, 名叫, is, are, was, were, be, been, being, named, called, titled, as
  a: 任何, a, an, the, some, any, one of
  # The kind of superlative.
  most: 最多, 最少, most, least, fewest
  top: 前, 头, 倒数, top, bottom
  best: 最好, 最佳, 最强, 最火, 最棒, 最猛, 最差, 最弱, 最烂, 最不好, 最淡, 最旺, best, worst, strongest, weakest, slowest
  per: per
  alphabetical: alphabetical, alphabetically, alphabetic, a to z, z to a, 字母顺序
  counting in: including, inclusive of, 包括, 算上
  by length: 最长, 最短, 最久, longest, shortest
  by crowd: 最忙, 最繁忙, 最热闹, 最闲, 最清闲, 最冷清, busiest, quietest, least busy
  usually: 一般, 通常, 平时, usually, typically, normally
  by price: 最贵, 最便宜
  rate: 增长率, 增速, 增幅, 涨幅, 降幅, 跌幅, 变化率, 涨跌幅, 幅度, growth rate
  belong: 属于, 分属, 隶属, 归属, belong, belongs
  of them: 其中, 这里面, 里面, 里头, of them, of those
  earlier period: >-
    去年同期, 上年同期, 去年同月, 往前一个月, 前一个月, 前一月, 前一周, 前一天, 前一季度, 前一年, same period last year, same month last year,
    same time last year, a year earlier, month before, week before, day before, quarter before, year before,
    上月同期, 上个月同期, 上周同期, 上周同一天, 上周同日, same time last month, same day last week, same time last week, a week earlier
  sell: 卖, 卖出, 卖掉, 售出, sell, sells, sold, selling
  earning: make, makes, made, take, takes, took, taken, earn, earns, earned, bring in, brings in, brought in, generate, generates, generated
  # It asks for a state, which some other word must name.
  ongoing: still
  further: 再, 再加, 加上, 带上, 还有, 细分, 拆开, 拆分, 拆, also, too, further
  how much: how much
  plain sort: 排序, 排列, 顺序, sort, sorted, order, ordered, ordering, arranged
  measure word: 个, 家, 名, 位, 张, 辆, 台, 间, 项, 款, 只, 座, 所, 场, 本, 部, 门, 节, 首, 支, 处, 份, 些, 者
  row word: 条, 笔, 次, 行, 回
  # These count rows only where a row is one event, rather than a day's figures.
  event word: 单, 票, 趟, 件, 例, 宗, 起, 场, 批, 单生意
  kinds: 种, 样, 类, 种类
  what is: 多大, 多高, 多长, 多久, 多重, 怎么样, 咋样, 怎样, 如何, 几分, 多少分, 什么情况, 什么水平, how, how's, how big, how large, how long
  # These may follow a stored name: the 市 of 杭州市.
  name ending: 区, 市, 省, 县, 地区, 片区, 大区, 那边, 这边, 这块, 那块, 方面, 产品, 商品, 业务, 语, 洲, 型, 系列, 级, 号, 老师, 师傅, 医生, 主任, 经理, 总, 教练, 同学, 班, 组, 片, 款, 牌, 部
  # These may follow a table's name: "crew members".
  table ending: member, members, item, items, events, persons
  # They name nothing that is asked for when a verb follows: 顾客用过的.
  someone: 顾客, 家长, 观众, 乘客, 车主, 病人, 患者, 客户, 客人, 用户, 大家, 人们, people, customers, someone
  # Verbs that only tie one thing to another.
  link: >-
    用, 使用, 采用, 通过, 走, 付, 付款, 支付, 属, 属于, 分属, 隶属, 归, 归属, 位于, 所在, 所属, 来自, 覆盖, 涉及, 涵盖, 包括, 包含, 对应, 相应, 下面, 旗下, 名下,
    做, 做到, 达到, 完成, 实现, 产生, 发生, 贡献, 带来, 创造, 存在, 出现, 参加, 参与, 举办, 举行, 生产, 制造, 提供, 负责, 接待, 接, 处理,
    下线, 发, 开, 出, 收, 获得, 得到, 收到, 工作, 居住, 住, 生活, 养, 讲, 说, 写, 跑, 办, 上, 买, 购买, 就读, 任职, 登记, 经营, 管, 下,
    带, 带有, 到, 到过, 进, 签, 读, 供, 拉了, 拉过, 载, 坐, 打进来, 分布在, 分布于, 派给, 交给, 放, 演, 停, 修, 装, 搞, 弄, 干, 整, 教, 学, 考, 租, 借, 存, 取, 吃, 喝, 约, 派, 验, 测, 产, 造, 建, 录, 记,
    盯, 守, 在管, 管着, 担任, 出任, 合, 折合, 折下来, 算下来, 签约, 签下, 开出, 做出, 出货, 放映, 播放, 来了, 到店, 上课, 开单, 出单, 搞定, 处理完, 干活, 干过活, 送来, 送出, kept, borrowed, 来得, 新建, 服务过, 录入,
    寄, 送, 运, 刷, 打, 铺, 交, 缴, 加了, 排了, 拿, 拿到, 拿下, 给了, 招, 报, 选, 订, 成交, 设, 设有, 配, 配有, 负责的, 经手, 受理, 办理, 服务,
    have, has, had, own, owns, owned, use, uses, used, using, belong, belongs, belonging, belonged, located, situated, based, live,
    lives, living, lived, work, works, working, worked, come, comes, came, coming, make, makes, made, produce, produces,
    produced, hold, holds, held, host, hosts, hosted, contain, contains, contained, include, includes, included, including,
    receive, receives, received, get, gets, got, give, gives, given, take, takes, took, taken, exist, exists, occur, occurs,
    occurred, happen, happened, appear, appears, appeared, involve, involves, involved, associated, related, correspond,
    corresponds, assigned, listed, recorded, stored, available, offer, offers, offered, provide, provides, provided, play,
    plays, played, perform, performs, performed, participate, participated, attend, attends, attended, write, writes, wrote,
    written, speak, speaks, spoken, create, creates, created, cover, covers, covered, run, runs, ran, operate, operates,
    operated, represented, found, bring in, brought in, generate, generates, generated, placed, paid, handled, served, done,
    built, bought, caused, shown, earned, earn, earns, gave, holding, shared, take place, takes place, took place, became, raised, published, worn, headquartered,
    carried, carry, carries, manufactured, supply, supplies, supplied, hosting, serve, serves,
    saw, seen, sees, handle, handles, dealt with, deal with, come in, came in, comes in, come through, came through, arrive, arrives,
    下单, 接单, stopped at, visited, passed through, pulled,
    logged, carried out, carry out, taught, teach, teaches, treated, looked after, brings in, taking, making
  only: 限, 仅限, 留, 保留, 只留, 只, 只看, 只算, 只要, 只统计, 仅, 光, 光是, 单看, 就看, only, just
  pronoun: >-
    它, 他, 她, 它们, 他们, 她们, 其, 这, 这个, 这家, 这位, 这些, 这几, 这几个, 这几家, 那个, 那家, 那位, 那些, 那几个, 那几家, 该, 其中,
    这里面, 里面, 里头, 上述, it, its, they, them, their, he, she, his, her, this, these, those, that one, of them, of those
  follow: 那, 那么, 呢, 又, 再, 还, 也, 同样, what about, how about, then, now, also, too, same, again, break that down, break it down, break this down, split that, split it, narrow that, narrow it
  instead: 指标换成, 指标改成, 时间换成, 时间改成, 维度换成, 口径换成, 换成, 改成, 换, 改, 改为, 换为, 如果是, 要是, instead
  new topic: 换个事, 换个事儿, 再问个事, 还有个事, 对了, 另外, 换个问题, 换个话题, 顺便问, 顺便问下, 再问个别的, 问个别的, 说点别的, 再问一个, 再问一下, 再问下, 另一个问题, by the way, btw, new question, separately, different question
  comma: ",, ;, ?, ., :, !, 。"
  list mark: 、
  aside: >-
    表, 表里, 表格, 数据库, 报表, 拉个表, 拉一下, 拉下, 拉, 列, 列个表, 列表, 名单, 清单, 发我, 发给我, 报一下, 报下, 报个数, 说下, 说说, 算, 算下, 算算,
    捋一下, 盘一下, 瞅瞅, 瞧瞧, 找, 找出, 找到, 找一下, 查找, 展示, 提供, 输出, 求, 知道, 了解, 需要, 帮, 替我, 咱, 咱家, 我司, 公司, 集团, 老板, 哈, 哦, 啦, 么,
    呗, 喂, 嗯, 来着, 着, 过, 就, 才, 还剩, 剩, 被, 由, 将, 所, 之, 而, 已经, 已, 曾, 曾经, 目前, 现在, 当前, 现有, 当时, 一直, 具体, 大致, 结果, 值, 数值, 数字, 一, 出来, 起来, 来看,
    来说, 的话, 维度, 口径, 表现, 水平, 方便, 辛苦, 劳驾, 急, 快, 谢了, 即可, 就行, 就好, 就是, 也就是, 即, 分析, 统计下, 依次, 按这个口径, 同样的口径, 出一下, 烦请, 敬请, 展开, 嘞, 咧, 呐, 哟, 嘿, 噢, 咯, 喽, 谢啦, 多谢, 提供一下, 告知, 报送, 往, 一下子, 整理, 整理一下, 交叉, 汇报, 核一下, 核对, 查一查, 再算一次, 再算一遍, 算一次, 一遍, 榜, 放宽, 放宽到, 扩大到, 扩到, 缩到, 改看, 却, 可, 倒是, 反正,
    同一个人只算一次, 同一个人, 重复的算一个, 重复的只算一次, 不重复计算, 到底, 总的来说, 子, 儿, 那会儿, 是否可以, 能否, 能不能, 可不可以, 行吗, 好吗, 好不好, 来一份, 来个, 出个, 做个, 发下, 发一下, 出去, 进来, 下来, 上来, 进去, 货, 东西, 不好意思, 抱歉, 这儿, 这里, 列上, 写上, 标上, 显示出来, 数一下, 数一数, 数数, 看一眼, 过一下, 报给我, 合在一起,
    当天, 那天, 们, 因为, 手上, 手头, 手里, 开会要用, 开会用, 汇报用, 汇报要用, 急用, 急着用, 急着要, 老板要, 领导要, 领导要看, 老板要看, 点个名, 点一下名, 挑, 挑出,
    放一张表里, 放一张表, 放在一张表里, 放一起, 放在一起, 一张表, 做成表, 做成表格, 做个表, 要数字, 带上数字, 带数字,
    按时间先后, 按时间顺序, 按时间先后排, 按时间排, 按时间顺序排, 按日期排, 按先后顺序, 按名次, 按名次列, 按月份排,
    chronologically, in chronological order, in date order, as well, away, around, the one, anything, each one, 世界, 世界上, 字样, 字, 一词, 单词, 文本,
    display, report, piece, pieces, old, the company, over all, retrieve, fetch, compute, calculate, identify, select, output, pull, pull up, see, check, look, looking, doing,
    value, values, figure, figures, result, results, table, database, data, currently, now, yet, respective, quick, quickly, pls, plz,
    morning!, quick one, quick question, thx, ones, either, else, such, word, letter, string, phrase, text, world, we've, we're, there's, out, us

# A phrase, and the longer one that it stands for.
shorthand:
  lowest age: youngest, 最年轻, 最年幼
  highest age: oldest, eldest, 最年长
  age more: older
  age less: younger
  age: how old, aged, 几岁, 多少岁, 多大年纪
  age descending: oldest to youngest, oldest to the youngest, old to young, oldest first
  age ascending: youngest to oldest, youngest to the oldest, young to old, youngest first
  highest weight: heaviest, 最重
  lowest weight: lightest, 最轻
  weight more: heavier
  weight less: lighter
  highest height: tallest
  height more: taller
  highest price: most expensive, priciest, costliest
  highest 多久: 时间最长, 耗时最久, 用时最久
  highest how long: lasts the longest, lasts longest, takes the longest, takes longest, took the longest
  lowest 多久: 时间最短, 最快
  lowest price: cheapest, least expensive
  price more: more expensive
  price less: cheaper
  highest population: most populous, most populated
  lowest population: least populous, least populated
  for each day: 一天一天, 一天天, daily, day by day, 天天, 日度
  for each week: weekly, week by week, 周度
  for each month: 一个月一个月, monthly, month by month, 月度
  for each quarter: quarterly, quarter by quarter
  for each year: yearly, annually, year by year, 历年
  average per day: 日均, 天均, daily average, average daily
  average per week: 周均, weekly average, average weekly
  average per month: 月均, monthly average, average monthly
  average per year: 年均, yearly average, average yearly
  average per 店: 店均
  average per 人: 人均
  average revenue per 单: 客单价, 单均价, 单均, average order value, avg order value, aov, average ticket, average basket
  average price: 均价
  什么 原因: 因为啥, 因为什么
  小时: 钟头
  每 天: 每晚
  赚 最多: 最赚钱, 最挣钱
  哪天: 几月几号, 几月几日
  average score: 平均分, 均分
  谁 highest revenue: 销冠
  revenue: 营业情况, 经营情况, 经营状况, how did we do, how are we doing, how have we done, how was business, how is business, how's business, how was trade
  revenue vs: do better than, did better than, doing better than, do worse than, did worse than, doing worse than
  not returned: still out, currently out, out now, out at the moment, not back, not back yet
  up vs: up on
  up vs last year: growing
  down vs: down on
  up or down vs: up or down on
  which customer spent: who spent, who spends, who has spent
  which customer has the most unpaid revenue: who owes the most, who owes us the most, who owes most
  unpaid revenue for each customer: who owes, who owes us, who still owes, who still owes us
  unpaid revenue: owe, owes, owe us, owes us
  未付款 收入: 欠款, 欠钱, 欠的钱, 应收未收
  哪个 时段 最忙: 一般几点, 通常几点, 高峰时段
  busiest hour: peak hour, peak time, busiest time, busiest time of day, busiest time of the day
  1 次: once
  2 次: twice
  2 个: 俩
  3 个: 仨
  "1": a single
  first name and last name: first and last name, first and last names, full name, full names
  distinct: without repeats, without repetition, without duplicates
  highest 卖: 最畅销, 最好卖, best selling, top selling, best seller, best sellers, bestseller, bestsellers
