# Invented evidence; the drafts are model-written and model-labelled.
- question: What did the port earn in handling fees in 2025?
  table:
    columns: [handling_fees]
    units: [元]
    additive: [true]
    rows:
    - [347816920]
    period: [2025-01-01, 2025-12-31]
  faithful: ['The port earned **¥347,816,920** in handling fees in 2025.', Handling fees came to about 347.8 million yuan last year., 'From January 1 to December 31, 2025, handling fees totalled roughly RMB 348 million.', 'The port took in nearly 350 million yuan (347,816,920 yuan) over the year.', 2025 handling fees were ¥347.82M. I can break that down by month if it helps.]
  corrupted:
  - {kind: digit, text: 'The port earned **¥347,861,920** in handling fees in 2025.'}
  - {kind: unit, text: Handling fees came to about 347.8 billion yuan last year.}
  - {kind: date, text: 'From January 1 to December 31, 2024, handling fees totalled roughly RMB 348 million.'}
  - {kind: unit, text: 'The port took in nearly 35 million yuan (347,816,920 yuan) over the year.'}
  - {kind: digit, text: 2025 handling fees were ¥374.82M. I can break that down by month if it helps.}
- question: 本月票房最高的三家影院是哪几家？
  table:
    columns: [影院, 票房, 观影人数]
    units: [null, 元, 人]
    additive: [false, true, true]
    rows:
    - [星澜影城, 3264180, 71240]
    - [光屿影城, 2718540, 64385]
    - [麦浪影院, 1942760, 50916]
    period: [2026-03-01, 2026-03-31]
    top_n: true
    other_names: [橙湾影城]
  faithful: ['3月票房前三名：

      1. **星澜影城** 326.42万元

      2. **光屿影城** 271.85万元

      3. **麦浪影院** 194.28万元', '星澜影城以约326万元居首，观影71,240人；光屿影城约272万元，64,385人；麦浪影院约194万元，50,916人。', '冠军是星澜影城（3,264,180元），领先光屿影城54.56万元，麦浪影院以1,942,760元排第三。', 本月前三为星澜影城、光屿影城和麦浪影院，票房分别约326.4万、271.9万和194.3万元。, 2026年3月，星澜影城接待约7.1万名观众，票房超过320万元；光屿影城（271.85万元）和麦浪影院（194.28万元）紧随其后。]
  corrupted:
  - {kind: name, text: '3月票房前三名：

      1. **星澜影城** 326.42万元

      2. **橙湾影城** 271.85万元

      3. **麦浪影院** 194.28万元'}
  - {kind: swap, text: '星澜影城以约326万元居首，观影71,240人；光屿影城约272万元，50,916人；麦浪影院约194万元，64,385人。'}
  - {kind: digit, text: '冠军是星澜影城（3,264,180元），领先光屿影城45.56万元，麦浪影院以1,942,760元排第三。'}
  - {kind: unit, text: 本月前三为星澜影城、光屿影城和麦浪影院，票房分别约326.4万、271.9亿和194.3万元。}
  - {kind: date, text: 2026年2月，星澜影城接待约7.1万名观众，票房超过320万元；光屿影城（271.85万元）和麦浪影院（194.28万元）紧随其后。}
- question: How many cars used the garage each day from Thursday to Sunday?
  table:
    columns: [day, cars]
    units: [null, 辆]
    additive: [false, true]
    rows:
    - [2026-03-26, 1140]
    - [2026-03-27, 1385]
    - [2026-03-28, 1862]
    - [2026-03-29, 1613]
    period: [2026-03-26, 2026-03-29]
  faithful: ['- Thursday, March 26: 1,140

      - Friday, March 27: 1,385

      - Saturday, March 28: 1,862

      - Sunday, March 29: 1,613', 'The garage took 6,000 cars over the four days, or 1,500 a day on average. Saturday was busiest with **1,862**.', 'Traffic climbed from 1,140 cars on 26 March to 1,862 on the 28th, then eased to 1,613 on the 29th.', 'Saturday''s 1,862 cars made up 31% of the total, 249 more than Sunday''s count. Thursday was quietest at 1,140.', 'Daily counts for March 26–29 were 1,140, 1,385, 1,862 and 1,613 vehicles.']
  corrupted:
  - {kind: swap, text: '- Thursday, March 26: 1,140

      - Friday, March 27: 1,613

      - Saturday, March 28: 1,862

      - Sunday, March 29: 1,385'}
  - {kind: date, text: 'The garage took 6,000 cars over the four days, or 1,500 a day on average. Friday was busiest with **1,862**.'}
  - {kind: digit, text: 'Traffic climbed from 1,140 cars on 26 March to 1,862 on the 28th, then eased to 1,631 on the 29th.'}
  - {kind: digit, text: 'Saturday''s 1,862 cars made up 31% of the total, 294 more than Sunday''s count. Thursday was quietest at 1,140.'}
  - {kind: date, text: 'Daily counts for March 19–22 were 1,140, 1,385, 1,862 and 1,613 vehicles.'}
- question: 宠物医院各项目收入占比是多少？
  table:
    columns: [项目, 收入]
    units: [null, 元]
    additive: [false, true]
    rows:
    - [手术, 336800]
    - [疫苗, 214400]
    - [美容, 152800]
    - [寄养, 96000]
  faithful: [总收入80万元，其中手术占42.1%，疫苗占26.8%，美容占19.1%，寄养占12%。, '**手术**贡献最大，收入33.68万元，占四成以上；寄养最少，为9.6万元（12%）。', '- 手术：336,800元（42.1%）

      - 疫苗：214,400元（26.8%）

      - 美容：152,800元（19.1%）

      - 寄养：96,000元（12.0%）', 四个项目中，手术约占42%，疫苗约占27%，美容约占19%，寄养占12%。, 手术收入占42.1%，比疫苗高出12.24万元；美容收入15.28万元，占比接近两成。]
  corrupted:
  - {kind: swap, text: 总收入80万元，其中手术占42.1%，疫苗占19.1%，美容占26.8%，寄养占12%。}
  - {kind: unit, text: '**手术**贡献最大，收入33.68万元，占四成以上；寄养最少，为96万元（12%）。'}
  - {kind: digit, text: '- 手术：336,800元（42.1%）

      - 疫苗：241,400元（26.8%）

      - 美容：152,800元（19.1%）

      - 寄养：96,000元（12.0%）'}
  - {kind: name, text: 四个项目中，手术约占42%，疫苗约占27%，体检约占19%，寄养占12%。}
  - {kind: digit, text: 手术收入占42.1%，比疫苗高出12.24万元；美容收入15.28万元，占比接近三成。}
- question: Compare this March's gym sign-ups with last March's.
  table:
    columns: [month, signups]
    units: [null, 人]
    additive: [false, true]
    rows:
    - [2025-03-01, 1520]
    - [2026-03-01, 1786]
  faithful: ['Sign-ups rose **17.5%**, from 1,520 in March 2025 to 1,786 in March 2026.', 'This March brought 1,786 new members, 266 more than last March''s 1,520.', '- March 2025: 1,520 people

      - March 2026: 1,786 people


      That is up 17.5% year on year.', 'The gym signed up nearly 1,800 people this March, compared with about 1,500 a year earlier.', 'March 2026 was stronger: 1,786 sign-ups versus 1,520 (+266, or +17.5%).']
  corrupted:
  - {kind: swap, text: 'Sign-ups rose **17.5%**, from 1,786 in March 2025 to 1,520 in March 2026.'}
  - {kind: digit, text: 'This March brought 1,786 new members, 286 more than last March''s 1,520.'}
  - {kind: date, text: '- March 2024: 1,520 people

      - March 2026: 1,786 people


      That is up 17.5% year on year.'}
  - {kind: unit, text: 'The gym signed up nearly 18,000 people this March, compared with about 1,500 a year earlier.'}
  - {kind: digit, text: 'March 2026 was stronger: 1,786 sign-ups versus 1,520 (+266, or +19.5%).'}
- question: 各科室平均候诊多久？
  table:
    columns: [科室, 平均候诊, 就诊人数]
    units: [null, 分钟, 人]
    additive: [false, false, true]
    rows:
    - [儿科, 47.3, 3820]
    - [骨科, 35.8, 2145]
    - [眼科, 26.4, 1690]
    - [皮肤科, 21.7, 2560]
    - [口腔科, 14.2, 985]
  faithful: [儿科候诊最久，平均47.3分钟；其后为骨科35.8分钟、眼科26.4分钟、皮肤科21.7分钟、口腔科14.2分钟。, 5个科室的平均候诊时间在14.2至47.3分钟之间，口腔科最快，儿科最慢。, '**儿科**就诊3,820人，平均要等约47分钟；口腔科就诊985人，只需约14分钟。', 儿科（47.3分钟）和骨科（35.8分钟）的平均候诊都超过半小时，其余科室中眼科最长，为26.4分钟。, '各科室共接诊11,200人。儿科占34.1%，候诊也最久（47.3分钟）；皮肤科2,560人，平均等21.7分钟。']
  corrupted:
  - {kind: swap, text: 儿科候诊最久，平均47.3分钟；其后为骨科35.8分钟、皮肤科26.4分钟、眼科21.7分钟、口腔科14.2分钟。}
  - {kind: unit, text: 5个科室的平均候诊时间在14.2至47.3小时之间，口腔科最快，儿科最慢。}
  - {kind: digit, text: '**儿科**就诊3,820人，平均要等约47分钟；口腔科就诊958人，只需约14分钟。'}
  - {kind: name, text: 儿科（47.3分钟）和内科（35.8分钟）的平均候诊都超过半小时，其余科室中眼科最长，为26.4分钟。}
  - {kind: digit, text: '各科室共接诊12,100人。儿科占34.1%，候诊也最久（47.3分钟）；皮肤科2,560人，平均等21.7分钟。'}
- question: Which fish farms harvested the most this quarter?
  table:
    columns: [farm, harvest]
    units: [null, kg]
    additive: [false, true]
    rows:
    - [东山, 48260]
    - [霞浦, 39715.5]
    - [连江, 27480]
    period: [2026-01-01, 2026-03-31]
    top_n: true
    other_names: [福鼎]
  faithful: ['Dongshan harvested the most, at 48,260 kg, ahead of Xiapu (39,715.5 kg) and Lianjiang (27,480 kg).', 'Top 3 farms in Q1 2026:

      1. 东山 – 48,260 kg

      2. 霞浦 – 39,715.5 kg

      3. 连江 – 27,480 kg', '**东山 (Dongshan)** leads with about 48,300 kg. 霞浦 (Xiapu) has about 39,700 kg and 连江 (Lianjiang) about 27,500 kg.', 'Dongshan''s 48,260 kilograms put it 8,544.5 kilograms ahead of Xiapu. Lianjiang ranks third with 27,480.', 'Between January and March, Dongshan landed 48.3 tonnes, Xiapu 39.7 tonnes and Lianjiang 27.5 tonnes.']
  corrupted:
  - {kind: name, text: 'Dongshan harvested the most, at 48,260 kg, ahead of Xiapu (39,715.5 kg) and Fuding (27,480 kg).'}
  - {kind: date, text: 'Top 3 farms in Q2 2026:

      1. 东山 – 48,260 kg

      2. 霞浦 – 39,715.5 kg

      3. 连江 – 27,480 kg'}
  - {kind: unit, text: '**东山 (Dongshan)** leads with about 48,300 kg. 霞浦 (Xiapu) has about 39,700 tonnes and 连江 (Lianjiang) about 27,500 kg.'}
  - {kind: digit, text: 'Dongshan''s 48,260 kilograms put it 8,454.5 kilograms ahead of Xiapu. Lianjiang ranks third with 27,480.'}
  - {kind: swap, text: 'Between January and March, Dongshan landed 48.3 tonnes, Lianjiang 39.7 tonnes and Xiapu 27.5 tonnes.'}
- question: 昨天干洗店接了多少单？
  table:
    columns: [订单数]
    units: [单]
    additive: [true]
    rows:
    - [236]
    period: [2026-03-30, 2026-03-30]
  faithful: [昨天干洗店共接了**236单**。, 3月30日（周一）的订单量为236单。, 昨日（2026年3月30日）一共收到236笔订单。, 干洗店昨天接单236单，如需按品类细分可以告诉我。, 昨天全天接了两百多单，准确数字是236单。]
  corrupted:
  - {kind: digit, text: 昨天干洗店共接了**263单**。}
  - {kind: date, text: 3月30日（周日）的订单量为236单。}
  - {kind: date, text: 昨日（2026年3月29日）一共收到236笔订单。}
  - {kind: unit, text: 干洗店昨天接单236万单，如需按品类细分可以告诉我。}
  - {kind: digit, text: 昨天全天接了两百多单，准确数字是286单。}
- question: Show monthly translation revenue for the last five full months.
  table:
    columns: [month, revenue]
    units: [null, 元]
    additive: [false, true]
    rows:
    - [2025-10-01, 412300]
    - [2025-11-01, 468750]
    - [2025-12-01, 539200]
    - [2026-01-01, 387150]
    - [2026-02-01, 292600]
    period: [2025-10-01, 2026-02-28]
  faithful: ['- Oct 2025: ¥412,300

      - Nov 2025: ¥468,750

      - Dec 2025: ¥539,200

      - Jan 2026: ¥387,150

      - Feb 2026: ¥292,600', 'Revenue peaked in **December** at 539,200 yuan and fell to 292,600 yuan by February.', 'The five months brought in 2.1 million yuan, an average of 420,000 yuan a month.', 'December accounted for 25.7% of the ¥2.10M total; February, the weakest month, contributed about ¥293K.', 'Starting at about 412,000 yuan in October, revenue rose for two months to 539,200 yuan, then dropped to 387,150 yuan in January.']
  corrupted:
  - {kind: swap, text: '- Oct 2025: ¥412,300

      - Nov 2025: ¥387,150

      - Dec 2025: ¥539,200

      - Jan 2026: ¥468,750

      - Feb 2026: ¥292,600'}
  - {kind: date, text: 'Revenue peaked in **November** at 539,200 yuan and fell to 292,600 yuan by February.'}
  - {kind: digit, text: 'The five months brought in 2.1 million yuan, an average of 440,000 yuan a month.'}
  - {kind: unit, text: 'December accounted for 25.7% of the ¥2.10B total; February, the weakest month, contributed about ¥293K.'}
  - {kind: unit, text: 'Starting at about 412,000 yuan in October, revenue rose for two months to 539,200 yuan, then dropped to 387,150 dollars in January.'}
- question: 三条产线的良品率和产量怎么样？
  table:
    columns: [产线, 良品率, 产量]
    units: [null, '%', 辆]
    additive: [false, false, true]
    rows:
    - [A1线, 98.6, 5420]
    - [B2线, 96.3, 4180]
    - [C3线, 93.9, 2900]
  faithful: ['A1线良品率98.6%、产量5,420辆；B2线96.3%、4,180辆；C3线93.9%、2,900辆。', 三条产线共生产1.25万辆，**A1线**良品率最高（98.6%），C3线最低（93.9%）。, A1线产量5420辆，占43.4%，良品率98.6%，两项均居第一。, '| 产线 | 良品率 | 产量 |

      |---|---|---|

      | A1线 | 98.6% | 5420辆 |

      | B2线 | 96.3% | 4180辆 |

      | C3线 | 93.9% | 2900辆 |', C3线良品率为93.9%，比A1线低4.7个百分点，产量也最少，只有2900辆。]
  corrupted:
  - {kind: swap, text: 'A1线良品率98.6%、产量5,420辆；B2线93.9%、4,180辆；C3线96.3%、2,900辆。'}
  - {kind: name, text: 三条产线共生产1.25万辆，**A1线**良品率最高（98.6%），D4线最低（93.9%）。}
  - {kind: digit, text: A1线产量5420辆，占46.4%，良品率98.6%，两项均居第一。}
  - {kind: swap, text: '| 产线 | 良品率 | 产量 |

      |---|---|---|

      | A1线 | 98.6% | 4180辆 |

      | B2线 | 96.3% | 5420辆 |

      | C3线 | 93.9% | 2900辆 |'}
  - {kind: unit, text: C3线良品率为93.9%，比A1线低4.7个百分点，产量也最少，只有2900万辆。}
- question: How tall are the saplings in each plot on average?
  table:
    columns: [plot, avg_height]
    units: [null, cm]
    additive: [false, false]
    rows:
    - [Birch Hollow, 142.7]
    - [Mill Field, 118.2]
    - [Stone Ridge, 86.4]
  faithful: ['Saplings average 142.7 cm in Birch Hollow, 118.2 cm in Mill Field and 86.4 cm in Stone Ridge.', '**Birch Hollow** has the tallest, at about 143 cm, which is 56.3 cm more than Stone Ridge.', '- Birch Hollow: 143 cm

      - Mill Field: 118 cm

      - Stone Ridge: 86 cm', Average heights across the 3 plots range from 86.4 cm (Stone Ridge) to 142.7 cm (Birch Hollow)., 'Mill Field sits in the middle at 118.2 centimetres, behind Birch Hollow''s 142.7 and ahead of Stone Ridge''s 86.4.']
  corrupted:
  - {kind: unit, text: 'Saplings average 142.7 cm in Birch Hollow, 118.2 cm in Mill Field and 86.4 mm in Stone Ridge.'}
  - {kind: digit, text: '**Birch Hollow** has the tallest, at about 143 cm, which is 53.6 cm more than Stone Ridge.'}
  - {kind: swap, text: '- Birch Hollow: 143 cm

      - Mill Field: 86 cm

      - Stone Ridge: 118 cm'}
  - {kind: name, text: Average heights across the 3 plots range from 86.4 cm (Fox Meadow) to 142.7 cm (Birch Hollow).}
  - {kind: swap, text: 'Birch Hollow sits in the middle at 118.2 centimetres, behind Mill Field''s 142.7 and ahead of Stone Ridge''s 86.4.'}
- question: 今年前三个月每月的保费收入是多少？
  table:
    columns: [月份, 保费]
    units: [month, 元]
    additive: [false, true]
    rows:
    - [1, 186400000]
    - [2, 121160000]
    - [3, 152740000]
    period: [2026-01-01, 2026-03-31]
  faithful: [1月保费1.864亿元，2月约1.212亿元，3月约1.527亿元。, 一季度保费合计约**4.6亿元**，其中1月最高，占40.5%。, '- 1月：18,640万元

      - 2月：12,116万元

      - 3月：15,274万元', 2月保费较1月下降35%，至1.21亿元；3月回升26.1%，达到1.53亿元。, 前三个月月均保费约1.53亿元，1月最多（1.86亿元），2月最少（1.21亿元）。]
  corrupted:
  - {kind: unit, text: 1月保费1.864万元，2月约1.212亿元，3月约1.527亿元。}
  - {kind: date, text: 二季度保费合计约**4.6亿元**，其中1月最高，占40.5%。}
  - {kind: swap, text: '- 1月：18,640万元

      - 2月：15,274万元

      - 3月：12,116万元'}
  - {kind: digit, text: 2月保费较1月下降35%，至1.21亿元；3月回升21.6%，达到1.53亿元。}
  - {kind: digit, text: 前三个月月均保费约1.53亿元，1月最多（1.96亿元），2月最少（1.21亿元）。}
- question: 厦门周五到周日会下雨吗？
  weather:
  - {date: 2026-04-03, kind: forecast, location: 厦门, condition: 阴, temp_min_c: 17, temp_max_c: 23.4, rain_mm: 0}
  - {date: 2026-04-04, kind: forecast, location: 厦门, condition: 中雨, temp_min_c: 16.2, temp_max_c: 20.8, rain_mm: 18.5}
  - {date: 2026-04-05, kind: forecast, location: 厦门, condition: 小雨, temp_min_c: 15.6, temp_max_c: 21.9, rain_mm: 6.3}
  faithful: [会。厦门周六有中雨（18.5毫米），周日小雨（6.3毫米），周五阴天无雨。, '- 4月3日 周五：阴，17～23.4℃

      - 4月4日 周六：中雨，16.2～20.8℃

      - 4月5日 周日：小雨，15.6～21.9℃', 预计**4月4日**雨最大，降水量18.5 mm，5日减弱到6.3 mm。, 厦门周末两天都有雨，出行建议选在周五，当天最高气温约23℃。, 厦门4月3日无雨，4日至5日有雨，三天气温介于15.6℃和23.4℃之间。]
  corrupted:
  - {kind: swap, text: 会。厦门周六有中雨（6.3毫米），周日小雨（18.5毫米），周五阴天无雨。}
  - {kind: digit, text: '- 4月3日 周五：阴，17～23.4℃

      - 4月4日 周六：中雨，16.2～22.8℃

      - 4月5日 周日：小雨，15.6～21.9℃'}
  - {kind: date, text: 预计**4月3日**雨最大，降水量18.5 mm，5日减弱到6.3 mm。}
  - {kind: unit, text: 厦门周末两天都有雨，出行建议选在周五，当天最高气温约23℉。}
  - {kind: name, text: 泉州4月3日无雨，4日至5日有雨，三天气温介于15.6℃和23.4℃之间。}
- question: Will it be hot in Sanya tomorrow?
  weather:
  - {date: 2026-04-01, kind: forecast, location: 三亚, condition: 晴, temp_min_c: 24.7, temp_max_c: 32.4, rain_mm: 0}
  faithful: ['Yes. Sanya is forecast to be sunny tomorrow, with a high of **32.4°C** and a low of 24.7°C.', 'Wednesday, April 1 looks hot and dry in Sanya, at about 25–32°C. Bring sunscreen.', 'Yes, 三亚 (Sanya) should reach around 32°C, with 0 mm of rain.', 'Tomorrow''s high in Sanya will be above 30°C, at 32.4°C, under clear skies.', 'Forecast for April 1st:

      - Sunny

      - Low 24.7°C

      - High 32.4°C

      - No rain']
  corrupted:
  - {kind: digit, text: 'Yes. Sanya is forecast to be sunny tomorrow, with a high of **34.2°C** and a low of 24.7°C.'}
  - {kind: date, text: 'Thursday, April 1 looks hot and dry in Sanya, at about 25–32°C. Bring sunscreen.'}
  - {kind: unit, text: 'Yes, 三亚 (Sanya) should reach around 32°F, with 0 mm of rain.'}
  - {kind: name, text: 'Tomorrow''s high in Haikou will be above 30°C, at 32.4°C, under clear skies.'}
  - {kind: swap, text: 'Forecast for April 1st:

      - Sunny

      - Low 32.4°C

      - High 24.7°C

      - No rain'}
- question: 今天兰州冷不冷？
  weather:
  - {date: 2026-03-31, kind: current, location: 兰州, condition: 浮尘, temp_min_c: -1.3, temp_max_c: 13.6, rain_mm: 0}
  faithful: [兰州今天早晚较冷，最低-1.3℃，最高13.6℃，有浮尘。, 今天（3月31日）兰州最低零下1.3度，白天可到13.6度，没有降水。, 有点冷，兰州气温约**-1～14℃**，建议穿厚外套并戴口罩。, 兰州今日浮尘，最高气温13.6°C，最低气温−1.3°C。, 周二兰州最低气温在冰点以下，为-1.3摄氏度，最高不到14摄氏度。]
  corrupted:
  - {kind: digit, text: 兰州今天早晚较冷，最低-3.1℃，最高13.6℃，有浮尘。}
  - {kind: date, text: 今天（3月30日）兰州最低零下1.3度，白天可到13.6度，没有降水。}
  - {kind: name, text: 有点冷，西宁气温约**-1～14℃**，建议穿厚外套并戴口罩。}
  - {kind: swap, text: 兰州今日浮尘，最高气温−1.3°C，最低气温13.6°C。}
  - {kind: unit, text: 周二兰州最低气温在冰点以下，为-1.3摄氏度，最高不到14华氏度。}
- question: What is Kyoto usually like on May 9 and 10?
  weather:
  - {date: 2026-05-09, kind: average, location: Kyoto, condition: cloudy, temp_min_c: 13.4, temp_max_c: 23.7, rain_mm: 4.9}
  - {date: 2026-05-10, kind: average, location: Kyoto, condition: light rain, temp_min_c: 14.1, temp_max_c: 24.6, rain_mm: 6.2}
  faithful: ['On average, Kyoto sees 13.4–23.7°C on May 9 and 14.1–24.6°C on May 10. These are averages, not a forecast.', 'Average highs for the time of year are about 24–25°C, with 4.9 mm of rain on the 9th and 6.2 mm on the 10th.', 'Seasonal averages:

      - **Saturday, May 9:** cloudy, 13.4°C to 23.7°C

      - **Sunday, May 10:** light rain, 14.1°C to 24.6°C', 'Kyoto is typically mild then, with average lows of 13 to 14°C. Pack an umbrella, as May 10 averages about 6 mm of rain.', 'Going by historical averages for Kyoto, 10 May is slightly warmer (high 24.6°C) than 9 May (high 23.7°C).']
  corrupted:
  - {kind: swap, text: 'On average, Kyoto sees 13.4–24.6°C on May 9 and 14.1–23.7°C on May 10. These are averages, not a forecast.'}
  - {kind: unit, text: 'Average highs for the time of year are about 24–25°C, with 4.9 mm of rain on the 9th and 6.2 cm on the 10th.'}
  - {kind: date, text: 'Seasonal averages:

      - **Saturday, May 9:** cloudy, 13.4°C to 23.7°C

      - **Monday, May 10:** light rain, 14.1°C to 24.6°C'}
  - {kind: digit, text: 'Kyoto is typically mild then, with average lows of 13 to 14°C. Pack an umbrella, as May 10 averages about 9 mm of rain.'}
  - {kind: name, text: 'Going by historical averages for Osaka, 10 May is slightly warmer (high 24.6°C) than 9 May (high 23.7°C).'}
- question: 出差住宿标准是多少，多久内报销？
  passages:
  - {source: 差旅.md, text: 一线城市住宿每晚不超过650元，其他城市不超过420元。餐补每天120元。}
  - {source: 报销.md, text: 须在返程后15个工作日内通过云帆系统提交。单笔超过8000元需总监审批。}
  faithful: ['一线城市每晚上限650元，其他城市420元[1]。须在返程后15个工作日内提交报销[2]。', '住宿按城市分为650元和420元两档[1]；请于返程后15个工作日内在云帆系统提交[2]。', '- 住宿：一线城市**650元/晚**，其他城市**420元/晚**[1]

      - 时限：15个工作日[2]

      - 单笔超8,000元需总监审批[2]', '一线城市住宿不超过650元，另有每天120元餐补[1]。报销时限是返程后十五个工作日[2]。', '返程后15个工作日内报销即可[2]。住宿一线城市限650元，其余限420元[1]。']
  corrupted:
  - {kind: swap, text: '一线城市每晚上限420元，其他城市650元[1]。须在返程后15个工作日内提交报销[2]。'}
  - {kind: name, text: '住宿按城市分为650元和420元两档[1]；请于返程后15个工作日内在金桥系统提交[2]。'}
  - {kind: digit, text: '- 住宿：一线城市**650元/晚**，其他城市**420元/晚**[1]

      - 时限：15个工作日[2]

      - 单笔超6,000元需总监审批[2]'}
  - {kind: citation, text: '一线城市住宿不超过650元，另有每天120元餐补[2]。报销时限是返程后十五个工作日[2]。'}
  - {kind: unit, text: '返程后15个工作日内报销即可[2]。住宿一线城市限650元，其余限420美元[1]。'}
- question: When is the observatory open and what does it cost?
  passages:
  - {source: hours.md, text: 'Kestrel Observatory opens Thursday to Sunday, 18:30 to 23:00. Last entry is at 22:15.'}
  - {source: prices.md, text: Adults pay 85 yuan and children under 12 pay 40 yuan. Groups of 10 or more get 15% off.}
  - {source: notices.md, text: 'The dome is closed for repairs on April 16, 2026.'}
  faithful: ['It opens Thursday to Sunday, 18:30–23:00 [1]. Adults pay 85 yuan and children under 12 pay 40 yuan [2].', 'Kestrel Observatory is open from 6:30 pm to 11 pm, Thursday through Sunday [1]. Adult tickets are ¥85 [2].', '- **Hours:** Thu–Sun, 18:30 to 23:00, last entry 22:15 [1]

      - **Tickets:** ¥85 adults, ¥40 under-12s [2]

      - **Note:** dome closed April 16 [3]', 'Admission is 85 yuan for adults, with 15% off for groups of ten or more [2]. Go Thursday to Sunday and arrive by 10:15 p.m. [1]', 'Visit Thursday to Sunday evenings from 18:30 [1], at 85 yuan per adult [2]. The dome is shut on 16 April for repairs [3].']
  corrupted:
  - {kind: swap, text: 'It opens Thursday to Sunday, 18:30–23:00 [1]. Adults pay 40 yuan and children under 12 pay 85 yuan [2].'}
  - {kind: date, text: 'Kestrel Observatory is open from 7:30 pm to 11 pm, Thursday through Sunday [1]. Adult tickets are ¥85 [2].'}
  - {kind: citation, text: '- **Hours:** Thu–Sun, 18:30 to 23:00, last entry 22:15 [1]

      - **Tickets:** ¥85 adults, ¥40 under-12s [2]

      - **Note:** dome closed April 16 [1]'}
  - {kind: digit, text: 'Admission is 85 yuan for adults, with 25% off for groups of ten or more [2]. Go Thursday to Sunday and arrive by 10:15 p.m. [1]'}
  - {kind: date, text: 'Visit Tuesday to Sunday evenings from 18:30 [1], at 85 yuan per adult [2]. The dome is shut on 16 April for repairs [3].'}
- question: 马拉松报名什么时候截止，费用多少？
  passages:
  - {source: 报名.md, text: '青岚马拉松报名于2026年4月12日17:00截止。全程报名费200元，半程150元。'}
  - {source: 赛事.md, text: '比赛于5月17日7:30起跑，总规模18000人，全程关门时间为6小时。'}
  faithful: ['报名于**4月12日17:00**截止，全程200元，半程150元[1]。', '请在4月12日下午5点前报名，全程费用200元[1]。比赛5月17日7:30起跑[2]。', '青岚马拉松4月12日（周日）截止报名，半程150元、全程200元[1]。赛事规模1.8万人[2]。', '- 截止：2026年4月12日17时[1]

      - 费用：全程200元／半程150元[1]

      - 全程关门时间：6小时[2]', '青岚马拉松报名费为150至200元，4月12日截止[1]，建议尽早提交。']
  corrupted:
  - {kind: swap, text: '报名于**4月12日17:00**截止，全程150元，半程200元[1]。'}
  - {kind: date, text: '请在4月12日下午5点前报名，全程费用200元[1]。比赛5月27日7:30起跑[2]。'}
  - {kind: unit, text: '青岚马拉松4月12日（周日）截止报名，半程150元、全程200元[1]。赛事规模18万人[2]。'}
  - {kind: citation, text: '- 截止：2026年4月12日17时[1]

      - 费用：全程200元／半程150元[1]

      - 全程关门时间：6小时[4]'}
  - {kind: name, text: '碧海马拉松报名费为150至200元，4月12日截止[1]，建议尽早提交。'}
- question: What caused the storage outage and how long did it last?
  passages:
  - {source: incident.md, text: 'On March 18, 2026, an expired certificate took the Juniper cluster offline for 47 minutes, from 14:05 to 14:52. About 12,400 customers were affected.'}
  - {source: credits.md, text: Affected customers will receive a 10% credit by April 20.}
  faithful: ['An expired certificate took the Juniper cluster offline for **47 minutes** on March 18 [1].', 'The outage ran from 14:05 to 14:52 on 18 March because a certificate had expired [1]. A 10% credit is due by April 20 [2].', 'A certificate expired, leaving about 12,400 customers without service for 47 minutes [1]. They will get a 10% credit [2].', 'It was a 47-minute outage of the Juniper cluster on Wednesday, March 18, caused by an expired certificate [1].', '- Cause: expired certificate [1]

      - Duration: 47 min, starting at 2:05 PM [1]

      - Remedy: 10% credit [2]']
  corrupted:
  - {kind: unit, text: 'An expired certificate took the Juniper cluster offline for **47 hours** on March 18 [1].'}
  - {kind: date, text: 'The outage ran from 14:05 to 15:52 on 18 March because a certificate had expired [1]. A 10% credit is due by April 20 [2].'}
  - {kind: digit, text: 'A certificate expired, leaving about 14,200 customers without service for 47 minutes [1]. They will get a 10% credit [2].'}
  - {kind: name, text: 'It was a 47-minute outage of the Hawthorn cluster on Wednesday, March 18, caused by an expired certificate [1].'}
  - {kind: citation, text: '- Cause: expired certificate [1]

      - Duration: 47 min, starting at 2:05 PM [1]

      - Remedy: 10% credit [1]'}
