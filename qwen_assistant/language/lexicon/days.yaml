# Words for kinds of day. The first three follow a country's calendar; the next two only the day of the week.

kinds_of_day:
  working: 工作日, 上班日, working day, work day, workday, business day
  not working: 非工作日, 休息日, non working day, nonworking day, non business day
  holiday: 节假日, 節假日, 法定假日, 公众假期, 公眾假期, public holiday, bank holiday, national holiday
  monday to friday: >-
    周一到周五, 周一至周五, 周一到五, 周一至五, 周一周五, 星期一到星期五, 星期一至星期五, 週一到週五, 週一至週五,
    weekday, monday to friday, monday through friday, monday friday, mon to fri, mon fri
  weekend: 周末, 週末, 双休日, 周六, 周日, weekend, saturday, sunday
  # These only begin alike.
  other: 工作日志, 工作日期, 工作日报
