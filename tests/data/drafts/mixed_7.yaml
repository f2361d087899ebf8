# Invented evidence; the drafts are model-written and model-labelled.
- question: 上个月烘焙连锁的总营业额是多少？
  table:
    columns: [营业额]
    units: [元]
    additive: [true]
    rows:
    - [3867452.8]
    period: [2026-02-01, 2026-02-28]
  faithful: ['上个月的总营业额为 **3,867,452.80 元**。', 2026年2月，烘焙连锁共实现营业额约386.75万元。, 2月1日至2月28日，总营业额约为387万元。如需按门店查看，可以继续问我。, 上月营业额合计接近390万元，准确数字是3867452.8元。, 2月份总营业额约 **386.7万元**。]
  corrupted:
  - {kind: digit, text: '上个月的总营业额为 **3,876,452.80 元**。'}
  - {kind: unit, text: 2026年2月，烘焙连锁共实现营业额约386.75亿元。}
  - {kind: date, text: 2月1日至2月26日，总营业额约为387万元。如需按门店查看，可以继续问我。}
  - {kind: digit, text: 上月营业额合计接近490万元，准确数字是3867452.8元。}
  - {kind: unit, text: 2月份总营业额约 **386.7万美元**。}
- question: Which three marinas collected the most berth fees last month?
  table:
    columns: [marina, berth_fees]
    units: [null, 元]
    additive: [false, true]
    rows:
    - [Gull Point, 1284630.5]
    - [Saltmarsh, 946210]
    - [Anchor Cove, 713885.25]
    period: [2026-02-01, 2026-02-28]
    top_n: true
    other_names: [Heron Quay]
  faithful: ['The top three in February were:


      1. **Gull Point**: ¥1,284,630.50

      2. **Saltmarsh**: ¥946,210.00

      3. **Anchor Cove**: ¥713,885.25', 'Gull Point led with about 1.28 million yuan, ahead of Saltmarsh (946,210 yuan) and Anchor Cove (713,885 yuan).', 'Gull Point came first at ¥1,284,630.50, which is ¥338,420.50 more than Saltmarsh. Anchor Cove was third with ¥713,885.25.', 'For February 2026, berth fees were highest at Gull Point (¥1.28M), Saltmarsh (¥946K) and Anchor Cove (¥714K).', 'Gull Point was the only marina above 1 million yuan, collecting 1,284,630.50 yuan. Saltmarsh and Anchor Cove followed with roughly 946,000 and 714,000 yuan, respectively.']
  corrupted:
  - {kind: swap, text: 'The top three in February were:


      1. **Gull Point**: ¥1,284,630.50

      2. **Saltmarsh**: ¥713,885.25

      3. **Anchor Cove**: ¥946,210.00'}
  - {kind: unit, text: 'Gull Point led with about 1.28 billion yuan, ahead of Saltmarsh (946,210 yuan) and Anchor Cove (713,885 yuan).'}
  - {kind: digit, text: 'Gull Point came first at ¥1,284,630.50, which is ¥348,420.50 more than Saltmarsh. Anchor Cove was third with ¥713,885.25.'}
  - {kind: date, text: 'For January 2026, berth fees were highest at Gull Point (¥1.28M), Saltmarsh (¥946K) and Anchor Cove (¥714K).'}
  - {kind: swap, text: 'Heron Quay was the only marina above 1 million yuan, collecting 1,284,630.50 yuan. Saltmarsh and Anchor Cove followed with roughly 946,000 and 714,000 yuan, respectively.'}
- question: 游泳馆2月的入场人数比1月多多少？
  table:
    columns: [月份, 入场人数]
    units: [month, 人]
    additive: [false, true]
    rows:
    - [1, 12480]
    - [2, 14976]
    period: [2026-01-01, 2026-02-28]
  faithful: ['2月入场14,976人，比1月的12,480人多 **2,496人**，增长20%。', '2月环比增长两成：

      - 1月：12,480人

      - 2月：14,976人', 入场人数从1月的约1.25万人升至2月的约1.5万人，多了近2500人。, 多了2496人。2026年1月为12480人，2月为14976人。, '2月比1月多2,496人（+20.0%），两个月合计入场27,456人。']
  corrupted:
  - {kind: digit, text: '2月入场14,976人，比1月的12,480人多 **2,946人**，增长20%。'}
  - {kind: swap, text: '2月环比增长两成：

      - 1月：14,976人

      - 2月：12,480人'}
  - {kind: unit, text: 入场人数从1月的约1.25万人升至2月的约15万人，多了近2500人。}
  - {kind: date, text: 多了2496人。2026年1月为12480人，3月为14976人。}
  - {kind: digit, text: '2月比1月多2,496人（+26.0%），两个月合计入场27,456人。'}
- question: How many laundry orders did we take each day from March 23 to 27?
  table:
    columns: [day, orders]
    units: [null, 单]
    additive: [false, true]
    rows:
    - [2026-03-23, 312]
    - [2026-03-24, 287]
    - [2026-03-25, 341]
    - [2026-03-26, 298]
    - [2026-03-27, 427]
    period: [2026-03-23, 2026-03-27]
  faithful: ['Daily orders were:

      - Mon, Mar 23: 312

      - Tue, Mar 24: 287

      - Wed, Mar 25: 341

      - Thu, Mar 26: 298

      - Fri, Mar 27: 427', 'You took **1,665 orders** over the five days, an average of 333 a day. The peak was 427 on March 27.', 'Orders peaked on Friday, March 27 at 427 and were lowest on Tuesday, March 24 at 287.', 'From March 23 to 27, the daily counts were 312, 287, 341, 298 and 427, in that order.', 'The busiest day was 27 March, with 427 orders (25.6% of the total). Next came 25 March with 341, while the other days ranged from 287 to 312.']
  corrupted:
  - {kind: swap, text: 'Daily orders were:

      - Mon, Mar 23: 312

      - Tue, Mar 24: 341

      - Wed, Mar 25: 287

      - Thu, Mar 26: 298

      - Fri, Mar 27: 427'}
  - {kind: digit, text: 'You took **1,685 orders** over the five days, an average of 333 a day. The peak was 427 on March 27.'}
  - {kind: date, text: 'Orders peaked on Saturday, March 27 at 427 and were lowest on Tuesday, March 24 at 287.'}
  - {kind: digit, text: 'From March 23 to 27, the daily counts were 312, 287, 341, 289 and 427, in that order.'}
  - {kind: date, text: 'The busiest day was 27 March, with 427 orders (25.6% of the total). Next came 22 March with 341, while the other days ranged from 287 to 312.'}
- question: 各茶园今年一季度的采摘量和销售额是多少？
  table:
    columns: [茶园, 采摘量, 销售额]
    units: [null, kg, 元]
    additive: [false, true, true]
    rows:
    - [云雾坡, 4820, 2169000]
    - [青石岭, 3560, 1744400]
    - [竹溪, 1620, 886600]
    period: [2026-01-01, 2026-03-31]
  faithful: ['一季度各茶园情况如下：

      - **云雾坡**：采摘4,820公斤，销售额216.9万元

      - **青石岭**：采摘3,560公斤，销售额174.44万元

      - **竹溪**：采摘1,620公斤，销售额88.66万元', '三个茶园共采摘10,000公斤，销售额合计480万元，其中云雾坡两项均居首位。', 云雾坡采摘量最大，为4820 kg，占总量的48.2%，销售额约217万元；青石岭为3560 kg、约174万元；竹溪为1620 kg、约89万元。, 云雾坡、青石岭、竹溪的销售额分别为216.90万、174.44万和88.66万元，采摘量分别为4820、3560和1620千克。, '2026年第一季度，销售额最高的是云雾坡（2,169,000元），比第二名青石岭多42.46万元；竹溪最低，为886,600元。']
  corrupted:
  - {kind: swap, text: '一季度各茶园情况如下：

      - **云雾坡**：采摘4,820公斤，销售额216.9万元

      - **青石岭**：采摘1,620公斤，销售额174.44万元

      - **竹溪**：采摘3,560公斤，销售额88.66万元'}
  - {kind: unit, text: '三个茶园共采摘10,000吨，销售额合计480万元，其中云雾坡两项均居首位。'}
  - {kind: digit, text: 云雾坡采摘量最大，为4820 kg，占总量的42.8%，销售额约217万元；青石岭为3560 kg、约174万元；竹溪为1620 kg、约89万元。}
  - {kind: swap, text: 青石岭、云雾坡、竹溪的销售额分别为216.90万、174.44万和88.66万元，采摘量分别为4820、3560和1620千克。}
  - {kind: date, text: '2025年第一季度，销售额最高的是云雾坡（2,169,000元），比第二名青石岭多42.46万元；竹溪最低，为886,600元。'}
- question: What is the average wait at each vehicle inspection station?
  table:
    columns: [station, avg_wait]
    units: [null, 分钟]
    additive: [false, false]
    rows:
    - [北苑, 42.6]
    - [南湖, 27.3]
    - [东坝, 35.8]
    - [西港, 18.4]
  faithful: ['Average waits are 42.6 minutes at 北苑, 35.8 at 东坝, 27.3 at 南湖 and 18.4 at 西港.', '**Xigang (西港)** is quickest at about 18 minutes, while **Beiyuan (北苑)** is slowest at about 43 minutes.', 'Waits range from 18.4 minutes at 西港 to 42.6 minutes at 北苑, a gap of 24.2 minutes.', 'From shortest to longest:

      1. Xigang: 18.4 min

      2. Nanhu: 27.3 min

      3. Dongba: 35.8 min

      4. Beiyuan: 42.6 min', 'Two of the four stations average under 30 minutes: 西港 (18.4) and 南湖 (27.3). 东坝 takes 35.8 minutes and 北苑 42.6, so head to 西港 if you are in a hurry.']
  corrupted:
  - {kind: swap, text: 'Average waits are 42.6 minutes at 北苑, 35.8 at 东坝, 18.4 at 南湖 and 27.3 at 西港.'}
  - {kind: unit, text: '**Xigang (西港)** is quickest at about 18 minutes, while **Beiyuan (北苑)** is slowest at about 43 hours.'}
  - {kind: digit, text: 'Waits range from 18.4 minutes at 西港 to 42.6 minutes at 北苑, a gap of 26.2 minutes.'}
  - {kind: swap, text: 'From shortest to longest:

      1. Xigang: 18.4 min

      2. Dongba: 27.3 min

      3. Nanhu: 35.8 min

      4. Beiyuan: 42.6 min'}
  - {kind: digit, text: 'Two of the four stations average under 30 minutes: 西港 (18.4) and 南湖 (27.3). 东坝 takes 38.5 minutes and 北苑 42.6, so head to 西港 if you are in a hurry.'}
- question: 各校区钢琴课和声乐课的报名人数是多少？
  table:
    columns: [校区, 课程, 报名人数]
    units: [null, null, 人]
    additive: [false, false, true]
    rows:
    - [滨江, 钢琴, 236]
    - [滨江, 声乐, 118]
    - [城西, 钢琴, 194]
    - [城西, 声乐, 152]
  faithful: [滨江校区钢琴236人、声乐118人；城西校区钢琴194人、声乐152人。, 共有 **700人** 报名，其中滨江的钢琴课最多，为236人，占33.7%。, '- 钢琴：滨江236人，城西194人

      - 声乐：城西152人，滨江118人', 两个校区都是钢琴更受欢迎。滨江钢琴（236人）比城西钢琴（194人）多42人；声乐则是城西（152人）多于滨江（118人）。, 报名最少的是滨江声乐，仅118人；其余依次为城西声乐152人、城西钢琴194人、滨江钢琴236人。]
  corrupted:
  - {kind: swap, text: 滨江校区钢琴236人、声乐152人；城西校区钢琴194人、声乐118人。}
  - {kind: digit, text: 共有 **700人** 报名，其中滨江的钢琴课最多，为236人，占37.3%。}
  - {kind: swap, text: '- 钢琴：城西236人，滨江194人

      - 声乐：城西152人，滨江118人'}
  - {kind: digit, text: 两个校区都是钢琴更受欢迎。滨江钢琴（236人）比城西钢琴（194人）多52人；声乐则是城西（152人）多于滨江（118人）。}
  - {kind: unit, text: 报名最少的是滨江声乐，仅118万人；其余依次为城西声乐152人、城西钢琴194人、滨江钢琴236人。}
- question: Show monthly bookshop sales for the second half of 2025.
  table:
    columns: [month, sales]
    units: [month, 元]
    additive: [false, true]
    rows:
    - [7, 418200]
    - [8, 463750]
    - [9, 592340]
    - [10, 387610]
    - [11, 441900]
    - [12, 696200]
    period: [2025-07-01, 2025-12-31]
  faithful: ['| Month | Sales (yuan) |

      |---|---|

      | July | 418,200 |

      | August | 463,750 |

      | September | 592,340 |

      | October | 387,610 |

      | November | 441,900 |

      | December | 696,200 |', 'Sales totalled **3 million yuan** from July to December 2025, averaging 500,000 yuan a month.', 'December brought in ¥696,200 and October ¥387,610, the two extremes of the half-year.', 'Sales climbed from ¥418K in July to ¥592K in September, dipped to ¥388K in October and ended at ¥696K in December, which made up 23.2% of the total.', 'The best month was December 2025, at just under 700,000 yuan. September was next at about 592,000 yuan.']
  corrupted:
  - {kind: digit, text: '| Month | Sales (yuan) |

      |---|---|

      | July | 418,200 |

      | August | 463,750 |

      | September | 529,340 |

      | October | 387,610 |

      | November | 441,900 |

      | December | 696,200 |'}
  - {kind: unit, text: 'Sales totalled **3 million dollars** from July to December 2025, averaging 500,000 yuan a month.'}
  - {kind: swap, text: 'October brought in ¥696,200 and December ¥387,610, the two extremes of the half-year.'}
  - {kind: digit, text: 'Sales climbed from ¥418K in July to ¥592K in September, dipped to ¥388K in October and ended at ¥696K in December, which made up 28.2% of the total.'}
  - {kind: date, text: 'The best month was December 2024, at just under 700,000 yuan. September was next at about 592,000 yuan.'}
- question: 哪几个苗圃的树苗平均高度最高？
  table:
    columns: [苗圃, 平均高度, 成活率]
    units: [null, cm, '%']
    additive: [false, false, false]
    rows:
    - [松风, 168.4, 93.6]
    - [柳岸, 152.7, 96.2]
    - [桃坞, 141.3, 88.5]
    top_n: true
    other_names: [梅岭]
  faithful: [松风苗圃的树苗最高，平均168.4厘米，其次是柳岸（152.7厘米）和桃坞（141.3厘米）。, '1. **松风**：168.4 cm，成活率93.6%

      2. **柳岸**：152.7 cm，成活率96.2%

      3. **桃坞**：141.3 cm，成活率88.5%', 松风以168.4厘米居首，比柳岸高15.7厘米。不过柳岸的成活率在这三家中最高，达96.2%。, 前三名是松风（约168厘米）、柳岸（约153厘米）和桃坞（约141厘米）。, 这三个苗圃的平均高度都超过140厘米，松风最高（168.4厘米）。桃坞成活率只有88.5%，建议多加留意。]
  corrupted:
  - {kind: unit, text: 松风苗圃的树苗最高，平均168.4毫米，其次是柳岸（152.7厘米）和桃坞（141.3厘米）。}
  - {kind: swap, text: '1. **松风**：168.4 cm，成活率96.2%

      2. **柳岸**：152.7 cm，成活率93.6%

      3. **桃坞**：141.3 cm，成活率88.5%'}
  - {kind: digit, text: 松风以168.4厘米居首，比柳岸高17.5厘米。不过柳岸的成活率在这三家中最高，达96.2%。}
  - {kind: swap, text: 前三名是松风（约168厘米）、柳岸（约153厘米）和梅岭（约141厘米）。}
  - {kind: digit, text: 这三个苗圃的平均高度都超过140厘米，松风最高（168.4厘米）。桃坞成活率只有85.8%，建议多加留意。}
- question: How many cars used the ferry yesterday?
  table:
    columns: [day, cars]
    units: [null, 辆]
    additive: [false, true]
    rows:
    - [2026-03-30, 2748]
    period: [2026-03-30, 2026-03-30]
  faithful: ['**2,748 cars** used the ferry yesterday.', 'The ferry carried 2,748 cars on Monday, March 30.', About 2.7 thousand vehicles crossed on 30 March 2026., 'Yesterday (2026-03-30) the count was 2,748 cars. Let me know if you''d like it split by sailing.', 'Roughly 2,750 cars took the ferry on March 30th.']
  corrupted:
  - {kind: digit, text: '**2,784 cars** used the ferry yesterday.'}
  - {kind: date, text: 'The ferry carried 2,748 cars on Sunday, March 30.'}
  - {kind: unit, text: About 2.7 million vehicles crossed on 30 March 2026.}
  - {kind: date, text: 'Yesterday (2026-03-29) the count was 2,748 cars. Let me know if you''d like it split by sailing.'}
  - {kind: digit, text: 'Roughly 2,950 cars took the ferry on March 30th.'}
- question: 宠物医院上个月各项目的收入占比如何？
  table:
    columns: [项目, 收入]
    units: [null, 元]
    additive: [false, true]
    rows:
    - [手术, 336000]
    - [门诊, 212800]
    - [疫苗, 124000]
    - [美容, 80800]
    - [寄养, 46400]
    period: [2026-02-01, 2026-02-28]
  faithful: ['2月收入构成：

      - 手术：42.0%

      - 门诊：26.6%

      - 疫苗：15.5%

      - 美容：10.1%

      - 寄养：5.8%', 上月总收入80万元，手术贡献33.6万元，占比超过四成；门诊21.28万元，约占27%。, '5个项目中，**手术**占比最高（336,000元，42%），**寄养**最低（46,400元，5.8%）。', 2026年2月，手术收入占42%，门诊占26.6%，疫苗占15.5%，美容和寄养分别占10.1%和5.8%。, 手术（33.6万元）和门诊（21.3万元）是主要来源，其中门诊约占四分之一；美容约占一成，为8.08万元。]
  corrupted:
  - {kind: swap, text: '2月收入构成：

      - 手术：42.0%

      - 门诊：26.6%

      - 疫苗：10.1%

      - 美容：15.5%

      - 寄养：5.8%'}
  - {kind: unit, text: 上月总收入80亿元，手术贡献33.6万元，占比超过四成；门诊21.28万元，约占27%。}
  - {kind: digit, text: '5个项目中，**手术**占比最高（336,000元，42%），**寄养**最低（46,400元，8.5%）。'}
  - {kind: date, text: 2026年3月，手术收入占42%，门诊占26.6%，疫苗占15.5%，美容和寄养分别占10.1%和5.8%。}
  - {kind: digit, text: 手术（33.6万元）和门诊（23.1万元）是主要来源，其中门诊约占四分之一；美容约占一成，为8.08万元。}
- question: Compare solar installation revenue in 2024 and 2025.
  table:
    columns: [year, revenue, jobs]
    units: [null, 元, 单]
    additive: [false, true, true]
    rows:
    - ['2024', 18450000, 615]
    - ['2025', 16236000, 574]
    period: [2024-01-01, 2025-12-31]
  faithful: ['Revenue fell **12%**, from ¥18.45 million in 2024 to ¥16.24 million in 2025.', '- **2024:** ¥18,450,000 from 615 jobs

      - **2025:** ¥16,236,000 from 574 jobs', '2025 came in about 2.2 million yuan below 2024, with 41 fewer jobs.', 'Revenue was 16.2 million yuan in 2025, down from 18.45 million in 2024. Jobs slipped 6.7% to 574.', 'Both measures declined in 2025: revenue by ¥2,214,000 to ¥16,236,000, and jobs from 615 to 574.']
  corrupted:
  - {kind: digit, text: 'Revenue fell **14%**, from ¥18.45 million in 2024 to ¥16.24 million in 2025.'}
  - {kind: swap, text: '- **2024:** ¥18,450,000 from 574 jobs

      - **2025:** ¥16,236,000 from 615 jobs'}
  - {kind: unit, text: '2025 came in about 2.2 billion yuan below 2024, with 41 fewer jobs.'}
  - {kind: date, text: 'Revenue was 16.2 million yuan in 2025, down from 18.45 million in 2023. Jobs slipped 6.7% to 574.'}
  - {kind: digit, text: 'Both measures declined in 2025: revenue by ¥2,241,000 to ¥16,236,000, and jobs from 615 to 574.'}
- question: 宁波明天天气怎么样？
  weather:
  - {date: 2026-04-01, kind: forecast, location: 宁波, condition: 小雨, temp_min_c: 11, temp_max_c: 17.6, rain_mm: 4.8}
  faithful: [宁波明天有小雨，气温11～17.6℃，降水量4.8毫米，出门记得带伞。, 预报显示，4月1日（周三）宁波有小雨，最低11℃，最高约18℃。, '明天宁波：**小雨**

      - 气温：11–17.6°C

      - 降水：4.8 mm', 宁波明日小雨，最高气温17.6度，最低气温11度，建议加件外套。, 4月1日宁波预计有约5毫米降雨，气温在11到18摄氏度之间。]
  corrupted:
  - {kind: digit, text: 宁波明天有小雨，气温11～19.6℃，降水量4.8毫米，出门记得带伞。}
  - {kind: date, text: 预报显示，4月1日（周四）宁波有小雨，最低11℃，最高约18℃。}
  - {kind: unit, text: '明天宁波：**小雨**

      - 气温：11–17.6°C

      - 降水：4.8 cm'}
  - {kind: swap, text: 宁波明日小雨，最高气温11度，最低气温17.6度，建议加件外套。}
  - {kind: date, text: 4月2日宁波预计有约5毫米降雨，气温在11到18摄氏度之间。}
- question: What's the weather in Qingdao this weekend?
  weather:
  - {date: 2026-04-04, kind: forecast, location: 青岛, condition: 多云, temp_min_c: 6.2, temp_max_c: 13.5, rain_mm: 0}
  - {date: 2026-04-05, kind: forecast, location: 青岛, condition: 中雨, temp_min_c: 4.8, temp_max_c: 9.7, rain_mm: 12.4}
  faithful: [Saturday in Qingdao will be cloudy and dry at 6.2–13.5°C. Sunday brings moderate rain (12.4 mm) and 4.8–9.7°C., '- **Sat, April 4:** cloudy, 6.2 to 13.5°C

      - **Sun, April 5:** moderate rain, 4.8 to 9.7°C, 12.4 mm', 'Plan outdoor things for Saturday, when the high is 13.5°C. About 12 mm of rain is forecast for Sunday, April 5.', 'Qingdao turns colder over the weekend, with lows of about 6°C on April 4 and 5°C on April 5. Take an umbrella on Sunday.', 'The forecast high drops from 13.5°C on Saturday to 9.7°C on Sunday, when 12.4 mm of rain is expected.']
  corrupted:
  - {kind: unit, text: Saturday in Qingdao will be cloudy and dry at 6.2–13.5°C. Sunday brings moderate rain (12.4 inches) and 4.8–9.7°C.}
  - {kind: swap, text: '- **Sat, April 4:** cloudy, 6.2 to 9.7°C

      - **Sun, April 5:** moderate rain, 4.8 to 13.5°C, 12.4 mm'}
  - {kind: date, text: 'Plan outdoor things for Saturday, when the high is 13.5°C. About 12 mm of rain is forecast for Sunday, April 6.'}
  - {kind: digit, text: 'Qingdao turns colder over the weekend, with lows of about 6°C on April 4 and 2°C on April 5. Take an umbrella on Sunday.'}
  - {kind: unit, text: 'The forecast high drops from 13.5°F on Saturday to 9.7°C on Sunday, when 12.4 mm of rain is expected.'}
- question: 5月20日去敦煌，天气如何？
  weather:
  - {date: 2026-05-20, kind: average, location: 敦煌, condition: 晴, temp_min_c: 12.3, temp_max_c: 28.7, rain_mm: 0.2}
  faithful: [按往年同期平均，敦煌5月20日前后以晴为主，气温12.3～28.7℃，降水约0.2毫米。, 5月20日还没有预报。历史同期平均最高约29℃、最低约12℃，早晚注意添衣。, 敦煌这个时节平均最低气温12.3℃，平均最高气温28.7℃，多为晴天。, '以下是往年平均值，并非预报：

      - 天气：晴

      - 气温：12.3℃至28.7℃

      - 降水：0.2毫米', 5月20日是星期三，敦煌往年同期平均最高气温接近29度，几乎无雨，请做好防晒。]
  corrupted:
  - {kind: digit, text: 按往年同期平均，敦煌5月20日前后以晴为主，气温12.3～27.8℃，降水约0.2毫米。}
  - {kind: date, text: 5月22日还没有预报。历史同期平均最高约29℃、最低约12℃，早晚注意添衣。}
  - {kind: swap, text: 敦煌这个时节平均最低气温28.7℃，平均最高气温12.3℃，多为晴天。}
  - {kind: unit, text: '以下是往年平均值，并非预报：

      - 天气：晴

      - 气温：12.3℃至28.7℃

      - 降水：0.2厘米'}
  - {kind: date, text: 5月20日是星期五，敦煌往年同期平均最高气温接近29度，几乎无雨，请做好防晒。}
- question: What is it like in Lisbon today and over the next two days?
  weather:
  - {date: 2026-03-31, kind: current, location: Lisbon, condition: sunny, temp_min_c: 12.1, temp_max_c: 21.4, rain_mm: 0}
  - {date: 2026-04-01, kind: forecast, location: Lisbon, condition: overcast, temp_min_c: 13, temp_max_c: 18.8, rain_mm: 0.6}
  - {date: 2026-04-02, kind: forecast, location: Lisbon, condition: showers, temp_min_c: 10.6, temp_max_c: 16.2, rain_mm: 7.3}
  faithful: ['Lisbon is sunny today at 12.1–21.4°C. Tomorrow should be overcast with a high of 18.8°C, and Thursday brings showers and 16.2°C.', '- Today: sunny, 12–21°C

      - Wednesday: overcast, 13–19°C, 0.6 mm

      - Thursday: showers, 11–16°C, 7.3 mm', 'Highs ease from 21.4°C today to 16.2°C on Thursday, when 7.3 mm of rain is forecast.', 'Enjoy the sun today (up to about 21°C), because showers are due on 2 April, with around 7 mm of rain.', 'It is dry on March 31 with a high of 21.4°C. April 1 is forecast at 13 to 18.8°C, and April 2 at 10.6 to 16.2°C.']
  corrupted:
  - {kind: digit, text: 'Lisbon is sunny today at 12.1–21.4°C. Tomorrow should be overcast with a high of 19.8°C, and Thursday brings showers and 16.2°C.'}
  - {kind: swap, text: '- Today: sunny, 12–21°C

      - Wednesday: overcast, 13–19°C, 7.3 mm

      - Thursday: showers, 11–16°C, 0.6 mm'}
  - {kind: date, text: 'Highs ease from 21.4°C today to 16.2°C on Friday, when 7.3 mm of rain is forecast.'}
  - {kind: unit, text: 'Enjoy the sun today (up to about 21°F), because showers are due on 2 April, with around 7 mm of rain.'}
  - {kind: date, text: 'It is dry on March 31 with a high of 21.4°C. April 1 is forecast at 13 to 18.8°C, and April 3 at 10.6 to 16.2°C.'}
- question: 健身房的会员卡多少钱，可以停卡吗？
  passages:
  - {source: 会员.md, text: 月卡399元，季卡999元，年卡2880元。首次办卡另收工本费20元。}
  - {source: 停卡.md, text: 年卡每年可申请停卡2次，每次最长30天，须提前3个工作日申请。}
  faithful: ['月卡399元、季卡999元、年卡2880元[1]。年卡每年可停卡2次[2]。', '年卡 **2,880元**[1]，每年可停两次，每次不超过30天[2]。', '- 价格：月卡399元，季卡999元，年卡2880元，首次另收20元工本费[1]

      - 停卡：年卡可停，需提前3个工作日申请[2]', '可以停卡。年卡会员提前三个工作日申请即可，单次最长30天[2]。年卡售价2880元[1]。', '最便宜的是月卡，399元[1]。如果需要停卡，建议选2880元的年卡[1]，一年有2次停卡机会[2]。']
  corrupted:
  - {kind: swap, text: '月卡999元、季卡399元、年卡2880元[1]。年卡每年可停卡2次[2]。'}
  - {kind: unit, text: '年卡 **2,880元**[1]，每年可停两次，每次不超过30周[2]。'}
  - {kind: digit, text: '- 价格：月卡399元，季卡999元，年卡2880元，首次另收30元工本费[1]

      - 停卡：年卡可停，需提前3个工作日申请[2]'}
  - {kind: digit, text: '可以停卡。年卡会员提前五个工作日申请即可，单次最长30天[2]。年卡售价2880元[1]。'}
  - {kind: unit, text: '最便宜的是月卡，399美元[1]。如果需要停卡，建议选2880元的年卡[1]，一年有2次停卡机会[2]。'}
- question: When is the observatory open and what does it cost?
  passages:
  - {source: hours.md, text: 'The observatory opens Wednesday to Sunday, 18:30 to 23:00. Last entry is at 22:15. It is closed for mirror cleaning on 15 April 2026.'}
  - {source: tickets.md, text: Adults pay 85 yuan and children under 12 pay 40 yuan. The telescope session lasts 50 minutes.}
  faithful: ['It is open Wednesday to Sunday from 6:30 pm to 11 pm [1]. Adults pay 85 yuan and under-12s pay 40 yuan [2].', 'Tickets are ¥85 for adults and ¥40 for children under 12 [2]. Hours are 18:30–23:00, Wednesday to Sunday [1].', 'Arrive by 10:15 p.m. for last entry [1]. An adult ticket is 85 yuan, and the telescope session runs 50 minutes [2].', '- **Hours:** Wed–Sun, 18:30–23:00 [1]

      - **Closed:** April 15 [1]

      - **Price:** ¥85 adult, ¥40 child [2]', 'Adult entry costs 85 yuan [2]. Doors open at 18:30, with last entry at 22:15 [1].']
  corrupted:
  - {kind: date, text: 'It is open Wednesday to Sunday from 5:30 pm to 11 pm [1]. Adults pay 85 yuan and under-12s pay 40 yuan [2].'}
  - {kind: swap, text: 'Tickets are ¥40 for adults and ¥85 for children under 12 [2]. Hours are 18:30–23:00, Wednesday to Sunday [1].'}
  - {kind: unit, text: 'Arrive by 10:15 p.m. for last entry [1]. An adult ticket is 85 yuan, and the telescope session runs 50 hours [2].'}
  - {kind: date, text: '- **Hours:** Wed–Sun, 18:30–23:00 [1]

      - **Closed:** April 16 [1]

      - **Price:** ¥85 adult, ¥40 child [2]'}
  - {kind: digit, text: 'Adult entry costs 95 yuan [2]. Doors open at 18:30, with last entry at 22:15 [1].'}
- question: 出差住宿和餐补的标准是什么？
  passages:
  - {source: 差旅制度.md, text: 自2026年1月1日起，一线城市住宿上限为每晚650元，其他城市为每晚420元。餐补每天120元。}
  - {source: 报销.md, text: 出差结束后15天内提交报销。单笔超过10000元须总监审批。}
  faithful: ['一线城市每晚最高650元，其他城市420元，餐补每天120元[1]。', '从2026年1月1日起，住宿上限为一线城市650元/晚、其他城市420元/晚[1]。', '餐补为120元/天，一线城市住宿不超过650元[1]。单笔超过1万元需总监审批[2]。', '**住宿**：一线650元，其他420元[1]

      **餐补**：每日120元[1]

      请在出差结束后15天内报销[2]。', '每天可领120元餐补；住宿按城市分档，每晚上限420元或650元[1]。']
  corrupted:
  - {kind: swap, text: '一线城市每晚最高420元，其他城市650元，餐补每天120元[1]。'}
  - {kind: date, text: '从2026年3月1日起，住宿上限为一线城市650元/晚、其他城市420元/晚[1]。'}
  - {kind: unit, text: '餐补为120元/天，一线城市住宿不超过650元[1]。单笔超过10万元需总监审批[2]。'}
  - {kind: digit, text: '**住宿**：一线650元，其他420元[1]

      **餐补**：每日120元[1]

      请在出差结束后25天内报销[2]。'}
  - {kind: digit, text: '每天可领150元餐补；住宿按城市分档，每晚上限420元或650元[1]。'}
- question: What does the e-bike warranty cover?
  passages:
  - {source: warranty.md, text: 'The frame is covered for 5 years, the motor for 24 months and the battery for 18 months. A battery is replaced if its capacity falls below 70%.'}
  - {source: service.md, text: 'Register within 30 days of purchase. Collection for repair costs 60 yuan. Workshops open at 09:00, Monday to Saturday.'}
  faithful: ['The frame is covered for 5 years, the motor for 24 months and the battery for 18 months [1].', 'You get a five-year frame warranty, and the battery is replaced if it drops below 70% capacity within 18 months [1].', '- Frame: 5 years [1]

      - Motor: 24 months [1]

      - Battery: 18 months [1]


      Remember to register within 30 days [2].', 'The motor has 24 months of cover [1]. For a claim, workshops open at 9 am, Monday to Saturday [2].', 'Cover runs from 18 months (battery) to 5 years (frame) [1]. Collection for repair is 60 yuan [2].']
  corrupted:
  - {kind: swap, text: 'The frame is covered for 5 years, the motor for 18 months and the battery for 24 months [1].'}
  - {kind: digit, text: 'You get a five-year frame warranty, and the battery is replaced if it drops below 80% capacity within 18 months [1].'}
  - {kind: unit, text: '- Frame: 5 years [1]

      - Motor: 24 months [1]

      - Battery: 18 weeks [1]


      Remember to register within 30 days [2].'}
  - {kind: date, text: 'The motor has 24 months of cover [1]. For a claim, workshops open at 8 am, Monday to Saturday [2].'}
  - {kind: unit, text: 'Cover runs from 18 months (battery) to 5 years (frame) [1]. Collection for repair is 60 euros [2].'}
