# What a reply may call the rows of an analysis. The check ties a figure to its row by these.

parts_of_a_change:
  whole: 整体, 总体, 全部, 合计, 总计, 总共, 总降幅, 总增幅, overall, total, whole, in all, net
  calendar: 日历, 天数, 节假日, 假期, 星期, 周末, calendar, days, weekdays, weekends, holidays
  days: 日历, 天数, calendar, days, day count, longer month, shorter month
  weekdays: 日历, 星期, 周末, 工作日, calendar, weekdays, weekends
  holidays: 日历, 节假日, 假期, 假日, calendar, holidays
  new: 新增, 新出现, new
  lost: 流失, 消失, 不再出现, lost, gone
  remainder: 其余, 其他, 剩余, 剩下, 余下, remainder, remaining, rest, other, elsewhere
  volume: 数量, 销量, 单量, 量, volume, quantity
  price: 单价, 价格, 均价, 客单价, 价, price, per
  mix: 结构, 占比, 构成, mix, shares
  rate: 自身, 各自, 本身, 内部, rates, within
