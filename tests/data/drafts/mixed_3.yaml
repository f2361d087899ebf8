# Invented evidence; the drafts are model-written and model-labelled.
- question: 上个月烘焙坊的营业额是多少？
  table:
    columns: [营业额]
    units: [元]
    additive: [true]
    rows:
    - [1386420.75]
    period: [2026-02-01, 2026-02-28]
  faithful: ['上个月烘焙坊的营业额为 **1,386,420.75 元**。', 2026年2月，烘焙坊实现营业额约138.64万元。, 上月（2月1日至2月28日）营业额约为139万元。, 2月份烘焙坊共入账1386420.75元，约合138.6万元。, 烘焙坊上月营业额超过138万元。如需按门店查看明细，可以继续问我。]
  corrupted:
  - {kind: digit, text: '上个月烘焙坊的营业额为 **1,368,420.75 元**。'}
  - {kind: unit, text: 2026年2月，烘焙坊实现营业额约138.64亿元。}
  - {kind: date, text: 上月（2月1日至3月28日）营业额约为139万元。}
  - {kind: digit, text: 2月份烘焙坊共入账1386420.75元，约合136.8万元。}
  - {kind: unit, text: 烘焙坊上月营业额超过138万美元。如需按门店查看明细，可以继续问我。}
- question: Which three ferry routes carried the most passengers in February?
  table:
    columns: [route, passengers]
    units: [null, 人]
    additive: [false, true]
    rows:
    - [Gull Point, 184320]
    - [Seal Island, 142875]
    - [North Quay, 97410]
    period: [2026-02-01, 2026-02-28]
    top_n: true
    other_names: [Pilot Bay]
  faithful: ['The busiest routes in February were:


      1. **Gull Point** – 184,320 passengers

      2. **Seal Island** – 142,875

      3. **North Quay** – 97,410', 'Gull Point led with about 184,000 passengers, followed by Seal Island (about 143,000) and North Quay (about 97,000).', 'Gull Point, Seal Island and North Quay carried 184,320, 142,875 and 97,410 passengers respectively in February 2026.', 'Gull Point came first at 184.3K riders, 41,445 ahead of Seal Island. North Quay was third with 97.4K.', 'From Feb 1 to 28, 184,320 people took the Gull Point ferry, while 142,875 used Seal Island and 97,410 used North Quay.']
  corrupted:
  - {kind: swap, text: 'The busiest routes in February were:


      1. **Gull Point** – 184,320 passengers

      2. **Seal Island** – 97,410

      3. **North Quay** – 142,875'}
  - {kind: name, text: 'Gull Point led with about 184,000 passengers, followed by Seal Island (about 143,000) and Pilot Bay (about 97,000).'}
  - {kind: date, text: 'Gull Point, Seal Island and North Quay carried 184,320, 142,875 and 97,410 passengers respectively in February 2025.'}
  - {kind: digit, text: 'Gull Point came first at 184.3K riders, 43,445 ahead of Seal Island. North Quay was third with 97.4K.'}
  - {kind: swap, text: 'From Feb 1 to 28, 184,320 people took the Seal Island ferry, while 142,875 used Gull Point and 97,410 used North Quay.'}
- question: 对比一下1月和2月的洗车订单量。
  table:
    columns: [月份, 订单量]
    units: [month, 单]
    additive: [false, true]
    rows:
    - [1, 8460]
    - [2, 10575]
    period: [2026-01-01, 2026-02-28]
  faithful: ['1月洗车订单为8,460单，2月为10,575单，环比增长25%。', '2月更多：**10,575单**，比1月的8,460单多出2,115单。', '- 1月：8460单

      - 2月：10575单


      两个月合计19035单。', 订单量从一月的约0.85万单升至二月的约1.06万单，涨幅为25.0%。, '2026年2月共完成10,575单，较1月（8,460单）增加了四分之一。']
  corrupted:
  - {kind: digit, text: '1月洗车订单为8,460单，2月为10,575单，环比增长28%。'}
  - {kind: swap, text: '2月更多：**8,460单**，比1月的10,575单多出2,115单。'}
  - {kind: digit, text: '- 1月：8460单

      - 2月：10575单


      两个月合计19350单。'}
  - {kind: unit, text: 订单量从一月的约0.85万单升至二月的约1.06亿单，涨幅为25.0%。}
  - {kind: date, text: '2026年3月共完成10,575单，较1月（8,460单）增加了四分之一。'}
- question: How did nursery sales split by plant type last month?
  table:
    columns: [plant_type, sales]
    units: [null, 元]
    additive: [false, true]
    rows:
    - [Shrubs, 2412600]
    - [Orchids, 1587300]
    - [Succulents, 724900]
    - [Ferns, 275200]
    period: [2026-02-01, 2026-02-28]
  faithful: ['Sales totalled ¥5 million. Shrubs made up 48.3%, Orchids 31.7%, Succulents 14.5% and Ferns 5.5%.', '- **Shrubs:** ¥2,412,600

      - **Orchids:** ¥1,587,300

      - **Succulents:** ¥724,900

      - **Ferns:** ¥275,200', 'Shrubs brought in nearly half of sales, at 2.41 million yuan. Orchids followed with 1.59 million, and Ferns were last with 275,200 yuan.', 'Across the four plant types, February sales averaged 1.25 million yuan, ranging from 275,200 yuan for Ferns to 2,412,600 yuan for Shrubs.', 'Shrubs (CNY 2.41M) outsold Orchids (CNY 1.59M) by CNY 825,300. Succulents added about CNY 725K.']
  corrupted:
  - {kind: swap, text: 'Sales totalled ¥5 million. Shrubs made up 48.3%, Orchids 14.5%, Succulents 31.7% and Ferns 5.5%.'}
  - {kind: digit, text: '- **Shrubs:** ¥2,412,600

      - **Orchids:** ¥1,587,300

      - **Succulents:** ¥742,900

      - **Ferns:** ¥275,200'}
  - {kind: unit, text: 'Shrubs brought in nearly half of sales, at 2.41 million yuan. Orchids followed with 1.59 billion, and Ferns were last with 275,200 yuan.'}
  - {kind: name, text: 'Across the four plant types, February sales averaged 1.25 million yuan, ranging from 275,200 yuan for Bonsai to 2,412,600 yuan for Shrubs.'}
  - {kind: unit, text: 'Shrubs (CNY 2.41M) outsold Orchids (CNY 1.59M) by CNY 825,300. Succulents added about USD 725K.'}
- question: 上周工作日每天有多少人来游泳馆？
  table:
    columns: [日期, 入馆人数]
    units: [null, 人]
    additive: [false, true]
    rows:
    - [2026-03-23, 412]
    - [2026-03-24, 468]
    - [2026-03-25, 537]
    - [2026-03-26, 389]
    - [2026-03-27, 694]
    period: [2026-03-23, 2026-03-27]
  faithful: ['上周工作日入馆人数如下：

      - 3月23日（周一）：412人

      - 3月24日（周二）：468人

      - 3月25日（周三）：537人

      - 3月26日（周四）：389人

      - 3月27日（周五）：694人', '五天共接待2,500人，日均500人，其中周五最多，达694人。', 3月23日至27日，入馆人数依次为412、468、537、389和694人。, 客流高峰在**3月27日**（694人，占27.8%），26日最少，只有389人。, 每天入馆人数在389至694人之间，3月26日最冷清，3月27日最热闹，建议周五增派救生员。]
  corrupted:
  - {kind: swap, text: '上周工作日入馆人数如下：

      - 3月23日（周一）：412人

      - 3月24日（周二）：537人

      - 3月25日（周三）：468人

      - 3月26日（周四）：389人

      - 3月27日（周五）：694人'}
  - {kind: date, text: '五天共接待2,500人，日均500人，其中周三最多，达694人。'}
  - {kind: digit, text: 3月23日至27日，入馆人数依次为412、468、537、398和694人。}
  - {kind: digit, text: 客流高峰在**3月27日**（694人，占29.8%），26日最少，只有389人。}
  - {kind: date, text: 每天入馆人数在389至694人之间，3月24日最冷清，3月27日最热闹，建议周五增派救生员。}
- question: Show orders and average delivery time for each depot.
  table:
    columns: [depot, orders, avg_delivery]
    units: [null, 单, 分钟]
    additive: [false, true, false]
    rows:
    - [青浦, 6240, 34.6]
    - [嘉定, 4815, 41.2]
    - [松江, 3390, 28.9]
  faithful: ['Qingpu handled 6,240 orders at an average of 34.6 minutes, Jiading 4,815 at 41.2 minutes, and Songjiang 3,390 at 28.9 minutes.', '松江 (Songjiang) is fastest, averaging about 29 minutes on 3,390 orders. 青浦 (Qingpu) is busiest, with 6,240 orders.', '| Depot | Orders | Avg. delivery (min) |

      |---|---|---|

      | 青浦 | 6,240 | 34.6 |

      | 嘉定 | 4,815 | 41.2 |

      | 松江 | 3,390 | 28.9 |', 'The three depots handled 14,445 orders in all. Qingpu took 43.2% of them, while Jiading was slowest at 41.2 minutes.', '- 青浦: 6,240 orders, ~35 min

      - 嘉定: 4,815 orders, ~41 min

      - 松江: 3,390 orders, ~29 min']
  corrupted:
  - {kind: swap, text: 'Qingpu handled 6,240 orders at an average of 41.2 minutes, Jiading 4,815 at 34.6 minutes, and Songjiang 3,390 at 28.9 minutes.'}
  - {kind: unit, text: '松江 (Songjiang) is fastest, averaging about 29 hours on 3,390 orders. 青浦 (Qingpu) is busiest, with 6,240 orders.'}
  - {kind: swap, text: '| Depot | Orders | Avg. delivery (min) |

      |---|---|---|

      | 青浦 | 6,240 | 34.6 |

      | 嘉定 | 3,390 | 41.2 |

      | 松江 | 4,815 | 28.9 |'}
  - {kind: name, text: 'The three depots handled 14,445 orders in all. Qingpu took 43.2% of them, while Baoshan was slowest at 41.2 minutes.'}
  - {kind: digit, text: '- 青浦: 6,240 orders, ~35 min

      - 嘉定: 4,815 orders, ~47 min

      - 松江: 3,390 orders, ~29 min'}
- question: 今年春茶采收量最高的四个茶园是哪些？
  table:
    columns: [茶园, 采收量]
    units: [null, kg]
    additive: [false, true]
    rows:
    - [云栖园, 12846.5]
    - [石门坞, 9732]
    - [白鹭岗, 8105.8]
    - [竹溪坪, 5964.2]
    top_n: true
    other_names: [梅岭园]
  faithful: ['采收量前四名：

      1. 云栖园：12,846.5 kg

      2. 石门坞：9,732 kg

      3. 白鹭岗：8,105.8 kg

      4. 竹溪坪：5,964.2 kg', '**云栖园**以约1.28万公斤居首，其后是石门坞（9732公斤）、白鹭岗（约8106公斤）和竹溪坪（约5964公斤）。', 云栖园采收12846.5千克，比第二名石门坞多3114.5千克；白鹭岗、竹溪坪分列第三、第四。, '排名前四的是云栖园、石门坞、白鹭岗和竹溪坪，分别采收12,846.5、9,732、8,105.8和5,964.2公斤。', '只有云栖园突破了1万公斤，达12,846.5公斤。石门坞约9,700公斤，白鹭岗约8,100公斤，竹溪坪近6,000公斤。']
  corrupted:
  - {kind: name, text: '采收量前四名：

      1. 云栖园：12,846.5 kg

      2. 石门坞：9,732 kg

      3. 白鹭岗：8,105.8 kg

      4. 梅岭园：5,964.2 kg'}
  - {kind: unit, text: '**云栖园**以约1.28万吨居首，其后是石门坞（9732公斤）、白鹭岗（约8106公斤）和竹溪坪（约5964公斤）。'}
  - {kind: digit, text: 云栖园采收12846.5千克，比第二名石门坞多3414.5千克；白鹭岗、竹溪坪分列第三、第四。}
  - {kind: swap, text: '排名前四的是云栖园、白鹭岗、石门坞和竹溪坪，分别采收12,846.5、9,732、8,105.8和5,964.2公斤。'}
  - {kind: digit, text: '只有云栖园突破了1万公斤，达12,846.5公斤。石门坞约9,700公斤，白鹭岗约8,700公斤，竹溪坪近6,000公斤。'}
- question: How many vans are in the rental fleet?
  table:
    columns: [vans]
    units: [辆]
    additive: [true]
    rows:
    - [1273]
  faithful: ['There are **1,273** vans in the rental fleet.', 'The fleet has 1,273 vans. Let me know if you''d like a breakdown by branch.', 'The rental fleet includes about 1,270 vans.', 'Roughly 1,300 vans are on the books (1,273 to be exact).', The van count for the rental fleet stands at 1273 vehicles.]
  corrupted:
  - {kind: digit, text: 'There are **1,237** vans in the rental fleet.'}
  - {kind: unit, text: 'The fleet has 1,273 thousand vans. Let me know if you''d like a breakdown by branch.'}
  - {kind: digit, text: 'The rental fleet includes about 1,720 vans.'}
  - {kind: digit, text: 'Roughly 1,300 vans are on the books (1,293 to be exact).'}
  - {kind: date, text: The van count for the rental fleet on January 15 stood at 1273 vehicles.}
- question: 去年下半年光伏电站每月的售电收入如何？
  table:
    columns: [月份, 售电收入]
    units: [month, 元]
    additive: [false, true]
    rows:
    - [7, 9254100]
    - [8, 9871600]
    - [9, 7648200]
    - [10, 6193500]
    - [11, 4826900]
    - [12, 3905700]
    period: [2025-07-01, 2025-12-31]
  faithful: [2025年下半年售电收入合计4170万元，8月最高（987.16万元），12月最低（390.57万元）。, '- 7月：925.41万元

      - 8月：987.16万元

      - 9月：764.82万元

      - 10月：619.35万元

      - 11月：482.69万元

      - 12月：390.57万元', 收入在8月达到约987万元的峰值，此后逐月下滑，到12月降至约391万元。, 六个月的月均收入为**695万元**，7至9月均高于这一水平，其中9月为764.8万元。, 下半年共收入约0.42亿元，8月贡献23.7%，7月贡献22.2%，12月仅占9.4%。]
  corrupted:
  - {kind: swap, text: 2025年下半年售电收入合计4170万元，8月最高（390.57万元），12月最低（987.16万元）。}
  - {kind: digit, text: '- 7月：925.41万元

      - 8月：987.16万元

      - 9月：764.82万元

      - 10月：691.35万元

      - 11月：482.69万元

      - 12月：390.57万元'}
  - {kind: date, text: 收入在9月达到约987万元的峰值，此后逐月下滑，到12月降至约391万元。}
  - {kind: unit, text: 六个月的月均收入为**695亿元**，7至9月均高于这一水平，其中9月为764.8万元。}
  - {kind: digit, text: 下半年共收入约0.42亿元，8月贡献23.7%，7月贡献22.2%，12月仅占7.4%。}
- question: What is the pass rate at each driving school?
  table:
    columns: [school, pass_rate, candidates]
    units: [null, '%', 人]
    additive: [false, false, true]
    rows:
    - [Greenlight, 82.4, 625]
    - [Keystone, 76.5, 400]
    - [Milestone, 68.75, 320]
    - [Crossway, 61.2, 250]
    - [Redwing, 54, 150]
  faithful: ['Greenlight has the best pass rate at **82.4%**, followed by Keystone (76.5%), Milestone (68.75%), Crossway (61.2%) and Redwing (54%).', 'Pass rates run from 54% at Redwing to 82.4% at Greenlight, across five schools and 1,745 candidates.', 'Of Greenlight''s 625 candidates, about 82% passed. Keystone managed 76.5% with 400, and Redwing trailed at 54% with 150.', '1. Greenlight: 82.4%

      2. Keystone: 76.5%

      3. Milestone: 68.8%

      4. Crossway: 61.2%

      5. Redwing: 54.0%', 'Two schools are above 75%: Greenlight at 82.4 percent and Keystone at 76.5 percent. The lowest is Redwing, at 54 percent.']
  corrupted:
  - {kind: swap, text: 'Greenlight has the best pass rate at **82.4%**, followed by Keystone (76.5%), Crossway (68.75%), Milestone (61.2%) and Redwing (54%).'}
  - {kind: digit, text: 'Pass rates run from 54% at Redwing to 82.4% at Greenlight, across five schools and 1,845 candidates.'}
  - {kind: swap, text: 'Of Greenlight''s 400 candidates, about 82% passed. Keystone managed 76.5% with 625, and Redwing trailed at 54% with 150.'}
  - {kind: name, text: '1. Greenlight: 82.4%

      2. Fairlane: 76.5%

      3. Milestone: 68.8%

      4. Crossway: 61.2%

      5. Redwing: 54.0%'}
  - {kind: digit, text: 'Two schools are above 75%: Greenlight at 82.4 percent and Keystone at 78.5 percent. The lowest is Redwing, at 54 percent.'}
- question: 各雪道现在的积雪深度是多少？
  table:
    columns: [雪道, 积雪深度]
    units: [null, cm]
    additive: [false, false]
    rows:
    - [飞鹰道, 128]
    - [松涛道, 96.5]
    - [月牙道, 73]
  faithful: [飞鹰道积雪128厘米，松涛道96.5厘米，月牙道73厘米。, 积雪最深的是**飞鹰道**（128 cm），最浅的是月牙道（73 cm），两者相差55 cm。, '- 飞鹰道：128cm

      - 松涛道：96.5cm

      - 月牙道：73cm', 3条雪道的积雪深度在73～128厘米之间，松涛道居中，为96.5厘米。, 飞鹰道雪深128厘米，比松涛道深31.5厘米；月牙道为73厘米，滑行时请留意雪况。]
  corrupted:
  - {kind: unit, text: 飞鹰道积雪128厘米，松涛道96.5厘米，月牙道73毫米。}
  - {kind: digit, text: 积雪最深的是**飞鹰道**（128 cm），最浅的是月牙道（73 cm），两者相差65 cm。}
  - {kind: swap, text: '- 飞鹰道：128cm

      - 松涛道：73cm

      - 月牙道：96.5cm'}
  - {kind: name, text: 3条雪道的积雪深度在73～128厘米之间，银狐道居中，为96.5厘米。}
  - {kind: swap, text: 月牙道雪深128厘米，比松涛道深31.5厘米；飞鹰道为73厘米，滑行时请留意雪况。}
- question: Did bookshop revenue rise from January to February?
  table:
    columns: [month, revenue]
    units: [null, 元]
    additive: [false, true]
    rows:
    - [2026-01-01, 684500]
    - [2026-02-01, 592380]
    period: [2026-01-01, 2026-02-28]
  faithful: ['No. Revenue fell from ¥684,500 in January to ¥592,380 in February, a drop of 13.5%.', 'No, February''s 592,380 yuan was **92,120 yuan lower** than January''s 684,500 yuan.', 'It declined by about 13%:

      - January 2026: 684,500 yuan

      - February 2026: 592,380 yuan', Revenue slipped to roughly ¥592K in February from ¥684.5K in January. The two months total about ¥1.28 million., 'It didn''t. The bookshop took 684,500 RMB in Jan and 592,380 RMB in Feb (−13.46%).']
  corrupted:
  - {kind: digit, text: 'No. Revenue fell from ¥684,500 in January to ¥592,380 in February, a drop of 15.5%.'}
  - {kind: swap, text: 'No, February''s 684,500 yuan was **92,120 yuan lower** than January''s 592,380 yuan.'}
  - {kind: date, text: 'It declined by about 13%:

      - January 2025: 684,500 yuan

      - February 2026: 592,380 yuan'}
  - {kind: unit, text: Revenue slipped to roughly ¥592K in February from ¥684.5K in January. The two months total about ¥1.28 billion.}
  - {kind: unit, text: 'It didn''t. The bookshop took 684,500 RMB in Jan and 592,380 euros in Feb (−13.46%).'}
- question: 苏州明后两天天气怎么样？
  weather:
  - {date: 2026-04-01, kind: forecast, location: 苏州, condition: 多云, temp_min_c: 10.2, temp_max_c: 19.6, rain_mm: 0}
  - {date: 2026-04-02, kind: forecast, location: 苏州, condition: 小雨, temp_min_c: 8, temp_max_c: 14.3, rain_mm: 4.7}
  faithful: [苏州明天（4月1日）多云，10.2～19.6℃；后天（4月2日）小雨，8～14.3℃，降水4.7毫米。, 预计周三多云，最高约20℃；周四转小雨，最高约14℃，记得带伞。, '- **4月1日**：多云，10.2°C至19.6°C，无降水

      - **4月2日**：小雨，8°C至14.3°C，降水量4.7 mm', 苏州明天不下雨，最高19.6度；后天有小雨，最低气温降到8度。, 据预报，苏州这两天气温在8到19.6摄氏度之间，2日有约5毫米的降雨。]
  corrupted:
  - {kind: unit, text: 苏州明天（4月1日）多云，10.2～19.6℃；后天（4月2日）小雨，8～14.3℃，降水4.7厘米。}
  - {kind: date, text: 预计周三多云，最高约20℃；周六转小雨，最高约14℃，记得带伞。}
  - {kind: swap, text: '- **4月1日**：多云，10.2°C至14.3°C，无降水

      - **4月2日**：小雨，8°C至19.6°C，降水量4.7 mm'}
  - {kind: digit, text: 苏州明天不下雨，最高19.6度；后天有小雨，最低气温降到5度。}
  - {kind: name, text: 据预报，无锡这两天气温在8到19.6摄氏度之间，2日有约5毫米的降雨。}
- question: What's the weather in Harbin this weekend?
  weather:
  - {date: 2026-04-04, kind: forecast, location: 哈尔滨, condition: 小雪, temp_min_c: -4.6, temp_max_c: 3.2, rain_mm: 1.8}
  - {date: 2026-04-05, kind: forecast, location: 哈尔滨, condition: 晴, temp_min_c: -2, temp_max_c: 8.7, rain_mm: 0}
  faithful: ['Harbin should see light snow on Saturday, April 4 (-4.6°C to 3.2°C), then sun on Sunday, April 5 (-2°C to 8.7°C).', '- **Sat 4 Apr:** light snow, low −4.6°C, high 3.2°C, 1.8 mm

      - **Sun 5 Apr:** clear, low −2°C, high 8.7°C, dry', 'Expect a cold weekend, with a low near -5°C on Saturday and a high near 9°C on Sunday. Pack a warm coat.', 'The forecast for Harbin shows 1.8 mm of precipitation on April 4 and none on April 5, when it will reach 8.7°C.', 'Both nights in Harbin will be below freezing: minus 4.6 degrees on Saturday and minus 2 on Sunday.']
  corrupted:
  - {kind: unit, text: 'Harbin should see light snow on Saturday, April 4 (-4.6°C to 3.2°C), then sun on Sunday, April 5 (-2°C to 8.7°F).'}
  - {kind: swap, text: '- **Sat 4 Apr:** light snow, low −4.6°C, high 8.7°C, 1.8 mm

      - **Sun 5 Apr:** clear, low −2°C, high 3.2°C, dry'}
  - {kind: digit, text: 'Expect a cold weekend, with a low near 5°C on Saturday and a high near 9°C on Sunday. Pack a warm coat.'}
  - {kind: date, text: 'The forecast for Harbin shows 1.8 mm of precipitation on April 3 and none on April 5, when it will reach 8.7°C.'}
  - {kind: name, text: 'Both nights in Changchun will be below freezing: minus 4.6 degrees on Saturday and minus 2 on Sunday.'}
- question: 5月20日去桂林，天气一般怎样？
  weather:
  - {date: 2026-05-20, kind: average, location: 桂林, condition: 阵雨, temp_min_c: 20.4, temp_max_c: 27.8, rain_mm: 11.6}
  faithful: [按往年同期平均，桂林5月20日气温为20.4～27.8℃，降水约11.6毫米。, 桂林这个时节多阵雨，平均最低约20℃、最高约28℃。这是历史平均值，并非预报。, '5月20日（周三）桂林的常年平均情况：

      - 气温：20.4°C–27.8°C

      - 降水：11.6 mm', 往年此时桂林平均日降水约12毫米，平均最高27.8度，建议带上雨具。, 从同期平均来看，5月20日最高气温27.8℃，最低气温20.4℃，常有阵雨。]
  corrupted:
  - {kind: digit, text: 按往年同期平均，桂林5月20日气温为20.4～29.8℃，降水约11.6毫米。}
  - {kind: name, text: 柳州这个时节多阵雨，平均最低约20℃、最高约28℃。这是历史平均值，并非预报。}
  - {kind: date, text: '5月20日（周五）桂林的常年平均情况：

      - 气温：20.4°C–27.8°C

      - 降水：11.6 mm'}
  - {kind: unit, text: 往年此时桂林平均日降水约12厘米，平均最高27.8度，建议带上雨具。}
  - {kind: swap, text: 从同期平均来看，5月20日最高气温20.4℃，最低气温27.8℃，常有阵雨。}
- question: How is the weather in Lisbon today?
  weather:
  - {date: 2026-03-31, kind: current, location: Lisbon, condition: partly cloudy, temp_min_c: 11.8, temp_max_c: 18.3, rain_mm: 0.4}
  faithful: ['Lisbon is partly cloudy today, between 11.8°C and 18.3°C, with 0.4 mm of rain.', 'Today (Tuesday, March 31) is partly cloudy, with a high of about 18°C and a low of about 12°C.', '**Lisbon, 31 March 2026**

      - Partly cloudy

      - High: 18.3°C

      - Low: 11.8°C

      - Rain: 0.4 mm', It's a mild 12–18°C in Lisbon with hardly any rain (0.4 mm). A light jacket should do., 'Lisbon has some cloud today, topping out at 18.3 degrees Celsius, with under 1 mm of rain.']
  corrupted:
  - {kind: unit, text: 'Lisbon is partly cloudy today, between 11.8°C and 18.3°C, with 0.4 inches of rain.'}
  - {kind: date, text: 'Today (Monday, March 31) is partly cloudy, with a high of about 18°C and a low of about 12°C.'}
  - {kind: swap, text: '**Lisbon, 31 March 2026**

      - Partly cloudy

      - High: 11.8°C

      - Low: 18.3°C

      - Rain: 0.4 mm'}
  - {kind: digit, text: It's a mild 12–21°C in Lisbon with hardly any rain (0.4 mm). A light jacket should do.}
  - {kind: name, text: 'Porto has some cloud today, topping out at 18.3 degrees Celsius, with under 1 mm of rain.'}
- question: 图书馆能借几本书，逾期怎么收费？
  passages:
  - {source: 借阅.md, text: 普通读者每次最多借12册，借期28天，可续借1次，续期14天。}
  - {source: 逾期.md, text: 逾期每册每天收取0.2元，单册上限30元。逾期超过60天将暂停借阅权限。}
  faithful: ['普通读者每次最多可借12册，借期28天[1]。逾期每册每天收0.2元，单册上限30元[2]。', '- 可借数量：**12册**[1]

      - 逾期费用：每册每天**0.2元**，最多30元[2]', '一次可借十二册，借期28天，还能续借14天[1]。逾期按每册0.2元/天计费[2]。', '最多借12册，可续借一次[1]。逾期费为每册每天0.2元，超过60天会暂停借阅权限[2]。', '每次限借12本[1]；逾期后每本每天2角，单本30元封顶[2]。建议按时归还。']
  corrupted:
  - {kind: citation, text: '普通读者每次最多可借12册，借期28天[1]。逾期每册每天收0.2元，单册上限30元[1]。'}
  - {kind: digit, text: '- 可借数量：**12册**[1]

      - 逾期费用：每册每天**0.5元**，最多30元[2]'}
  - {kind: swap, text: '一次可借十二册，借期14天，还能续借28天[1]。逾期按每册0.2元/天计费[2]。'}
  - {kind: unit, text: '最多借12册，可续借一次[1]。逾期费为每册每天0.2元，超过60周会暂停借阅权限[2]。'}
  - {kind: citation, text: '每次限借12本[1]；逾期后每本每天2角，单本30元封顶[3]。建议按时归还。'}
- question: What is the checked baggage allowance, and when does bag drop close?
  passages:
  - {source: baggage.md, text: Economy fares include one checked bag of up to 23 kg. Business fares include two bags of up to 32 kg each. An extra bag costs 380 yuan.}
  - {source: checkin.md, text: Bag drop opens 3 hours before departure and closes 45 minutes before departure.}
  faithful: ['Economy includes one bag of up to 23 kg, and Business two bags of up to 32 kg each [1]. Bag drop closes 45 minutes before departure [2].', '- **Economy:** 1 × 23 kg [1]

      - **Business:** 2 × 32 kg [1]

      - **Bag drop:** closes 45 min before departure [2]', 'You can check 23 kg in Economy, and an extra bag is ¥380 [1]. Drop it off between three hours and 45 minutes before your flight [2].', 'Bag drop shuts 45 minutes before departure [2]. The limit per bag is 23 kg in Economy or 32 kg in Business [1].', 'An Economy fare covers a single 23-kg bag, with extras at 380 yuan each [1]. Arrive early, as bag drop closes 45 minutes before you leave [2].']
  corrupted:
  - {kind: swap, text: 'Economy includes one bag of up to 32 kg, and Business two bags of up to 23 kg each [1]. Bag drop closes 45 minutes before departure [2].'}
  - {kind: citation, text: '- **Economy:** 1 × 23 kg [1]

      - **Business:** 2 × 32 kg [1]

      - **Bag drop:** closes 45 min before departure [1]'}
  - {kind: digit, text: 'You can check 23 kg in Economy, and an extra bag is ¥350 [1]. Drop it off between three hours and 45 minutes before your flight [2].'}
  - {kind: unit, text: 'Bag drop shuts 45 minutes before departure [2]. The limit per bag is 23 lb in Economy or 32 kg in Business [1].'}
  - {kind: unit, text: 'An Economy fare covers a single 23-kg bag, with extras at 380 dollars each [1]. Arrive early, as bag drop closes 45 minutes before you leave [2].'}
- question: 小区什么时候停水？
  passages:
  - {source: 停水通知.md, text: '因水箱清洗，梧桐苑将于2026年4月8日9:00至16:30停水，涉及420户。'}
  - {source: 应急供水.md, text: '停水期间，送水车10:00起停靠东门，每户限领20升。'}
  faithful: ['梧桐苑将于**4月8日9:00至16:30**停水[1]。', '停水时间为4月8日（周三）上午9点到下午4点半[1]。送水车10点起在东门供水[2]。', '因清洗水箱，2026年4月8日9:00—16:30停水，涉及420户[1]。每户可领20升水[2]。', '- 停水：4月8日 9:00–16:30 [1]

      - 取水：东门，10:00起，每户限20升 [2]', '梧桐苑4月8日9时起停水，至16时30分结束[1]，请提前储水。']
  corrupted:
  - {kind: date, text: '梧桐苑将于**4月8日9:00至17:30**停水[1]。'}
  - {kind: date, text: '停水时间为4月8日（周四）上午9点到下午4点半[1]。送水车10点起在东门供水[2]。'}
  - {kind: digit, text: '因清洗水箱，2026年4月8日9:00—16:30停水，涉及240户[1]。每户可领20升水[2]。'}
  - {kind: citation, text: '- 停水：4月8日 9:00–16:30 [1]

      - 取水：东门，10:00起，每户限20升 [1]'}
  - {kind: name, text: '银杏苑4月8日9时起停水，至16时30分结束[1]，请提前储水。'}
- question: How long is the warranty on the e-bike?
  passages:
  - {source: warranty.md, text: The Larkspur e-bike frame is covered for 5 years. The motor is covered for 24 months and the battery for 18 months.}
  - {source: claims.md, text: Register within 30 days of purchase. Claims are assessed by Tolliver Cycles within 7 working days.}
  faithful: ['The frame is covered for 5 years, the motor for 24 months and the battery for 18 months [1].', 'The Larkspur has a five-year frame warranty [1]. Remember to register within 30 days of purchase [2].', '- Frame: **5 years** [1]

      - Motor: **24 months** [1]

      - Battery: **18 months** [1]', 'Cover ranges from 18 months for the battery to 5 years for the frame [1]. Tolliver Cycles assesses claims within 7 working days [2].', 'You get two years on the motor, 18 months on the battery and five years on the frame [1]. Register within 30 days [2].']
  corrupted:
  - {kind: swap, text: 'The frame is covered for 5 years, the motor for 18 months and the battery for 24 months [1].'}
  - {kind: digit, text: 'The Larkspur has a six-year frame warranty [1]. Remember to register within 30 days of purchase [2].'}
  - {kind: unit, text: '- Frame: **5 years** [1]

      - Motor: **24 months** [1]

      - Battery: **18 weeks** [1]'}
  - {kind: name, text: 'Cover ranges from 18 months for the battery to 5 years for the frame [1]. Brandon Cycles assesses claims within 7 working days [2].'}
  - {kind: citation, text: 'You get two years on the motor, 18 months on the battery and five years on the frame [2]. Register within 30 days [2].'}
