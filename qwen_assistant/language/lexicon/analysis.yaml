# What a reply may call the rows of an analysis. The check ties a figure to its row by these.

parts_of_a_change:
  whole: 整体, 总体, 全部, 合计, 总, 其中, overall, total, whole, in all, net, of the
  calendar: 日历, 天数, 节假日, 假期, 星期, 周末, calendar, days, day, weekday, weekdays, weekends, holiday, holidays
  days: 日历, 天数, 天, calendar, days, day, longer month, shorter month
  weekdays: 日历, 星期, 周末, 工作日, calendar, weekday, weekdays, weekend, weekends
  holidays: 日历, 节假日, 假期, 假日, 节, calendar, holiday, holidays
  new: 新增, 新出现, new
  lost: 流失, 消失, 不再出现, lost, gone
  remainder: 其余, 其他, 剩余, 剩下, 余下, 普遍, 残差, remainder, remaining, rest, other, elsewhere, spread, broad, unexplained
  volume: 量, 数, volume, quantity, more, fewer
  price: 价, price, prices, per, each
  mix: 结构, 占比, 构成, mix, share, shares
  rate: 自身, 各自, 本身, 内部, 水平, 价, rate, rates, within, price, prices

# A reply with one of these has said whether anything stands out.
standing_out:
  odd: 异常, 突出, 反常, 不对劲, stands out, stand out, stood out, unusual, odd, anomaly, anomalies, abnormal
