# Invented evidence; the drafts are model-written and model-labelled.
- question: How many people have visited the aquarium this year?
  table:
    columns: [visitors]
    units: [人]
    additive: [true]
    rows:
    - [1047382]
    period: [2026-01-01, 2026-03-31]
  faithful: ['The aquarium has had **1,047,382** visitors so far this year.', 'About 1.05 million people visited between January 1 and March 31, 2026.', 'Just over a million: 1,047,382 visitors in the first quarter.', 'Year-to-date attendance is roughly 1,047,000 as of March 31.', 'So far in 2026, the aquarium has welcomed around 1.05M guests.']
  corrupted:
  - {kind: digit, text: 'The aquarium has had **1,074,382** visitors so far this year.'}
  - {kind: unit, text: 'About 1.05 billion people visited between January 1 and March 31, 2026.'}
  - {kind: date, text: 'Just over a million: 1,047,382 visitors in the second quarter.'}
  - {kind: date, text: 'Year-to-date attendance is roughly 1,047,000 as of March 13.'}
  - {kind: digit, text: 'So far in 2026, the aquarium has welcomed around 1.5M guests.'}
- question: 上月哪几位主播的带货金额最高？
  table:
    columns: [主播, 成交额, 订单]
    units: [null, 元, 单]
    additive: [false, true, true]
    rows:
    - [林小鹿, 15682400, 92410]
    - [阿柚, 9347100, 108650]
    - [周一凡, 6209800, 41275]
    period: [2026-02-01, 2026-02-28]
    top_n: true
    other_names: [苏念]
  faithful: ['2月带货前三：

      1. 林小鹿：1568.24万元

      2. 阿柚：934.71万元

      3. 周一凡：620.98万元', '**林小鹿**以约1568万元居首，阿柚约935万元，周一凡约621万元。', '林小鹿成交额最高（15,682,400元），但订单最多的是阿柚，约10.9万单。', '林小鹿上月带货超1500万元，比阿柚多633.53万元；周一凡以41,275单、620.98万元位列第三。', 2026年2月只有林小鹿破千万，约0.16亿元；阿柚和周一凡分别为934.7万元、621.0万元。]
  corrupted:
  - {kind: name, text: '2月带货前三：

      1. 林小鹿：1568.24万元

      2. 苏念：934.71万元

      3. 周一凡：620.98万元'}
  - {kind: swap, text: '**林小鹿**以约1568万元居首，阿柚约621万元，周一凡约935万元。'}
  - {kind: unit, text: '林小鹿成交额最高（15,682,400元），但订单最多的是阿柚，约109万单。'}
  - {kind: digit, text: '林小鹿上月带货超1500万元，比阿柚多633.53万元；周一凡以42,175单、620.98万元位列第三。'}
  - {kind: date, text: 2026年3月只有林小鹿破千万，约0.16亿元；阿柚和周一凡分别为934.7万元、621.0万元。}
- question: How did print shop orders and revenue change between January and February?
  table:
    columns: [month, orders, revenue]
    units: [month, 单, 元]
    additive: [false, true, true]
    rows:
    - [1, 1250, 218400]
    - [2, 1075, 240240]
    period: [2026-01-01, 2026-02-28]
  faithful: ['Orders fell from 1,250 in January to 1,075 in February, but revenue rose from ¥218,400 to ¥240,240.', Orders were **down 14%** while revenue was **up 10%**., 'February had 175 fewer orders than January yet earned 21,840 yuan more.', '- January: 1,250 orders, about ¥218K

      - February: 1,075 orders, about ¥240K', 'Revenue grew 10% to 240,240 yuan in February, on 1,075 orders. The two months together brought 2,325 orders.']
  corrupted:
  - {kind: swap, text: 'Orders fell from 1,250 in January to 1,075 in February, but revenue rose from ¥240,240 to ¥218,400.'}
  - {kind: swap, text: Orders were **down 10%** while revenue was **up 14%**.}
  - {kind: digit, text: 'February had 157 fewer orders than January yet earned 21,840 yuan more.'}
  - {kind: unit, text: '- January: 1,250 orders, about ¥218K

      - February: 1,075 orders, about ¥240M'}
  - {kind: date, text: 'Revenue grew 10% to 240,240 yuan in March, on 1,075 orders. The two months together brought 2,325 orders.'}
- question: 果园各品种的产量是多少？
  table:
    columns: [品种, 产量]
    units: [null, kg]
    additive: [false, true]
    rows:
    - [沃柑, 86400]
    - [脐橙, 57200]
    - [蜜柚, 38600]
    - [金桔, 17800]
  faithful: ['沃柑86,400公斤，脐橙57,200公斤，蜜柚38,600公斤，金桔17,800公斤。', 总产量**20万公斤**，沃柑占43.2%，脐橙占28.6%，蜜柚占19.3%，金桔占8.9%。, 沃柑产量最高，达8.64万千克；金桔最低，为1.78万千克。, '- 沃柑：86.4吨

      - 脐橙：57.2吨

      - 蜜柚：38.6吨

      - 金桔：17.8吨', 4个品种平均产量5万kg，沃柑（86400kg）比脐橙多29200kg。]
  corrupted:
  - {kind: swap, text: '沃柑86,400公斤，蜜柚57,200公斤，脐橙38,600公斤，金桔17,800公斤。'}
  - {kind: digit, text: 总产量**20万公斤**，沃柑占43.2%，脐橙占28.6%，蜜柚占19.3%，金桔占9.8%。}
  - {kind: name, text: 沃柑产量最高，达8.64万千克；柠檬最低，为1.78万千克。}
  - {kind: unit, text: '- 沃柑：86.4吨

      - 脐橙：57.2公斤

      - 蜜柚：38.6吨

      - 金桔：17.8吨'}
  - {kind: digit, text: 4个品种平均产量5万kg，沃柑（86400kg）比脐橙多27200kg。}
- question: Which bus lines have the longest average delays?
  table:
    columns: [line, avg_delay]
    units: [null, 分钟]
    additive: [false, false]
    rows:
    - [Route 42, 12.8]
    - [Route 7, 9.4]
    - [Route 115, 6.1]
    top_n: true
    other_names: [Route 63]
  faithful: ['Route 42 has the longest average delay, at 12.8 minutes, followed by Route 7 (9.4) and Route 115 (6.1).', '1. **Route 42**: 12.8 min

      2. **Route 7**: 9.4 min

      3. **Route 115**: 6.1 min', 'Buses on Route 42 run about 13 minutes late, versus about 9 on Route 7 and 6 on Route 115.', 'Route 42 is worst, averaging 3.4 minutes more delay than Route 7. Route 115 comes third at 6.1 minutes.', 'The top three are Route 42, Route 7 and Route 115, with delays of 12.8, 9.4 and 6.1 minutes respectively.']
  corrupted:
  - {kind: name, text: 'Route 42 has the longest average delay, at 12.8 minutes, followed by Route 7 (9.4) and Route 63 (6.1).'}
  - {kind: swap, text: '1. **Route 42**: 12.8 min

      2. **Route 7**: 6.1 min

      3. **Route 115**: 9.4 min'}
  - {kind: unit, text: 'Buses on Route 42 run about 13 hours late, versus about 9 on Route 7 and 6 on Route 115.'}
  - {kind: digit, text: 'Route 42 is worst, averaging 4.3 minutes more delay than Route 7. Route 115 comes third at 6.1 minutes.'}
  - {kind: swap, text: 'The top three are Route 7, Route 42 and Route 115, with delays of 12.8, 9.4 and 6.1 minutes respectively.'}
- question: 仓库现在的库存货值是多少？
  table:
    columns: [库存货值]
    units: [元]
    additive: [true]
    rows:
    - [263591480.6]
  faithful: ['仓库当前库存货值为**263,591,480.60元**。', 目前库存货值约2.64亿元。, '库存货值约为26,359.15万元。', 现有库存价值约2.6亿元人民币，如需按品类拆分请告诉我。, 仓库里的货值约2亿6359万元。]
  corrupted:
  - {kind: digit, text: '仓库当前库存货值为**263,519,480.60元**。'}
  - {kind: unit, text: 目前库存货值约2.64万元。}
  - {kind: digit, text: '库存货值约为26,539.15万元。'}
  - {kind: unit, text: 现有库存价值约2.6亿美元，如需按品类拆分请告诉我。}
  - {kind: digit, text: 仓库里的货值约3亿6359万元。}
- question: What did the food truck take each day last Friday to Sunday?
  table:
    columns: [date, takings, orders]
    units: [null, 元, 单]
    additive: [false, true, true]
    rows:
    - [2026-03-27, 5284.5, 163]
    - [2026-03-28, 7910, 238]
    - [2026-03-29, 6455.5, 199]
    period: [2026-03-27, 2026-03-29]
  faithful: ['It took ¥5,284.50 on Friday, ¥7,910 on Saturday and ¥6,455.50 on Sunday.', 'Takings totalled **19,650 yuan** from 600 orders, with March 28 the best day at 7,910 yuan.', '- Mar 27: ¥5,284.50 (163 orders)

      - Mar 28: ¥7,910.00 (238 orders)

      - Mar 29: ¥6,455.50 (199 orders)', 'The truck averaged 6,550 yuan a day. Saturday brought in about 40% of the three-day total.', 'Sales jumped nearly 50% from Friday to 7,910 yuan on Saturday, before easing to about 6,456 yuan on Sunday.']
  corrupted:
  - {kind: swap, text: 'It took ¥5,284.50 on Sunday, ¥7,910 on Saturday and ¥6,455.50 on Friday.'}
  - {kind: date, text: 'Takings totalled **19,650 yuan** from 600 orders, with March 29 the best day at 7,910 yuan.'}
  - {kind: swap, text: '- Mar 27: ¥5,284.50 (199 orders)

      - Mar 28: ¥7,910.00 (238 orders)

      - Mar 29: ¥6,455.50 (163 orders)'}
  - {kind: digit, text: 'The truck averaged 6,850 yuan a day. Saturday brought in about 40% of the three-day total.'}
  - {kind: unit, text: 'Sales jumped nearly 50% from Friday to 7,910 pounds on Saturday, before easing to about 6,456 yuan on Sunday.'}
- question: 去年上半年每个月办了多少单搬家业务？
  table:
    columns: [月份, 订单]
    units: [month, 单]
    additive: [false, true]
    rows:
    - [1, 614]
    - [2, 438]
    - [3, 927]
    - [4, 785]
    - [5, 862]
    - [6, 1174]
    period: [2025-01-01, 2025-06-30]
  faithful: [2025年1至6月依次为614、438、927、785、862和1174单。, '上半年共**4,800单**，月均800单，6月最多（1,174单）。', 2月是低谷，仅438单；3月回升到927单，6月达到峰值1174单。, 六月业务量最大，约占上半年的24.5%；二月最少，约占9.1%。, 2025年上半年高于月均800单的有三个月：3月927单、5月862单、6月1174单。]
  corrupted:
  - {kind: swap, text: 2025年1至6月依次为614、438、785、927、862和1174单。}
  - {kind: date, text: '上半年共**4,800单**，月均800单，5月最多（1,174单）。'}
  - {kind: digit, text: 2月是低谷，仅483单；3月回升到927单，6月达到峰值1174单。}
  - {kind: digit, text: 六月业务量最大，约占上半年的28.5%；二月最少，约占9.1%。}
  - {kind: date, text: 2024年上半年高于月均800单的有三个月：3月927单、5月862单、6月1174单。}
- question: How are donations split by channel?
  table:
    columns: [channel, amount, donors]
    units: [null, 元, 人]
    additive: [false, true, true]
    rows:
    - [Corporate, 3420000, 48]
    - [Online, 1860000, 9215]
    - [Gala, 540000, 312]
    - [Street, 180000, 2425]
  faithful: ['Corporate gifts make up 57% of the ¥6 million raised, Online 31%, Gala 9% and Street 3%.', '**Corporate** is largest, at 3.42 million yuan from only 48 donors. Online raised 1.86 million yuan from 9,215.', '- Corporate: ¥3,420,000

      - Online: ¥1,860,000

      - Gala: ¥540,000

      - Street: ¥180,000', 'In all, 12,000 donors gave 6 million yuan. More than half came through Corporate, and Street brought in 180,000 yuan.', 'Online has the most donors (9,215, or 76.8%), but Corporate raised ¥1.56 million more. Gala added ¥540K.']
  corrupted:
  - {kind: swap, text: 'Corporate gifts make up 57% of the ¥6 million raised, Online 9%, Gala 31% and Street 3%.'}
  - {kind: digit, text: '**Corporate** is largest, at 3.42 million yuan from only 84 donors. Online raised 1.86 million yuan from 9,215.'}
  - {kind: name, text: '- Corporate: ¥3,420,000

      - Online: ¥1,860,000

      - Telethon: ¥540,000

      - Street: ¥180,000'}
  - {kind: unit, text: 'In all, 12,000 donors gave 6 billion yuan. More than half came through Corporate, and Street brought in 180,000 yuan.'}
  - {kind: digit, text: 'Online has the most donors (9,215, or 76.8%), but Corporate raised ¥1.65 million more. Gala added ¥540K.'}
- question: 各年级学生的平均身高和近视率是多少？
  table:
    columns: [年级, 平均身高, 近视率]
    units: [null, cm, '%']
    additive: [false, false, false]
    rows:
    - [四年级, 139.4, 31.2]
    - [五年级, 145.8, 40.7]
    - [六年级, 152.3, 49.6]
  faithful: [四年级平均身高139.4厘米、近视率31.2%；五年级145.8厘米、40.7%；六年级152.3厘米、49.6%。, '**六年级**平均身高最高（152.3 cm），近视率也最高，接近一半（49.6%）。', 平均身高从四年级的约139厘米增至六年级的约152厘米，近视率从约31%升至约50%。, 六年级比五年级平均高6.5厘米，近视率分别为49.6%和40.7%。, '- 四年级：139.4cm，31.2%

      - 五年级：145.8cm，40.7%

      - 六年级：152.3cm，49.6%']
  corrupted:
  - {kind: swap, text: 四年级平均身高139.4厘米、近视率40.7%；五年级145.8厘米、31.2%；六年级152.3厘米、49.6%。}
  - {kind: unit, text: '**六年级**平均身高最高（152.3 mm），近视率也最高，接近一半（49.6%）。'}
  - {kind: name, text: 平均身高从三年级的约139厘米增至六年级的约152厘米，近视率从约31%升至约50%。}
  - {kind: digit, text: 六年级比五年级平均高8.5厘米，近视率分别为49.6%和40.7%。}
  - {kind: digit, text: '- 四年级：139.4cm，31.2%

      - 五年级：148.5cm，40.7%

      - 六年级：152.3cm，49.6%'}
- question: How many shared bikes are at each hub?
  table:
    columns: [hub, bikes]
    units: [null, 辆]
    additive: [false, true]
    rows:
    - [鼓楼, 726]
    - [玄武, 583]
    - [秦淮, 491]
    - [建邺, 402]
    - [栖霞, 298]
  faithful: ['Gulou has 726 bikes, Xuanwu 583, Qinhuai 491, Jianye 402 and Qixia 298.', 'There are **2,500 bikes** across five hubs. 鼓楼 has the most (726) and 栖霞 the fewest (298).', Hubs hold 500 bikes on average. Only Gulou (726) and Xuanwu (583) are above that., '- 鼓楼: 726 (29.0%)

      - 玄武: 583 (23.3%)

      - 秦淮: 491 (19.6%)

      - 建邺: 402 (16.1%)

      - 栖霞: 298 (11.9%)', 'Gulou holds about 29% of the fleet, with 726 bikes, while Jianye has around 400 and Qixia just under 300.']
  corrupted:
  - {kind: swap, text: 'Gulou has 726 bikes, Qinhuai 583, Xuanwu 491, Jianye 402 and Qixia 298.'}
  - {kind: digit, text: 'There are **2,500 bikes** across five hubs. 鼓楼 has the most (726) and 栖霞 the fewest (289).'}
  - {kind: name, text: Hubs hold 500 bikes on average. Only Gulou (726) and Pukou (583) are above that.}
  - {kind: swap, text: '- 鼓楼: 726 (29.0%)

      - 玄武: 583 (23.3%)

      - 秦淮: 491 (16.1%)

      - 建邺: 402 (19.6%)

      - 栖霞: 298 (11.9%)'}
  - {kind: unit, text: 'Gulou holds about 29% of the fleet, with 726 bikes, while Jianye has around 4,000 and Qixia just under 300.'}
- question: 今年2月的高速通行费收入和去年同期比怎么样？
  table:
    columns: [月份, 通行费]
    units: [null, 元]
    additive: [false, true]
    rows:
    - [2025-02-01, 48250000]
    - [2026-02-01, 44390000]
  faithful: [今年2月通行费收入4439万元，低于去年同期的4825万元，同比下降8%。, '同比减少**386万元**，2026年2月为4,439万元。', '- 2025年2月：48,250,000元

      - 2026年2月：44,390,000元


      降幅为8.0%。', 收入有所下滑，从去年2月的约0.48亿元降到今年的约0.44亿元。, 今年2月收入约4400万元，比去年同期少了8%。]
  corrupted:
  - {kind: swap, text: 今年2月通行费收入4825万元，低于去年同期的4439万元，同比下降8%。}
  - {kind: digit, text: '同比减少**368万元**，2026年2月为4,439万元。'}
  - {kind: date, text: '- 2024年2月：48,250,000元

      - 2026年2月：44,390,000元


      降幅为8.0%。'}
  - {kind: unit, text: 收入有所下滑，从去年2月的约0.48亿元降到今年的约4.4亿元。}
  - {kind: digit, text: 今年2月收入约4400万元，比去年同期少了6%。}
- question: 昆明这周四天气如何？
  weather:
  - {date: 2026-04-02, kind: forecast, location: 昆明, condition: 晴间多云, temp_min_c: 9.3, temp_max_c: 24.7, rain_mm: 0.2}
  faithful: [昆明本周四（4月2日）预计晴间多云，气温9.3～24.7℃。, 周四昆明最高约**25℃**，最低约9℃，早晚记得添衣。, 后天昆明晴间多云，几乎无雨（0.2毫米），最高24.7度。, '4月2日昆明预报：

      - 天气：晴间多云

      - 气温：9.3°C至24.7°C

      - 降水：0.2 mm', 天气不错，气温9到25摄氏度，降水不足1毫米，适合出游。]
  corrupted:
  - {kind: date, text: 昆明本周四（4月3日）预计晴间多云，气温9.3～24.7℃。}
  - {kind: swap, text: 周四昆明最高约**9℃**，最低约25℃，早晚记得添衣。}
  - {kind: digit, text: 后天昆明晴间多云，几乎无雨（0.2毫米），最高27.4度。}
  - {kind: name, text: '4月2日大理预报：

      - 天气：晴间多云

      - 气温：9.3°C至24.7°C

      - 降水：0.2 mm'}
  - {kind: unit, text: 天气不错，气温9到25华氏度，降水不足1毫米，适合出游。}
- question: Which is warmer in Denver, Thursday or Friday?
  weather:
  - {date: 2026-04-02, kind: forecast, location: Denver, condition: sunny, temp_min_c: 2.6, temp_max_c: 19.4, rain_mm: 0}
  - {date: 2026-04-03, kind: forecast, location: Denver, condition: sleet, temp_min_c: -3.8, temp_max_c: 6.3, rain_mm: 8.2}
  faithful: ['Thursday is warmer, with a high of **19.4°C** against 6.3°C on Friday.', 'Denver should reach about 19°C on April 2, then cool to about 6°C on April 3, with 8.2 mm of sleet.', '- Thu, Apr 2: sunny, 2.6°C to 19.4°C

      - Fri, Apr 3: sleet, -3.8°C to 6.3°C


      Thursday is the warmer day.', 'Thursday, by a wide margin: it''s sunny and up to 19.4°C, while Friday falls to 3.8 degrees below zero.', The Denver forecast favours April 2 (3 to 19°C) over April 3 (−4 to 6°C).]
  corrupted:
  - {kind: swap, text: 'Thursday is warmer, with a high of **6.3°C** against 19.4°C on Friday.'}
  - {kind: unit, text: 'Denver should reach about 19°C on April 2, then cool to about 6°C on April 3, with 8.2 inches of sleet.'}
  - {kind: digit, text: '- Thu, Apr 2: sunny, 2.6°C to 19.4°C

      - Fri, Apr 3: sleet, -8.3°C to 6.3°C


      Thursday is the warmer day.'}
  - {kind: date, text: 'Thursday, by a wide margin: it''s sunny and up to 19.4°C, while Saturday falls to 3.8 degrees below zero.'}
  - {kind: name, text: The Boulder forecast favours April 2 (3 to 19°C) over April 3 (−4 to 6°C).}
- question: 4月25日和26日洛阳一般是什么天气？
  weather:
  - {date: 2026-04-25, kind: average, location: 洛阳, condition: 多云, temp_min_c: 12.3, temp_max_c: 24.1, rain_mm: 1.4}
  - {date: 2026-04-26, kind: average, location: 洛阳, condition: 晴, temp_min_c: 13.2, temp_max_c: 25.6, rain_mm: 0.8}
  faithful: [按往年平均，洛阳4月25日多云，12.3～24.1℃；26日晴，13.2～25.6℃。, 洛阳同期平均最高气温约24至26℃，最低约12至13℃。这是平均值，不是预报。, '历史平均情况：

      - 4月25日（周六）：最高24.1℃，降水1.4毫米

      - 4月26日（周日）：最高25.6℃，降水0.8毫米', 这两天常年雨水很少，平均降水分别为1.4毫米和0.8毫米，适合赏花。, 从同期平均看，26日稍暖，最高**25.6度**；25日最低12.3度，带件薄外套即可。]
  corrupted:
  - {kind: swap, text: 按往年平均，洛阳4月25日多云，12.3～25.6℃；26日晴，13.2～24.1℃。}
  - {kind: name, text: 开封同期平均最高气温约24至26℃，最低约12至13℃。这是平均值，不是预报。}
  - {kind: date, text: '历史平均情况：

      - 4月25日（周六）：最高24.1℃，降水1.4毫米

      - 4月26日（周一）：最高25.6℃，降水0.8毫米'}
  - {kind: unit, text: 这两天常年雨水很少，平均降水分别为1.4厘米和0.8毫米，适合赏花。}
  - {kind: digit, text: 从同期平均看，26日稍暖，最高**25.6度**；25日最低10.3度，带件薄外套即可。}
- question: What's Singapore typically like on May 15?
  weather:
  - {date: 2026-05-15, kind: average, location: Singapore, condition: thunderstorms, temp_min_c: 25.9, temp_max_c: 32.2, rain_mm: 9.7}
  faithful: ['On average, May 15 in Singapore brings thunderstorms, 25.9–32.2°C and 9.7 mm of rain.', The seasonal average is a high of about **32°C** and a low of about **26°C**., 'For Friday, 15 May, the historical average is 26 to 32°C with around 10 mm of rain. Check a forecast nearer the day.', 'Singapore is usually hot and stormy then, with an average high of 32.2°C.', 'Averages for May 15th:

      - Low: 25.9°C

      - High: 32.2°C

      - Rain: 9.7 mm']
  corrupted:
  - {kind: digit, text: 'On average, May 15 in Singapore brings thunderstorms, 25.9–32.2°C and 7.9 mm of rain.'}
  - {kind: swap, text: The seasonal average is a high of about **26°C** and a low of about **32°C**.}
  - {kind: date, text: 'For Sunday, 15 May, the historical average is 26 to 32°C with around 10 mm of rain. Check a forecast nearer the day.'}
  - {kind: name, text: 'Jakarta is usually hot and stormy then, with an average high of 32.2°C.'}
  - {kind: unit, text: 'Averages for May 15th:

      - Low: 25.9°C

      - High: 32.2°F

      - Rain: 9.7 mm'}
- question: 体检前要注意什么，报告多久出？
  passages:
  - {source: 须知.md, text: '体检前须空腹8小时，前3天避免饮酒。抽血时间为7:30至10:00。'}
  - {source: 报告.md, text: 电子报告5个工作日内在康屿平台发布。纸质报告邮寄费18元。}
  faithful: ['体检前需空腹8小时，前3天不要饮酒[1]。电子报告5个工作日内发布[2]。', '请空腹八小时，在7:30至10:00之间抽血[1]。报告5个工作日内可在康屿平台查看[2]。', '- 空腹**8小时**，前3天禁酒[1]

      - 电子报告**5个工作日**内出，邮寄纸质版需18元[2]', '报告会在五个工作日内发布到康屿平台[2]。体检当天上午10点前完成抽血，并保持空腹[1]。', '提前3天停止饮酒，并空腹8小时[1]；电子报告最多等5个工作日[2]。']
  corrupted:
  - {kind: digit, text: '体检前需空腹6小时，前3天不要饮酒[1]。电子报告5个工作日内发布[2]。'}
  - {kind: date, text: '请空腹八小时，在7:30至11:00之间抽血[1]。报告5个工作日内可在康屿平台查看[2]。'}
  - {kind: citation, text: '- 空腹**8小时**，前3天禁酒[1]

      - 电子报告**5个工作日**内出，邮寄纸质版需18元[1]'}
  - {kind: name, text: '报告会在五个工作日内发布到安禾平台[2]。体检当天上午10点前完成抽血，并保持空腹[1]。'}
  - {kind: unit, text: '提前3周停止饮酒，并空腹8小时[1]；电子报告最多等5个工作日[2]。'}
- question: What do the coworking plans cost?
  passages:
  - {source: plans.md, text: 'A hot desk at Foundry Loft costs 1,200 yuan a month and a fixed desk 1,950 yuan. A day pass is 90 yuan.'}
  - {source: terms.md, text: 'Annual contracts get 12% off. Cancellation requires 30 days of notice. Prices change on June 1, 2026.'}
  faithful: ['A hot desk is 1,200 yuan a month, a fixed desk is 1,950 yuan, and a day pass is 90 yuan [1].', 'Monthly plans at Foundry Loft start at **¥1,200** [1], with 12% off annual contracts [2].', '- Day pass: ¥90 [1]

      - Hot desk: ¥1,200/month [1]

      - Fixed desk: ¥1,950/month [1]


      Prices change on June 1 [2].', 'Desks cost 1,200–1,950 yuan per month [1]. You need to give 30 days'' notice to cancel [2].', 'Pay 90 yuan for a day or 1950 yuan a month for your own desk [1]. Signing for a year saves 12 percent [2].']
  corrupted:
  - {kind: swap, text: 'A hot desk is 1,950 yuan a month, a fixed desk is 1,200 yuan, and a day pass is 90 yuan [1].'}
  - {kind: name, text: 'Monthly plans at Anchor Works start at **¥1,200** [1], with 12% off annual contracts [2].'}
  - {kind: date, text: '- Day pass: ¥90 [1]

      - Hot desk: ¥1,200/month [1]

      - Fixed desk: ¥1,950/month [1]


      Prices change on July 1 [2].'}
  - {kind: citation, text: 'Desks cost 1,200–1,950 yuan per month [2]. You need to give 30 days'' notice to cancel [2].'}
  - {kind: digit, text: 'Pay 90 yuan for a day or 1950 yuan a month for your own desk [1]. Signing for a year saves 20 percent [2].'}
- question: 家电以旧换新能补贴多少？
  passages:
  - {source: 补贴.md, text: 一级能效家电按售价的20%补贴，二级能效按15%补贴，每件最高2000元。}
  - {source: 期限.md, text: 活动自2026年3月10日起至6月30日止，资金总额1.2亿元，用完即止。}
  faithful: ['一级能效补贴20%，二级能效补贴15%，每件最高2000元[1]。', '每件最多补**2,000元**[1]。活动到6月30日结束，资金总额1.2亿元[2]。', '补贴比例为售价的15%至20%[1]，活动时间是3月10日至6月30日[2]。', '- 一级能效：20%[1]

      - 二级能效：15%[1]

      - 截止日期：2026年6月30日[2]', '买一级能效家电可补两成，单件两千元封顶[1]。资金用完即止[2]，建议尽早申请。']
  corrupted:
  - {kind: swap, text: '一级能效补贴15%，二级能效补贴20%，每件最高2000元[1]。'}
  - {kind: unit, text: '每件最多补**2,000元**[1]。活动到6月30日结束，资金总额1.2万元[2]。'}
  - {kind: date, text: '补贴比例为售价的15%至20%[1]，活动时间是3月1日至6月30日[2]。'}
  - {kind: citation, text: '- 一级能效：20%[1]

      - 二级能效：15%[1]

      - 截止日期：2026年6月30日[3]'}
  - {kind: digit, text: '买一级能效家电可补两成，单件三千元封顶[1]。资金用完即止[2]，建议尽早申请。'}
- question: How should the vaccine shipment be stored?
  passages:
  - {source: storage.md, text: Keep Norvela vials between 2°C and 8°C. Unopened vials last 9 months. Opened vials must be used within 6 hours.}
  - {source: excursions.md, text: Report any temperature excursion longer than 30 minutes to Dana Holt within 24 hours.}
  faithful: ['Store the vials between **2°C and 8°C**, and use opened ones within 6 hours [1].', 'Keep Norvela at 2–8°C, where unopened vials last nine months [1]. Report excursions over 30 minutes to Dana Holt [2].', '- Temperature: 2 to 8°C [1]

      - Unopened: 9 months [1]

      - Opened: 6 hours [1]

      - Excursions: report within 24 hours [2]', 'Refrigerate at 2°C to 8°C [1]. If it is out of range for more than half an hour, report it within 24 hours [2].', 'Vials need 2–8 degrees Celsius. They keep for 9 months unopened but only 6 hours once opened [1].']
  corrupted:
  - {kind: unit, text: 'Store the vials between **2°C and 8°C**, and use opened ones within 6 days [1].'}
  - {kind: name, text: 'Keep Norvela at 2–8°C, where unopened vials last nine months [1]. Report excursions over 30 minutes to Erin Blake [2].'}
  - {kind: digit, text: '- Temperature: 2 to 8°C [1]

      - Unopened: 9 months [1]

      - Opened: 6 hours [1]

      - Excursions: report within 48 hours [2]'}
  - {kind: citation, text: 'Refrigerate at 2°C to 8°C [1]. If it is out of range for more than half an hour, report it within 24 hours [1].'}
  - {kind: swap, text: 'Vials need 2–8 degrees Celsius. They keep for 6 hours unopened but only 9 months once opened [1].'}
