# What code says about a forecast.

forecast_day:
  zh: 预测{day}的{name}约为 {value}（80% 区间 {low} 至 {high}），{level}。
  en: "Forecast for {day}: {name} about {value} (80% interval {low} to {high}), {level}."
forecast_part:
  zh: "{day}约 {value}（80% 区间 {low} 至 {high}），{level}。"
  en: "On {day}, about {value} (80% interval {low} to {high}), {level}."
forecast_peak:
  zh: "最多的预计是{day}：约 {value}（80% 区间 {low} 至 {high}），{level}。"
  en: "It should be highest on {day}: about {value} (80% interval {low} to {high}), {level}."
forecast_low:
  zh: "最少的预计是{day}：约 {value}（80% 区间 {low} 至 {high}），{level}。"
  en: "It should be lowest on {day}: about {value} (80% interval {low} to {high}), {level}."
forecast_lowest:
  zh: "{days}，预测{name}最少的是{day}：约 {value}（80% 区间 {low} 至 {high}），{level}。"
  en: "Of {days}, the forecast of {name} is lowest on {day}: about {value} (80% interval {low} to {high}), {level}."
forecast_highest:
  zh: "{days}，预测{name}最多的是{day}：约 {value}（80% 区间 {low} 至 {high}），{level}。"
  en: "Of {days}, the forecast of {name} is highest on {day}: about {value} (80% interval {low} to {high}), {level}."
forecast_next:
  zh: "其次是{day}：约 {value}（80% 区间 {low} 至 {high}），{level}。"
  en: "Next comes {day}: about {value} (80% interval {low} to {high}), {level}."
forecast_close_call: {zh: "另有 {count} 天与它相差不到 {percent}%。", en: "Other days within {percent}% of it: {count}."}
forecast_shut_days:
  zh: 没有计入预测为 0 的 {count} 天，它们可能不营业。
  en: "Days forecast at 0, which may be closed days, are left out: {count}."
forecast_total:
  zh: 预测{days}的{name}合计约 {value}（80% 区间 {low} 至 {high}）。
  en: "Forecast for {days}: {name} about {value} in all (80% interval {low} to {high})."
forecast_some_days: {zh: "{days}中所问的 {count} 天", en: "those {count} days of {days}"}
forecast_average: {zh: "日均约 {value}。", en: " That is about {value} a day."}
forecast_more: {zh: "较晚的一个预计多 {value}。", en: "The later is forecast to be higher by {value}."}
forecast_less: {zh: "较晚的一个预计少 {value}。", en: "The later is forecast to be lower by {value}."}
forecast_lowest_weekend: {zh: "{days}，最清淡的周末：", en: "Of {days}, this is the quietest weekend. "}
forecast_highest_weekend: {zh: "{days}，最繁忙的周末：", en: "Of {days}, this is the busiest weekend. "}
forecast_of_which_recorded: {zh: "其中 {value}已有记录。", en: " Of that, {value} is on record already."}
forecast_recorded: {zh: "{days}实际的{name}为 {value}。", en: "On record for {days}: {name} {value}."}
level_nothing: {zh: 按以往的记录可能不营业, en: "perhaps a closed day, going by the records"}
level_quiet: {zh: 属于较清淡的日子, en: a quiet day}
level_normal: {zh: 属于平常水平, en: a normal day}
level_busy: {zh: 属于繁忙的日子, en: a busy day}
forecast_basis:
  zh: 这是根据{days}的记录做出的预测，不是实际数字。
  en: This is a forecast from the records of {days}, not a count.
forecast_backtest:
  zh: 用最近 {days} 天回测，平均误差为 {error}%。
  en: Tried on the last {days} days, it was off by {error}% on average.
forecast_untested: {zh: 历史太短，无法回测它的误差。, en: The history is too short to test its error.}
forecast_no_seasons: {zh: 历史不足一年，所以没有考虑季节变化。, en: "With under a year of history, it knows nothing of the seasons."}
forecast_unscheduled:
  zh: "{years} 年的放假调休安排是估计的。"
  en: The days off and make-up working days of {years} are estimated.
forecast_not_live: {zh: 我没有实时数据，这是全天的预测。, en: "I have no live data, so this is for the whole day."}
forecast_too_little:
  zh: 历史太短，无法预测：{name}只有 {held} 天的记录，至少需要 {needed} 天。
  en: "There is too little history to forecast {name}: {held} days are on record, and this needs at least {needed}."
forecast_stale:
  zh: "数据未更新，无法预测：{name}的记录只到{last}。请先导入最新的数据。"
  en: "The data is too stale to forecast {name}: its records end on {last}. Bring it up to date first."
forecast_too_far:
  zh: 无法预测那么远：记录截至{last}，最多预测其后 {limit} 天。
  en: "That is too far ahead to forecast: the records end on {last}, and a forecast reaches {limit} days beyond."
forecast_too_many_days: {zh: "一次最多预测 {limit} 天。", en: "I can forecast at most {limit} days at a time."}
forecast_is_past: {zh: "{days}已经过去，不需要预测。可以直接问它的实际数字。", en: "{days} is past. Ask for its actual figure instead."}
forecast_which_measure: {zh: "可以预测的有：{options}。要预测哪一项？", en: "I can forecast: {options}. Which do you mean?"}
forecast_nothing_daily: {zh: 数据中没有可以预测的按日记录。, en: The data holds no daily figures to forecast.}
forecast_one_measure:
  zh: 一次只能预测一个按日统计的指标，不能再分组或排名。请说明要预测哪一个。
  en: I can forecast one daily measure at a time, without groups or rankings. Please name one.
forecast_not_daily:
  zh: "{name}不是按日记录的，无法做按日预测。"
  en: "{name} is not recorded by the day, so I cannot forecast it by the day."
