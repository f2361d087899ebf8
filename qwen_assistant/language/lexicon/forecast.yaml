# The words of a question about days to come. What is left of it names the measure.

forecast:
  predict: >-
    预测, 估, 预计, 预估, 估计, 估算, 预期, 预报, 预判, 推测, 猜, forecast, predict, prediction, expect, estimate, projected, projection,
    outlook, anticipate, plan for, staff for, prepare for, best guess, on course
  will: 会, 会不会, 将, 将会, 将要, 将有, will, won't, going to, gonna, likely, it'll, coming up, upcoming, coming, 能有, 能来, 能卖, 能收, 能破, 能到, 能做到
  # Whoever plans to come means the days ahead.
  visit: >-
    去, 想去, 要去, 过去, 去玩, 来玩, 出行, 出游, 打算, 计划, 准备, 适合, 合适, 推荐, 建议, 错峰, to go, to visit, to come, should i,
    should we, i go, we go, i come, we come, i visit, we visit, we're coming, we are coming, i'm coming, we're going,
    we are going, i'm going, planning, recommend, suggest, trip
  past: 往年, 历年, 历史, 去年, 以往, 往常, 通常, 一般, 平时, 来了, 卖了, 多了, 有了, was, were, did, had, came, usually, typically, historically
  # These ask how many people, whatever the catalog calls that.
  crowd: >-
    挤, 拥挤, 挤不挤, 忙, 忙不忙, 繁忙, 热闹, 人挤人, 人山人海, 爆满, 人流, 人流量, 拥挤程度, 拥挤度, 高峰, 旺, 旺不旺, 火爆, 扎堆, 挺空, 空不空, 空吗,
    busy, crowded, crowd level, be packed, it packed, get packed, how packed, too packed, queues be, quiet, hectic, rammed, heaving, madhouse, slammed, swamped, jammed, mobbed, turnout, footfall, peak day
  people: 人, 人数, 客人, 人头, people, headcount
  level: >-
    多吗, 多么, 多不, 多不多, 很多, 特别多, 太多, 非常多, 少吗, 很少, 大吗, 大不大, 很大, 高吗, 高不高, 很高, a lot of, lots of, high, heavy, big
  lowest: 最少, 最低, 最小, 最差, 最不多, fewest, lowest, least, smallest, worst
  highest: 最多, 最高, 最大, 峰值, most, highest, largest, biggest, peak
  most: 最, most
  less: 少, 比较少, 较少, 更少, 少一点, 少一些, 少点, 少些, 不多, 低, 更低, fewer, less, lower
  more: 多, 比较多, 较多, 更多, 多一点, 多一些, 高, 更高, 大, 更大, more, higher
  quietest: >-
    最不挤, 不挤, 清静, 冷清, 空, 空一点, 空一些, 空点, 比较空, 松快, 怕挤, 怕人多, 不想挤, 不想排队, hate crowds, dodge the crowds, 不那么挤, 不太挤, 不拥挤, 最清静, 最清净, 最冷清, 最空, 最闲, 最清闲, 最淡, 避开高峰, 避开人流, 避开人群, quietest, quieter,
    calmest, emptiest, least crowded, least busy, less crowded, less busy, avoid the crowds, avoid crowds, beat the crowds,
    slowest
  busiest: 最挤, 更挤, 最拥挤, 最忙, 更忙, 最繁忙, 最热闹, 最旺, 最火, 最爆, busiest, busier, the peak, be peak, most crowded, more crowded
  choose: 挑, 挑个, 挑一天, 选, 选个, 选一天, 找个, 找一天, pick, choose
  # The lowest for whoever visits, else the highest.
  best: 最好, 比较好, 更好, 最合适, 最适合, best, better
  day: 哪天, 哪一天, 哪几天, 哪些天, 哪些日子, 哪个日子, 几号, 什么时候, 啥时候, 何时, 天, 一天, 日子, 日期, 还是, day, date, when, or
  weekends: 周末, 双休日, weekend
  workdays: 工作日, 平日, 周中, weekday, midweek
  now: 现在, 此刻, 目前, 当前, now, right now, currently, at the moment
  average: 日均, 平均每天, 每天平均, average daily, daily average, average per day, a day on average
  together: 一共, 总共, 合计, 共, 加起来, total, in all, altogether, together
  # No part of the measure, and no reason to forecast.
  aside: >-
    每天, 每日, 逐日, 按天, 走势, 趋势, 大概, 大约, 可能, 应该, 能, 可以, 达到, 给我, 给个, 给, 一个, 出个, 大致, 左右, 这次, 这回, 更, 落在, 出现在, 是在, 告诉我, 还能, 实际, 那么, 里面, 之间, 当中, 到底, 啥样, 看看, 看下, 算算, 嘛, 不, 会比, 怎么样, 怎样, 咋样, 如何, 情况, 是不是,
    是否, 很, 太, 特别, 非常, 比较, 比, 和, 跟, 与, 哪个, 哪, 吗, 呢, 啊, 呀, 吧, 的话, 如果, 想, 要, 我, 我们, 一下, 做个, 帮我, 请, 请问, 玩,
    那边, 这边, 那里, 里面, 全家, 一家人, 带孩子, 带娃, 带小孩, 带老人, 期间, 假期, 当天, 那天, 算, 生意, 还, 也, 又, 那, daily, each day,
    every day, per day, by day, day by day, trend, it, it's, its, there, be, is, are, do, does, you, we, i, i'm, think, how,
    very, too, really, so, that, get, look, like, if, and, than, which, what, what's, would, should, can, could, probably,
    roughly, about, the, a, to, of, on, for, in, over, during, please, give, me, with the kids, with kids, with my family,
    level, number, time, need, pls, reckon, meant to, supposed to, this, long weekend, looking like, actual, out of, between, rough, ballpark, those, these, them, one, usual, than usual, us, our, my, any idea, tell me, just, gets, holiday, then, also, want, be like, see, have, has
  margin: 多多少, 少多少, 差多少, how many more, how much more
  # Listed so that no part of them is taken for one of the words above.
  kept: >-
    多少, 多少人, 多少钱, 至少, 最少要, 开会, 会议, 会员, 例会, 周会, 早会, 年会, 晚会, 机会, 会计, 那会儿, 过去的, 估值, 评估, how many,
    how much, number of, at least

# What is counted where a question asks only how crowded it will be: the first of these that the catalog knows.
headcount:
  headcount: 客流, visitors, 车流量, traffic, 人次, attendance, 人数, guests, 订单数, orders, customers, bookings
