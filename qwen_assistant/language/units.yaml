# dimension: {size in the base unit: spellings}. The first spelling of each language is the one that replies use.
yuan: {0.1: "角, 毛", 1: "元, yuan, 块钱, 块, 人民币, rmb, cny, ¥", 10000: 万元, 100000000: 亿元}
dollar: {0.01: "美分, cents", 1: "美元, dollars, 美金, dollar, us dollars, usd, us$, $"}
euro: {1: "欧元, euros, euro, eur, €"}
pound: {0.01: "便士, pence", 1: "英镑, pounds sterling, gbp, £"}
yen: {1: "日元, yen, jpy"}
hk_dollar: {1: "港元, hkd, 港币"}
ratio: {0.01: "%, percent, per cent", 0.1: 成, 0.001: ‰, 0.0001: ‱}
discount: {0.1: 折}
points: {1: "个百分点, percentage points, percentage point"}
multiple: {1: "倍"}
celsius: {1: "°C, 摄氏度, ℃, 度, degrees celsius, degrees c, degrees, degree, °"}
fahrenheit: {1: "°F, 华氏度, ℉, degrees fahrenheit, degrees f, fahrenheit"}
length:
  0.001: 毫米, mm, millimetres, millimeters
  0.01: 厘米, cm, 公分, centimetres, centimeters
  1: 米, m, metres, meters, metre, meter
  1000: 公里, km, 千米, kilometres, kilometers
  0.0254: 英寸, inches, inch
  0.3048: 英尺, feet, foot, ft
  1609.344: 英里, miles, mile
weight:
  0.001: 克, g, grams
  0.5: 斤
  1: 公斤, kg, 千克, kilograms, kilogram, kilos
  1000: 吨, tonnes, tons, tonne, ton
  0.45359237: 磅, pounds, lbs, lb
volume: {0.001: "毫升, ml, millilitres, milliliters", 1: "升, litres, liters, litre, liter, l"}
duration:
  1: 秒, seconds, 秒钟, second
  60: 分钟, minutes, minute, mins, min
  3600: 小时, hours, 个小时, hour, hrs, h
  86400: 天, days, day, 个自然日, calendar days
  604800: 周, weeks, week, 个星期
working_days: {1: "个工作日, working days, business days, working day, business day"}
months: {1: "个月, months, month", 12: "岁, years, 周岁, 年, year"}
people: {1: "人, people, 人次, persons"}
vehicles: {1: "辆, vehicles, 辆次, 车次, cars"}
orders: {1: "单, orders, 笔"}
# Measure words that can count anything.
count: {1: "个, 家, 名, 位, 条, 项, 次, 张, 件, 台, 种, 类, 座, 份, 行, 处, 间, 只, 本, 瓶, 场"}
