# What a reply says of working days, of gaps in the data, and of the spans that it compares.

workdays: {zh: 工作日, en: a working day}
sql_is_working_day: {zh: 工作日, en: a working day}
sql_is_public_holiday: {zh: 节假日, en: a public holiday}
working_days_counted:
  zh: 工作日按{country}的节假日安排计算{details}。
  en: Working days follow the public holidays of {country}{details}.
holidays_counted:
  zh: 节假日按{country}的放假安排计算{details}。
  en: Public holidays are those of {country}{details}.
details: {zh: "：{details}", en: ": {details}"}
holidays_left_out: {zh: "不含放假的{days}", en: "without {days}"}
make_up_days_added: {zh: "含调休上班的{days}", en: "with make-up working on {days}"}
count_of_days: {zh: " {count} 天", en: "{count} days"}
year_not_scheduled:
  zh: "{years}年的放假调休安排尚未公布或未收录，只按法定假日计算。"
  en: The days off and make-up days of {years} are not published or not known here, so only statutory holidays count.
counted_by_weekday:
  zh: 这里只按星期几区分，没有考虑节假日和调休。
  en: This goes by the day of the week alone, and ignores public holidays and make-up working days.

months_without_rows: {zh: "数据中没有{months}的任何记录。", en: "The data has no rows at all for {months}."}
months_without_matches: {zh: "{months}没有符合条件的记录。", en: "No rows match in {months}."}
part_periods: {zh: "{days}不是完整的{grain}。", en: "Only part of a {grain}: {days}."}
data_is_by_unit: {zh: "数据按{grain}记录，每个数字都是整个{grain}的。", en: "The data is kept by {grain}, so each figure is for a whole {grain}."}
period_too_short:
  zh: 数据按{grain}记录，没有单独{period}的数字。可以按整个{grain}来问。
  en: The data is kept by {grain}, so it has no figure for {period} alone. Ask about a whole {grain}.
no_single_days:
  zh: 数据按{grain}记录，没有每天或每周的数字。
  en: The data is kept by {grain}, so it has no figures for single days or weeks.

spans_unlike:
  zh: 对比的两段时间不对等：数据只到{day}，与之对应的是{days}。
  en: The two periods are not alike. The data ends on {day}, and the matching days would be {days}.
holidays_unlike:
  zh: 对比的日期不是两年各自的假期，即{now}和{then}。
  en: The days compared are not each year's own holiday, which would be {now} and {then}.
