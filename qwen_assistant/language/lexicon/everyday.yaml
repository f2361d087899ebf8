# Words of no particular trade, by section and class. English words match in any inflection.

# Words that never change what a question asks for.
filler:
  filler: >-
    请, 请问, 麻烦, 帮我, 帮忙, 给我, 告诉我, 我想知道, 想知道, 想问, 问一下, 问下, 查一下, 查下, 查询, 查查, 查, 看一下, 看看,
    看下, 看, 一下, 列出, 列一下, 显示, 返回, 给出, 统计, 算一下, 计算, 我, 我们, 咱们, 你, 您, 的, 了, 吗, 呢, 吧, 啊, 呀, 嘛,
    是, 为, 有, 在, 给, 把, 对, 进行, 都, 一共, 总共, 共, 共有, 合计, 总计, 累计, 总, 那, 那么, 来, 去, 能, 可以, 会, 想, 要,
    个, 名, 位, 家, 笔, 条, 张, 辆, 次, 哪, 哪个, 哪些, 哪家, 哪几个, 哪几家, 什么, 啥, 谁, 情况, 数据, 分别, 到底, 究竟,
    大概, 大约, 差不多, 怎么样, 怎样, 如何, 比较, 尽量, 得, 地, 里, 中, 内, 期间,
    please, kindly, tell, show, give, list, find, get, got, return, let, know, me, us, i, i'd, i'm, we, our, my, you, your,
    can, could, would, should, will, want, like, need, to, the, a, an, is, are, was, were, be, been, do, does, did, have,
    has, had, there, of, in, on, at, for, during, what, what's, which, who, total, altogether, overall, it, it's,
    its, that, their, come, came, go, went, make, made, with, through, via, roughly, approximately

# Words that say how to query. The class name is how a weak model hears the word.
query:
  how many: 多少, 几, 几个, 多少个, 数量, 个数, 总数, 数, how many, how much, number of, count, amount of
  average: 平均, 均值, 平均值, average, mean, avg
  highest: 最多, 最高, 最大, 最长, 最贵, 最旺, highest, most, largest, biggest, maximum, max, greatest, longest, top, 前
  lowest: 最少, 最低, 最小, 最短, 最便宜, 倒数, lowest, least, fewest, smallest, minimum, min, shortest, bottom, cheapest
  for each: 每, 每个, 每种, 每家, 每条, 各, 各个, 各种, 按, 按照, 根据, each, for each, every, per, by
  ranked: 排名, 排序, 排行, 排行榜, 从高到低, 从多到少, rank, sort, ordered by
  more than: 超过, 大于, 高于, 多于, more than, greater than, over, above, exceed
  less than: 低于, 小于, 少于, 不足, 不到, less than, fewer than, under, below
  not: 不, 没, 没有, 非, 除了, 不含, 不包括, not, no, without, except, exclude, never
  and: 和, 与, 及, 以及, 跟, and
  all: 所有, 全部, all
  name: 名称, 名字, name
  day: 天, 哪天, 哪一天, 日期, day, date
  month: 月, 月份, month
  year: 年, 年份, year
  when: 什么时候, 何时, 啥时候, 什么时间, when

chat:
  greeting: >-
    你好, 您好, 你们好, 嗨, 哈喽, 在吗, 在不在, 有人吗, 有人在吗, 早上好, 上午好, 中午好, 下午好, 晚上好, 早安, 你是谁, 你叫什么, 你叫什么名字,
    你能做什么, 你会做什么, 你能干什么, 你可以做什么, 你有什么功能, 介绍一下你自己, 帮助, 你能干啥, 你会啥, 能问什么, 可以问什么, 怎么用,
    what do you know, how does this work, hello, hi, hey, hiya, anyone there, good morning,
    good afternoon, good evening, how are you, who are you, what are you, what can you do, what can i ask, help
  data: >-
    有哪些数据, 有什么数据, 有啥数据, 能查什么, 可以查什么, 能查啥, 能查哪些数据, what data do you have, what data is there,
    what data have you got
  thanks: >-
    谢谢, 多谢, 感谢, 辛苦, 好的, 明白, 知道了, thanks, thank you, thanks a lot, thank you very much, ok, okay, great,
    谢啦, 谢了, 谢谢你啦, 谢谢啦, 好嘞, 好哒, 收到, 了解, 太好了, 非常感谢, 麻烦你了, 没问题了, 没有问题了, 没事了, 就这些, 先这样, that's all, that is all, no more questions, nice one, thanks so much, thank you so much, many thanks, cheers, thx, perfect, got it, awesome, brilliant, lovely
  farewell: 再见, 拜拜, 晚安, bye, goodbye, see you, good night

# With the filler, words that say nothing about a text's topic.
stop:
  stop: >-
    和, 与, 及, 或, 或者, 也, 还, 就, 才, 又, 不, 没, 没有, 有没有, 能不能, 可不可以, 是不是, 要不要, 是否, 怎么, 怎么办, 多少,
    几, 多, 哪里, 哪儿, 在哪, 为什么, 需要, 应该, 这, 这个, 那个, 这里, 他, 她, 它, 你们, 从, 到, 向, 被, 让, 上, 下, 等, 如果,
    多少钱, 钱, 几点, 里面, 的话, 时, 时候, 后, 一个, 能否, 能带, 允许, 规定, 要求, 着, 过, 用, 做, 办, 带, 玩, 每, 可, 须, 均, 按, 及其, 并, 但,
    and, or, but, if, how, when, where, why, this, these, those, they, them, he, she, am, may, might, must, not, no, any,
    some, by, from, as, about, into, so, than, then, many, much, what, allowed, bring, take, use, don't, can't, up, out,
    also, each, per, all, only, own

follow_up:
  # All that a question such as 那上周呢 may hold besides what it changes.
  link: 换成, 改成, 如果是, 要是, 再, 还有, and, what about, how about, same, instead, then, now, only, just
  top: 前, top

# Dates that count from the period of the question before.
from_period:
  same: 那天, 那一天, 当天, 这天, 那时, 那时候, 那个月, 同期, that day, that date, that month, that week, same day, same period
  year_before: >-
    去年同期, 上年同期, 去年同月, 前一年, same period last year, same month last year, same day last year,
    same time last year, year before, a year earlier
  month_before: 前一个月, 前一月, month before
  week_before: 前一周, week before
  day_before: 前一天, day before
  day_after: 第二天, 后一天, day after, next day

# Words about how to query that only a capable model can act on. They name nothing that the data could lack.
analysis:
  analysis: >-
    比, 对比, 相比, 同比, 环比, 同期, 增长, 增加, 下降, 减少, 变化, 趋势, 占比, 比例, 百分比, 差, 日均, 月均, 中位数, 以前, 以后,
    之前, 之后, 分布, compare, comparison, versus, vs, growth, grow, change, increase, decrease, trend, share, percent,
    percentage, ratio, difference, daily, weekly, monthly, yearly, median, ago, same, period, breakdown, split

# Words that a weak model may add to a reply without claiming anything.
reply:
  reply: number, total, figure, amount, according, data, fact, answer, between, period, expected, recorded, based, visited

# How a question asks for something, under the word that a document would use for it.
asks_for:
  价格: 多少钱, 什么价, 怎么收费, 贵不贵, 贵吗, 涨价
  时间: 几点, 什么时候, 啥时候
  乘坐: 能坐什么, 能坐哪些, 能玩, 可以玩
  time: what time
  price: how much is, how much are, how much does, how much do, more expensive, any cheaper
