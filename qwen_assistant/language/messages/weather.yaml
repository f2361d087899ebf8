# What code says about the weather.

# What cannot be given.
no_place: {zh: 这个项目没有设置地点，无法提供天气。, en: "This project has no place set, so I have no weather for it."}
other_place:
  zh: 没有{place}的天气数据，我只能提供{home}的天气。
  en: I have no weather data for {place}, only for {home}.
place_not_found:
  zh: 没有{place}的天气数据：没有找到叫这个名字的城市。
  en: "I have no weather data for {place}: I found no town of that name."
place_failed: {zh: "没有{place}的天气数据。", en: "I have no weather data for {place}."}
which_day: {zh: "没有看懂“{words}”指哪一天，请给出具体日期。", en: "I did not understand the date in “{words}”. Which day do you mean?"}
too_many_days: {zh: "一次最多查询 {limit} 天的天气。", en: "I can give the weather for at most {limit} days at a time."}
too_many_places: {zh: "一次最多查询 {limit} 个城市的天气。", en: "I can give the weather for at most {limit} places at a time."}
no_past_weather: {zh: "没有{period}的实际天气记录。", en: "I have no record of the actual weather for {period}."}
no_past_weather_there:
  zh: 没有{place}{period}的实际天气记录。
  en: I have no record of the actual weather in {place} for {period}.
no_weather: {zh: "没有{period}的天气数据。", en: "I have no weather data for {period}."}
no_weather_there: {zh: "没有{place}{period}的天气预报。", en: "I have no forecast for {place} for {period}."}
no_averages: {zh: "没有{place}往年的平均值。", en: "I have no historical averages for {place}."}
aspect_not_held: {zh: "没有关于{aspect}的数据。", en: "I have no data on {aspect}."}
aspect_wind: {zh: 风力, en: the wind}
aspect_humidity: {zh: 湿度, en: humidity}
aspect_uv: {zh: 紫外线, en: the UV index}
service_failed: {zh: 天气服务暂时不可用。, en: The weather service failed.}

# A day, or many.
weather_current:
  zh: "{location}现在{condition}，气温 {now}°C{more}（{day}实况）。"
  en: "Current weather in {location}, {day}: {condition}, {now}°C{more}."
weather_forecast:
  zh: "{day}{location}的天气预报：{condition}，{low}°C 至 {high}°C{more}。"
  en: "The forecast for {location} on {day}: {condition}, {low}°C to {high}°C{more}."
weather_observed:
  zh: "{day}{location}的天气记录：{condition}，{low}°C 至 {high}°C{more}。"
  en: "The weather recorded for {location} on {day}: {condition}, {low}°C to {high}°C{more}."
weather_average:
  zh: "{day}，{location}往年同期的平均气温为 {low}°C 至 {high}°C，约 {chance} 的日子有雨，日均降水 {rain} 毫米。"
  en: "For {day} in {location}, the average for the time of year is {low}°C to {high}°C, with rain on about {chance} of days ({rain} mm a day)."
weather_average_span:
  zh: "{days}，{location}往年同期的平均气温在 {low}°C 至 {high}°C 之间，约 {chance} 的日子有雨。"
  en: "For {days}, the averages for the time of year in {location} lie between {low}°C and {high}°C, with rain on about {chance} of days."
weather_observed_span:
  zh: "{days}{location}的天气记录：最低 {low}°C，最高 {high}°C{more}。"
  en: "The weather recorded for {location} for {days}: a low of {low}°C and a high of {high}°C{more}."
weather_forecast_span:
  zh: "{days}{location}的天气预报：最低 {low}°C，最高 {high}°C{more}。"
  en: "The forecast for {location} for {days}: a low of {low}°C and a high of {high}°C{more}."
with_rain: {zh: "，降水 {value} 毫米", en: ", with {value} mm of rain"}
with_melted: {zh: "，降水 {value} 毫米", en: ", with {value} mm of precipitation"}
with_chance: {zh: "，降水概率 {value}", en: ", chance of precipitation {value}"}
with_wet_days:
  zh: ，{count} 天中有 {wet} 天有降水，共 {rain} 毫米
  en: ", with precipitation on {wet} of the {count} days, {rain} mm in all"
