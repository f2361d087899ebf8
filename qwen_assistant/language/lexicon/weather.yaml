# Words about the weather and its places.

# A question with none of these is not about the weather.
weather:
  weather: 天气, 天气预报, 气象, 气候, weather, weather forecast, meteorological, meteorology, climate, atmospheric
  rain: >-
    下雨, 有雨, 有没有雨, 降雨, 降水, 雨量, 雨天, 下不下雨, 下了雨, 下过雨, 小雨, 中雨, 大雨, 暴雨, 阵雨, 雷雨, 雨大, 多少雨, 天雨, 带伞,
    打伞, 带雨伞, 带把伞, 雨停, rain, rainy, rainfall, rainstorm, drizzle, downpour, precipitation, rain shower, need an umbrella,
    need my umbrella, need a raincoat
  snow: 下雪, 有雪, 有没有雪, 降雪, 下不下雪, 下了雪, 下过雪, 大雪, 雪天, snow, snowy, snowfall, snowstorm, blizzard, sleet, flurries
  sky: >-
    晴天, 阴天, 天晴, 放晴, 多云, 晴不晴, 出太阳, 有太阳, 有雾, 大雾, 打雷, 冰雹, 降温, 升温, 气温, sunny, sunshine, cloudy, overcast,
    foggy, stormy, thunderstorm, heat wave, heatwave, clear skies, skies clear, sky clear,
    sun be out, sun out, sun come out, sun shining, expect sun, be sun, any sun
  wind: 刮风, 刮不刮风, 风大, 大风, 有风, 风力, 风速, 几级风, 风多大, 风有多大, 多大的风, wind, windy, breezy, wind speed, gust, gusty
  humidity: 湿度, 潮湿, 闷热, humid, humidity, muggy
  uv: 紫外线, 晒不晒, 会晒, 很晒, uv, ultraviolet
  # What no service is asked for.
  not_held: >-
    空气质量, 雾霾, 台风, 花粉, 日出, 日落, 气压, 能见度, 天气预警, 暴雨预警, 高温预警, air quality, aqi, smog, pollen, typhoon,
    hurricane, tornado, tornadoes, sunrise, sunset, barometric pressure, dew point, wind chill, heat index, record high,
    record low, weather alert, weather warning
  # The rest have other meanings too.
  warmth: >-
    温度, 多少度, 几度, 冷不冷, 热不热, 冷, 热, 晴, 暖和, 凉快, 结冰, temperature, temp, cold, colder, coldest, hot, hotter,
    hottest, warm, warmer, warmest, chilly, cooler, freeze, frost, degrees, storm, fog, it hail, thunder, clouds, be nice,
    nice out, nice day, be dry, stay dry, be wet, be cool
  forecast: 预报, forecast, forecast say, outlook
  gear: 雨伞, 伞, 雨衣, 穿什么, 穿多少, 外套, 羽绒服, umbrella, wear, coat, jacket, raincoat, sweater, sunscreen
  outside: 外面, 外边, 室外, 户外, outside, outdoors, out there, it like out
  conditions: conditions, showers, it looking
  extreme: the high, the low, high and low, highs and lows

# Words that a plain weather question may also hold.
weather_asides:
  aside: >-
    计划, 打算, 准备, 玩, 游玩, 出游, 出门, 出去, 出行, 旅游, 出差, 那边, 这边, 这里, 那里, 这儿, 当地, 本地, 需要, 需不需要, 要不要, 会不会,
    有没有, 是不是, 是否, 用, 用不用, 该, 应该, 好, 好不好, 不错, 大, 大不大, 多, 多少, 多大, 最, 最高, 最低, 最好, 平均, 可能, 概率, 几率,
    上午, 中午, 下午, 晚上, 早上, 早晨, 傍晚, 夜里, 白天, 点, 和, 跟, 与, 或, 还是, 还, 也, 又, 很, 太, 不, 没, 没有, 么, 样, 咋样, 带, 穿, 衣服, 下,
    过, 到, 正在, 预计, 预测, 状况, 指数, 强, 高, 适合, 合适, 几天, 哪天, 哪一天, 哪几天, 什么时候, 啥时候, 每天, 一会, 一会儿, 待会, 更, 比, 知道, 说说, 你好,
    plan, visit, trip, am, how, how's, hows, whats, s, look, out, here, then, day, bring, take, pack, going, gonna, expect, high,
    low, highest, lowest, average, chance, probability, likely, possibility, odds, good, nice, bad, severe, fine, morning, noon, afternoon,
    evening, night, overnight, midnight, pm, o'clock, and, or, vs, any, much, many, this, today's, shall, might, may, if, whether,
    when, next, again, still, soon, later, about, around, near, over, above, below, under, up, down, by, from, as, so, very, too,
    really, just, not, no, some, all, more, than, kind, sort, type, report, update, info, information, data, details, summary,
    rundown, situation, status, prediction, predicted, supposed, suppose, feel, index, level, alert, warning, inches, mm, celsius,
    fahrenheit, local, area, location, city, town, home, where, i'll, it'll, we're, check, see, read, hear, wonder, curious,
    provide, pull, describe, experiencing, happening, doing, getting, shaping, time, daily, hourly, latest, upcoming, exact, actual,
    hey, hi, hello, ok, okay, thanks, thank, ai, wise, heavy, light, strong, clear, dry, wet, sky, skies, sun, air, stop, start, same,
    love, wanna, gimme, fetch, grab, search, ask, inform, help, call for, headed, way, range, zip code, enough, lot, rest, ahead,
    reading, possible, anticipate, quick, full, approximate
  now: 现在, 此刻, 目前, 当前, 实时, now, right now, currently, current, at the moment, at present, presently
  typical: 一般, 通常, 往年, 常年, 历年, 气候, usually, usual, typically, typical, normally, generally, on average, climate
  # A day that only the asker knows.
  undated: >-
    那天, 当天, 这天, 那时, 到时候, 过几天, 改天, 生日, 假期, 节, 周, 星期, 礼拜, 月, 号, that day, birthday, holiday, vacation,
    festival, week, month, year, fortnight

