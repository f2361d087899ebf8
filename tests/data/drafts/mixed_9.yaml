# Invented evidence; the drafts are model-written and model-labelled.
- question: 本月献血站一共接待了多少人？
  table:
    columns: [献血人数]
    units: [人]
    additive: [true]
    rows:
    - [23617]
    period: [2026-03-01, 2026-03-31]
  faithful: ['本月一共接待了 **23,617人**。', 3月献血人数约2.36万人。, 2026年3月1日—3月31日，献血站累计接待23617人。, '本月有两万三千多人前来献血，准确人数为23,617人。', 3月份共接待约2.4万名献血者。需要按日查看的话可以告诉我。]
  corrupted:
  - {kind: digit, text: '本月一共接待了 **23,167人**。'}
  - {kind: unit, text: 3月献血人数约23.6万人。}
  - {kind: date, text: 2026年3月1日—3月21日，献血站累计接待23617人。}
  - {kind: digit, text: '本月有两万八千多人前来献血，准确人数为23,617人。'}
  - {kind: date, text: 2月份共接待约2.4万名献血者。需要按日查看的话可以告诉我。}
- question: Who were our top five estate agents by commission this quarter?
  table:
    columns: [agent, commission, deals]
    units: [null, 元, 单]
    additive: [false, true, true]
    rows:
    - [周敏, 486250, 19]
    - [郑凯, 412780, 23]
    - [何雨, 357400, 14]
    - [唐磊, 298660, 17]
    - [许静, 241930, 11]
    period: [2026-01-01, 2026-03-31]
    top_n: true
    other_names: [罗斌]
  faithful: ['1. **周敏**: ¥486,250

      2. **郑凯**: ¥412,780

      3. **何雨**: ¥357,400

      4. **唐磊**: ¥298,660

      5. **许静**: ¥241,930', 'Zhou Min earned ¥486,250 from 19 deals, ahead of Zheng Kai with ¥412,780 from 23. He Yu, Tang Lei and Xu Jing complete the top five.', 'In Q1 2026 the leaders were 周敏 (¥486K), 郑凯 (¥413K), 何雨 (¥357K), 唐磊 (¥299K) and 许静 (¥242K).', '周敏 ranks first with about 0.49 million yuan, although 郑凯 closed the most deals of the five (23). 何雨, 唐磊 and 许静 follow.', 'Commissions in the top five run from 241,930 yuan for 许静 to 486,250 yuan for 周敏. In between are 郑凯, 何雨 and 唐磊.']
  corrupted:
  - {kind: digit, text: '1. **周敏**: ¥486,250

      2. **郑凯**: ¥412,780

      3. **何雨**: ¥375,400

      4. **唐磊**: ¥298,660

      5. **许静**: ¥241,930'}
  - {kind: swap, text: 'Zheng Kai earned ¥486,250 from 19 deals, ahead of Zhou Min with ¥412,780 from 23. He Yu, Tang Lei and Xu Jing complete the top five.'}
  - {kind: date, text: 'In Q2 2026 the leaders were 周敏 (¥486K), 郑凯 (¥413K), 何雨 (¥357K), 唐磊 (¥299K) and 许静 (¥242K).'}
  - {kind: unit, text: '周敏 ranks first with about 0.49 billion yuan, although 郑凯 closed the most deals of the five (23). 何雨, 唐磊 and 许静 follow.'}
  - {kind: swap, text: 'Commissions in the top five run from 241,930 yuan for 罗斌 to 486,250 yuan for 周敏. In between are 郑凯, 何雨 and 唐磊.'}
- question: 家具厂今年2月的销售额和去年2月比怎么样？
  table:
    columns: [月份, 销售额]
    units: [null, 元]
    additive: [false, true]
    rows:
    - [2025-02-01, 5240000]
    - [2026-02-01, 6078400]
  faithful: [今年2月销售额607.84万元，同比增长 **16%**，去年同期为524万元。, '- 2025年2月：5,240,000元

      - 2026年2月：6,078,400元', 比去年同期多83.84万元，从524万元增至约608万元。, '2026年2月突破600万元，达6,078,400元，较2025年2月增长16.0%。', 今年更好：2月销售额约607.8万元，比去年2月高出约84万元。]
  corrupted:
  - {kind: digit, text: 今年2月销售额607.84万元，同比增长 **18%**，去年同期为524万元。}
  - {kind: swap, text: '- 2025年2月：6,078,400元

      - 2026年2月：5,240,000元'}
  - {kind: unit, text: 比去年同期多83.84亿元，从524万元增至约608万元。}
  - {kind: date, text: '2026年2月突破600万元，达6,078,400元，较2024年2月增长16.0%。'}
  - {kind: digit, text: 今年更好：2月销售额约607.8万元，比去年2月高出约94万元。}
- question: How much honey did we harvest on each collection day?
  table:
    columns: [day, honey]
    units: [null, kg]
    additive: [false, true]
    rows:
    - [2026-03-03, 126.5]
    - [2026-03-10, 148.2]
    - [2026-03-17, 97.8]
    - [2026-03-24, 187.5]
    period: [2026-03-01, 2026-03-31]
  faithful: ['- March 3: 126.5 kg

      - March 10: 148.2 kg

      - March 17: 97.8 kg

      - March 24: 187.5 kg', 'The four collections yielded **560 kg**, an average of 140 kg each.', 'The best harvest was 187.5 kg on Tuesday, March 24, and the smallest was 97.8 kg on March 17.', 'After 126.5 kg on the 3rd and 148.2 kg on the 10th, the yield dipped to 97.8 kg on the 17th, then jumped 89.7 kg to 187.5 kg on the 24th.', March 24 supplied about a third of the month's honey (187.5 kg). March 10 was next with about 148 kg.]
  corrupted:
  - {kind: swap, text: '- March 3: 126.5 kg

      - March 10: 97.8 kg

      - March 17: 148.2 kg

      - March 24: 187.5 kg'}
  - {kind: unit, text: 'The four collections yielded **560 tonnes**, an average of 140 kg each.'}
  - {kind: date, text: 'The best harvest was 187.5 kg on Tuesday, March 24, and the smallest was 97.8 kg on March 18.'}
  - {kind: digit, text: 'After 126.5 kg on the 3rd and 148.2 kg on the 10th, the yield dipped to 97.8 kg on the 17th, then jumped 98.7 kg to 187.5 kg on the 24th.'}
  - {kind: digit, text: March 24 supplied about a third of the month's honey (187.5 kg). March 10 was next with about 158 kg.}
- question: 各驾校的学员数、教练车数和通过率是多少？
  table:
    columns: [驾校, 学员数, 教练车, 通过率]
    units: [null, 人, 辆, '%']
    additive: [false, true, true, false]
    rows:
    - [安达, 2140, 68, 81.5]
    - [通途, 1675, 54, 87.2]
    - [远航, 1185, 37, 76.9]
  faithful: ['- 安达：2,140人，68辆，通过率81.5%

      - 通途：1,675人，54辆，通过率87.2%

      - 远航：1,185人，37辆，通过率76.9%', 三所驾校共有学员5000人、教练车159辆。通途通过率最高，为87.2%。, 安达规模最大（2140名学员、68辆车），通途的通过率为87.2%，远航为76.9%。, 安达学员占总数的42.8%，比通途多465人；远航最少，只有1185人和37辆教练车。, 按通过率排序：通途约87%、安达81.5%、远航约77%。三校平均每校有53辆教练车。]
  corrupted:
  - {kind: swap, text: '- 安达：2,140人，54辆，通过率81.5%

      - 通途：1,675人，68辆，通过率87.2%

      - 远航：1,185人，37辆，通过率76.9%'}
  - {kind: digit, text: 三所驾校共有学员5000人、教练车169辆。通途通过率最高，为87.2%。}
  - {kind: swap, text: 安达规模最大（2140名学员、68辆车），远航的通过率为87.2%，通途为76.9%。}
  - {kind: digit, text: 安达学员占总数的42.8%，比通途多456人；远航最少，只有1185人和37辆教练车。}
  - {kind: unit, text: 按通过率排序：通途约87%、安达81.5%、远航约77%。三校平均每校有530辆教练车。}
- question: What was the defect rate on the glass line each month from October to February?
  table:
    columns: [month, defect_rate]
    units: [null, '%']
    additive: [false, false]
    rows:
    - [2025-10-01, 3.42]
    - [2025-11-01, 2.87]
    - [2025-12-01, 4.16]
    - [2026-01-01, 2.35]
    - [2026-02-01, 1.94]
    period: [2025-10-01, 2026-02-28]
  faithful: ['The rate was 3.42% in October, 2.87% in November, 4.16% in December, 2.35% in January and 1.94% in February.', Defects peaked at **4.16%** in December 2025 and fell to **1.94%** by February 2026., '- Oct 2025: 3.4%

      - Nov 2025: 2.9%

      - Dec 2025: 4.2%

      - Jan 2026: 2.35%

      - Feb 2026: 1.9%', 'February was the only month under 2%, at 1.94%, down from 2.35% in January.', 'Over the five months, the rate improved from 3.42% to 1.94%, apart from a spike to 4.16% in December.']
  corrupted:
  - {kind: swap, text: 'The rate was 3.42% in October, 4.16% in November, 2.87% in December, 2.35% in January and 1.94% in February.'}
  - {kind: date, text: Defects peaked at **4.16%** in December 2026 and fell to **1.94%** by February 2026.}
  - {kind: digit, text: '- Oct 2025: 3.4%

      - Nov 2025: 2.9%

      - Dec 2025: 4.2%

      - Jan 2026: 2.35%

      - Feb 2026: 1.6%'}
  - {kind: unit, text: 'February was the only month under 2%, at 19.4%, down from 2.35% in January.'}
  - {kind: digit, text: 'Over the five months, the rate improved from 3.24% to 1.94%, apart from a spike to 4.16% in December.'}
- question: 两个仓库1月和2月各发了多少单？
  table:
    columns: [仓库, 月份, 发货单量]
    units: [null, month, 单]
    additive: [false, false, true]
    rows:
    - [昆山仓, 1, 86400]
    - [昆山仓, 2, 64800]
    - [东莞仓, 1, 52300]
    - [东莞仓, 2, 57530]
    period: [2026-01-01, 2026-02-28]
  faithful: ['昆山仓1月86,400单、2月64,800单；东莞仓1月52,300单、2月57,530单。', 昆山仓从1月的8.64万单降至2月的6.48万单，下降25%；东莞仓从5.23万单升至5.75万单，增长10%。, '**1月**：昆山仓86400单，东莞仓52300单

      **2月**：昆山仓64800单，东莞仓57530单', 两仓两个月共发货约26.1万单，其中昆山仓1月最多，为8.64万单。, '东莞仓2月发货57,530单，比1月多5,230单；昆山仓2月则少了21,600单，为64,800单。']
  corrupted:
  - {kind: swap, text: '昆山仓1月64,800单、2月86,400单；东莞仓1月52,300单、2月57,530单。'}
  - {kind: digit, text: 昆山仓从1月的8.64万单降至2月的6.48万单，下降35%；东莞仓从5.23万单升至5.75万单，增长10%。}
  - {kind: swap, text: '**1月**：昆山仓86400单，东莞仓52300单

      **2月**：东莞仓64800单，昆山仓57530单'}
  - {kind: unit, text: 两仓两个月共发货约26.1亿单，其中昆山仓1月最多，为8.64万单。}
  - {kind: date, text: '东莞仓3月发货57,530单，比1月多5,230单；昆山仓2月则少了21,600单，为64,800单。'}
- question: How did donations split by channel last year?
  table:
    columns: [channel, donations]
    units: [null, 元]
    additive: [false, true]
    rows:
    - [Online, 7312500]
    - [Corporate, 3487500]
    - [Events, 1237500]
    - [Post, 462500]
    period: [2025-01-01, 2025-12-31]
  faithful: ['Online gave **58.5%** of donations, Corporate 27.9%, Events 9.9% and Post 3.7%.', 'Of the 12.5 million yuan raised in 2025, Online brought in 7.31 million and Corporate 3.49 million.', '- Online: ¥7,312,500

      - Corporate: ¥3,487,500

      - Events: ¥1,237,500

      - Post: ¥462,500', 'More than half of 2025 donations came in Online (¥7.3M). Events added ¥1.2M, just under 10%.', 'Online led Corporate by ¥3,825,000, while Post was the smallest channel at ¥462,500.']
  corrupted:
  - {kind: digit, text: 'Online gave **55.8%** of donations, Corporate 27.9%, Events 9.9% and Post 3.7%.'}
  - {kind: unit, text: 'Of the 12.5 million yuan raised in 2025, Online brought in 7.31 million and Corporate 3.49 billion.'}
  - {kind: swap, text: '- Online: ¥7,312,500

      - Events: ¥3,487,500

      - Corporate: ¥1,237,500

      - Post: ¥462,500'}
  - {kind: date, text: 'More than half of 2026 donations came in Online (¥7.3M). Events added ¥1.2M, just under 10%.'}
  - {kind: digit, text: 'Online led Corporate by ¥3,285,000, while Post was the smallest channel at ¥462,500.'}
- question: 哪几条公交线路平均晚点最久？
  table:
    columns: [线路, 平均晚点]
    units: [null, 分钟]
    additive: [false, false]
    rows:
    - [302路, 12.8]
    - [17路, 9.4]
    - [K6路, 7.1]
    top_n: true
    other_names: [88路]
  faithful: ['**302路**晚点最久，平均12.8分钟，其次是17路（9.4分钟）和K6路（7.1分钟）。', '1. 302路：12.8分钟

      2. 17路：9.4分钟

      3. K6路：7.1分钟', 302路平均晚点近13分钟，比17路多3.4分钟，比K6路多5.7分钟。, 晚点前三名为302路、17路和K6路，分别约13、9和7分钟。, 只有302路超过10分钟（12.8分钟），17路为9.4分钟，K6路为7.1分钟。乘坐时建议提早出门。]
  corrupted:
  - {kind: unit, text: '**302路**晚点最久，平均12.8小时，其次是17路（9.4分钟）和K6路（7.1分钟）。'}
  - {kind: swap, text: '1. 302路：12.8分钟

      2. 17路：7.1分钟

      3. K6路：9.4分钟'}
  - {kind: digit, text: 302路平均晚点近13分钟，比17路多4.3分钟，比K6路多5.7分钟。}
  - {kind: swap, text: 晚点前三名为302路、17路和88路，分别约13、9和7分钟。}
  - {kind: digit, text: 只有302路超过10分钟（12.8分钟），17路为8.4分钟，K6路为7.1分钟。乘坐时建议提早出门。}
- question: What was our best day for museum shop sales this month?
  table:
    columns: [day, sales, orders]
    units: [null, 元, 单]
    additive: [false, true, true]
    rows:
    - [2026-03-14, 58764.3, 612]
    period: [2026-03-01, 2026-03-31]
    top_n: true
  faithful: ['The best day was **Saturday, March 14**, with ¥58,764.30 in sales.', 'Sales peaked on 14 March at about 58,800 yuan from 612 orders.', 'March 14th topped the month, taking nearly ¥59,000.', 'On 2026-03-14 the shop took 58,764.30 yuan, its highest daily figure in March.', 'Best day: March 14, 2026

      - Sales: ¥58.8K

      - Orders: 612']
  corrupted:
  - {kind: date, text: 'The best day was **Sunday, March 14**, with ¥58,764.30 in sales.'}
  - {kind: digit, text: 'Sales peaked on 14 March at about 57,800 yuan from 612 orders.'}
  - {kind: date, text: 'March 15th topped the month, taking nearly ¥59,000.'}
  - {kind: unit, text: 'On 2026-03-14 the shop took 58,764.30 pounds, its highest daily figure in March.'}
  - {kind: digit, text: 'Best day: March 14, 2026

      - Sales: ¥58.8K

      - Orders: 621'}
- question: 各火锅店上个月的利润是多少？
  table:
    columns: [门店, 利润]
    units: [null, 元]
    additive: [false, true]
    rows:
    - [春熙店, 284600]
    - [双楠店, 137250]
    - [龙泉店, -46850]
    period: [2026-02-01, 2026-02-28]
  faithful: [春熙店盈利28.46万元，双楠店盈利约13.7万元，龙泉店亏损约4.7万元。, '- 春熙店：284,600元

      - 双楠店：137,250元

      - 龙泉店：-46,850元', '三家店2月合计利润37.5万元，只有龙泉店亏损，亏了46,850元。', '2026年2月利润最高的是 **春熙店**，为284,600元，比双楠店多147,350元。', 龙泉店上月亏损46850元，需要关注；春熙店和双楠店分别赚了284600元和137250元。]
  corrupted:
  - {kind: digit, text: 春熙店盈利28.46万元，双楠店盈利约13.7万元，龙泉店亏损约7.4万元。}
  - {kind: swap, text: '- 春熙店：137,250元

      - 双楠店：284,600元

      - 龙泉店：-46,850元'}
  - {kind: unit, text: '三家店2月合计利润37.5亿元，只有龙泉店亏损，亏了46,850元。'}
  - {kind: date, text: '2026年1月利润最高的是 **春熙店**，为284,600元，比双楠店多147,350元。'}
  - {kind: swap, text: 双楠店上月亏损46850元，需要关注；春熙店和龙泉店分别赚了284600元和137250元。}
- question: How many cars did each car wash handle in the morning and the afternoon?
  table:
    columns: [site, morning, afternoon]
    units: [null, 辆, 辆]
    additive: [false, true, true]
    rows:
    - [Ring Road, 134, 209]
    - [Mall, 88, 246]
    - [Airport, 178, 115]
  faithful: ['Ring Road washed 134 cars in the morning and 209 in the afternoon, Mall 88 and 246, and Airport 178 and 115.', 'Afternoons were busier overall, with 570 cars against 400 in the morning.', 'Airport handled 178 cars in the morning, the most of any site, while Mall led the afternoon with 246.', '| Site | Morning | Afternoon |

      |---|---|---|

      | Ring Road | 134 | 209 |

      | Mall | 88 | 246 |

      | Airport | 178 | 115 |', 'Airport took 44.5% of morning cars (178), and Mall took about 43% of afternoon cars (246). Ring Road was second in both.']
  corrupted:
  - {kind: swap, text: 'Ring Road washed 134 cars in the morning and 209 in the afternoon, Mall 246 and 88, and Airport 178 and 115.'}
  - {kind: digit, text: 'Afternoons were busier overall, with 590 cars against 400 in the morning.'}
  - {kind: swap, text: 'Ring Road handled 178 cars in the morning, the most of any site, while Mall led the afternoon with 246.'}
  - {kind: digit, text: '| Site | Morning | Afternoon |

      |---|---|---|

      | Ring Road | 134 | 290 |

      | Mall | 88 | 246 |

      | Airport | 178 | 115 |'}
  - {kind: digit, text: 'Airport took 44.5% of morning cars (178), and Mall took about 48% of afternoon cars (246). Ring Road was second in both.'}
- question: 兰州周四和周五哪天更暖和？
  weather:
  - {date: 2026-04-02, kind: forecast, location: 兰州, condition: 浮尘, temp_min_c: 3.6, temp_max_c: 16.9, rain_mm: 0}
  - {date: 2026-04-03, kind: forecast, location: 兰州, condition: 晴, temp_min_c: 5.8, temp_max_c: 21.2, rain_mm: 0}
  faithful: [周五更暖和，最高21.2℃；周四最高16.9℃，还有浮尘。, '**4月3日（周五）**更暖，晴，5.8～21.2℃；4月2日（周四）为3.6～16.9℃。', 兰州周四约4至17℃，周五约6至21℃，两天都没有降水。, 周五。预计最高气温可达21.2℃，但早上只有5.8℃，记得带外套。, 周五更暖：最低气温从周四的3.6度升到5.8度，最高气温从16.9度升到21.2度。]
  corrupted:
  - {kind: swap, text: 周五更暖和，最高16.9℃；周四最高21.2℃，还有浮尘。}
  - {kind: date, text: '**4月4日（周五）**更暖，晴，5.8～21.2℃；4月2日（周四）为3.6～16.9℃。'}
  - {kind: digit, text: 兰州周四约4至17℃，周五约6至24℃，两天都没有降水。}
  - {kind: unit, text: 周五。预计最高气温可达21.2℉，但早上只有5.8℃，记得带外套。}
  - {kind: digit, text: 周五更暖：最低气温从周四的2.6度升到5.8度，最高气温从16.9度升到21.2度。}
- question: Do I need an umbrella in Xiamen on Friday?
  weather:
  - {date: 2026-04-03, kind: forecast, location: 厦门, condition: 雷阵雨, temp_min_c: 18.3, temp_max_c: 25.6, rain_mm: 17.9}
  faithful: ['Yes. Thundershowers are forecast in Xiamen on Friday, with 17.9 mm of rain.', 'Bring one: April 3 should see about 18 mm of rain and temperatures of 18–26°C.', '**Yes**, expect thundershowers, a low of 18.3°C and a high of 25.6°C.', 'Xiamen on Friday, 3 April:

      - Thundershowers, 17.9 mm

      - Low: 18.3°C

      - High: 25.6°C', 'You will. Friday''s forecast shows nearly 18 millimetres of rain, with a high of around 26 degrees.']
  corrupted:
  - {kind: unit, text: 'Yes. Thundershowers are forecast in Xiamen on Friday, with 17.9 cm of rain.'}
  - {kind: date, text: 'Bring one: April 4 should see about 18 mm of rain and temperatures of 18–26°C.'}
  - {kind: digit, text: '**Yes**, expect thundershowers, a low of 18.3°C and a high of 26.5°C.'}
  - {kind: swap, text: 'Xiamen on Friday, 3 April:

      - Thundershowers, 17.9 mm

      - Low: 25.6°C

      - High: 18.3°C'}
  - {kind: date, text: 'You will. Thursday''s forecast shows nearly 18 millimetres of rain, with a high of around 26 degrees.'}
- question: 5月1日和2日大理天气一般怎么样？
  weather:
  - {date: 2026-05-01, kind: average, location: 大理, condition: 多云, temp_min_c: 12.6, temp_max_c: 24.9, rain_mm: 1.7}
  - {date: 2026-05-02, kind: average, location: 大理, condition: 小雨, temp_min_c: 13.1, temp_max_c: 23.8, rain_mm: 3.4}
  faithful: [按往年同期平均，5月1日多云，12.6～24.9℃；5月2日小雨，13.1～23.8℃。, 大理5月1日的历史平均降水为1.7毫米，5月2日为3.4毫米，带把伞更稳妥。, 往年这两天平均最高约24至25℃，最低约13℃。这是平均值，不是预报。, '历史同期平均：

      - 5月1日（周五）：最高24.9℃，最低12.6℃

      - 5月2日（周六）：最高23.8℃，最低13.1℃', 一般比较舒适。往年平均来看，5月2日有小雨，约3.4毫米，气温13到24度。]
  corrupted:
  - {kind: digit, text: 按往年同期平均，5月1日多云，12.6～24.9℃；5月2日小雨，13.1～28.3℃。}
  - {kind: swap, text: 大理5月1日的历史平均降水为3.4毫米，5月2日为1.7毫米，带把伞更稳妥。}
  - {kind: unit, text: 往年这两天平均最高约24至25℃，最低约13℉。这是平均值，不是预报。}
  - {kind: date, text: '历史同期平均：

      - 5月1日（周四）：最高24.9℃，最低12.6℃

      - 5月2日（周六）：最高23.8℃，最低13.1℃'}
  - {kind: date, text: 一般比较舒适。往年平均来看，5月3日有小雨，约3.4毫米，气温13到24度。}
- question: Give me the Edinburgh forecast for Wednesday to Saturday.
  weather:
  - {date: 2026-04-01, kind: forecast, location: Edinburgh, condition: drizzle, temp_min_c: 3.2, temp_max_c: 9.6, rain_mm: 2.1}
  - {date: 2026-04-02, kind: forecast, location: Edinburgh, condition: cloudy, temp_min_c: 1.8, temp_max_c: 11.3, rain_mm: 0}
  - {date: 2026-04-03, kind: forecast, location: Edinburgh, condition: rain, temp_min_c: 5.4, temp_max_c: 8.7, rain_mm: 14.2}
  - {date: 2026-04-04, kind: forecast, location: Edinburgh, condition: sunny, temp_min_c: -0.6, temp_max_c: 12.9, rain_mm: 0}
  faithful: ['- Wed: drizzle, 3.2–9.6°C

      - Thu: cloudy, 1.8–11.3°C

      - Fri: rain, 5.4–8.7°C

      - Sat: sunny, -0.6 to 12.9°C', 'The wettest day is Friday, with 14.2 mm. Saturday is sunny and reaches about 13°C.', 'Edinburgh stays cool, with highs between 8.7°C and 12.9°C. Watch for frost on April 4, when the low is -0.6°C.', Expect 2.1 mm of drizzle on April 1 and 14.2 mm of rain on April 3. Thursday and Saturday look dry., 'Highs are about 10°C tomorrow, 11°C on April 2, 9°C on April 3 and 13°C on April 4.']
  corrupted:
  - {kind: swap, text: '- Wed: drizzle, 3.2–9.6°C

      - Thu: cloudy, 1.8–8.7°C

      - Fri: rain, 5.4–11.3°C

      - Sat: sunny, -0.6 to 12.9°C'}
  - {kind: date, text: 'The wettest day is Thursday, with 14.2 mm. Saturday is sunny and reaches about 13°C.'}
  - {kind: digit, text: 'Edinburgh stays cool, with highs between 8.7°C and 14.9°C. Watch for frost on April 4, when the low is -0.6°C.'}
  - {kind: unit, text: Expect 2.1 mm of drizzle on April 1 and 14.2 inches of rain on April 3. Thursday and Saturday look dry.}
  - {kind: date, text: 'Highs are about 10°C tomorrow, 11°C on April 2, 9°C on April 3 and 13°C on April 5.'}
- question: 体检前要注意什么，什么时候出报告？
  passages:
  - {source: 体检须知.md, text: '体检前须空腹10小时，前3天避免饮酒。抽血时间为7:30至10:00。'}
  - {source: 报告.md, text: 电子报告5个工作日内发出，纸质报告需8个工作日，邮寄费18元。}
  faithful: ['体检前空腹10小时，前3天不要饮酒[1]。电子报告5个工作日内发出[2]。', '电子报告5个工作日内可出，纸质报告需8个工作日[2]。记得空腹10小时[1]。', '请空腹，并在早上7点半到10点之间抽血[1]。电子版报告五个工作日内发出[2]。', '- 准备：空腹10小时，提前3天禁酒[1]

      - 报告：电子版5个工作日，纸质版8个工作日，邮寄18元[2]', '抽血10:00截止，请提前到场[1]。纸质报告要等8个工作日，邮寄费为18元[2]。']
  corrupted:
  - {kind: unit, text: '体检前空腹10分钟，前3天不要饮酒[1]。电子报告5个工作日内发出[2]。'}
  - {kind: swap, text: '电子报告8个工作日内可出，纸质报告需5个工作日[2]。记得空腹10小时[1]。'}
  - {kind: date, text: '请空腹，并在早上6点半到10点之间抽血[1]。电子版报告五个工作日内发出[2]。'}
  - {kind: digit, text: '- 准备：空腹10小时，提前3天禁酒[1]

      - 报告：电子版5个工作日，纸质版8个工作日，邮寄28元[2]'}
  - {kind: date, text: '抽血11:00截止，请提前到场[1]。纸质报告要等8个工作日，邮寄费为18元[2]。'}
- question: What does a storage unit cost and how do I cancel?
  passages:
  - {source: prices.md, text: 'A small unit costs 320 yuan a month, a medium unit 560 yuan and a large unit 1,150 yuan. Paying a year ahead saves 8%.'}
  - {source: terms.md, text: Give 14 days' notice to cancel. The 500 yuan deposit is returned within 10 working days. Prices next change on 1 July 2026.}
  faithful: ['Monthly rent is ¥320 for a small unit, ¥560 for a medium one and ¥1,150 for a large one [1]. Cancel with 14 days'' notice [2].', 'Units start at 320 yuan a month [1]. To cancel, give 14 days'' notice [2].', 'Prices range from ¥320 to ¥1,150 a month, with 8% off for paying a year ahead [1].', 'A medium unit is **560 yuan** a month [1], and prices next change on July 1 [2]. You need to give 14 days'' notice [2].', '- Rent: ¥320 / ¥560 / ¥1,150 for small / medium / large [1]

      - Notice: 14 days [2]

      - Deposit: ¥500, returned within ten working days [2]']
  corrupted:
  - {kind: swap, text: 'Monthly rent is ¥320 for a medium unit, ¥560 for a small one and ¥1,150 for a large one [1]. Cancel with 14 days'' notice [2].'}
  - {kind: unit, text: 'Units start at 320 yuan a month [1]. To cancel, give 14 weeks'' notice [2].'}
  - {kind: digit, text: 'Prices range from ¥320 to ¥1,510 a month, with 8% off for paying a year ahead [1].'}
  - {kind: date, text: 'A medium unit is **560 yuan** a month [1], and prices next change on June 1 [2]. You need to give 14 days'' notice [2].'}
  - {kind: digit, text: '- Rent: ¥320 / ¥560 / ¥1,150 for small / medium / large [1]

      - Notice: 14 days [2]

      - Deposit: ¥600, returned within ten working days [2]'}
- question: 创业补贴能申请多少，截止到哪天？
  passages:
  - {source: 补贴办法.md, text: 首次创业可申请一次性补贴15000元。担保贷款个人最高30万元，企业最高400万元。}
  - {source: 申报通知.md, text: '本批申报时间为2026年4月7日至4月24日17:00，企业须已经营满6个月。'}
  faithful: ['一次性补贴为 **1.5万元**[1]，申报截至4月24日17:00[2]。', '除15000元补贴外，还可申请担保贷款，个人最高30万元，企业最高400万元[1]。', '首次创业可领15,000元，企业担保贷款上限为400万元[1]。4月7日开始申报[2]。', '请在4月24日下午5点前提交，且须经营满6个月[2]。补贴金额为15000元[1]。', '- 金额：一次性15,000元[1]

      - 时间：2026年4月7日—24日[2]

      - 条件：经营满六个月[2]']
  corrupted:
  - {kind: date, text: '一次性补贴为 **1.5万元**[1]，申报截至4月28日17:00[2]。'}
  - {kind: swap, text: '除15000元补贴外，还可申请担保贷款，个人最高400万元，企业最高30万元[1]。'}
  - {kind: unit, text: '首次创业可领15,000元，企业担保贷款上限为400亿元[1]。4月7日开始申报[2]。'}
  - {kind: date, text: '请在4月24日下午6点前提交，且须经营满6个月[2]。补贴金额为15000元[1]。'}
  - {kind: digit, text: '- 金额：一次性18,000元[1]

      - 时间：2026年4月7日—24日[2]

      - 条件：经营满六个月[2]'}
- question: How should the sourdough be proofed and baked?
  passages:
  - {source: dough.md, text: Proof the shaped dough for 14 hours at 4°C. Each loaf weighs 850 g before baking.}
  - {source: oven.md, text: 'Bake at 245°C with steam for 20 minutes, then at 215°C for 25 minutes. Cool for at least 2 hours. The first batch goes in at 05:30.'}
  faithful: ['Proof for 14 hours at 4°C [1]. Bake at 245°C with steam for 20 minutes, then at 215°C for 25 minutes [2].', 'Give it a 14-hour cold proof [1], then start the bake at 245°C with steam [2].', '1. Proof each 850 g loaf for 14 hours [1].

      2. Bake 20 minutes at 245°C, then 25 at 215°C [2].

      3. Cool for 2 hours or more [2].', 'The dough proofs at 4°C for 14 hours [1], and the first batch goes in at 5:30 am, starting at 245°C [2].', 'After proofing at 4°C [1], bake with steam for 20 minutes and finish for 25 minutes at 215°C. Let it cool for at least two hours [2].']
  corrupted:
  - {kind: swap, text: 'Proof for 14 hours at 4°C [1]. Bake at 215°C with steam for 20 minutes, then at 245°C for 25 minutes [2].'}
  - {kind: unit, text: 'Give it a 14-hour cold proof [1], then start the bake at 245°F with steam [2].'}
  - {kind: digit, text: '1. Proof each 580 g loaf for 14 hours [1].

      2. Bake 20 minutes at 245°C, then 25 at 215°C [2].

      3. Cool for 2 hours or more [2].'}
  - {kind: date, text: 'The dough proofs at 4°C for 14 hours [1], and the first batch goes in at 4:30 am, starting at 245°C [2].'}
  - {kind: unit, text: 'After proofing at 4°C [1], bake with steam for 20 seconds and finish for 25 minutes at 215°C. Let it cool for at least two hours [2].'}
