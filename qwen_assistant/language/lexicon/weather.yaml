# Words about the weather and its places.

weather:
  weather: >-
    天气, 天气预报, 预报, 气温, 温度, 多少度, 几度, 下雨, 有雨, 降雨, 降水, 下雪, 晴天, 阴天, 晴, 冷不冷, 热不热, 冷, 热, 带伞,
    雨伞, 穿什么, 外套, 刮风, 下不下雨, 降温, weather, weather forecast, temperature, rain, rainy, rainfall, snow, snowy, sunny, cloudy,
    cold, hot, warm, chilly, umbrella, degrees, windy, wear, wet, coat, jacket, raincoat
  # Words that a plain weather question may also hold.
  aside: >-
    计划, 打算, 准备, 玩, 游玩, 出门, 那天, 当天, 这天, 那边, 这边, 这里, 那里, 外面, 需要, 需不需要, 要不要, 会不会, 有没有, 用,
    好, 好不好, 不错, 大, 多少, 最高, 最低, 一般, 通常, 平均, 大概, 可能, 概率, 上午, 下午, 晚上, 早上, 白天, 和, 样, 咋样,
    plan, visit, trip, am, how, how's, look, outside, out, here, then, day, bring, take, forecast, going, expect, high, low,
    usually, typically, average, chance, likely, good, nice, morning, afternoon, evening, and, any, much, this, today's
  now: 现在, 此刻, 目前, 当前, 实时, now, right now, currently, current, at the moment

# Time words that find_periods leaves alone. A question that holds one has a date that was not understood.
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