# Time words that find_periods leaves alone.
vague_time:
  vague: >-
    上旬, 中旬, 下旬, 月初, 月底, 月末, 年初, 年底, 年末, 初, 底, 春天, 夏天, 秋天, 冬天, 春季, 夏季, 秋季, 冬季, 暑假, 寒假,
    假期, 节, 元旦, 除夕, 过年, 清明, 五一, 端午, 中秋, 国庆, 十一, 圣诞, christmas, new year, new year's day, new year's eve,
    national day, labour day, labor day, 农历, 过几天, 改天, 生日, 月, 号, 周, 星期, 礼拜, spring, summer, autumn, fall, winter, holiday, festival,
    easter, thanksgiving, halloween, birthday, later, early, late, mid, end of, start of, beginning of, week, month,
    year, fortnight, days time, after, before

# What a sentence about the weather can start with, other than a place.
sky:
  sky: >-
    sky, condition, humidity, shower, wind, sun, sunshine, cloud, fog, frost, drizzle, precipitation, storm, night, daytime,
    air, outlook, everything, nothing, neither, either, both, sunscreen, clothing, visibility, travel, celsius, weekend

# Cities that the Chinese tagger takes for something else.
city:
  city: >-
    石家庄, 唐山, 秦皇岛, 保定, 张家口, 承德, 大同, 阳泉, 长治, 运城, 吕梁, 包头, 通辽, 呼伦贝尔, 大连, 本溪, 营口,
    盘锦, 铁岭, 通化, 齐齐哈尔, 伊春, 南通, 连云港, 宿迁, 嘉兴, 金华, 义乌, 合肥, 三明, 龙岩, 宁德, 景德镇, 新余,
    烟台, 开封, 焦作, 许昌, 商丘, 信阳, 周口, 黄石, 孝感, 恩施, 邵阳, 岳阳, 常德, 张家界, 怀化, 娄底, 茂名, 河源,
    清远, 桂林, 玉林, 百色, 崇左, 海口, 自贡, 攀枝花, 广元, 资阳, 遵义, 安顺, 毕节, 铜仁, 曲靖, 玉溪, 昭通, 大理,
    香格里拉, 拉萨, 林芝, 那曲, 宝鸡, 安康, 商洛, 金昌, 天水, 武威, 平凉, 酒泉, 银川, 吴忠, 克拉玛依, 哈密, 高雄,
    台中, 首尔, 柏林

# What tells towns of one name apart, each with the name or the country code that the services give it.
region:
  chinese: >-
    河北=Hebei, 山西=Shanxi, 辽宁=Liaoning, 黑龙江=Heilongjiang, 江苏=Jiangsu, 浙江=Zhejiang, 安徽=Anhui, 福建=Fujian,
    江西=Jiangxi, 山东=Shandong, 河南=Henan, 湖北=Hubei, 湖南=Hunan, 广东=Guangdong, 海南=Hainan, 四川=Sichuan,
    贵州=Guizhou, 云南=Yunnan, 陕西=Shaanxi, 甘肃=Gansu, 青海=Qinghai, 台湾=Taiwan, 内蒙古=Inner Mongolia, 广西=Guangxi,
    西藏=Tibet, 宁夏=Ningxia, 新疆=Xinjiang, 中国=CN, 日本=JP, 韩国=KR, 泰国=TH, 越南=VN, 印度=IN, 美国=US, 加拿大=CA, 英国=GB,
    法国=FR, 德国=DE, 意大利=IT, 西班牙=ES, 俄罗斯=RU, 澳大利亚=AU
  short: >-
    al=Alabama, ak=Alaska, az=Arizona, ar=Arkansas, ca=California, co=Colorado, ct=Connecticut, de=Delaware,
    dc=District of Columbia, fl=Florida, ga=Georgia, hi=Hawaii, id=Idaho, il=Illinois, ia=Iowa, ks=Kansas, ky=Kentucky,
    la=Louisiana, md=Maryland, ma=Massachusetts, mi=Michigan, mn=Minnesota, ms=Mississippi, mo=Missouri, mt=Montana,
    ne=Nebraska, nv=Nevada, nh=New Hampshire, nj=New Jersey, nm=New Mexico, ny=New York, nc=North Carolina,
    nd=North Dakota, oh=Ohio, pa=Pennsylvania, ri=Rhode Island, sc=South Carolina, sd=South Dakota, tn=Tennessee,
    tx=Texas, ut=Utah, vt=Vermont, va=Virginia, wa=Washington, wv=West Virginia, wi=Wisconsin, wy=Wyoming, in=Indiana,
    me=Maine, ok=Oklahoma, or=Oregon, uk=GB, united kingdom=GB, britain=GB, usa=US, america=US
