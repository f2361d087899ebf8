# Questions that are offered to the user. The planner must be able to read them.

suggest_count: {zh: "{table}数量", en: "number of {table}"}
suggest_total: {zh: "{period}的{measure}是多少？", en: "What was the total {measure} {period}?"}
suggest_daily: {zh: "{period}每天的{measure}", en: "{measure} by day {period}"}
suggest_monthly: {zh: "每个月的{measure}", en: "{measure} by month"}
suggest_by: {zh: "{period}各{group}的{measure}", en: "{measure} by {group} {period}"}
suggest_top: {zh: "{period}{measure}最高的{top}个{group}", en: "Top {top} {group} by {measure} {period}"}
suggest_last_month: {zh: 上个月, en: last month}
suggest_month: {zh: "{year}年{month}", en: "in {month} {year}"}

# Answers to a question back.
choose_forecast: {zh: "预测{days}的{measure}", en: "Forecast {measure} for {days}"}
choose_past_days: {zh: 昨天/上周/上个月, en: yesterday/last week/last month}
choose_coming_days: {zh: 今天/明天/这周末, en: today/tomorrow/this weekend}
