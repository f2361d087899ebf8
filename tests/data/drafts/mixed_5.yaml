# Invented evidence; the drafts are model-written and model-labelled.
- question: 民宿上个月的平均入住率是多少？
  table:
    columns: [入住率]
    units: ['%']
    additive: [false]
    rows:
    - [73.46]
    period: [2026-02-01, 2026-02-28]
  faithful: [上个月民宿的平均入住率为**73.46%**。, 2026年2月平均入住率约73.5%。, 上月入住率超过七成，约为73%。, 2月1日—28日，民宿平均入住率是73.46%。, 民宿2月的入住率在73%左右，需要的话我可以再按房型查询。]
  corrupted:
  - {kind: digit, text: 上个月民宿的平均入住率为**74.36%**。}
  - {kind: date, text: 2026年1月平均入住率约73.5%。}
  - {kind: digit, text: 上月入住率超过七成，约为78%。}
  - {kind: unit, text: 2月1日—28日，民宿平均入住率是73.46‰。}
  - {kind: date, text: 民宿去年12月的入住率在73%左右，需要的话我可以再按房型查询。}
- question: Who were the top five estate agents by commission last year?
  table:
    columns: [agent, commission]
    units: [null, 元]
    additive: [false, true]
    rows:
    - [Mara Quill, 1284600]
    - [Devin Oake, 1097350]
    - [Priya Senn, 864200]
    - [Tomas Vell, 731980]
    - [Ada Wren, 655410]
    period: [2025-01-01, 2025-12-31]
    top_n: true
    other_names: [Colin Marsh]
  faithful: ['1. Mara Quill — ¥1,284,600

      2. Devin Oake — ¥1,097,350

      3. Priya Senn — ¥864,200

      4. Tomas Vell — ¥731,980

      5. Ada Wren — ¥655,410', '**Mara Quill** topped 2025 with 1.28 million yuan, followed by Devin Oake (1.10 million), Priya Senn (864,200), Tomas Vell (731,980) and Ada Wren (655,410).', 'Two agents passed ¥1 million: Mara Quill (¥1.28M) and Devin Oake (¥1.1M). Priya Senn, Tomas Vell and Ada Wren complete the top five.', 'Commissions in the top 5 ranged from about 655,000 yuan for Ada Wren to about 1.3 million yuan for Mara Quill.', 'In 2025, Quill earned ¥1,284,600, Oake ¥1,097,350, Senn ¥864,200, Vell ¥731,980 and Wren ¥655,410.']
  corrupted:
  - {kind: name, text: '1. Mara Quill — ¥1,284,600

      2. Devin Oake — ¥1,097,350

      3. Priya Senn — ¥864,200

      4. Tomas Vell — ¥731,980

      5. Colin Marsh — ¥655,410'}
  - {kind: swap, text: '**Mara Quill** topped 2025 with 1.28 million yuan, followed by Devin Oake (1.10 million), Tomas Vell (864,200), Priya Senn (731,980) and Ada Wren (655,410).'}
  - {kind: digit, text: 'Two agents passed ¥1 million: Mara Quill (¥1.38M) and Devin Oake (¥1.1M). Priya Senn, Tomas Vell and Ada Wren complete the top five.'}
  - {kind: unit, text: 'Commissions in the top 5 ranged from about 655,000 yuan for Ada Wren to about 1.3 billion yuan for Mara Quill.'}
  - {kind: date, text: 'In 2023, Quill earned ¥1,284,600, Oake ¥1,097,350, Senn ¥864,200, Vell ¥731,980 and Wren ¥655,410.'}
- question: 上周末两天动物园的游客和门票收入如何？
  table:
    columns: [日期, 游客, 门票收入]
    units: [null, 人, 元]
    additive: [false, true, true]
    rows:
    - [2026-03-28, 18400, 1012600]
    - [2026-03-29, 15640, 847300]
    period: [2026-03-28, 2026-03-29]
  faithful: ['周六接待18,400人，门票收入101.26万元；周日15,640人，收入84.73万元。', '上周末共接待**34,040人**，门票收入合计约186万元。', 3月29日游客约1.56万人，比28日的1.84万人减少15%。, '- 3月28日（星期六）：18400人，1,012,600元

      - 3月29日（星期日）：15640人，847,300元', '周六更旺，游客比周日多2,760人，门票收入多16.53万元。']
  corrupted:
  - {kind: swap, text: '周六接待18,400人，门票收入84.73万元；周日15,640人，收入101.26万元。'}
  - {kind: unit, text: '上周末共接待**34,040人**，门票收入合计约186亿元。'}
  - {kind: digit, text: 3月29日游客约1.56万人，比28日的1.84万人减少18%。}
  - {kind: date, text: '- 3月28日（星期五）：18400人，1,012,600元

      - 3月29日（星期日）：15640人，847,300元'}
  - {kind: digit, text: '周六更旺，游客比周日多2,670人，门票收入多16.53万元。'}
- question: How much of each material did we recycle in March?
  table:
    columns: [material, weight]
    units: [null, kg]
    additive: [false, true]
    rows:
    - [Cardboard, 18640]
    - [Glass, 11280]
    - [Plastic, 6920]
    - [Aluminium, 3160]
    period: [2026-03-01, 2026-03-31]
  faithful: ['We recycled 18,640 kg of cardboard, 11,280 kg of glass, 6,920 kg of plastic and 3,160 kg of aluminium.', 'March''s total was **40,000 kg**. Cardboard made up 46.6%, Glass 28.2%, Plastic 17.3% and Aluminium 7.9%.', '- Cardboard: about 18,600 kg

      - Glass: about 11,300 kg

      - Plastic: about 6,900 kg

      - Aluminium: about 3,200 kg', 'Cardboard led at 18,640 kg, 7,360 kg more than Glass. Aluminium was the smallest stream, at 3,160 kg.', 'The four materials averaged 10,000 kg each in March 2026, with Cardboard alone at 18,640 kg, just under half the total.']
  corrupted:
  - {kind: swap, text: 'We recycled 18,640 kg of cardboard, 11,280 kg of plastic, 6,920 kg of glass and 3,160 kg of aluminium.'}
  - {kind: digit, text: 'March''s total was **40,000 kg**. Cardboard made up 46.6%, Glass 28.2%, Plastic 13.7% and Aluminium 7.9%.'}
  - {kind: unit, text: '- Cardboard: about 18,600 kg

      - Glass: about 11,300 kg

      - Plastic: about 6,900 lb

      - Aluminium: about 3,200 kg'}
  - {kind: name, text: 'Cardboard led at 18,640 kg, 7,360 kg more than Glass. Copper was the smallest stream, at 3,160 kg.'}
  - {kind: date, text: 'The four materials averaged 10,000 kg each in February 2026, with Cardboard alone at 18,640 kg, just under half the total.'}
- question: 哪些4S店这个月交车最多？
  table:
    columns: [门店, 交付量]
    units: [null, 辆]
    additive: [false, true]
    rows:
    - [滨江店, 342]
    - [城北店, 285]
    - [高新店, 219]
    period: [2026-03-01, 2026-03-31]
    top_n: true
    other_names: [空港店]
  faithful: [本月交车最多的是**滨江店**（342辆），其次是城北店（285辆）和高新店（219辆）。, 第1名滨江店342辆，第2名城北店285辆，第3名高新店219辆。, 滨江店3月交付342台，比城北店多57台，高出20%。, 3月交付前三的门店都超过200辆：滨江店342辆、城北店285辆、高新店219辆。, 滨江店以342辆领跑，城北店以285辆紧随其后，排第三的高新店比滨江店少123辆。]
  corrupted:
  - {kind: name, text: 本月交车最多的是**滨江店**（342辆），其次是城北店（285辆）和空港店（219辆）。}
  - {kind: swap, text: 第1名滨江店342辆，第2名城北店219辆，第3名高新店285辆。}
  - {kind: digit, text: 滨江店3月交付342台，比城北店多67台，高出20%。}
  - {kind: date, text: 4月交付前三的门店都超过200辆：滨江店342辆、城北店285辆、高新店219辆。}
  - {kind: digit, text: 滨江店以324辆领跑，城北店以285辆紧随其后，排第三的高新店比滨江店少123辆。}
- question: How did florist orders go over the last seven days?
  table:
    columns: [date, orders]
    units: [null, 单]
    additive: [false, true]
    rows:
    - [2026-03-24, 86]
    - [2026-03-25, 94]
    - [2026-03-26, 103]
    - [2026-03-27, 158]
    - [2026-03-28, 191]
    - [2026-03-29, 137]
    - [2026-03-30, 71]
    period: [2026-03-24, 2026-03-30]
  faithful: ['There were **840 orders** from March 24 to 30, averaging 120 a day.', 'Orders peaked at 191 on Saturday, March 28 and hit a low of 71 on Monday, March 30.', 'Tue 86, Wed 94, Thu 103, Fri 158, Sat 191, Sun 137 and Mon 71, for 840 orders in all.', 'Demand built from 86 orders on Mar 24 to 191 on Mar 28, which was 22.7% of the week''s total. Yesterday had just 71.', 'Friday (158), Saturday (191) and Sunday (137) all beat the daily average of 120 orders, so plan extra staff for those days.']
  corrupted:
  - {kind: digit, text: 'There were **860 orders** from March 24 to 30, averaging 120 a day.'}
  - {kind: swap, text: 'Orders peaked at 71 on Saturday, March 28 and hit a low of 191 on Monday, March 30.'}
  - {kind: swap, text: 'Tue 86, Wed 94, Thu 103, Fri 137, Sat 191, Sun 158 and Mon 71, for 840 orders in all.'}
  - {kind: date, text: 'Demand built from 86 orders on Mar 24 to 191 on Mar 27, which was 22.7% of the week''s total. Yesterday had just 71.'}
  - {kind: digit, text: 'Friday (158), Saturday (191) and Sunday (173) all beat the daily average of 120 orders, so plan extra staff for those days.'}
- question: 奶牛场1月和2月的产奶量、饲料成本有什么变化？
  table:
    columns: [月份, 产奶量, 饲料成本]
    units: [month, kg, 元]
    additive: [false, true, true]
    rows:
    - [1, 265000, 584000]
    - [2, 243800, 613200]
    period: [2026-01-01, 2026-02-28]
  faithful: [产奶量从1月的26.5万公斤降至2月的24.38万公斤，饲料成本则从58.4万元升至61.32万元。, 2月产奶量环比**下降8%**，饲料成本环比**上升5%**。, '- 1月：产奶265,000 kg，饲料584,000元

      - 2月：产奶243,800 kg，饲料613,200元', '与1月相比，2月少产奶21,200千克，饲料却多花了2.92万元。', 2026年1—2月累计产奶50.88万公斤，饲料成本共119.72万元，其中2月成本较高，约61万元。]
  corrupted:
  - {kind: swap, text: 产奶量从1月的26.5万公斤降至2月的24.38万公斤，饲料成本则从61.32万元升至58.4万元。}
  - {kind: swap, text: 2月产奶量环比**下降5%**，饲料成本环比**上升8%**。}
  - {kind: digit, text: '- 1月：产奶265,000 kg，饲料584,000元

      - 2月：产奶234,800 kg，饲料613,200元'}
  - {kind: unit, text: '与1月相比，2月少产奶21,200吨，饲料却多花了2.92万元。'}
  - {kind: date, text: 2025年1—2月累计产奶50.88万公斤，饲料成本共119.72万元，其中2月成本较高，约61万元。}
- question: What's the average call length at the help desk this week?
  table:
    columns: [avg_call]
    units: [分钟]
    additive: [false]
    rows:
    - [8.73]
    period: [2026-03-30, 2026-03-31]
  faithful: [The average call this week lasted **8.73 minutes**., Calls are averaging about 8.7 minutes so far this week (March 30–31)., A help desk call takes just under 9 minutes on average., 'Since Monday, March 30, the mean call length has been 8.73 min.', 'Roughly nine minutes per call, or 8.73 to be precise.']
  corrupted:
  - {kind: digit, text: The average call this week lasted **7.83 minutes**.}
  - {kind: date, text: Calls are averaging about 8.7 minutes so far this week (March 23–24).}
  - {kind: unit, text: A help desk call takes just under 9 seconds on average.}
  - {kind: date, text: 'Since Sunday, March 30, the mean call length has been 8.73 min.'}
  - {kind: digit, text: 'Roughly twelve minutes per call, or 8.73 to be precise.'}
- question: 各校区的学员人数是多少？
  table:
    columns: [校区, 学员]
    units: [null, 人]
    additive: [false, true]
    rows:
    - [文澜校区, 1264]
    - [锦绣校区, 978]
    - [望湖校区, 841]
    - [柳岸校区, 602]
    - [南塘校区, 315]
  faithful: ['五个校区共4,000名学员：文澜校区1,264人、锦绣校区978人、望湖校区841人、柳岸校区602人、南塘校区315人。', '**文澜校区**学员最多，有1264人，占31.6%；南塘校区最少，仅315人。', 平均每个校区800人，文澜（1264人）、锦绣（978人）和望湖（841人）高于平均水平。, '文澜校区是唯一过千人的校区（1,264人），锦绣校区以978人次之，柳岸校区约600人。', 学员总数为4000人，其中望湖校区约占21%，柳岸校区约占15%，南塘校区约占8%。]
  corrupted:
  - {kind: swap, text: '五个校区共4,000名学员：文澜校区1,264人、锦绣校区978人、望湖校区602人、柳岸校区841人、南塘校区315人。'}
  - {kind: name, text: '**文澜校区**学员最多，有1264人，占31.6%；北辰校区最少，仅315人。'}
  - {kind: digit, text: 平均每个校区800人，文澜（1264人）、锦绣（987人）和望湖（841人）高于平均水平。}
  - {kind: unit, text: '文澜校区是唯一过千人的校区（1,264人），锦绣校区以978人次之，柳岸校区约6000人。'}
  - {kind: swap, text: 学员总数为4000人，其中望湖校区约占15%，柳岸校区约占21%，南塘校区约占8%。}
- question: Compare revenue and refund rate across our sales regions.
  table:
    columns: [region, revenue, refund_rate]
    units: [null, 元, '%']
    additive: [false, true, false]
    rows:
    - [成都, 8743200, 2.4]
    - [武汉, 6518900, 3.7]
    - [西安, 4237900, 5.1]
  faithful: ['Chengdu leads with 8.74 million yuan and a 2.4% refund rate. Wuhan has 6.52 million and 3.7%, and Xi''an 4.24 million and 5.1%.', 'Revenue totals **¥19.5 million**, of which 成都 contributes 44.8%. 西安 has the highest refund rate, 5.1%.', '- 成都 (Chengdu): ¥8,743,200, 2.4% refunded

      - 武汉 (Wuhan): ¥6,518,900, 3.7% refunded

      - 西安 (Xi''an): ¥4,237,900, 5.1% refunded', 'Chengdu earned about 2.22 million yuan more than Wuhan, and its refund rate was lower (2.4% vs. 3.7%).', 'Xi''an is weakest on both counts, at roughly ¥4.2M and 5.1%, while Chengdu is strongest at ¥8.7M and 2.4%.']
  corrupted:
  - {kind: swap, text: 'Chengdu leads with 8.74 million yuan and a 2.4% refund rate. Wuhan has 6.52 million and 5.1%, and Xi''an 4.24 million and 3.7%.'}
  - {kind: unit, text: 'Revenue totals **¥195 million**, of which 成都 contributes 44.8%. 西安 has the highest refund rate, 5.1%.'}
  - {kind: digit, text: '- 成都 (Chengdu): ¥8,743,200, 2.4% refunded

      - 武汉 (Wuhan): ¥6,158,900, 3.7% refunded

      - 西安 (Xi''an): ¥4,237,900, 5.1% refunded'}
  - {kind: name, text: 'Chengdu earned about 2.22 million yuan more than Nanjing, and its refund rate was lower (2.4% vs. 3.7%).'}
  - {kind: swap, text: 'Chengdu is weakest on both counts, at roughly ¥4.2M and 5.1%, while Xi''an is strongest at ¥8.7M and 2.4%.'}
- question: 最近三天充电站的收入是多少？
  table:
    columns: [日期, 收入]
    units: [null, 元]
    additive: [false, true]
    rows:
    - [2026-03-28, 23618.4]
    - [2026-03-29, 26905.2]
    - [2026-03-30, 17342.7]
    period: [2026-03-28, 2026-03-30]
  faithful: ['3月28日收入23,618.40元，29日26,905.20元，30日17,342.70元。', 近三天合计约**6.79万元**，日均约2.26万元。, 周日收入最高，约2.69万元；昨天回落到约1.73万元。, '- 3/28：23618.4元

      - 3/29：26905.2元

      - 3/30：17342.7元


      合计67866.3元。', '3月30日收入约17,343元，较前一天下降35.5%；3月28日约为23,618元。']
  corrupted:
  - {kind: digit, text: '3月28日收入23,618.40元，29日26,095.20元，30日17,342.70元。'}
  - {kind: unit, text: 近三天合计约**67.9万元**，日均约2.26万元。}
  - {kind: date, text: 周六收入最高，约2.69万元；昨天回落到约1.73万元。}
  - {kind: swap, text: '- 3/28：17342.7元

      - 3/29：26905.2元

      - 3/30：23618.4元


      合计67866.3元。'}
  - {kind: date, text: '3月30日收入约17,343元，较前一天下降35.5%；3月26日约为23,618元。'}
- question: How many blood donors came in each month of Q4 2025?
  table:
    columns: [month, donors]
    units: [month, 人]
    additive: [false, true]
    rows:
    - [10, 2350]
    - [11, 2068]
    - [12, 2782]
    period: [2025-10-01, 2025-12-31]
  faithful: ['There were 2,350 donors in October, 2,068 in November and 2,782 in December.', 'Q4 2025 drew **7,200 donors**, an average of 2,400 a month. December was highest with 2,782.', 'Donor numbers dipped 12% to 2,068 in November, then rebounded 34.5% to 2,782 in December.', '- Oct: 2,350 (32.6%)

      - Nov: 2,068 (28.7%)

      - Dec: 2,782 (38.6%)', 'December was the best month at about 2,800 people, 432 more than October. November had the fewest, about 2,100.']
  corrupted:
  - {kind: swap, text: 'There were 2,350 donors in November, 2,068 in October and 2,782 in December.'}
  - {kind: date, text: 'Q3 2025 drew **7,200 donors**, an average of 2,400 a month. December was highest with 2,782.'}
  - {kind: digit, text: 'Donor numbers dipped 12% to 2,068 in November, then rebounded 43.5% to 2,782 in December.'}
  - {kind: digit, text: '- Oct: 2,350 (32.6%)

      - Nov: 2,086 (28.7%)

      - Dec: 2,782 (38.6%)'}
  - {kind: date, text: 'December was the best month at about 2,800 people, 432 more than October. September had the fewest, about 2,100.'}
- question: 下周一、周二青岛适合出海吗？
  weather:
  - {date: 2026-04-06, kind: forecast, location: 青岛, condition: 大雨, temp_min_c: 7.4, temp_max_c: 11.2, rain_mm: 27.6}
  - {date: 2026-04-07, kind: forecast, location: 青岛, condition: 晴, temp_min_c: 6.1, temp_max_c: 15.8, rain_mm: 0}
  faithful: [青岛下周一（4月6日）预计有大雨，降水27.6毫米；下周二（4月7日）转晴，6.1～15.8℃，更适合出海。, 建议选**4月7日**：晴，最高15.8℃。4月6日有大雨，最高仅11.2℃。, '- 周一：大雨，7.4–11.2°C，雨量约28 mm

      - 周二：晴，6.1–15.8°C，无雨', 6日青岛雨量达27.6毫米，不宜出海；7日放晴，但最低只有6度左右，注意保暖。, 预报显示4月6日大雨，气温约7至11℃；4月7日晴，约6至16℃。]
  corrupted:
  - {kind: digit, text: 青岛下周一（4月6日）预计有大雨，降水26.7毫米；下周二（4月7日）转晴，6.1～15.8℃，更适合出海。}
  - {kind: swap, text: 建议选**4月7日**：晴，最高11.2℃。4月6日有大雨，最高仅15.8℃。}
  - {kind: unit, text: '- 周一：大雨，7.4–11.2°C，雨量约28 cm

      - 周二：晴，6.1–15.8°C，无雨'}
  - {kind: name, text: 6日烟台雨量达27.6毫米，不宜出海；7日放晴，但最低只有6度左右，注意保暖。}
  - {kind: date, text: 预报显示4月6日大雨，气温约7至11℃；4月9日晴，约6至16℃。}
- question: Do I need an umbrella in Dublin over the next three days?
  weather:
  - {date: 2026-04-01, kind: forecast, location: Dublin, condition: showers, temp_min_c: 5.3, temp_max_c: 11.6, rain_mm: 7.8}
  - {date: 2026-04-02, kind: forecast, location: Dublin, condition: overcast, temp_min_c: 4.2, temp_max_c: 12.9, rain_mm: 0}
  - {date: 2026-04-03, kind: forecast, location: Dublin, condition: heavy rain, temp_min_c: 6.7, temp_max_c: 10.4, rain_mm: 21.3}
  faithful: ['Yes. Dublin expects 7.8 mm on Wednesday and 21.3 mm on Friday, while Thursday stays dry.', '- **Apr 1:** showers, 5.3–11.6°C, 7.8 mm

      - **Apr 2:** overcast, 4.2–12.9°C, 0 mm

      - **Apr 3:** heavy rain, 6.7–10.4°C, 21.3 mm', 'Take one, especially on Friday, April 3, when about 21 mm of heavy rain is forecast.', You'll want it tomorrow (7.8 mm) and on 3 April (21.3 mm). Highs will be around 10 to 13°C., 'Two of the three days look wet in Dublin. The exception is April 2, which is overcast with a high of 12.9°C.']
  corrupted:
  - {kind: swap, text: 'Yes. Dublin expects 21.3 mm on Wednesday and 7.8 mm on Friday, while Thursday stays dry.'}
  - {kind: digit, text: '- **Apr 1:** showers, 5.3–11.6°C, 7.8 mm

      - **Apr 2:** overcast, 4.2–14.9°C, 0 mm

      - **Apr 3:** heavy rain, 6.7–10.4°C, 21.3 mm'}
  - {kind: date, text: 'Take one, especially on Friday, April 4, when about 21 mm of heavy rain is forecast.'}
  - {kind: unit, text: You'll want it tomorrow (7.8 mm) and on 3 April (21.3 mm). Highs will be around 10 to 13°F.}
  - {kind: name, text: 'Two of the three days look wet in Galway. The exception is April 2, which is overcast with a high of 12.9°C.'}
- question: 五一那天拉萨通常多少度？
  weather:
  - {date: 2026-05-01, kind: average, location: 拉萨, condition: 晴, temp_min_c: 4.8, temp_max_c: 18.2, rain_mm: 0.6}
  faithful: [拉萨5月1日的往年平均气温为最低4.8℃、最高18.2℃。, 按历史同期平均，五一当天拉萨约**5～18℃**，以晴为主。, 5月1日（周五）还没有预报；常年平均为4.8至18.2度，降水0.6毫米。, 拉萨此时平均最高约18℃，平均最低不到5℃，早晚请加衣。, 同期平均值：气温4.8°C–18.2°C，降水量仅0.6mm，比较干燥。]
  corrupted:
  - {kind: swap, text: 拉萨5月1日的往年平均气温为最低18.2℃、最高4.8℃。}
  - {kind: digit, text: 按历史同期平均，五一当天拉萨约**5～23℃**，以晴为主。}
  - {kind: date, text: 5月1日（周六）还没有预报；常年平均为4.8至18.2度，降水0.6毫米。}
  - {kind: name, text: 林芝此时平均最高约18℃，平均最低不到5℃，早晚请加衣。}
  - {kind: unit, text: 同期平均值：气温4.8°C–18.2°C，降水量仅0.6cm，比较干燥。}
- question: What's it like in Chongqing right now?
  weather:
  - {date: 2026-03-31, kind: current, location: 重庆, condition: 雾, temp_min_c: 14.6, temp_max_c: 21.3, rain_mm: 2.1}
  faithful: ['It''s foggy in Chongqing today, with temperatures from 14.6°C to 21.3°C and 2.1 mm of rain.', 'Chongqing has fog and about 2 mm of rain, with a high of **21°C**.', '重庆 (Chongqing), March 31: fog, low 14.6°C, high 21.3°C. Drive carefully.', 'This Tuesday is foggy and mild, at roughly 15 to 21 degrees Celsius.', 'Today''s conditions are foggy, with a maximum of 21.3°C, a minimum of 14.6°C and rainfall of 2.1 millimetres.']
  corrupted:
  - {kind: digit, text: 'It''s foggy in Chongqing today, with temperatures from 16.4°C to 21.3°C and 2.1 mm of rain.'}
  - {kind: name, text: 'Guiyang has fog and about 2 mm of rain, with a high of **21°C**.'}
  - {kind: date, text: '重庆 (Chongqing), March 29: fog, low 14.6°C, high 21.3°C. Drive carefully.'}
  - {kind: unit, text: 'This Tuesday is foggy and mild, at roughly 15 to 21 degrees Fahrenheit.'}
  - {kind: swap, text: 'Today''s conditions are foggy, with a maximum of 14.6°C, a minimum of 21.3°C and rainfall of 2.1 millimetres.'}
- question: 演唱会的票怎么退？
  passages:
  - {source: 退票.md, text: 开演前7天以上退票收取5%手续费；开演前48小时至7天收取20%；不足48小时不可退票。}
  - {source: 到账.md, text: 退票请在拾光票务小程序申请，款项3至5个工作日原路退回。}
  faithful: ['开演前7天以上退票收5%手续费，48小时至7天收20%，不足48小时不能退[1]。', '在拾光票务小程序申请即可，3至5个工作日到账[2]。距开演不足48小时不可退[1]。', '- 提前7天以上：手续费**5%**[1]

      - 提前48小时至7天：手续费**20%**[1]

      - 到账：3–5个工作日[2]', '最晚须在开演前48小时申请，手续费为5%或20%[1]。退款原路返回[2]。', '建议提前七天以上办理，只收5%的手续费[1]，款项三到五个工作日退回[2]。']
  corrupted:
  - {kind: swap, text: '开演前7天以上退票收20%手续费，48小时至7天收5%，不足48小时不能退[1]。'}
  - {kind: name, text: '在麦田票务小程序申请即可，3至5个工作日到账[2]。距开演不足48小时不可退[1]。'}
  - {kind: citation, text: '- 提前7天以上：手续费**5%**[1]

      - 提前48小时至7天：手续费**20%**[1]

      - 到账：3–5个工作日[1]'}
  - {kind: unit, text: '最晚须在开演前48分钟申请，手续费为5%或20%[1]。退款原路返回[2]。'}
  - {kind: digit, text: '建议提前七天以上办理，只收5%的手续费[1]，款项三到十个工作日退回[2]。'}
- question: How much parental leave do employees get?
  passages:
  - {source: leave.md, text: 'Primary carers get 26 weeks of paid leave and secondary carers get 8 weeks. The policy took effect on January 1, 2026.'}
  - {source: requests.md, text: Apply through the Willow portal at least 60 days ahead. Staff need 6 months of service to qualify.}
  faithful: ['Primary carers get **26 weeks** of paid leave and secondary carers get **8 weeks** [1].', 'Since January 1, 2026, it has been 26 weeks for primary carers and eight for secondary carers [1].', 'You get 26 or 8 paid weeks, depending on your role as a carer [1]. Apply in the Willow portal at least 60 days ahead [2].', '- Primary carer: 26 weeks [1]

      - Secondary carer: 8 weeks [1]

      - Eligibility: six months of service [2]', 'Staff with 6 months of service qualify [2] for up to 26 weeks of paid leave [1].']
  corrupted:
  - {kind: swap, text: 'Primary carers get **8 weeks** of paid leave and secondary carers get **26 weeks** [1].'}
  - {kind: date, text: 'Since February 1, 2026, it has been 26 weeks for primary carers and eight for secondary carers [1].'}
  - {kind: name, text: 'You get 26 or 8 paid weeks, depending on your role as a carer [1]. Apply in the Workday portal at least 60 days ahead [2].'}
  - {kind: unit, text: '- Primary carer: 26 weeks [1]

      - Secondary carer: 8 months [1]

      - Eligibility: six months of service [2]'}
  - {kind: citation, text: 'Staff with 6 months of service qualify [2] for up to 26 weeks of paid leave [3].'}
- question: 净水器滤芯多久换一次，多少钱？
  passages:
  - {source: 保养.md, text: PP棉滤芯每6个月更换，活性炭滤芯每12个月更换，反渗透膜每36个月更换。}
  - {source: 价格.md, text: PP棉滤芯59元，活性炭滤芯139元，反渗透膜680元。上门服务费每次50元。}
  faithful: ['PP棉每6个月、活性炭每12个月、反渗透膜每36个月更换[1]，价格分别为59元、139元和680元[2]。', '- PP棉滤芯：6个月[1]，59元[2]

      - 活性炭滤芯：12个月[1]，139元[2]

      - 反渗透膜：36个月[1]，680元[2]', 'PP棉半年一换，活性炭一年一换，反渗透膜三年一换[1]。单价从59元到680元不等[2]。', '换得最勤的是PP棉滤芯，每6个月一次[1]，每支59元，上门另收50元[2]。', '更换周期为6至36个月[1]。反渗透膜最贵，为**680元**，上门服务费每次50元[2]。']
  corrupted:
  - {kind: swap, text: 'PP棉每6个月、活性炭每12个月、反渗透膜每36个月更换[1]，价格分别为139元、59元和680元[2]。'}
  - {kind: digit, text: '- PP棉滤芯：6个月[1]，59元[2]

      - 活性炭滤芯：12个月[1]，139元[2]

      - 反渗透膜：36个月[1]，860元[2]'}
  - {kind: citation, text: 'PP棉半年一换，活性炭一年一换，反渗透膜三年一换[1]。单价从59元到680元不等[1]。'}
  - {kind: unit, text: '换得最勤的是PP棉滤芯，每6周一次[1]，每支59元，上门另收50元[2]。'}
  - {kind: digit, text: '更换周期为6至36个月[1]。反渗透膜最贵，为**680元**，上门服务费每次80元[2]。'}
- question: How big is the research grant and when is the deadline?
  passages:
  - {source: call.md, text: 'The Alder Fund will award 4.5 million yuan across 15 projects. No project may receive more than 400,000 yuan.'}
  - {source: timeline.md, text: 'Applications close on May 22, 2026 at 17:00. Results are announced on July 6.'}
  faithful: ['The Alder Fund offers 4.5 million yuan across 15 projects [1]. Applications close on May 22, 2026 at 17:00 [2].', 'Each project can receive up to **¥400,000** [1]. Apply by 5 pm on Friday, May 22 [2].', '- Total: ¥4.5M [1]

      - Cap per project: ¥400K [1]

      - Deadline: May 22 [2]

      - Results: July 6 [2]', 'The deadline is 22 May 2026 [2]. Fifteen projects will share 4,500,000 yuan [1].', 'Awards are capped at 400,000 yuan from a 4.5-million-yuan pot [1], and entries close May 22nd [2].']
  corrupted:
  - {kind: unit, text: 'The Alder Fund offers 4.5 billion yuan across 15 projects [1]. Applications close on May 22, 2026 at 17:00 [2].'}
  - {kind: date, text: 'Each project can receive up to **¥400,000** [1]. Apply by 5 pm on Thursday, May 22 [2].'}
  - {kind: swap, text: '- Total: ¥4.5M [1]

      - Cap per project: ¥400K [1]

      - Deadline: July 6 [2]

      - Results: May 22 [2]'}
  - {kind: citation, text: 'The deadline is 22 May 2026 [1]. Fifteen projects will share 4,500,000 yuan [1].'}
  - {kind: digit, text: 'Awards are capped at 450,000 yuan from a 4.5-million-yuan pot [1], and entries close May 22nd [2].'}
