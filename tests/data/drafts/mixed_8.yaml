# Invented evidence; the drafts are model-written and model-labelled.
- question: What was our total freight insurance premium in 2025?
  table:
    columns: [premium]
    units: [元]
    additive: [true]
    rows:
    - [127483920]
    period: [2025-01-01, 2025-12-31]
  faithful: ['The total premium in 2025 was **¥127,483,920**.', Premiums came to about 127.5 million yuan last year., 'From January 1 to December 31, 2025, premiums totalled RMB 127.48 million.', Just over 127 million yuan in 2025. I can break that down by month if you like., Freight insurance premiums for 2025 were roughly CNY 127M.]
  corrupted:
  - {kind: digit, text: 'The total premium in 2025 was **¥127,843,920**.'}
  - {kind: unit, text: Premiums came to about 127.5 billion yuan last year.}
  - {kind: date, text: 'From January 1 to December 31, 2024, premiums totalled RMB 127.48 million.'}
  - {kind: digit, text: Just over 137 million yuan in 2025. I can break that down by month if you like.}
  - {kind: unit, text: Freight insurance premiums for 2025 were roughly USD 127M.}
- question: 上周票房最高的四家影城是哪些？
  table:
    columns: [影城, 票房, 观影人数]
    units: [null, 元, 人]
    additive: [false, true, true]
    rows:
    - [星河店, 682450, 15230]
    - [万象店, 574120, 11860]
    - [湖畔店, 439870, 12045]
    - [老街店, 286300, 8170]
    period: [2026-03-23, 2026-03-29]
    top_n: true
    other_names: [机场店]
  faithful: ['上周票房前四：

      1. 星河店：68.2万元

      2. 万象店：57.4万元

      3. 湖畔店：44.0万元

      4. 老街店：28.6万元', '3月23日至29日，**星河店**以682,450元居首，其后是万象店（574,120元）、湖畔店（439,870元）和老街店（286,300元）。', '星河店票房和人数均领先（68.25万元、15,230人）。万象店票房第二，观影11,860人；湖畔店第三，观影12,045人；老街店第四。', 第一名星河店比第二名万象店多约10.8万元，湖畔店和老街店分列第三、第四。, 依次是星河店、万象店、湖畔店和老街店。星河店票房超过68万元，老街店不到29万元。]
  corrupted:
  - {kind: digit, text: '上周票房前四：

      1. 星河店：68.2万元

      2. 万象店：54.7万元

      3. 湖畔店：44.0万元

      4. 老街店：28.6万元'}
  - {kind: date, text: '3月23日至30日，**星河店**以682,450元居首，其后是万象店（574,120元）、湖畔店（439,870元）和老街店（286,300元）。'}
  - {kind: swap, text: '星河店票房和人数均领先（68.25万元、15,230人）。万象店票房第二，观影12,045人；湖畔店第三，观影11,860人；老街店第四。'}
  - {kind: unit, text: 第一名星河店比第二名万象店多约10.8亿元，湖畔店和老街店分列第三、第四。}
  - {kind: swap, text: 依次是星河店、万象店、湖畔店和老街店。星河店票房超过68万元，机场店不到29万元。}
- question: How did car rentals on Saturday compare with Sunday?
  table:
    columns: [day, cars_rented]
    units: [null, 辆]
    additive: [false, true]
    rows:
    - [2026-03-28, 864]
    - [2026-03-29, 702]
    period: [2026-03-28, 2026-03-29]
  faithful: [You rented out 864 cars on Saturday and 702 on Sunday., 'Sunday was **162 cars** lower than Saturday (702 vs. 864), a drop of about 19%.', 'Rentals fell 18.75%, from 864 on March 28 to 702 on March 29.', 'Of the weekend''s 1,566 rentals, Saturday accounted for 55.2% (864 cars) and Sunday for 44.8% (702).', 'Saturday was busier by about 23%:

      - Saturday, 28 March: 864 cars

      - Sunday, 29 March: 702 cars']
  corrupted:
  - {kind: swap, text: You rented out 702 cars on Saturday and 864 on Sunday.}
  - {kind: digit, text: 'Sunday was **126 cars** lower than Saturday (702 vs. 864), a drop of about 19%.'}
  - {kind: date, text: 'Rentals fell 18.75%, from 864 on March 27 to 702 on March 29.'}
  - {kind: digit, text: 'Of the weekend''s 1,566 rentals, Saturday accounted for 58.2% (864 cars) and Sunday for 44.8% (702).'}
  - {kind: date, text: 'Saturday was busier by about 23%:

      - Saturday, 28 March: 864 cars

      - Monday, 29 March: 702 cars'}
- question: 上周每天的鲜花配送订单有多少？
  table:
    columns: [日期, 订单数]
    units: [null, 单]
    additive: [false, true]
    rows:
    - [2026-03-23, 184]
    - [2026-03-24, 167]
    - [2026-03-25, 203]
    - [2026-03-26, 191]
    - [2026-03-27, 268]
    - [2026-03-28, 352]
    - [2026-03-29, 315]
    period: [2026-03-23, 2026-03-29]
  faithful: [周一184单，周二167单，周三203单，周四191单，周五268单，周六352单，周日315单。, '上周7天共配送 **1,680单**，日均240单，3月28日最多（352单）。', 峰值在3月28日（周六），达352单；最低是3月24日（周二），为167单。, 周末明显更忙：28日352单、29日315单，工作日则在167至268单之间。, 订单从3月23日的184单波动上升，3月27日达到268单，3月28日升至352单，约占全周的21%。]
  corrupted:
  - {kind: swap, text: 周一184单，周二167单，周三191单，周四203单，周五268单，周六352单，周日315单。}
  - {kind: digit, text: '上周7天共配送 **1,680单**，日均260单，3月28日最多（352单）。'}
  - {kind: date, text: 峰值在3月28日（周五），达352单；最低是3月24日（周二），为167单。}
  - {kind: digit, text: 周末明显更忙：28日352单、29日351单，工作日则在167至268单之间。}
  - {kind: date, text: 订单从3月23日的184单波动上升，3月20日达到268单，3月28日升至352单，约占全周的21%。}
- question: Give me the catch and revenue for each fishing boat in March.
  table:
    columns: [boat, catch, revenue]
    units: [null, kg, 元]
    additive: [false, true, true]
    rows:
    - [海燕号, 18640, 521920]
    - [顺风号, 22310, 490820]
    - [金鳞号, 9050, 387260]
    period: [2026-03-01, 2026-03-31]
  faithful: ['- **海燕号**: 18,640 kg, ¥521,920

      - **顺风号**: 22,310 kg, ¥490,820

      - **金鳞号**: 9,050 kg, ¥387,260', 'The three boats landed 50,000 kg in March, worth 1.4 million yuan in all.', 'Shunfeng landed 22,310 kg, the biggest catch, but Haiyan earned the most at ¥521,920. Jinlin brought in 9,050 kg.', '海燕号 earned ¥521,920, or 37.3% of revenue, from 18,640 kg. That is ¥31,100 more than 顺风号.', 'In March 2026, revenue was about ¥522,000 for 海燕号, ¥491,000 for 顺风号 and ¥387,000 for 金鳞号.']
  corrupted:
  - {kind: swap, text: '- **海燕号**: 22,310 kg, ¥521,920

      - **顺风号**: 18,640 kg, ¥490,820

      - **金鳞号**: 9,050 kg, ¥387,260'}
  - {kind: unit, text: 'The three boats landed 50,000 lb in March, worth 1.4 million yuan in all.'}
  - {kind: swap, text: 'Jinlin landed 22,310 kg, the biggest catch, but Haiyan earned the most at ¥521,920. Shunfeng brought in 9,050 kg.'}
  - {kind: digit, text: '海燕号 earned ¥521,920, or 39.3% of revenue, from 18,640 kg. That is ¥31,100 more than 顺风号.'}
  - {kind: date, text: 'In February 2026, revenue was about ¥522,000 for 海燕号, ¥491,000 for 顺风号 and ¥387,000 for 金鳞号.'}
- question: 各民宿这个月的入住率是多少？
  table:
    columns: [民宿, 入住率]
    units: [null, '%']
    additive: [false, false]
    rows:
    - [听涛居, 86.4]
    - [半山舍, 78.9]
    - [稻香里, 71.2]
    - [望月楼, 64.7]
    - [野渡, 52.3]
    period: [2026-03-01, 2026-03-31]
  faithful: [听涛居86.4%，半山舍78.9%，稻香里71.2%，望月楼64.7%，野渡52.3%。, 3月入住率最高的是 **听涛居（86.4%）**，最低的是野渡（52.3%）。, 5家民宿中，听涛居（86.4%）、半山舍（78.9%）和稻香里（71.2%）排在前三。, 2026年3月各民宿入住率介于52.3%至86.4%之间，野渡刚过五成，可以考虑做些促销。, 听涛居约86%，半山舍接近八成，稻香里约71%，望月楼约65%，野渡约52%。]
  corrupted:
  - {kind: swap, text: 听涛居86.4%，半山舍78.9%，稻香里64.7%，望月楼71.2%，野渡52.3%。}
  - {kind: digit, text: 3月入住率最高的是 **听涛居（84.6%）**，最低的是野渡（52.3%）。}
  - {kind: swap, text: 5家民宿中，听涛居（86.4%）、望月楼（78.9%）和稻香里（71.2%）排在前三。}
  - {kind: date, text: 2026年2月各民宿入住率介于52.3%至86.4%之间，野渡刚过五成，可以考虑做些促销。}
  - {kind: digit, text: 听涛居约86%，半山舍接近八成，稻香里约71%，望月楼约68%，野渡约52%。}
- question: Break down print shop revenue by branch and product.
  table:
    columns: [branch, product, revenue]
    units: [null, null, 元]
    additive: [false, false, true]
    rows:
    - [Campus, Posters, 48620]
    - [Campus, Booklets, 91340]
    - [Downtown, Posters, 76150]
    - [Downtown, Booklets, 63480]
    - [Station, Posters, 22910]
    - [Station, Booklets, 17500]
  faithful: ['- **Campus:** Posters ¥48,620, Booklets ¥91,340

      - **Downtown:** Posters ¥76,150, Booklets ¥63,480

      - **Station:** Posters ¥22,910, Booklets ¥17,500', 'Booklets at Campus are the largest line at ¥91,340, or 28.5% of the ¥320,000 total.', 'Posters earned 76,150 yuan at Downtown, 48,620 at Campus and 22,910 at Station. Booklets earned 91,340 at Campus, 63,480 at Downtown and 17,500 at Station.', Revenue runs from ¥17.5K (Station Booklets) to ¥91.3K (Campus Booklets)., 'Downtown sells more Posters (¥76,150) than Booklets (¥63,480), as does Station (¥22,910 vs ¥17,500). Campus is the exception.']
  corrupted:
  - {kind: swap, text: '- **Campus:** Posters ¥91,340, Booklets ¥48,620

      - **Downtown:** Posters ¥76,150, Booklets ¥63,480

      - **Station:** Posters ¥22,910, Booklets ¥17,500'}
  - {kind: digit, text: 'Booklets at Campus are the largest line at ¥91,340, or 25.8% of the ¥320,000 total.'}
  - {kind: swap, text: 'Posters earned 76,150 yuan at Station, 48,620 at Campus and 22,910 at Downtown. Booklets earned 91,340 at Campus, 63,480 at Downtown and 17,500 at Station.'}
  - {kind: unit, text: Revenue runs from ¥17.5K (Station Booklets) to ¥91.3M (Campus Booklets).}
  - {kind: digit, text: 'Downtown sells more Posters (¥76,150) than Booklets (¥63,840), as does Station (¥22,910 vs ¥17,500). Campus is the exception.'}
- question: 今年前三个月充电站每月的收入是多少？
  table:
    columns: [月份, 收入, 充电车辆]
    units: [month, 元, 辆]
    additive: [false, true, true]
    rows:
    - [1, 1352000, 28400]
    - [2, 1081600, 23150]
    - [3, 1466400, 31270]
    period: [2026-01-01, 2026-03-31]
  faithful: [1月收入135.2万元，2月108.16万元，3月146.64万元。, 一季度总收入 **390万元**，月均130万元，3月最高，约147万元。, 2月收入较1月下降20%至108.16万元，3月回升35.6%，达到146.64万元。, '- 1月：1,352,000元（28,400辆）

      - 2月：1,081,600元（23,150辆）

      - 3月：1,466,400元（31,270辆）', 3月表现最好，收入146.6万元，服务车辆约3.13万辆，收入比1月多11.44万元。]
  corrupted:
  - {kind: swap, text: 1月收入108.16万元，2月135.2万元，3月146.64万元。}
  - {kind: unit, text: 一季度总收入 **390万元**，月均1300万元，3月最高，约147万元。}
  - {kind: digit, text: 2月收入较1月下降20%至108.16万元，3月回升38.6%，达到146.64万元。}
  - {kind: digit, text: '- 1月：1,352,000元（28,400辆）

      - 2月：1,081,600元（23,510辆）

      - 3月：1,466,400元（31,270辆）'}
  - {kind: date, text: 4月表现最好，收入146.6万元，服务车辆约3.13万辆，收入比1月多11.44万元。}
- question: Which ski runs have the deepest snow?
  table:
    columns: [run, snow_depth]
    units: [null, cm]
    additive: [false, false]
    rows:
    - [Eagle Ridge, 214]
    - [Fox Bowl, 187.5]
    - [Larch Glade, 163]
    top_n: true
    other_names: [Otter Trail]
  faithful: ['**Eagle Ridge** has the deepest snow at 214 cm, followed by Fox Bowl (187.5 cm) and Larch Glade (163 cm).', '1. Eagle Ridge – 214 cm

      2. Fox Bowl – 187.5 cm

      3. Larch Glade – 163 cm', 'Eagle Ridge leads with 214 cm, 26.5 cm more than Fox Bowl and 51 cm more than Larch Glade.', Only Eagle Ridge tops 200 cm. Fox Bowl has about 188 cm and Larch Glade 163 cm., 'The top 3 are Eagle Ridge, Fox Bowl and Larch Glade, with 214, 187.5 and 163 centimetres respectively.']
  corrupted:
  - {kind: unit, text: '**Eagle Ridge** has the deepest snow at 214 mm, followed by Fox Bowl (187.5 cm) and Larch Glade (163 cm).'}
  - {kind: swap, text: '1. Eagle Ridge – 214 cm

      2. Larch Glade – 187.5 cm

      3. Fox Bowl – 163 cm'}
  - {kind: digit, text: 'Eagle Ridge leads with 214 cm, 36.5 cm more than Fox Bowl and 51 cm more than Larch Glade.'}
  - {kind: digit, text: Only Eagle Ridge tops 200 cm. Fox Bowl has about 188 cm and Larch Glade 136 cm.}
  - {kind: swap, text: 'The top 3 are Eagle Ridge, Fox Bowl and Otter Trail, with 214, 187.5 and 163 centimetres respectively.'}
- question: 昨天客服电话的平均处理时长是多少？
  table:
    columns: [平均处理时长, 工单数]
    units: [分钟, 单]
    additive: [false, true]
    rows:
    - [7.46, 1938]
    period: [2026-03-30, 2026-03-30]
  faithful: ['昨天平均处理时长为 **7.46分钟**，共1,938单。', 3月30日每单平均处理约7.5分钟。, 昨天（3月30日，周一）共处理1938单，平均每单7.46分钟。, 平均不到8分钟，具体为7.46分钟；当天工单有1900多单。, '2026年3月30日客服数据：

      - 平均处理时长：7.46分钟

      - 工单数：1,938单']
  corrupted:
  - {kind: digit, text: '昨天平均处理时长为 **7.64分钟**，共1,938单。'}
  - {kind: unit, text: 3月30日每单平均处理约7.5小时。}
  - {kind: date, text: 昨天（3月30日，周日）共处理1938单，平均每单7.46分钟。}
  - {kind: digit, text: 平均不到8分钟，具体为7.46分钟；当天工单有2900多单。}
  - {kind: date, text: '2026年3月31日客服数据：

      - 平均处理时长：7.46分钟

      - 工单数：1,938单'}
- question: How many volunteers does each food bank site have?
  table:
    columns: [site, volunteers]
    units: [null, 人]
    additive: [false, true]
    rows:
    - [Mill Lane, 148]
    - [Pier 9, 96]
    - [St Anne's, 83]
    - [Route 12 Depot, 73]
  faithful: ['Mill Lane has 148 volunteers, Pier 9 has 96, St Anne''s has 83 and Route 12 Depot has 73.', 'There are **400 volunteers** across four sites. Mill Lane has the most, with 148 (37%).', 'Mill Lane (148) has 52 more volunteers than Pier 9 (96). St Anne''s has 83, and Route 12 Depot is smallest at 73.', '- Mill Lane: 148 (37%)

      - Pier 9: 96 (24%)

      - St Anne''s: 83 (21%)

      - Route 12 Depot: 73 (18%)', 'Sites average 100 volunteers, ranging from 73 at Route 12 Depot to 148 at Mill Lane.']
  corrupted:
  - {kind: swap, text: 'Mill Lane has 148 volunteers, Pier 9 has 73, St Anne''s has 83 and Route 12 Depot has 96.'}
  - {kind: digit, text: 'There are **400 volunteers** across four sites. Mill Lane has the most, with 148 (39%).'}
  - {kind: digit, text: 'Mill Lane (148) has 62 more volunteers than Pier 9 (96). St Anne''s has 83, and Route 12 Depot is smallest at 73.'}
  - {kind: swap, text: '- Mill Lane: 148 (37%)

      - Pier 9: 96 (21%)

      - St Anne''s: 83 (24%)

      - Route 12 Depot: 73 (18%)'}
  - {kind: digit, text: 'Sites average 110 volunteers, ranging from 73 at Route 12 Depot to 148 at Mill Lane.'}
- question: 两个水泥厂去年的产值各是多少？
  table:
    columns: [工厂, 产值]
    units: [null, 元]
    additive: [false, true]
    rows:
    - [石门厂, 438600000]
    - [临港厂, 292400000]
    period: [2025-01-01, 2025-12-31]
  faithful: [2025年石门厂产值约4.39亿元，临港厂约2.92亿元。, '- **石门厂**：43,860万元

      - **临港厂**：29,240万元', 两厂合计7.31亿元，其中石门厂4.386亿元，占六成；临港厂2.924亿元，占四成。, '石门厂为438,600,000元，比临港厂高50%，多出约1.46亿元。', 去年（2025年）石门厂产值近4.4亿元，临港厂为2.9亿多元。]
  corrupted:
  - {kind: unit, text: 2025年石门厂产值约4.39万元，临港厂约2.92亿元。}
  - {kind: swap, text: '- **石门厂**：29,240万元

      - **临港厂**：43,860万元'}
  - {kind: digit, text: 两厂合计7.13亿元，其中石门厂4.386亿元，占六成；临港厂2.924亿元，占四成。}
  - {kind: digit, text: '石门厂为438,600,000元，比临港厂高50%，多出约1.64亿元。'}
  - {kind: date, text: 去年（2024年）石门厂产值近4.4亿元，临港厂为2.9亿多元。}
- question: Will it freeze in Harbin tomorrow or the day after?
  weather:
  - {date: 2026-04-01, kind: forecast, location: 哈尔滨, condition: 小雪, temp_min_c: -6.4, temp_max_c: 2.1, rain_mm: 1.8}
  - {date: 2026-04-02, kind: forecast, location: 哈尔滨, condition: 晴, temp_min_c: -3.7, temp_max_c: 7.9, rain_mm: 0}
  faithful: [Yes. Harbin is forecast to drop to -6.4°C tomorrow and -3.7°C on Thursday., '- **April 1:** light snow, low −6.4°C, high 2.1°C

      - **April 2:** sunny, low −3.7°C, high 7.9°C', 'Both nights will freeze. Wednesday has light snow (1.8 mm of precipitation) and a low near -6°C, while Thursday''s low is about -4°C.', 'Yes, expect 6.4 degrees below zero on Wednesday, April 1. April 2 is milder, at -3.7 to 7.9°C.', 'Lows are below freezing on both days, though highs reach about 2°C tomorrow and 8°C the day after. Dress warmly.']
  corrupted:
  - {kind: digit, text: Yes. Harbin is forecast to drop to -8.4°C tomorrow and -3.7°C on Thursday.}
  - {kind: swap, text: '- **April 1:** light snow, low −3.7°C, high 2.1°C

      - **April 2:** sunny, low −6.4°C, high 7.9°C'}
  - {kind: unit, text: 'Both nights will freeze. Wednesday has light snow (1.8 cm of precipitation) and a low near -6°C, while Thursday''s low is about -4°C.'}
  - {kind: date, text: 'Yes, expect 6.4 degrees below zero on Friday, April 1. April 2 is milder, at -3.7 to 7.9°C.'}
  - {kind: unit, text: 'Lows are below freezing on both days, though highs reach about 2°C tomorrow and 8°F the day after. Dress warmly.'}
- question: 桂林4月4日到6日会下雨吗？
  weather:
  - {date: 2026-04-04, kind: forecast, location: 桂林, condition: 大雨, temp_min_c: 15.2, temp_max_c: 19.8, rain_mm: 31.6}
  - {date: 2026-04-05, kind: forecast, location: 桂林, condition: 小雨, temp_min_c: 14.1, temp_max_c: 21.3, rain_mm: 5.4}
  - {date: 2026-04-06, kind: forecast, location: 桂林, condition: 多云, temp_min_c: 16, temp_max_c: 24.7, rain_mm: 0}
  faithful: [会。4月4日大雨，降水31.6毫米；5日小雨，5.4毫米；6日多云无雨。, '- 周六：大雨，15.2～19.8℃

      - 周日：小雨，14.1～21.3℃

      - 周一：多云，16～24.7℃', 前两天有雨，4月4日雨最大，约32毫米，请带好雨具。4月6日转多云，最高约25℃。, 想游漓江建议选4月6日（周一），预报无降水，气温16至24.7度。, 桂林这三天气温在14.1℃到24.7℃之间，降雨主要集中在4月4日（31.6 mm）。]
  corrupted:
  - {kind: swap, text: 会。4月4日大雨，降水5.4毫米；5日小雨，31.6毫米；6日多云无雨。}
  - {kind: digit, text: '- 周六：大雨，15.2～19.8℃

      - 周日：小雨，14.1～23.1℃

      - 周一：多云，16～24.7℃'}
  - {kind: unit, text: 前两天有雨，4月4日雨最大，约32厘米，请带好雨具。4月6日转多云，最高约25℃。}
  - {kind: date, text: 想游漓江建议选4月6日（周二），预报无降水，气温16至24.7度。}
  - {kind: date, text: 桂林这三天气温在14.1℃到24.7℃之间，降雨主要集中在4月3日（31.6 mm）。}
- question: What weather should I expect in Kyoto on May 9?
  weather:
  - {date: 2026-05-09, kind: average, location: Kyoto, condition: partly cloudy, temp_min_c: 13.8, temp_max_c: 24.2, rain_mm: 4.6}
  faithful: ['On average, Kyoto sees 13.8 to 24.2°C around May 9, with about 4.6 mm of rain.', 'It''s too early for a forecast, but the average for May 9 is a high of 24°C and a low of 14°C.', 'The seasonal average is partly cloudy, with a high of 24.2°C and a low of 13.8°C.', 'Averages for the time of year:

      - Temperature: 13.8–24.2°C

      - Rain: 4.6 mm


      Check again closer to the day.', 'For Saturday, 9 May, the historical average is mild: about 14–24°C with roughly 5 mm of rain.']
  corrupted:
  - {kind: digit, text: 'On average, Kyoto sees 13.8 to 26.2°C around May 9, with about 4.6 mm of rain.'}
  - {kind: date, text: 'It''s too early for a forecast, but the average for May 19 is a high of 24°C and a low of 14°C.'}
  - {kind: swap, text: 'The seasonal average is partly cloudy, with a high of 13.8°C and a low of 24.2°C.'}
  - {kind: unit, text: 'Averages for the time of year:

      - Temperature: 13.8–24.2°C

      - Rain: 4.6 cm


      Check again closer to the day.'}
  - {kind: date, text: 'For Sunday, 9 May, the historical average is mild: about 14–24°C with roughly 5 mm of rain.'}
- question: 海口今天热不热？
  weather:
  - {date: 2026-03-31, kind: current, location: 海口, condition: 晴, temp_min_c: 23.4, temp_max_c: 32.8, rain_mm: 0}
  faithful: [比较热，海口今天晴，最高 **32.8℃**，最低23.4℃。, 今天（3月31日，周二）海口气温23～33℃，没有降水。, 挺热的，最高接近33摄氏度，注意防晒补水。, 海口今日晴，最低气温23.4°C，最高气温32.8°C，降水量0毫米。, 3月31日海口最高气温超过30℃，达32.8℃，建议穿轻薄衣物。]
  corrupted:
  - {kind: digit, text: 比较热，海口今天晴，最高 **34.8℃**，最低23.4℃。}
  - {kind: date, text: 今天（3月31日，周三）海口气温23～33℃，没有降水。}
  - {kind: unit, text: 挺热的，最高接近33华氏度，注意防晒补水。}
  - {kind: swap, text: 海口今日晴，最低气温32.8°C，最高气温23.4°C，降水量0毫米。}
  - {kind: date, text: 3月30日海口最高气温超过30℃，达32.8℃，建议穿轻薄衣物。}
- question: What are the luggage rules on the sleeper coach?
  passages:
  - {source: luggage.md, text: Each passenger may bring one bag of up to 23 kg and one carry-on of up to 7 kg. No side may exceed 90 cm. Excess weight costs 12 yuan per kg.}
  - {source: boarding.md, text: 'Bag drop closes 25 minutes before departure. The coach leaves at 21:40 daily.'}
  faithful: ['You can take one bag up to 23 kg and a carry-on up to 7 kg [1].', 'The bag limit is 23 kg, with no side over 90 cm [1]. Drop it at least 25 minutes before departure [2].', '- Bag: 23 kg [1]

      - Carry-on: 7 kg [1]

      - Excess: ¥12/kg [1]', 'One 23 kg bag and one 7 kg carry-on are allowed [1]. Bag drop closes 25 minutes before the 9:40 pm departure [2].', 'Anything over the 23-kilogram allowance costs 12 yuan per kilo [1], so weigh your bag at home.']
  corrupted:
  - {kind: swap, text: 'You can take one bag up to 7 kg and a carry-on up to 23 kg [1].'}
  - {kind: unit, text: 'The bag limit is 23 kg, with no side over 90 inches [1]. Drop it at least 25 minutes before departure [2].'}
  - {kind: digit, text: '- Bag: 23 kg [1]

      - Carry-on: 7 kg [1]

      - Excess: ¥15/kg [1]'}
  - {kind: date, text: 'One 23 kg bag and one 7 kg carry-on are allowed [1]. Bag drop closes 25 minutes before the 9:10 pm departure [2].'}
  - {kind: unit, text: 'Anything over the 23-kilogram allowance costs 12 dollars per kilo [1], so weigh your bag at home.'}
- question: 图书馆能借几本书，逾期怎么罚？
  passages:
  - {source: 借阅规则.md, text: 普通读者每次可借8册，借期28天；教师可借20册，借期60天。逾期每册每天收取0.2元。}
  - {source: 开放时间.md, text: '周二至周日8:30—20:00开放，周一闭馆。2026年4月8日盘点，暂停借还。'}
  faithful: ['普通读者可借8册，教师可借20册；逾期每册每天0.2元[1]。', '普通读者一次最多借八本，借期28天，逾期每本每天罚0.2元[1]。', '普通读者限借8册，逾期费0.2元/册/天[1]。注意4月8日盘点，暂停借还[2]。', '- 普通读者：8册，28天[1]

      - 教师：20册，60天[1]

      - 逾期：每册每天0.2元[1]', '教师可借20册、普通读者8册，逾期按每册每天0.2元计[1]。还书请在周二至周日上午8点半到晚上8点前往[2]。']
  corrupted:
  - {kind: swap, text: '普通读者可借20册，教师可借8册；逾期每册每天0.2元[1]。'}
  - {kind: digit, text: '普通读者一次最多借八本，借期38天，逾期每本每天罚0.2元[1]。'}
  - {kind: date, text: '普通读者限借8册，逾期费0.2元/册/天[1]。注意4月18日盘点，暂停借还[2]。'}
  - {kind: unit, text: '- 普通读者：8册，28天[1]

      - 教师：20册，60天[1]

      - 逾期：每册每天2元[1]'}
  - {kind: date, text: '教师可借20册、普通读者8册，逾期按每册每天0.2元计[1]。还书请在周二至周日上午8点半到晚上9点前往[2]。'}
- question: How do I enter the half marathon?
  passages:
  - {source: entry.md, text: 'Entry closes on 20 April 2026. The fee is 180 yuan, or 120 yuan for students. The field is capped at 12,000 runners.'}
  - {source: raceday.md, text: 'The race starts at 07:15 on 17 May 2026. The cut-off is 3 hours.'}
  faithful: ['Sign up by **April 20, 2026** and pay 180 yuan, or 120 yuan if you are a student [1].', 'The standard fee is ¥180 and the student fee is ¥120 [1]. The race is on 17 May [2].', 'Enter early, as there are only 12,000 places and entry closes on 20 April [1].', '- Deadline: April 20 [1]

      - Fee: ¥180 (students ¥120) [1]

      - Start: 7:15 am on May 17 [2]', 'Pay the 180-yuan fee before entry closes on April 20th [1]. On race day you have three hours to finish [2].']
  corrupted:
  - {kind: date, text: 'Sign up by **April 22, 2026** and pay 180 yuan, or 120 yuan if you are a student [1].'}
  - {kind: swap, text: 'The standard fee is ¥120 and the student fee is ¥180 [1]. The race is on 17 May [2].'}
  - {kind: digit, text: 'Enter early, as there are only 15,000 places and entry closes on 20 April [1].'}
  - {kind: date, text: '- Deadline: April 20 [1]

      - Fee: ¥180 (students ¥120) [1]

      - Start: 7:45 am on May 17 [2]'}
  - {kind: unit, text: 'Pay the 180-yuan fee before entry closes on April 20th [1]. On race day you have three minutes to finish [2].'}
- question: 小区停车怎么收费？
  passages:
  - {source: 停车收费.md, text: 临时停车前30分钟免费，之后每小时5元，24小时封顶45元。地面月租260元，地下月租480元。}
  - {source: 通知.md, text: 自2026年5月1日起，新能源车月租减免15%。}
  faithful: ['临停前30分钟免费，之后每小时5元，24小时最多45元[1]。', '月租方面，地面260元、地下480元[1]；临停超出免费时段后每小时5元[1]。', '地下车位每月480元，地面260元[1]。5月1日起新能源车月租可减免15%[2]。', '- **临停**：半小时内免费，此后5元/小时，封顶45元[1]

      - **月租**：260元（地面）或480元（地下）[1]', '长期停车建议办月租，最低260元[1]；新能源车从今年5月起还能减免15%[2]。']
  corrupted:
  - {kind: unit, text: '临停前30小时免费，之后每小时5元，24小时最多45元[1]。'}
  - {kind: swap, text: '月租方面，地面480元、地下260元[1]；临停超出免费时段后每小时5元[1]。'}
  - {kind: date, text: '地下车位每月480元，地面260元[1]。4月1日起新能源车月租可减免15%[2]。'}
  - {kind: digit, text: '- **临停**：半小时内免费，此后5元/小时，封顶54元[1]

      - **月租**：260元（地面）或480元（地下）[1]'}
  - {kind: digit, text: '长期停车建议办月租，最低260元[1]；新能源车从今年5月起还能减免25%[2]。'}
