# What to ask next: each button's label, and its question, which stands alone.

next_by_label: {zh: "按{group}看", en: "By {group}"}
next_each_day_label: {zh: 按天看, en: Day by day}
next_each_month_label: {zh: 按月看, en: Month by month}
next_before_day: {zh: 和前一天比, en: Against the day before}
next_before_week: {zh: 和前一周比, en: Against the week before}
next_before_month: {zh: 和前一个月比, en: Against the month before}
next_before_quarter: {zh: 和前一个季度比, en: Against the quarter before}
next_before_year: {zh: 和前一年比, en: Against the year before}
next_before_period: {zh: 和前一期比, en: Against the period before}
next_last_year: {zh: 和去年同期比, en: Against a year earlier}
next_why_label: {zh: 为什么？, en: "Why?"}
next_why_again:
  zh: "想知道上面的变化出在哪里，请选“{label}”，或照这样问：{question}"
  en: "To see where the change above happened, choose “{label}”, or ask in these words: {question}"

next_during: {zh: "{days}", en: ", {days}"}
next_of_values: {zh: "{measure}（{values}）", en: "{measure} ({values})"}
next_same_conditions: {zh: （其他条件不变）, en: ", with the same other conditions"}
next_by: {zh: "{period}各{group}的{measure}", en: "{measure} by {group}{period}"}
next_each_day: {zh: "{period}每天的{measure}", en: "{measure} by day{period}"}
next_each_month: {zh: "{period}每个月的{measure}", en: "{measure} by month{period}"}
next_against: {zh: "{period}的{measure}和{base}相比", en: "{measure}{period} against {base}"}
next_against_by: {zh: "{period}各{group}的{measure}和{base}相比", en: "{measure} by {group}{period} against {base}"}
next_why: {zh: "{period}的{measure}和{base}相比，为什么变了？", en: "Why did {measure} change{period} against {base}?"}
next_day: {zh: 日期, en: day}
next_month: {zh: 月份, en: month}
