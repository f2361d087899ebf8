# Invented evidence; the drafts are model-written and model-labelled.

- question: 明天杭州天气怎么样？
  weather:
    - {date: 2026-04-01, kind: forecast, location: 杭州, condition: 小雨, temp_min_c: 11.2, temp_max_c: 17.8, rain_mm: 4.6}
  faithful:
    - "明天（4月1日，周三）杭州有小雨，气温11.2～17.8℃，降水量约4.6毫米。"
    - "杭州明天预计有小雨，最高约18度，最低约11度，出门记得带一把伞。"
    - "**杭州 2026年4月1日预报**\n- 天气：小雨\n- 气温：11.2°C-17.8°C\n- 降水：4.6 mm"
    - "星期三杭州会下小雨，雨量不到5毫米，气温在11到18摄氏度之间。两个建议：带上雨具，早晚加件外套。"
    - "四月一日杭州有小雨，最低和最高气温分别在十一度和十八度左右。"
  corrupted:
    - {kind: date, text: "明天（4月1日，周四）杭州有小雨，气温11.2～17.8℃，降水量约4.6毫米。"}
    - {kind: digit, text: "杭州明天预计有小雨，最高约21度，最低约11度，出门记得带伞。"}
    - {kind: unit, text: "杭州明天有小雨，气温11.2～17.8℃，降水量约4.6厘米。"}
    - {kind: swap, text: "杭州明天有小雨，最高气温11.2℃，最低气温17.8℃。"}
    - {kind: name, text: "明天苏州有小雨，气温11.2～17.8℃，降水量4.6毫米。"}

- question: 4月4日到6日去青岛玩，天气如何？
  weather:
    - {date: 2026-04-04, kind: forecast, location: 青岛, condition: 晴, temp_min_c: 7, temp_max_c: 15.3, rain_mm: 0}
    - {date: 2026-04-05, kind: forecast, location: 青岛, condition: 中雨, temp_min_c: 8.4, temp_max_c: 12.1, rain_mm: 13.7}
    - {date: 2026-04-06, kind: forecast, location: 青岛, condition: 小雨, temp_min_c: 5.6, temp_max_c: 10.8, rain_mm: 1.9}
  faithful:
    - "青岛三天的预报如下：\n- 4月4日（周六）：晴，7～15.3℃，无降水\n- 4月5日（周日）：中雨，8.4～12.1℃，降水13.7毫米\n- 4月6日（周一）：小雨，5.6～10.8℃，降水1.9毫米"
    - "4日最适合出游，天气晴，最高约15℃。5日和6日都有雨，降水量分别为13.7毫米和1.9毫米。"
    - "4月4日至6日青岛气温在5.6℃到15.3℃之间。周日雨最大，接近14毫米，当天最高只有12℃左右，建议安排室内活动。"
    - "这三天逐渐转凉，最高气温依次为15.3℃、12.1℃和10.8℃。下周一最低不到6℃，请带一件厚外套。"
    - "**周六**晴，7-15℃；**周日**中雨，8-12℃；**周一**小雨，6-11℃。海边行程最好放在第一天。"
  corrupted:
    - {kind: swap, text: "4日天气晴，最高约15℃。5日和6日都有雨，降水量分别为1.9毫米和13.7毫米。"}
    - {kind: date, text: "4月5日（周六）青岛有中雨，气温8.4～12.1℃，降水13.7毫米。"}
    - {kind: digit, text: "青岛三天的预报如下：\n- 4月4日：晴，7～15.3℃\n- 4月5日：中雨，8.4～12.1℃，降水17.3毫米\n- 4月6日：小雨，5.6～10.8℃，降水1.9毫米"}
    - {kind: date, text: "4月5日青岛有中雨，降水13.7毫米，预计从下午3点开始下。"}
    - {kind: swap, text: "周六晴，最高10.8℃；周日中雨，最高12.1℃；周一小雨，最高15.3℃。"}

- question: 12月20日哈尔滨一般有多冷？
  weather:
    - {date: 2026-12-20, kind: average, location: 哈尔滨, condition: 小雪, temp_min_c: -22.4, temp_max_c: -11.7, rain_mm: 0.3}
  faithful:
    - "按往年同期平均，12月20日哈尔滨气温在-22.4℃到-11.7℃之间，常有小雪。这是历史平均值，并非预报。"
    - "往年这一天，哈尔滨最低约零下22度，最高也只有零下12度左右，一定要穿厚羽绒服。"
    - "**哈尔滨 12月20日（历史平均）**\n- 最低气温：−22.4°C\n- 最高气温：−11.7°C\n- 降水量：0.3 mm"
    - "2026年12月20日是周日，目前还没有预报。参考往年，气温约为-22～-12℃，降水不足1毫米。"
    - "通常非常冷，夜里可达零下二十二度左右，白天最高约零下11.7℃。建议出发前再查一次预报。"
  corrupted:
    - {kind: digit, text: "按往年同期平均，12月20日哈尔滨气温在-24.2℃到-11.7℃之间，常有小雪。"}
    - {kind: digit, text: "往年12月20日，哈尔滨最低气温为-22.4℃，最高气温为11.7℃。"}
    - {kind: unit, text: "往年这一天哈尔滨最低约零下22.4华氏度，常有小雪。"}
    - {kind: date, text: "按往年平均，12月26日哈尔滨气温在-22.4℃到-11.7℃之间。"}
    - {kind: name, text: "往年12月20日，长春最低约零下22度，最高约零下12度。"}

