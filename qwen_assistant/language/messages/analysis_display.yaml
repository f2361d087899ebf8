# The tables and charts of an analysis.

shown_title_changes: {zh: 偏离预期的部分, en: Where it departs from what was expected}
shown_title_anomalies: {zh: 异常的日子, en: Odd days}
shown_title_parts: {zh: 差额的其他构成, en: Other parts of the difference}
shown_column_measure: {zh: 指标, en: measure}
shown_column_period: {zh: 期间, en: period}
shown_column_value: {zh: 数值, en: figure}
shown_column_apart: {zh: 本期相比, en: change since}
shown_column_percent: {zh: 幅度, en: "%"}
shown_column_segment: {zh: 范围, en: segment}
shown_column_day: {zh: 日期, en: day}
shown_column_before: {zh: 基期, en: before}
shown_column_expected: {zh: 预期, en: expected}
shown_column_actual: {zh: 实际, en: actual}
shown_column_departure: {zh: 偏离, en: departure}
shown_column_low: {zh: 正常下限, en: usual from}
shown_column_high: {zh: 正常上限, en: usual to}
shown_column_part: {zh: 项目, en: part}
shown_column_effect: {zh: 影响, en: effect}
shown_whole: {zh: 整体, en: overall}
shown_is_new: {zh: 新增, en: new}
shown_is_lost: {zh: 消失, en: gone}
shown_is_missing: {zh: 缺少数据, en: no data}

shown_total: {zh: 本期, en: this period}
shown_base: {zh: 基期, en: the period before}
shown_last_year: {zh: 去年同期, en: a year earlier}
shown_difference: {zh: 与基期的差额, en: change since the period before}
shown_year_difference: {zh: 与去年同期的差额, en: change since a year earlier}
shown_calendar: {zh: 日历, en: the calendar}
shown_days: {zh: 日历：天数, en: "the calendar: number of days"}
shown_weekdays: {zh: 日历：星期构成, en: "the calendar: weekdays"}
shown_holidays: {zh: 日历：节假日, en: "the calendar: holidays"}
shown_new: {zh: 其他新增项, en: other new members}
shown_lost: {zh: 其他消失项, en: other members that are gone}
shown_remainder: {zh: 其余, en: the rest}
shown_volume: {zh: 按量价拆分：数量, en: "split another way: volume"}
shown_price: {zh: 按量价拆分：单价, en: "split another way: price"}
shown_mix: {zh: 按结构拆分：结构, en: "split another way: mix"}
shown_rate: {zh: 按结构拆分：各自比率, en: "split another way: rates"}

shown_field_value: {zh: 实际, en: actual}
shown_field_base: {zh: 基期, en: before}
shown_field_expected: {zh: 预期, en: expected}
shown_field_difference: {zh: 实际减预期, en: actual less expected}
shown_field_percent: {zh: 幅度（%）, en: per cent}
shown_field_low: {zh: 正常下限, en: usual from}
shown_field_high: {zh: 正常上限, en: usual to}

shown_sql: {zh: "SQL：{name}", en: "SQL: {name}"}
shown_waterfall: {zh: "{name}的变化构成", en: "What makes up the change in {name}"}
shown_waterfall_cut: {zh: "{name}的变化构成。横轴不从 0 开始", en: "What makes up the change in {name}. The axis does not start at 0"}
shown_band:
  zh: "{name}。阴影为正常范围，虚线为预期，红色标出异常"
  en: "{name}. The band is what is usual, the dashes what was expected, and red marks what is odd"
shown_band_tip:
  zh: "{day}：{value}，预期 {expected}（{low} ~ {high}）"
  en: "{day}: {value}; expected {expected} ({low} to {high})"