with_wet_dates: {zh: "，{days}有降水", en: ", with precipitation on {days}"}
with_rain_in_all: {zh: "，共 {rain} 毫米", en: " ({rain} mm in all)"}
with_no_wet_day: {zh: ，没有降水, en: ", with no precipitation"}
with_wind_now: {zh: "，风速每小时 {value} 公里", en: ", wind {value} km/h"}
with_wind_day: {zh: "，最大风速每小时 {value} 公里", en: ", wind up to {value} km/h"}
with_humidity_now: {zh: "，湿度 {value}", en: ", humidity {value}"}
with_humidity_day: {zh: "，平均湿度 {value}", en: ", mean humidity {value}"}
with_uv_now: {zh: "，紫外线指数 {value}", en: ", UV index {value}"}
with_uv_day: {zh: "，紫外线指数最高 {value}", en: ", UV index up to {value}"}

# Whether it rains or snows.
yes_current: {zh: "{scope}正在下{fall}。", en: "There is {fall}{scope} right now."}
no_current: {zh: "{scope}现在没有下{fall}。", en: "There is no {fall}{scope} right now."}
yes_forecast: {zh: "预计{scope}有{fall}。", en: "{fall} is forecast{scope}."}
no_forecast: {zh: "预计{scope}没有{fall}。", en: "No {fall} is forecast{scope}."}
yes_observed: {zh: "{scope}下了{fall}。", en: "There was {fall}{scope}."}
no_observed: {zh: "{scope}没有下{fall}。", en: "There was no {fall}{scope}."}
no_average: {zh: "{scope}是否有{fall}还无法确定。", en: "I cannot tell whether to expect {fall}{scope}."}
scope_place: {zh: "{place}", en: " in {place}"}
scope_days: {zh: "{days}", en: " on {days}"}
scope_some_days: {zh: "{days}中有 {count} 天", en: " on {count} of the days ({days})"}
scope_hours: {zh: 在预报覆盖的时段内, en: " in the hours that are covered"}
fall_rain: {zh: 雨, en: rain}
fall_snow: {zh: 雪, en: snow}
fall_rain_or_snow: {zh: 雨或雪, en: rain or snow}

# Where the figures come from.
is_average: {zh: "{why}，所以这是历史平均值，不是预报。", en: "{why}, so this is a historical average, not a forecast."}
are_averages:
  zh: "{why}，所以{days}给出的是历史平均值，不是预报。"
  en: "{why}, so what is given for {days} is a historical average, not a forecast."
average_too_far: {zh: 天气预报还到不了那么远, en: The forecast does not reach that far}
average_not_given: {zh: 天气服务没有给出相应的预报, en: The weather service gave nothing for that time}
average_no_service: {zh: 没有接入天气服务, en: No weather service is set up}
average_service_failed: {zh: 天气服务暂时不可用, en: The weather service failed}
average_asked_for: {zh: 问的是通常的天气, en: You asked what is usual}
fell_back: {zh: "{failed} 暂时不可用，已改用 {used}。", en: "{failed} failed, so {used} was used instead."}
place_taken: {zh: "“{asked}”按“{place}”查询，日期为当地日期。", en: "I took “{asked}” to be {place}; days are local there."}
past_is_modelled:
  zh: Open-Meteo 对过去日子的记录来自气象模型，可能与当地气象站的实测有出入。
  en: Open-Meteo's record of past days comes from weather models, and can differ from a local station's.
forecast_covers_hours:
  zh: "{day}的预报只覆盖 {start} 至 {end}。"
  en: The forecast for {day} covers only {start} to {end}.
forecast_covers_hours_there:
  zh: "{place}{day}的预报只覆盖 {start} 至 {end}。"
  en: The forecast for {place} on {day} covers only {start} to {end}.
whole_days: {zh: 这些是全天的数据，不分时段。, en: "These figures are for the whole day, not a part of it."}
is_forecast: {zh: 以上为天气预报。, en: This is a forecast.}
is_current: {zh: 以上含当前实况。, en: This includes the current weather.}

