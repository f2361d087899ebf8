# What code says about the weather.

no_place: {zh: 这个项目没有设置地点，无法提供天气。, en: "This project has no place set, so I have no weather for it."}
other_place:
  zh: 没有{place}的天气数据，我只能提供{home}的天气。
  en: I have no weather data for {place}, only for {home}.
which_day: {zh: "没有看懂“{words}”指哪一天，请给出具体日期。", en: "I did not understand the date in “{words}”. Which day do you mean?"}
no_past_weather: {zh: "没有{period}的实际天气记录。", en: "I have no record of the actual weather for {period}."}
too_many_days: {zh: "一次最多查询 {limit} 天的天气。", en: "I can give the weather for at most {limit} days at a time."}
no_weather: {zh: "没有{period}的天气数据。", en: "I have no weather data for {period}."}
weather_current:
  zh: "{location}现在{condition}，气温 {now}°C（{day}实况）。"
  en: "Current weather in {location}, {day}: {condition}, {now}°C."
weather_forecast:
  zh: "{day}{location}的天气预报：{condition}，{low}°C 至 {high}°C，降水 {rain} 毫米。"
  en: "The forecast for {location} on {day}: {condition}, {low}°C to {high}°C, with {rain} mm of rain."
weather_average:
  zh: "{day}，{location}往年同期的平均气温为 {low}°C 至 {high}°C，约 {chance}% 的日子有雨，日均降水 {rain} 毫米。"
  en: "For {day} in {location}, the average for the time of year is {low}°C to {high}°C, with rain on about {chance}% of days ({rain} mm a day)."
weather_average_span:
  zh: "{days}，{location}往年同期的平均气温在 {low}°C 至 {high}°C 之间。"
  en: "From {days}, the averages for the time of year in {location} lie between {low}°C and {high}°C."
usually_dry: {zh: 通常无雨, en: usually dry}
often_wet: {zh: 时常有雨, en: often rainy}
average_too_far:
  zh: 天气预报还到不了那么远，所以给出的是历史平均值，不是预报。
  en: The forecast does not reach that far, so this is a historical average, not a forecast.
average_no_service:
  zh: 没有接入天气服务，所以这是历史平均值，不是预报。
  en: No weather service is set up, so this is a historical average, not a forecast.
average_service_failed:
  zh: 天气服务暂时不可用，所以这是历史平均值，不是预报。
  en: The weather service failed, so this is a historical average, not a forecast.
forecast_covers_hours:
  zh: "{day}的预报只覆盖 {start} 至 {end}。"
  en: The forecast for {day} covers only {start} to {end}.
days_left_out: {zh: "其中 {count} 天没有数据。", en: "There is no data for {count} of those days."}
is_forecast: {zh: 以上为天气预报。, en: This is a forecast.}
is_current: {zh: 以上含当前实况。, en: This includes the current weather.}
