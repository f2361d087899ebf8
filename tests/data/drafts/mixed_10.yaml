# Invented evidence; the drafts are model-written and model-labelled.
- question: What was the average order value at the optician last week?
  table:
    columns: [avg_order_value]
    units: [元]
    additive: [false]
    rows:
    - [873.4621]
    period: [2026-03-23, 2026-03-29]
  faithful: [The average order was **¥873.46** last week., 'From March 23 to 29, orders averaged about 873 yuan.', Customers spent roughly 870 yuan per order., 'For the week starting Monday, 23 March, the average order value was ¥873.5.', 'It was a little under ¥900, at ¥873.46 per order.']
  corrupted:
  - {kind: digit, text: The average order was **¥837.46** last week.}
  - {kind: date, text: 'From March 23 to 30, orders averaged about 873 yuan.'}
  - {kind: unit, text: Customers spent roughly 870 dollars per order.}
  - {kind: date, text: 'For the week starting Tuesday, 23 March, the average order value was ¥873.5.'}
  - {kind: digit, text: 'It was a little under ¥900, at ¥878.46 per order.'}
- question: 去年出口额最高的三类产品是什么？
  table:
    columns: [产品, 出口额]
    units: [null, 元]
    additive: [false, true]
    rows:
    - [锂电池, 1263800000]
    - [光伏组件, 847250000]
    - [电动工具, 96430000]
    period: [2025-01-01, 2025-12-31]
    top_n: true
    other_names: [小家电]
  faithful: [前三名是锂电池（12.64亿元）、光伏组件（8.47亿元）和电动工具（9643万元）。, '1. **锂电池**：约12.6亿元

      2. **光伏组件**：约8.5亿元

      3. **电动工具**：约0.96亿元', '锂电池以1,263,800,000元居首，比光伏组件多约4.17亿元，电动工具位列第三。', '2025年只有锂电池出口额超过10亿元；光伏组件为84,725万元，电动工具不足1亿元。', '锂电池出口12.638亿元，遥遥领先；光伏组件8.4725亿元，电动工具9,643万元。']
  corrupted:
  - {kind: unit, text: 前三名是锂电池（12.64亿元）、光伏组件（8.47亿元）和电动工具（9643亿元）。}
  - {kind: swap, text: '1. **光伏组件**：约12.6亿元

      2. **锂电池**：约8.5亿元

      3. **电动工具**：约0.96亿元'}
  - {kind: digit, text: '锂电池以1,263,800,000元居首，比光伏组件多约4.71亿元，电动工具位列第三。'}
  - {kind: date, text: '2023年只有锂电池出口额超过10亿元；光伏组件为84,725万元，电动工具不足1亿元。'}
  - {kind: swap, text: '锂电池出口12.638亿元，遥遥领先；光伏组件8.4725亿元，小家电9,643万元。'}
- question: Did the language school enrol more students in February or March?
  table:
    columns: [month, students, fees]
    units: [month, 人, 元]
    additive: [false, true, true]
    rows:
    - [2, 425, 1317500]
    - [3, 578, 1676200]
    period: [2026-02-01, 2026-03-31]
  faithful: ['**March**, with 578 students against 425 in February, an increase of 36%.', '- February: 425 students, ¥1,317,500 in fees

      - March: 578 students, ¥1,676,200 in fees', 'March had 153 more students, and fees rose from 1.32 million to 1.68 million yuan.', 'Enrolment grew from 425 in February to 578 in March, and fees were up 27.2%.', 'March was stronger, making up 57.6% of the 1,003 students enrolled over the two months.']
  corrupted:
  - {kind: digit, text: '**March**, with 578 students against 425 in February, an increase of 38%.'}
  - {kind: swap, text: '- February: 425 students, ¥1,676,200 in fees

      - March: 578 students, ¥1,317,500 in fees'}
  - {kind: unit, text: 'March had 153 more students, and fees rose from 1.32 million to 1.68 billion yuan.'}
  - {kind: date, text: 'Enrolment grew from 425 in January to 578 in March, and fees were up 27.2%.'}
  - {kind: digit, text: 'March was stronger, making up 57.6% of the 1,030 students enrolled over the two months.'}
- question: 最近五天奶牛场每天的产奶量是多少？
  table:
    columns: [日期, 产奶量]
    units: [null, kg]
    additive: [false, true]
    rows:
    - [2026-03-26, 8342]
    - [2026-03-27, 8517]
    - [2026-03-28, 7968]
    - [2026-03-29, 8205]
    - [2026-03-30, 8718]
    period: [2026-03-26, 2026-03-30]
  faithful: ['- 3月26日：8,342 kg

      - 3月27日：8,517 kg

      - 3月28日：7,968 kg

      - 3月29日：8,205 kg

      - 3月30日：8,718 kg', '五天共产奶41,750公斤，日均8,350公斤。', 昨天产量最高，为8718公斤；最低是3月28日（周六）的7968公斤。, 3月26日至30日依次为8342、8517、7968、8205和8718千克。, '除3月28日（7,968公斤）外，每天都在8000公斤以上，3月30日达到8,718公斤。']
  corrupted:
  - {kind: swap, text: '- 3月26日：8,342 kg

      - 3月27日：8,205 kg

      - 3月28日：7,968 kg

      - 3月29日：8,517 kg

      - 3月30日：8,718 kg'}
  - {kind: unit, text: '五天共产奶41,750公斤，日均8,350克。'}
  - {kind: date, text: 昨天产量最高，为8718公斤；最低是3月28日（周日）的7968公斤。}
  - {kind: digit, text: 3月26日至30日依次为8342、8517、7968、8205和8178千克。}
  - {kind: date, text: '除3月25日（7,968公斤）外，每天都在8000公斤以上，3月30日达到8,718公斤。'}
- question: Show weight collected and payouts for each recycling material.
  table:
    columns: [material, weight, payout]
    units: [null, kg, 元]
    additive: [false, true, true]
    rows:
    - [Cardboard, 64200, 77040]
    - [Glass, 38750, 11625]
    - [Plastic, 21480, 53700]
    - [Aluminium, 6930, 90090]
    - [Textiles, 3640, 2545]
  faithful: ['- Cardboard: 64,200 kg, ¥77,040

      - Glass: 38,750 kg, ¥11,625

      - Plastic: 21,480 kg, ¥53,700

      - Aluminium: 6,930 kg, ¥90,090

      - Textiles: 3,640 kg, ¥2,545', 'In total, 135,000 kg was collected and ¥235,000 paid out across five materials.', 'Cardboard was heaviest at 64,200 kg, but Aluminium paid the most, ¥90,090 on only 6,930 kg.', Aluminium accounts for 38.3% of payouts and just 5.1% of the weight. Cardboard makes up 47.6% of the weight., 'Payouts were about ¥90K for Aluminium, ¥77K for Cardboard and ¥54K for Plastic. Textiles came last, at ¥2,545.']
  corrupted:
  - {kind: swap, text: '- Cardboard: 64,200 kg, ¥77,040

      - Glass: 38,750 kg, ¥53,700

      - Plastic: 21,480 kg, ¥11,625

      - Aluminium: 6,930 kg, ¥90,090

      - Textiles: 3,640 kg, ¥2,545'}
  - {kind: digit, text: 'In total, 135,000 kg was collected and ¥253,000 paid out across five materials.'}
  - {kind: unit, text: 'Cardboard was heaviest at 64,200 tonnes, but Aluminium paid the most, ¥90,090 on only 6,930 kg.'}
  - {kind: digit, text: Aluminium accounts for 33.8% of payouts and just 5.1% of the weight. Cardboard makes up 47.6% of the weight.}
  - {kind: swap, text: 'Payouts were about ¥90K for Aluminium, ¥77K for Glass and ¥54K for Plastic. Textiles came last, at ¥2,545.'}
- question: 各年级学生的平均身高和人数是多少？
  table:
    columns: [年级, 平均身高, 人数]
    units: [null, cm, 人]
    additive: [false, false, true]
    rows:
    - [七年级, 156.3, 412]
    - [八年级, 161.8, 386]
    - [九年级, 166.1, 402]
  faithful: [七年级平均156.3厘米（412人），八年级161.8厘米（386人），九年级166.1厘米（402人）。, 九年级最高，平均166.1厘米，比七年级高9.8厘米。三个年级共1200人。, 平均身高逐级上升：七年级约156 cm，八年级约162 cm，九年级约166 cm。, '- **七年级**：412人，156.3厘米

      - **八年级**：386人，161.8厘米

      - **九年级**：402人，166.1厘米', 七年级人数最多，有412人，占34.3%，平均身高156.3厘米；八年级人数最少，为386人。]
  corrupted:
  - {kind: swap, text: 七年级平均156.3厘米（386人），八年级161.8厘米（412人），九年级166.1厘米（402人）。}
  - {kind: digit, text: 九年级最高，平均166.1厘米，比七年级高8.9厘米。三个年级共1200人。}
  - {kind: unit, text: 平均身高逐级上升：七年级约156 cm，八年级约162 mm，九年级约166 cm。}
  - {kind: swap, text: '- **七年级**：412人，156.3厘米

      - **八年级**：386人，166.1厘米

      - **九年级**：402人，161.8厘米'}
  - {kind: digit, text: 七年级人数最多，有412人，占36.3%，平均身高156.3厘米；八年级人数最少，为386人。}
- question: How many vans and trucks did each dealership sell?
  table:
    columns: [dealership, type, sold]
    units: [null, null, 辆]
    additive: [false, false, true]
    rows:
    - [苏州, van, 142]
    - [苏州, truck, 57]
    - [无锡, van, 109]
    - [无锡, truck, 92]
  faithful: ['Suzhou sold 142 vans and 57 trucks, while Wuxi sold 109 vans and 92 trucks.', 'Of the 400 vehicles sold, vans at 苏州 were the largest group, at 142 (35.5%).', '- **Vans:** 苏州 142, 无锡 109

      - **Trucks:** 无锡 92, 苏州 57', 'Suzhou sold 33 more vans than Wuxi (142 vs 109), but Wuxi sold 35 more trucks (92 vs 57).', 'Vans outsold trucks at both dealerships: 142 to 57 in 苏州 and 109 to 92 in 无锡.']
  corrupted:
  - {kind: swap, text: 'Suzhou sold 142 vans and 92 trucks, while Wuxi sold 109 vans and 57 trucks.'}
  - {kind: digit, text: 'Of the 400 vehicles sold, vans at 苏州 were the largest group, at 142 (33.5%).'}
  - {kind: swap, text: '- **Vans:** 无锡 142, 苏州 109

      - **Trucks:** 无锡 92, 苏州 57'}
  - {kind: digit, text: 'Suzhou sold 33 more vans than Wuxi (142 vs 109), but Wuxi sold 45 more trucks (92 vs 57).'}
  - {kind: digit, text: 'Vans outsold trucks at both dealerships: 142 to 57 in 苏州 and 119 to 92 in 无锡.'}
- question: 去年下半年婚纱摄影每月的订单量是多少？
  table:
    columns: [月份, 订单量]
    units: [month, 单]
    additive: [false, true]
    rows:
    - [7, 218]
    - [8, 196]
    - [9, 374]
    - [10, 462]
    - [11, 309]
    - [12, 241]
    period: [2025-07-01, 2025-12-31]
  faithful: [7月218单，8月196单，9月374单，10月462单，11月309单，12月241单。, '下半年共 **1,800单**，月均300单；10月最多，为462单，占25.7%。', 2025年的旺季在9至11月，订单分别为374、462和309单。, 订单在八月跌到196单的低点，十月升到462单，十二月回落至241单。, 六个月的订单量在196到462单之间，其中9月374单，仅次于10月。]
  corrupted:
  - {kind: swap, text: 7月218单，8月196单，9月309单，10月462单，11月374单，12月241单。}
  - {kind: digit, text: '下半年共 **1,800单**，月均300单；10月最多，为462单，占27.5%。'}
  - {kind: date, text: 2024年的旺季在9至11月，订单分别为374、462和309单。}
  - {kind: swap, text: 订单在七月跌到196单的低点，十月升到462单，十二月回落至241单。}
  - {kind: digit, text: 六个月的订单量在196到462单之间，其中9月347单，仅次于10月。}
- question: Which podcasts have the longest average listening time?
  table:
    columns: [show, avg_listen, completion]
    units: [null, 分钟, '%']
    additive: [false, false, false]
    rows:
    - [Night Shift, 47.2, 68.4]
    - [Studio 54B, 38.6, 74.9]
    - [Deep Field, 31.9, 59.3]
    top_n: true
    other_names: [Small Talk]
  faithful: ['**Night Shift** leads at 47.2 minutes, followed by Studio 54B (38.6) and Deep Field (31.9).', '1. Night Shift: 47.2 min, 68.4% completion

      2. Studio 54B: 38.6 min, 74.9% completion

      3. Deep Field: 31.9 min, 59.3% completion', 'Listeners stay 8.6 minutes longer with Night Shift than with Studio 54B, though the latter has the better completion rate, about 75%.', 'All three top shows hold listeners for over 30 minutes: Night Shift for 47, Studio 54B for 39 and Deep Field for 32.', 'Night Shift is first with 47.2 minutes. Deep Field is third at 31.9 minutes and has the lowest completion of the three, 59.3%.']
  corrupted:
  - {kind: unit, text: '**Night Shift** leads at 47.2 seconds, followed by Studio 54B (38.6) and Deep Field (31.9).'}
  - {kind: swap, text: '1. Night Shift: 47.2 min, 74.9% completion

      2. Studio 54B: 38.6 min, 68.4% completion

      3. Deep Field: 31.9 min, 59.3% completion'}
  - {kind: digit, text: 'Listeners stay 6.8 minutes longer with Night Shift than with Studio 54B, though the latter has the better completion rate, about 75%.'}
  - {kind: swap, text: 'All three top shows hold listeners for over 30 minutes: Night Shift for 47, Studio 54B for 39 and Small Talk for 32.'}
  - {kind: digit, text: 'Night Shift is first with 47.2 minutes. Deep Field is third at 31.9 minutes and has the lowest completion of the three, 53.9%.'}
- question: 物业费目前还欠缴多少？
  table:
    columns: [欠缴金额, 欠费人数]
    units: [元, 人]
    additive: [true, true]
    rows:
    - [642918.6, 287]
  faithful: ['目前欠缴 **642,918.60元**，涉及287人。', 物业费欠缴约64.29万元。, 共有287位业主欠费，合计约64万元，建议尽快催缴。, '- 欠缴金额：64.3万元

      - 欠费人数：287人', 还有64万多元没有收回，欠费的有近300人。]
  corrupted:
  - {kind: digit, text: '目前欠缴 **624,918.60元**，涉及287人。'}
  - {kind: unit, text: 物业费欠缴约64.29亿元。}
  - {kind: digit, text: 共有278位业主欠费，合计约64万元，建议尽快催缴。}
  - {kind: unit, text: '- 欠缴金额：64.3万港元

      - 欠费人数：287人'}
  - {kind: digit, text: 还有68万多元没有收回，欠费的有近300人。}
- question: What did each department budget and spend this quarter?
  table:
    columns: [department, budget, spent]
    units: [null, 元, 元]
    additive: [false, true, true]
    rows:
    - [Research, 2400000, 2186400]
    - [Marketing, 1500000, 1724800]
    - [Support, 850000, 688800]
    period: [2026-01-01, 2026-03-31]
  faithful: ['Research spent ¥2.19M of ¥2.4M, Marketing spent ¥1.72M against a budget of ¥1.5M, and Support spent ¥689K of ¥850K.', Spending totalled 4.6 million yuan against a budget of 4.75 million. Only Marketing went over., '- **Research:** budget ¥2,400,000, spent ¥2,186,400

      - **Marketing:** budget ¥1,500,000, spent ¥1,724,800

      - **Support:** budget ¥850,000, spent ¥688,800', 'Between January 1 and March 31, Research spent the most, at 2,186,400 yuan, or 47.5% of all spending.', 'Marketing overspent, using ¥1,724,800 on a ¥1,500,000 budget. Research stayed within its ¥2.4 million.']
  corrupted:
  - {kind: swap, text: 'Research spent ¥2.19M of ¥2.4M, Marketing spent ¥1.5M against a budget of ¥1.72M, and Support spent ¥689K of ¥850K.'}
  - {kind: unit, text: Spending totalled 4.6 million yuan against a budget of 4.75 billion. Only Marketing went over.}
  - {kind: digit, text: '- **Research:** budget ¥2,400,000, spent ¥2,168,400

      - **Marketing:** budget ¥1,500,000, spent ¥1,724,800

      - **Support:** budget ¥850,000, spent ¥688,800'}
  - {kind: date, text: 'Between January 1 and April 30, Research spent the most, at 2,186,400 yuan, or 47.5% of all spending.'}
  - {kind: swap, text: 'Support overspent, using ¥1,724,800 on a ¥1,500,000 budget. Research stayed within its ¥2.4 million.'}
- question: 上周末温泉两个园区各接待了多少人？
  table:
    columns: [日期, 园区, 游客数]
    units: [null, null, 人]
    additive: [false, false, true]
    rows:
    - [2026-03-28, 山谷园, 3260]
    - [2026-03-28, 湖景园, 2145]
    - [2026-03-29, 山谷园, 2780]
    - [2026-03-29, 湖景园, 1815]
    period: [2026-03-28, 2026-03-29]
  faithful: ['周六山谷园3,260人、湖景园2,145人；周日山谷园2,780人、湖景园1,815人。', 两天共接待1万人，其中山谷园3月28日最多，达3260人，占32.6%。, '- 山谷园：3月28日3260人，3月29日2780人

      - 湖景园：3月28日2145人，3月29日1815人', '周日两园客流都有回落：山谷园减少480人至2,780人，湖景园减少330人至1,815人。', 客流最少的是3月29日（星期日）的湖景园，只有1815人，同日山谷园为2780人。]
  corrupted:
  - {kind: swap, text: '周六山谷园3,260人、湖景园1,815人；周日山谷园2,780人、湖景园2,145人。'}
  - {kind: digit, text: 两天共接待1万人，其中山谷园3月28日最多，达3260人，占36.2%。}
  - {kind: date, text: '- 山谷园：3月28日3260人，3月29日2780人

      - 湖景园：3月28日2145人，3月30日1815人'}
  - {kind: digit, text: '周日两园客流都有回落：山谷园减少580人至2,780人，湖景园减少330人至1,815人。'}
  - {kind: date, text: 客流最少的是3月29日（星期一）的湖景园，只有1815人，同日山谷园为2780人。}
- question: How hot is it in Singapore today?
  weather:
  - {date: 2026-03-31, kind: current, location: Singapore, condition: showers, temp_min_c: 26.2, temp_max_c: 33.4, rain_mm: 8.7}
  faithful: ['Singapore reaches **33.4°C** today, with a low of 26.2°C and showers.', 'It''s hot and wet, at about 26–33°C with 8.7 mm of rain.', 'Today, Tuesday 31 March, the high is 33.4°C. Carry water and an umbrella.', 'Today''s high is 33.4 degrees Celsius and the low is 26.2, with around 9 mm of rain.', 'Expect a little over 33°C at the hottest, along with some showers.']
  corrupted:
  - {kind: digit, text: 'Singapore reaches **34.3°C** today, with a low of 26.2°C and showers.'}
  - {kind: unit, text: 'It''s hot and wet, at about 26–33°C with 8.7 cm of rain.'}
  - {kind: date, text: 'Today, Monday 31 March, the high is 33.4°C. Carry water and an umbrella.'}
  - {kind: swap, text: 'Today''s high is 26.2 degrees Celsius and the low is 33.4, with around 9 mm of rain.'}
  - {kind: unit, text: 'Expect a little over 33°F at the hottest, along with some showers.'}
- question: 呼伦贝尔未来三天冷不冷？
  weather:
  - {date: 2026-04-01, kind: forecast, location: 呼伦贝尔, condition: 晴, temp_min_c: -12.4, temp_max_c: -1.8, rain_mm: 0}
  - {date: 2026-04-02, kind: forecast, location: 呼伦贝尔, condition: 小雪, temp_min_c: -9.3, temp_max_c: 0.7, rain_mm: 2.6}
  - {date: 2026-04-03, kind: forecast, location: 呼伦贝尔, condition: 多云, temp_min_c: -7.1, temp_max_c: 4.2, rain_mm: 0}
  faithful: [很冷。明天最低零下12.4℃，最高零下1.8℃；后天有小雪，最低零下9.3℃。, '- 4月1日：晴，-12.4～-1.8℃

      - 4月2日：小雪，-9.3～0.7℃

      - 4月3日：多云，-7.1～4.2℃', 三天夜间都在冰点以下，但会逐渐回暖，周五最高可到4.2℃。, 周三最冷，最低约-12℃；周四有小雪，降水量2.6毫米，请穿好羽绒服。, 冷，最低气温依次为-12.4℃、-9.3℃和-7.1℃，4月2日还会下小雪。]
  corrupted:
  - {kind: digit, text: 很冷。明天最低零下14.2℃，最高零下1.8℃；后天有小雪，最低零下9.3℃。}
  - {kind: swap, text: '- 4月1日：晴，-12.4～-1.8℃

      - 4月2日：小雪，-7.1～0.7℃

      - 4月3日：多云，-9.3～4.2℃'}
  - {kind: date, text: 三天夜间都在冰点以下，但会逐渐回暖，周六最高可到4.2℃。}
  - {kind: unit, text: 周三最冷，最低约-12℃；周四有小雪，降水量2.6厘米，请穿好羽绒服。}
  - {kind: date, text: 冷，最低气温依次为-12.4℃、-9.3℃和-7.1℃，4月4日还会下小雪。}
- question: What will Chengdu be like on April 6 and on April 28?
  weather:
  - {date: 2026-04-06, kind: forecast, location: 成都, condition: 阴, temp_min_c: 13.4, temp_max_c: 19.7, rain_mm: 0.8}
  - {date: 2026-04-28, kind: average, location: 成都, condition: 多云, temp_min_c: 16.2, temp_max_c: 25.3, rain_mm: 2.9}
  faithful: ['The forecast for April 6 is overcast, 13.4–19.7°C. For April 28 there is only the seasonal average: cloudy, 16.2–25.3°C.', 'On Monday, April 6, Chengdu should reach about 20°C. The average high for April 28 is about 25°C.', '- **6 April (forecast):** 13–20°C, 0.8 mm of rain

      - **28 April (average):** 16–25°C, 2.9 mm of rain', 'April 6 looks mostly dry, with just 0.8 mm forecast. April 28 averages 2.9 mm and a low of 16.2°C.', 'Expect a low of 13.4°C on April 6. April 28 is too far off to forecast, but lows average 16.2°C at that time of year.']
  corrupted:
  - {kind: swap, text: 'The forecast for April 6 is overcast, 13.4–25.3°C. For April 28 there is only the seasonal average: cloudy, 16.2–19.7°C.'}
  - {kind: date, text: 'On Sunday, April 6, Chengdu should reach about 20°C. The average high for April 28 is about 25°C.'}
  - {kind: digit, text: '- **6 April (forecast):** 13–20°C, 0.8 mm of rain

      - **28 April (average):** 16–25°C, 3.9 mm of rain'}
  - {kind: unit, text: 'April 6 looks mostly dry, with just 0.8 inches forecast. April 28 averages 2.9 mm and a low of 16.2°C.'}
  - {kind: date, text: 'Expect a low of 13.4°C on April 6. April 26 is too far off to forecast, but lows average 16.2°C at that time of year.'}
- question: 这周日景德镇适合出游吗？
  weather:
  - {date: 2026-04-05, kind: forecast, location: 景德镇, condition: 晴, temp_min_c: 10.7, temp_max_c: 23.6, rain_mm: 0}
  faithful: [适合。周日景德镇晴，气温10.7～23.6℃，没有降水。, 很适合，4月5日（周日）预报为晴天，最高约24℃。, 周日天晴，最高23.6度，最低10.7度，早晚带件薄外套就好。, '**适合出游**：晴，降水0毫米，气温约11到24摄氏度。', 4月5日是星期日，景德镇预计无雨，白天最高23.6°C，可以放心安排户外活动。]
  corrupted:
  - {kind: digit, text: 适合。周日景德镇晴，气温12.7～23.6℃，没有降水。}
  - {kind: date, text: 很适合，4月4日（周日）预报为晴天，最高约24℃。}
  - {kind: swap, text: 周日天晴，最高10.7度，最低23.6度，早晚带件薄外套就好。}
  - {kind: unit, text: '**适合出游**：晴，降水0毫米，气温约11到24华氏度。'}
  - {kind: date, text: 4月5日是星期六，景德镇预计无雨，白天最高23.6°C，可以放心安排户外活动。}
- question: How much parental leave do we get?
  passages:
  - {source: leave.md, text: Birth parents get 26 weeks at full pay. Partners get 6 weeks. A further 13 weeks may be taken at 60% pay.}
  - {source: requests.md, text: Tell HR at least 45 days before leave begins. This policy took effect on 1 September 2025.}
  faithful: ['Birth parents get **26 weeks** at full pay and partners get **6 weeks** [1].', 'After 26 fully paid weeks, a birth parent can take 13 more at 60% pay [1].', 'Partners get six weeks and birth parents 26 weeks [1]. Tell HR at least 45 days ahead [2].', 'Under the policy in effect since September 1, 2025 [2], birth parents have 26 weeks and partners have 6 [1].', '- Birth parent: 26 weeks, full pay [1]

      - Partner: 6 weeks [1]

      - Notice: 45 days [2]']
  corrupted:
  - {kind: swap, text: 'Birth parents get **6 weeks** at full pay and partners get **26 weeks** [1].'}
  - {kind: digit, text: 'After 26 fully paid weeks, a birth parent can take 13 more at 80% pay [1].'}
  - {kind: unit, text: 'Partners get six months and birth parents 26 weeks [1]. Tell HR at least 45 days ahead [2].'}
  - {kind: date, text: 'Under the policy in effect since November 1, 2025 [2], birth parents have 26 weeks and partners have 6 [1].'}
  - {kind: digit, text: '- Birth parent: 26 weeks, full pay [1]

      - Partner: 6 weeks [1]

      - Notice: 54 days [2]'}
- question: 宽带有哪些套餐，多久能装好？
  passages:
  - {source: 套餐.md, text: 300兆套餐每月79元，500兆每月109元，1000兆每月169元。合约期24个月。}
  - {source: 安装.md, text: 下单后48小时内上门，安装费100元。2026年4月30日前办理免安装费。}
  faithful: ['300兆每月79元，500兆每月109元，1000兆每月169元[1]。下单后48小时内上门[2]。', '共三档，月费79元起，合约期24个月[1]。师傅会在48小时内上门[2]。', '千兆套餐每月169元[1]。4月30日前办理可免100元安装费[2]。', '- 300兆：79元/月[1]

      - 500兆：109元/月[1]

      - 1000兆：169元/月[1]


      48小时内上门安装[2]。', '月费在79元到169元之间[1]，安装费100元，下单后48小时内上门[2]。']
  corrupted:
  - {kind: swap, text: '300兆每月79元，500兆每月169元，1000兆每月109元[1]。下单后48小时内上门[2]。'}
  - {kind: unit, text: '共三档，月费79元起，合约期24个月[1]。师傅会在48天内上门[2]。'}
  - {kind: date, text: '千兆套餐每月169元[1]。5月30日前办理可免100元安装费[2]。'}
  - {kind: digit, text: '- 300兆：97元/月[1]

      - 500兆：109元/月[1]

      - 1000兆：169元/月[1]


      48小时内上门安装[2]。'}
  - {kind: digit, text: '月费在79元到169元之间[1]，安装费200元，下单后48小时内上门[2]。'}
- question: What are the campsite's check-in times and fees?
  passages:
  - {source: arrival.md, text: 'Check-in is from 14:00 to 20:30 and check-out is by 11:00. The season runs from 10 April to 25 October 2026.'}
  - {source: fees.md, text: A tent pitch costs 95 yuan a night and a campervan pitch 210 yuan. Dogs cost 25 yuan a night. Cancel 72 hours ahead for a full refund.}
  faithful: ['Check in between 2 pm and 8:30 pm and leave by 11 am [1]. Tents cost 95 yuan a night and campervans 210 yuan [2].', 'A pitch is ¥95 a night for a tent or ¥210 for a campervan [2]. Check-in opens at 14:00 [1].', 'The site is open April 10 to October 25, with check-in from 14:00 [1]. Pitches start at ¥95 a night [2].', '- Check-in: 14:00–20:30 [1]

      - Tent: ¥95 [2]

      - Campervan: ¥210 [2]

      - Dog: ¥25 [2]', 'Arrive by 20:30 [1]. A tent pitch is 95 yuan per night, fully refundable if you cancel 72 hours ahead [2].']
  corrupted:
  - {kind: date, text: 'Check in between 2 pm and 9:30 pm and leave by 11 am [1]. Tents cost 95 yuan a night and campervans 210 yuan [2].'}
  - {kind: swap, text: 'A pitch is ¥210 a night for a tent or ¥95 for a campervan [2]. Check-in opens at 14:00 [1].'}
  - {kind: date, text: 'The site is open April 10 to October 15, with check-in from 14:00 [1]. Pitches start at ¥95 a night [2].'}
  - {kind: digit, text: '- Check-in: 14:00–20:30 [1]

      - Tent: ¥95 [2]

      - Campervan: ¥210 [2]

      - Dog: ¥35 [2]'}
  - {kind: unit, text: 'Arrive by 20:30 [1]. A tent pitch is 95 yuan per night, fully refundable if you cancel 72 days ahead [2].'}
- question: 景区索道几点运行，票价多少？
  passages:
  - {source: 索道.md, text: '索道每天8:00至17:30运行，单程约12分钟，全长2860米。每周三13:00后停运检修。'}
  - {source: 票价.md, text: 上行票90元，下行票70元，往返票140元。身高1.2米以下儿童免票。}
  faithful: ['索道8:00至17:30运行[1]。上行90元，下行70元，往返140元[2]。', '早上8点到下午5点半运行，周三13:00后停运检修[1]。往返票140元[2]。', '全长2860米，单程约12分钟，17:30停运[1]。上行票90元[2]。', '往返票 **140元**，1.2米以下儿童免票[2]。运行时间为8:00—17:30[1]。', '- 时间：8:00–17:30，周三下午1点后检修[1]

      - 票价：上行90元、下行70元、往返140元[2]']
  corrupted:
  - {kind: swap, text: '索道8:00至17:30运行[1]。上行70元，下行90元，往返140元[2]。'}
  - {kind: date, text: '早上8点到下午5点半运行，周四13:00后停运检修[1]。往返票140元[2]。'}
  - {kind: unit, text: '全长2860公里，单程约12分钟，17:30停运[1]。上行票90元[2]。'}
  - {kind: digit, text: '往返票 **160元**，1.2米以下儿童免票[2]。运行时间为8:00—17:30[1]。'}
  - {kind: date, text: '- 时间：7:00–17:30，周三下午1点后检修[1]

      - 票价：上行90元、下行70元、往返140元[2]'}