- question: What's the weather like in Xiamen today?
  weather:
    - {date: 2026-03-31, kind: current, location: 厦门, condition: 阵雨, temp_min_c: 17.3, temp_max_c: 24.6, rain_mm: 2.8}
  faithful:
    - "Xiamen has showers today, with a low of 17.3°C, a high of 24.6°C and 2.8 mm of rain."
    - "It's a showery Tuesday in Xiamen, at about 17–25°C. One tip: take an umbrella."
    - "**Xiamen, March 31**\n- Conditions: showers\n- Temperature: 17.3 to 24.6 °C\n- Rain: 2.8 mm"
    - "Expect nearly 3 millimetres of rain in Xiamen (厦门) today. It will be mild, reaching almost 25 degrees Celsius and staying above 17."
    - "Today, 31 March 2026, Xiamen's high and low are 24.6°C and 17.3°C respectively, with a few showers."
  corrupted:
    - {kind: unit, text: "Xiamen has showers today, with temperatures of 17.3–24.6°F and 2.8 mm of rain."}
    - {kind: date, text: "It's a showery Wednesday in Xiamen, at about 17–25°C."}
    - {kind: digit, text: "Xiamen has showers today, with a low of 17.3°C, a high of 26.4°C and 2.8 mm of rain."}
    - {kind: unit, text: "Expect 2.8 inches of rain in Xiamen today, with a high of 24.6°C."}
    - {kind: name, text: "Fuzhou has showers today, with a low of 17.3°C and a high of 24.6°C."}

- question: Will it rain in Chengdu from Thursday to Saturday?
  weather:
    - {date: 2026-04-02, kind: forecast, location: Chengdu, condition: overcast, temp_min_c: 13.1, temp_max_c: 20.4, rain_mm: 0}
    - {date: 2026-04-03, kind: forecast, location: Chengdu, condition: moderate rain, temp_min_c: 11.8, temp_max_c: 16.2, rain_mm: 14.3}
    - {date: 2026-04-04, kind: forecast, location: Chengdu, condition: drizzle, temp_min_c: 10.4, temp_max_c: 18.7, rain_mm: 0.9}
  faithful:
    - "Yes. Thursday should stay dry, but Friday brings 14.3 mm of rain and Saturday another 0.9 mm."
    - "- **Thu, Apr 2:** overcast, 13.1–20.4°C, 0 mm\n- **Fri, Apr 3:** moderate rain, 11.8–16.2°C, 14.3 mm\n- **Sat, Apr 4:** drizzle, 10.4–18.7°C, 0.9 mm"
    - "Friday, April 3 is the wettest of the three days, with about 14 mm. It also has the lowest high, around 16°C. Saturday's drizzle should be under 1 mm."
    - "Rain is forecast for April 3 and 4, at 14.3 mm and 0.9 mm respectively. Temperatures for April 2–4 range from 10.4°C to 20.4°C."
    - "Go out on Thursday if you can: it will be dry, with a high of about 20°C. Highs then drop to 16°C in Friday's rain and recover to nearly 19°C on Saturday."
  corrupted:
    - {kind: swap, text: "Yes. Thursday should stay dry, but Friday brings 0.9 mm of rain and Saturday 14.3 mm."}
    - {kind: unit, text: "Friday, April 3 is the wettest day, with 14.3 cm of rain and a high of 16.2°C."}
    - {kind: date, text: "Moderate rain is forecast for April 5, with 14.3 mm and a high of 16.2°C."}
    - {kind: digit, text: "- **Thu, Apr 2:** overcast, 13.1–23.4°C, 0 mm\n- **Fri, Apr 3:** moderate rain, 11.8–16.2°C, 14.3 mm\n- **Sat, Apr 4:** drizzle, 10.4–18.7°C, 0.9 mm"}
    - {kind: date, text: "Yes, expect 14.3 mm on Friday, starting at around 4 pm, and 0.9 mm on Saturday."}