# Conditions.
usually_dry: {zh: 通常无雨, en: usually dry}
often_wet: {zh: 时常有雨, en: often rainy}
sky_dry: {zh: 无降水, en: dry}
sky_rain: {zh: 有雨, en: rain}
sky_rain_or_snow: {zh: 有雨或雪, en: rain or snow}
sky_clear: {zh: 晴, en: clear sky}
sky_mainly_clear: {zh: 晴间多云, en: mainly clear}
sky_partly_cloudy: {zh: 多云, en: partly cloudy}
sky_overcast: {zh: 阴, en: overcast}
sky_fog: {zh: 有雾, en: fog}
sky_drizzle: {zh: 毛毛雨, en: drizzle}
sky_freezing_rain: {zh: 冻雨, en: freezing rain}
sky_light_rain: {zh: 小雨, en: light rain}
sky_moderate_rain: {zh: 中雨, en: moderate rain}
sky_heavy_rain: {zh: 大雨, en: heavy rain}
sky_light_snow: {zh: 小雪, en: light snow}
sky_moderate_snow: {zh: 中雪, en: moderate snow}
sky_heavy_snow: {zh: 大雪, en: heavy snow}
sky_showers: {zh: 阵雨, en: rain showers}
sky_heavy_showers: {zh: 强阵雨, en: heavy rain showers}
sky_snow_showers: {zh: 阵雪, en: snow showers}
sky_thunderstorm: {zh: 雷阵雨, en: thunderstorm}
sky_hail: {zh: 雷阵雨伴有冰雹, en: thunderstorm with hail}

pick_warmest: {zh: "{among}，最暖和的是{days}。", en: "Of {among}, the warmest is {days}."}
pick_coldest: {zh: "{among}，最冷的是{days}。", en: "Of {among}, the coldest is {days}."}
pick_wettest: {zh: "{among}，降水最多的是{days}。", en: "Of {among}, the wettest is {days}."}
pick_dry: {zh: "{among}，没有降水的是{days}。", en: "Of {among}, these are dry: {days}."}
pick_wet: {zh: "{among}，有降水的是{days}。", en: "Of {among}, these are wet: {days}."}

# Notices
how_to_go_live:
  zh: 要查实时天气，请在应用的“设置”里选择天气服务，或设置 OPENWEATHER_API_KEY（免费的即可），或 QWEN_ASSISTANT_WEATHER=open-meteo（无需密钥；商业用途需要付费的 OPEN_METEO_API_KEY）。
  en: For live weather, choose a service on the app's Settings page, or set OPENWEATHER_API_KEY (a free key is enough), or QWEN_ASSISTANT_WEATHER=open-meteo (no key; commercial use needs a paid OPEN_METEO_API_KEY).
service_too_slow: {zh: "{service} 没有及时响应。", en: "{service} did not answer in time."}
service_unreachable: {zh: "无法连接 {service}。", en: "{service} cannot be reached."}
service_rejected: {zh: "{service} 拒绝了请求（401）。", en: "{service} rejected the request (401)."}
service_rejected_key:
  zh: "{service} 拒绝了 API 密钥（401），请检查 OPENWEATHER_API_KEY。"
  en: "{service} rejected the API key (401). Check OPENWEATHER_API_KEY."
open_meteo_rejected_key:
  zh: "{service} 拒绝了 API 密钥，请检查 OPEN_METEO_API_KEY。"
  en: "{service} rejected the API key. Check OPEN_METEO_API_KEY."
open_meteo_without_archive:
  zh: "这个 {service} 密钥的套餐不含一周以前的天气，需要 Professional 或更高的套餐。"
  en: "This {service} key's plan has no weather from over a week ago. That needs the Professional plan or a higher one."
open_meteo_free_limit:
  zh: "{service} 免费服务的调用次数已用完（429）。请稍后再试，或设置 OPEN_METEO_API_KEY 使用付费服务。"
  en: "{service}'s free service has had too many calls (429). Wait, or set OPEN_METEO_API_KEY for the paid one."
service_erred: {zh: "{service} 返回了错误（{status}）。", en: "{service} answered with an error ({status})."}
service_said_too_much: {zh: "{service} 返回的内容过大。", en: "{service} sent a reply that is too large."}
service_unreadable: {zh: "{service} 返回的内容无法解析。", en: "{service} answered with something unreadable."}
