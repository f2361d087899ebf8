# What code says about an analysis.

analysis_up: {zh: "增加 {amount}", en: "up {amount}"}
analysis_down: {zh: "减少 {amount}", en: "down {amount}"}
analysis_level: {zh: 持平, en: level}
analysis_percent: {zh: "{move}（{percent}）", en: "{move} ({percent})"}
analysis_total: {zh: "{days}，{name}为 {value}", en: "{name} for {days}: {value}"}
analysis_against: {zh: "，比{days}（{value}）{move}", en: ", {move} against {value} for {days}"}
analysis_against_last_year: {zh: "；比去年同期（{value}）{move}", en: "; {move} against {value} a year earlier"}
analysis_of_which_calendar: {zh: "，其中日历的不同带来 {value}", en: ", of which the calendar makes {value}"}
analysis_full_stop: {zh: 。, en: .}
analysis_calendar:
  zh: "仅日历的不同（{parts}）预计带来 {value}的变化。"
  en: "The calendar alone ({parts}) would make a difference of {value}."

analysis_stands_out: {zh: 突出的是：, en: "What stands out:"}
analysis_nothing_in_change:
  zh: 没有突出的细分项：各部分的变化与整体相近，或在正常波动之内。
  en: "Nothing stands out: each segment moved with the whole, or within its usual noise."
analysis_nothing_in_anomalies:
  zh: 没有异常：每天都在星期、季节和节假日所预期的范围内。
  en: "Nothing stands out: each day is within what its weekday, season and holidays predict."
analysis_nothing_in_overview: {zh: 没有突出的细分项或异常日期。, en: No segment or day stands out.}
analysis_changed:
  zh: "{subject}：从 {base}变为 {value}；若与其余部分同步，应约为 {expected}，相差 {difference}。"
  en: "{subject}: from {base} to {value}. Moving with the rest it would be about {expected}, a gap of {difference}."
analysis_new: {zh: "{subject}：新出现，为 {value}。", en: "{subject}: new, with {value}."}
analysis_lost:
  zh: "{subject}：此前为 {base}，本期没有记录；若与其余部分同步，应约为 {expected}，相差 {difference}。"
  en: "{subject}: {base} before, and no records now. Moving with the rest it would be about {expected}, a gap of {difference}."
analysis_high:
  zh: "{days}，{subject}偏高：{value}，预期约 {expected}（通常在 {low}至 {high}之间）。"
  en: "{days}, {subject} was high: {value}, where about {expected} was expected (usually {low} to {high})."
analysis_low:
  zh: "{days}，{subject}偏低：{value}，预期约 {expected}（通常在 {low}至 {high}之间）。"
  en: "{days}, {subject} was low: {value}, where about {expected} was expected (usually {low} to {high})."
analysis_missing:
  zh: "{days}，{subject}没有数据，预期约 {expected}。"
  en: "{days}, {subject} has no data, where about {expected} was expected."
analysis_member: {zh: "{name} {value}", en: "{name} {value}"}
analysis_new_members: {zh: "其他新出现的{by}带来 {value}。", en: "Others that are new, by {by}, add {value}."}
analysis_lost_members: {zh: "其他不再出现的{by}带来 {value}。", en: "Others that are gone, by {by}, make {value}."}
analysis_remainder: {zh: "其余 {value}分散在各处。", en: "The remaining {value} is spread over the rest."}
analysis_volume_and_price:
  zh: "换个角度看：数量（{by}）的变化带来 {volume}，单价的变化带来 {price}。"
  en: "Split another way, volume ({by}) makes {volume} and the amount for each makes {price}."
analysis_mix_and_rate:
  zh: "换个角度看：各{by}占比的变化带来 {mix}，各自水平的变化带来 {rate}。"
  en: "Split another way, the shift in shares by {by} makes {mix} and their own rates make {rate}."

analysis_part_calendar: {zh: 日历, en: calendar}
analysis_part_days: {zh: 天数, en: number of days}
analysis_part_weekdays: {zh: 星期, en: weekdays}
analysis_part_holidays: {zh: 节假日, en: holidays}
analysis_part_new: {zh: 新出现, en: new}
analysis_part_lost: {zh: 不再出现, en: gone}
analysis_part_remainder: {zh: 其余, en: remainder}
analysis_part_volume: {zh: 数量, en: volume}
analysis_part_price: {zh: 单价, en: price}
analysis_part_mix: {zh: 结构, en: mix}
analysis_part_rate: {zh: 自身水平, en: own rates}
analysis_money_in: {zh: 正数, en: positive amounts}
analysis_money_out: {zh: 负数, en: negative amounts}

analysis_periods: {zh: "比较的是{days}与{base}。", en: "This compares {days} with {base}."}
analysis_period: {zh: "检查的是{days}。", en: "This covers {days}."}
analysis_searched:
  zh: "已按{names}及其两两组合查找。这说明变化发生在哪里，不说明原因。"
  en: "Searched by {names}, singly and in pairs. This shows where the change was, not what caused it."
analysis_no_dimensions: {zh: "没有可用来细分“{name}”的列。", en: "There is no column to split {name} by."}
analysis_not_searched: {zh: "列太多，未按{names}查找。", en: "There are too many columns, so {names} went unsearched."}
analysis_stale:
  zh: "“{name}”的数据只到{last}，可能没有更新；此后的日期未计入。"
  en: "The data for {name} ends on {last} and may be stale; later days are left out."
analysis_starts_late:
  zh: "“{name}”的数据从{first}才开始，此前的日期没有计入。"
  en: "The data for {name} starts only on {first}, so earlier days are not counted."
analysis_today: {zh: 其中含今天，今天的数据可能还不完整。, en: "It includes today, whose figure may still be growing."}
analysis_gaps:
  zh: "“{name}”缺少{days}的数据，因此可比的天数不同。"
  en: "There is no data in {name} for {days}, so the number of days compared differs."
analysis_no_rows: {zh: "{days}没有“{name}”的记录。", en: "There are no records of {name} for {days}."}
analysis_outside_data: {zh: "“{name}”的数据只有{days}的。", en: "The data for {name} covers only {days}."}
analysis_not_daily:
  zh: "“{name}”没有完整的每日数据，无法查找异常日期。"
  en: "There is no whole daily figure for {name}, so odd days cannot be looked for."
analysis_too_few_days:
  zh: "“{name}”的记录太少：查找异常至少需要 {needed} 个平常日。"
  en: "There is too little history of {name}: finding odd days takes at least {needed} ordinary ones."
analysis_more_anomalies: {zh: "“{name}”另有 {count} 处较轻的异常未列出。", en: "Lesser anomalies of {name} not listed: {count}."}
analysis_not_past: {zh: "{days}还没有过去，无法分析。", en: "{days} is not over yet, so it cannot be analysed."}
analysis_no_measures: {zh: 没有带日期的数据可供分析。, en: There are no dated figures to analyse.}
