# Invented evidence; the drafts are model-written and model-labelled.
- question: 上个月销售额最高的五家茶叶门店是哪些？
  table:
    columns: [门店, 销售额]
    units: [null, 元]
    additive: [false, true]
    rows: [[湖滨店, 1286430.5], [武林店, 974215], [西溪店, 812660.8], [滨江店, 655902.4], [萧山店, 431778]]
    period: [2026-02-01, 2026-02-28]
    top_n: true
    other_names: [临平店, 下沙店]
  faithful:
    - "2026年2月销售额前五的门店为：\n1. **湖滨店**：128.64万元\n2. **武林店**：97.42万元\n3. **西溪店**：81.27万元\n4. **滨江店**：65.59万元\n5. **萧山店**：43.18万元"
    - "上个月湖滨店以1,286,430.50元居首，武林店（974,215元）和西溪店（812,660.80元）分列第二、三位，之后是滨江店（655,902.40元）和萧山店（431,778元）。"
    - "2月前五名依次是湖滨店、武林店、西溪店、滨江店和萧山店，五家合计约416.1万元。其中只有湖滨店突破百万，达到约128.6万元。"
    - "2月1日至28日，湖滨店卖得最好，销售额近129万元；武林店、西溪店、滨江店、萧山店分别约为97万、81万、66万和43万元。"
    - "上月TOP5门店平均销售额约83.22万元。排名第1的湖滨店为128.64万元，第5名萧山店为43.18万元，中间依次为武林店、西溪店和滨江店。"
  corrupted:
    - {kind: digit, text: "上月销售额排名如下：\n1. 湖滨店：128.64万元\n2. 武林店：97.42万元\n3. 西溪店：82.17万元\n4. 滨江店：65.59万元\n5. 萧山店：43.18万元"}
    - {kind: swap, text: "湖滨店以128.6万元领跑，武林店、西溪店、滨江店、萧山店的销售额分别为97.4万、65.6万、81.3万和43.2万元。"}
    - {kind: unit, text: "2月销售冠军是**湖滨店**，销售额约1286.4万元，其后依次是武林店、西溪店、滨江店和萧山店。"}
    - {kind: date, text: "2026年1月销售额最高的是湖滨店（128.64万元），武林店、西溪店、滨江店和萧山店紧随其后。"}
    - {kind: name, text: "上个月前五名是湖滨店（128.64万元）、武林店（97.42万元）、西溪店（81.27万元）、滨江店（65.59万元）和临平店（43.18万元）。"}

- question: 今年2月和1月相比，货运单量和运费收入有什么变化？
  table:
    columns: [月份, 运单数, 运费收入]
    units: [month, 单, 元]
    additive: [false, true, true]
    rows: [[1, 4382, 6845210.4], [2, 5127, 7918664.75]]
    period: [2026-01-01, 2026-02-28]
  faithful:
    - "2月运单数为5,127单，比1月的4,382单增加745单，增长17.0%；运费收入从684.52万元升至791.87万元，增长15.7%。"
    - "两项指标都在上涨：\n- **运单数**：4382单 → 5127单（+17%）\n- **运费收入**：684.5万元 → 791.9万元（+15.68%）"
    - "与1月相比，2月多运了745单，运费收入多了约107.35万元。两个月合计9509单，收入约1476.39万元。"
    - "二月份运费收入接近792万元，环比增长约16%；单量突破5000单，环比增长17%，增速略快于收入。"
    - "2026年1月：4,382单，运费6,845,210.40元；2月：5,127单，运费7,918,664.75元。2月收入比1月高1,073,454.35元。"
  corrupted:
    - {kind: digit, text: "2月共5,127单，较1月增加754单；运费收入791.87万元，环比增长15.7%。"}
    - {kind: swap, text: "2月运单数环比增长15.7%，达到5127单；运费收入环比增长17.0%，达到791.87万元。"}
    - {kind: unit, text: "2月单量由4382单升至5127单，运费收入比1月增加约107.35亿元。"}
    - {kind: date, text: "3月运单数为5,127单、运费收入791.87万元，均高于1月的4,382单和684.52万元。"}
    - {kind: swap, text: "1月有5127单，运费收入684.52万元；2月有4382单，运费收入791.87万元。"}

- question: 上周停车场每天进场多少辆车？
  table:
    columns: [日期, 进场车辆]
    units: [null, 辆]
    additive: [false, true]
    rows: [[2026-03-23, 1842], [2026-03-24, 1765], [2026-03-25, 1903], [2026-03-26, 1888], [2026-03-27, 2416], [2026-03-28, 3127], [2026-03-29, 2854]]
    period: [2026-03-23, 2026-03-29]
  faithful:
    - "上周（3月23日—29日）共进场15,795辆，日均约2,256辆。周六（3月28日）最多，为3,127辆；周二（3月24日）最少，为1,765辆。"
    - "上周每日进场车辆：\n- 周一：1842辆\n- 周二：1765辆\n- 周三：1903辆\n- 周四：1888辆\n- 周五：2416辆\n- 周六：3127辆\n- 周日：2854辆"
    - "周一至周四每天在1765至1903辆之间，周五升到2416辆，周六、周日分别为3127辆和2854辆。建议周末增派引导人员。"
    - "7天累计进场约1.58万辆，高峰出现在**3月28日**，当天3127辆，占全周的19.8%。"
    - "3月23日到29日的进场量依次为1842、1765、1903、1888、2416、3127和2854辆，周末明显高于工作日。"
  corrupted:
    - {kind: digit, text: "上周共进场15,975辆车，其中3月28日最多，达3,127辆。"}
    - {kind: swap, text: "上周车流集中在周末：周六进场2854辆，周日进场3127辆，而周二只有1765辆。"}
    - {kind: date, text: "上周进场高峰是3月28日（周五），共3127辆；全周日均约2256辆。"}
    - {kind: unit, text: "上周累计进场约15.8万辆，最少的一天是3月24日，只有1765辆。"}
    - {kind: date, text: "上周日均进场约2256辆，最低点出现在3月22日，为1765辆。"}

- question: 今年以来网店一共退了多少钱？
  table:
    columns: [退款总额]
    units: [元]
    additive: [true]
    rows: [[2738519.64]]
    period: [2026-01-01, 2026-03-31]
  faithful:
    - "今年以来网店退款总额为 **2,738,519.64 元**。"
    - "2026年1月1日至3月31日，网店累计退款约273.85万元。"
    - "截至今天（3月31日），今年共退款约274万元。如需按月或按品类拆分，可以继续问我。"
    - "今年第一季度的退款总额是2738519.64元（约273.9万元）。"
    - "今年1—3月，网店一共退了270多万元，准确数字为2,738,519.64元。"
  corrupted:
    - {kind: digit, text: "今年以来网店累计退款 **2,738,591.64 元**。"}
    - {kind: unit, text: "截至3月31日，今年的退款总额约为27.39万元。"}
    - {kind: unit, text: "今年以来网店一共退款约273.85万美元。"}
    - {kind: date, text: "2025年1月1日至3月31日，网店退款合计约273.85万元。"}
    - {kind: digit, text: "今年一季度网店退款约278万元，建议关注退款原因。"}

- question: 三家火锅店本月的营业额、桌单数和平均等位时间怎么样？
  table:
    columns: [门店, 营业额, 桌单数, 平均等位时间]
    units: [null, 元, 单, 分钟]
    additive: [false, true, true, false]
    rows: [[春熙路店, 326480, 1874, 42.5], [玉林店, 298115.5, 1590, 28], [建设路店, 241907, 1422, 16.3]]
    period: [2026-03-01, 2026-03-31]
    other_names: [双楠店]
  faithful:
    - "本月情况如下：\n- **春熙路店**：营业额32.65万元，1874单，平均等位42.5分钟\n- **玉林店**：营业额29.81万元，1590单，平均等位28分钟\n- **建设路店**：营业额24.19万元，1422单，平均等位16.3分钟"
    - "3月三家店营业额合计约86.65万元，共4,886单。春熙路店贡献最大，占营业额的37.7%，但等位也最久，平均42.5分钟。"
    - "春熙路店营业额326,480元，比玉林店高28,364.5元（约9.5%），桌单也多284单。建设路店营业额最低，为241,907元，不过平均只需等约16分钟。"
    - "春熙路店、玉林店、建设路店的营业额分别为32.6万、29.8万和24.2万元，桌单数分别为1874、1590和1422单，平均等位分别为42.5、28和16.3分钟。"
    - "店均营业额约28.88万元。春熙路店平均等位超过40分钟，比建设路店长26.2分钟，建议优先优化该店的排队安排。"
  corrupted:
    - {kind: digit, text: "本月三店营业额合计86.65万元，其中春熙路店占39.7%，玉林店占34.4%，建设路店占27.9%。"}
    - {kind: swap, text: "- 春熙路店：32.65万元，1874单，等位42.5分钟\n- 玉林店：29.81万元，1422单，等位28分钟\n- 建设路店：24.19万元，1590单，等位16.3分钟"}
    - {kind: unit, text: "春熙路店营业额最高（326,480元，1874单）；建设路店等位最短，平均16.3小时。"}
    - {kind: name, text: "春熙路店以32.65万元排第一，双楠店29.81万元排第二，建设路店为24.19万元。"}
    - {kind: unit, text: "3月春熙路店接待1874人，营业额32.65万元，平均等位42.5分钟，三项均为最高。"}

- question: 去年下半年家电每个月的销售额是多少？
  table:
    columns: [月份, 销售额]
    units: [month, 元]
    additive: [false, true]
    rows: [[7, 21540800], [8, 28763500], [9, 34108200], [10, 19876400], [11, 15234900], [12, 24690700]]
    period: [2025-07-01, 2025-12-31]
  faithful:
    - "2025年下半年各月销售额：7月2154.08万元、8月2876.35万元、9月3410.82万元、10月1987.64万元、11月1523.49万元、12月2469.07万元。"
    - "去年下半年家电销售额合计约**1.44亿元**，月均约2403.6万元。9月最高（3410.8万元），11月最低（1523.5万元）。"
    - "销售额从7月的2154万元一路涨到9月的3411万元，随后连续两个月回落，11月降至1523万元，12月又回升到2469万元。"
    - "6个月共售出14421.45万元，其中9月占23.7%，8月占19.9%，是最旺的两个月。"
    - "2025年7—12月，月销售额在1523万至3411万元之间波动；只有10月和11月低于2000万元。"
  corrupted:
    - {kind: digit, text: "去年下半年：7月2154.08万元，8月2876.35万元，9月3410.82万元，10月1897.64万元，11月1523.49万元，12月2469.07万元。"}
    - {kind: swap, text: "下半年销售高峰在8月，达3410.82万元，9月以2876.35万元次之，11月最低，为1523.49万元。"}
    - {kind: unit, text: "2025年下半年家电销售总额约14.42亿元，9月以3410.82万元居首。"}
    - {kind: date, text: "2024年下半年家电销售额合计约1.44亿元，月均约2404万元。"}
    - {kind: date, text: "去年下半年9月卖得最好，约3411万元；最淡的是6月，约1523万元。"}

- question: How much did we harvest of each crop last October?
  table:
    columns: [crop, harvested]
    units: [null, kg]
    additive: [false, true]
    rows: [[Potatoes, 18450], [Carrots, 12720], [Onions, 9365], [Leeks, 4210]]
    period: [2025-10-01, 2025-10-31]
    other_names: [Parsnips, Beetroot]
  faithful:
    - "October 2025 harvest:\n- **Potatoes:** 18,450 kg\n- **Carrots:** 12,720 kg\n- **Onions:** 9,365 kg\n- **Leeks:** 4,210 kg\n\nThat is 44,745 kg in total."
    - "Potatoes led with 18,450 kg (41.2% of the harvest), followed by Carrots at 12,720 kg (28.4%), Onions at 9,365 kg (20.9%) and Leeks at 4,210 kg (9.4%)."
    - "You brought in about 44.7 tonnes across four crops. Potatoes were the largest at 18,450 kg, which is 5,730 kg more than Carrots."
    - "Last October's yields were 18,450, 12,720, 9,365 and 4,210 kg for Potatoes, Carrots, Onions and Leeks, respectively."
    - "Potatoes came in at just under 18,500 kg, about 45% more than Carrots (12,720 kg). Onions added roughly 9,400 kg and Leeks roughly 4,200 kg."
  corrupted:
    - {kind: digit, text: "You harvested 18,450 kg of Potatoes, 12,270 kg of Carrots, 9,365 kg of Onions and 4,210 kg of Leeks."}
    - {kind: swap, text: "Of the 44,745 kg harvested, Potatoes made up 41.2%, Onions 28.4%, Carrots 20.9% and Leeks 9.4%."}
    - {kind: unit, text: "The October harvest totalled 44,745 lb, with Potatoes the largest crop and Leeks the smallest."}
    - {kind: name, text: "Potatoes topped the list at 18,450 kg, ahead of Carrots (12,720 kg), Turnips (9,365 kg) and Leeks (4,210 kg)."}
    - {kind: date, text: "In September 2025 you harvested 44,745 kg in all, including 18,450 kg of Potatoes."}

- question: How many people attended each gym class this month, and how full were the classes?
  table:
    columns: [class, attendees, fill_rate]
    units: [null, 人, "%"]
    additive: [false, true, false]
    rows: [[Spin, 412, 91.6], [Hot Yoga, 356, 84.8], [Boxing, 289, 72.3], [Aqua Fit, 173, 57.7]]
    period: [2026-03-01, 2026-03-31]
    other_names: [Pilates]
  faithful:
    - "1. **Spin** – 412 attendees, 91.6% full\n2. **Hot Yoga** – 356 attendees, 84.8% full\n3. **Boxing** – 289 attendees, 72.3% full\n4. **Aqua Fit** – 173 attendees, 57.7% full"
    - "The four classes drew 1,230 people in March. Spin was the busiest, with 412 attendees and a fill rate of about 92%, while Aqua Fit trailed with 173 and about 58%."
    - "Spin had 56 more attendees than Hot Yoga (412 vs. 356), and its fill rate was 6.8 percentage points higher. Boxing drew 289 people and Aqua Fit 173."
    - "Spin accounted for about a third of attendance (33.5%) and ran at 91.6% of capacity. Aqua Fit was only 57.7% full, so it may be worth promoting."
    - "Both Spin (412 people) and Hot Yoga (356) were more than 80% full this month. Boxing reached 72.3% with 289 attendees, and Aqua Fit 57.7% with 173."
  corrupted:
    - {kind: digit, text: "Spin was the most popular class with 412 attendees (91.6% full), followed by Hot Yoga with 356 (88.4% full)."}
    - {kind: swap, text: "Spin: 412 people, 91.6% full. Hot Yoga: 356 people, 72.3% full. Boxing: 289 people, 84.8% full. Aqua Fit: 173 people, 57.7% full."}
    - {kind: name, text: "Attendance totalled 1,230, led by Spin with 412. Pilates was the quietest class, with 173 attendees and a 57.7% fill rate."}
    - {kind: date, text: "In February, 1,230 people attended the four classes, and Spin was the fullest at 91.6%."}
    - {kind: digit, text: "A total of 1,230 people attended across five classes, with Spin in first place at 412."}

- question: How did the bakery do last week compared with the week before?
  table:
    columns: [week_start, revenue, orders]
    units: [null, 元, 单]
    additive: [false, true, true]
    rows: [[2026-03-16, 48216.5, 1964], [2026-03-23, 41873.2, 1752]]
    period: [2026-03-16, 2026-03-29]
  faithful:
    - "Revenue fell **13.2%** last week, from ¥48,216.50 to ¥41,873.20. Orders were down 10.8%, from 1,964 to 1,752."
    - "The week of March 23 brought in 41,873.20 yuan on 1,752 orders. That is 6,343.30 yuan and 212 orders fewer than the week of March 16."
    - "Last week was slower:\n- Revenue: ¥41.9K vs. ¥48.2K (-13%)\n- Orders: 1,752 vs. 1,964 (-11%)"
    - "Sales slipped to about 41,900 yuan in the week starting Monday, 23 March, from about 48,200 yuan the week before. Over the two weeks the bakery took 90,089.70 yuan from 3,716 orders."
    - "For March 23–29, revenue was RMB 41,873, down roughly RMB 6,300 on the previous week, and the order count dropped by 212 to 1,752."
  corrupted:
    - {kind: digit, text: "Last week's revenue was ¥41,873.20, down 18.2% from ¥48,216.50 the week before."}
    - {kind: swap, text: "The bakery took 48,216.50 yuan in the week of March 23, compared with 41,873.20 yuan in the week of March 16."}
    - {kind: unit, text: "Revenue dropped by $6,343.30 last week, and orders fell from 1,964 to 1,752."}
    - {kind: date, text: "In the week starting Sunday, March 23, the bakery had 1,752 orders, 212 fewer than the week before."}
    - {kind: swap, text: "Both measures declined last week: revenue by 10.8% and orders by 13.2%."}

- question: Show me monthly museum visitors from September to February.
  table:
    columns: [month, visitors]
    units: [null, 人]
    additive: [false, true]
    rows: [[2025-09-01, 38420], [2025-10-01, 29715], [2025-11-01, 33260], [2025-12-01, 41085], [2026-01-01, 52930], [2026-02-01, 36148]]
    period: [2025-09-01, 2026-02-28]
  faithful:
    - "Monthly visitors:\n- Sep 2025: 38,420\n- Oct 2025: 29,715\n- Nov 2025: 33,260\n- Dec 2025: 41,085\n- Jan 2026: 52,930\n- Feb 2026: 36,148"
    - "The museum welcomed **231,558** visitors over the six months, an average of 38,593 a month. January was the peak (52,930) and October the low (29,715)."
    - "Visits dipped from about 38,400 in September to 29,700 in October, then climbed for three straight months to nearly 53,000 in January before easing to 36,100 in February."
    - "January 2026 was the busiest month with 52,930 visitors, or 22.9% of the total. December came second with 41,085."
    - "From September 2025 through February 2026, attendance ranged from 29.7k to 52.9k a month and totalled roughly 232,000."
  corrupted:
    - {kind: digit, text: "Attendance totalled 231,558 over the period, averaging 35,893 a month and peaking in January."}
    - {kind: swap, text: "September had 38,420 visitors, October 33,260, November 29,715, December 41,085, January 52,930 and February 36,148."}
    - {kind: unit, text: "About 2.32 million people visited between September and February, with a high of 52,930 in January."}
    - {kind: date, text: "The busiest month was January 2025, with 52,930 visitors, and the quietest was October, with 29,715."}
    - {kind: digit, text: "Visitor numbers peaked at over 55,000 in January, then fell back to 36,148 in February."}

- question: What was the average wait at the dental front desk yesterday?
  table:
    columns: [avg_wait]
    units: [分钟]
    additive: [false]
    rows: [[18.73]]
    period: [2026-03-30, 2026-03-30]
  faithful:
    - "The average wait yesterday was **18.73 minutes**."
    - "On Monday, March 30, patients waited about 19 minutes on average."
    - "Yesterday (2026-03-30) the front desk averaged an 18.7-minute wait."
    - "Patients waited just under 19 minutes on average (18.73 min). Let me know if you'd like a breakdown by hour."
    - "The average front-desk wait on 30 March 2026 was roughly 18.7 minutes."
  corrupted:
    - {kind: digit, text: "Patients waited an average of **17.83 minutes** yesterday."}
    - {kind: unit, text: "The average wait at the front desk yesterday was 18.7 seconds."}
    - {kind: date, text: "Yesterday, Sunday, March 30, the average wait was 18.73 minutes."}
    - {kind: date, text: "On March 29 the average wait came to about 19 minutes."}
    - {kind: digit, text: "Yesterday's average was a 16-minute wait."}

- question: What were room revenue and occupancy by city in February?
  table:
    columns: [city, room_revenue, occupancy]
    units: [null, 元, "%"]
    additive: [false, true, false]
    rows: [[三亚, 2318540, 93.4], [厦门, 1764920.5, 81.2], [青岛, 1102375, 58.9]]
    period: [2026-02-01, 2026-02-28]
    other_names: [大连]
  faithful:
    - "三亚 (Sanya) led with ¥2,318,540 in room revenue and 93.4% occupancy. 厦门 (Xiamen) earned ¥1,764,920.50 at 81.2%, and 青岛 (Qingdao) ¥1,102,375 at 58.9%."
    - "February 2026:\n- **Sanya**: 2.32 million yuan, 93.4% occupancy\n- **Xiamen**: 1.76 million yuan, 81.2% occupancy\n- **Qingdao**: 1.10 million yuan, 58.9% occupancy"
    - "Room revenue across the three cities was about ¥5.19 million, of which 三亚 contributed 44.7%. Occupancy ranged from 58.9% in 青岛 to 93.4% in 三亚."
    - "At CNY 2.32M, Sanya earned about 31% more than Xiamen (CNY 1.76M) and more than twice as much as Qingdao (CNY 1.10M). It also had the highest occupancy, at 93%."
    - "| City | Room revenue (yuan) | Occupancy |\n|---|---|---|\n| 三亚 | 2,318,540 | 93.4% |\n| 厦门 | 1,764,920.50 | 81.2% |\n| 青岛 | 1,102,375 | 58.9% |"
  corrupted:
    - {kind: digit, text: "三亚 earned ¥2.32 million at 93.4% occupancy, 厦门 ¥1.67 million at 81.2%, and 青岛 ¥1.10 million at 58.9%."}
    - {kind: swap, text: "Xiamen led February with 2.32 million yuan and 93.4% occupancy, followed by Sanya with 1.76 million yuan and 81.2%."}
    - {kind: unit, text: "Total room revenue was ¥5.19 billion in February, and 三亚 had the best occupancy at 93.4%."}
    - {kind: name, text: "Sanya brought in ¥2,318,540, Xiamen ¥1,764,920.50 and Dalian ¥1,102,375."}
    - {kind: swap, text: "| City | Room revenue (yuan) | Occupancy |\n|---|---|---|\n| 三亚 | 2,318,540 | 93.4% |\n| 厦门 | 1,764,920.50 | 58.9% |\n| 青岛 | 1,102,375 | 81.2% |"}

- question: 苏州未来三天天气怎么样？
  weather:
    - {date: 2026-04-01, kind: forecast, location: 苏州, condition: 多云, temp_min_c: 10.2, temp_max_c: 19.6, rain_mm: 0}
    - {date: 2026-04-02, kind: forecast, location: 苏州, condition: 小雨, temp_min_c: 11, temp_max_c: 16.3, rain_mm: 4.7}
    - {date: 2026-04-03, kind: forecast, location: 苏州, condition: 中雨, temp_min_c: 8.4, temp_max_c: 13.8, rain_mm: 17.5}
  faithful:
    - "苏州未来三天预报：\n- **4月1日（周三）**：多云，10.2～19.6℃\n- **4月2日（周四）**：小雨，11～16.3℃，降水4.7毫米\n- **4月3日（周五）**：中雨，8.4～13.8℃，降水17.5毫米"
    - "明天苏州多云，最高约20℃；后天转小雨，最高约16℃；周五有中雨，最高只有14℃左右。出门记得带伞。"
    - "4月1日至3日苏州逐渐转雨降温，最高气温从19.6℃降到13.8℃，3日雨量最大，预计17.5毫米。"
    - "未来3天苏州气温在8.4℃到19.6℃之间。周三无雨，周四、周五预计分别有4.7mm和17.5mm降水。"
    - "预计苏州明天多云，10-20度；4月2日小雨，11-16度；4月3日中雨，8-14度，建议添件外套。"
  corrupted:
    - {kind: digit, text: "苏州明天多云，10.2～19.6℃；后天小雨，11～18.3℃；周五中雨，8.4～13.8℃。"}
    - {kind: swap, text: "苏州4月1日无雨，4月2日预计降水17.5毫米，4月3日预计降水4.7毫米，请备好雨具。"}
    - {kind: unit, text: "苏州周四起转雨，周五有中雨，降水量约17.5厘米，最低气温8.4℃。"}
    - {kind: date, text: "苏州4月3日（周六）有中雨，气温8.4～13.8℃，是三天里最冷的一天。"}
    - {kind: name, text: "无锡明天多云，气温10.2～19.6℃，之后两天有雨，周五最高气温降至13.8℃。"}

- question: 哈尔滨今天冷不冷？
  weather:
    - {date: 2026-03-31, kind: current, location: 哈尔滨, condition: 雨夹雪, temp_min_c: -4.6, temp_max_c: 5.2, rain_mm: 1.8}
  faithful:
    - "比较冷。哈尔滨今天雨夹雪，气温-4.6℃～5.2℃，降水量1.8毫米，注意保暖。"
    - "今天（3月31日，周二）哈尔滨最低零下4.6℃，最高5.2℃，有雨夹雪，路面可能湿滑。"
    - "挺冷的，哈尔滨今天最高只有**5℃**左右，最低约**零下5℃**，建议穿羽绒服。"
    - "哈尔滨今日雨夹雪，最低气温跌破0℃，为−4.6°C，白天最高5.2°C。"
    - "冷。哈尔滨今天气温在-4.6到5.2摄氏度之间，还有不到2毫米的降水，出门请带伞。"
  corrupted:
    - {kind: digit, text: "哈尔滨今天雨夹雪，最低气温4.6℃，最高5.2℃，注意保暖。"}
    - {kind: digit, text: "很冷，哈尔滨今天最低零下14.6℃，最高5.2℃，伴有雨夹雪。"}
    - {kind: swap, text: "哈尔滨今天最低-5.2℃，最高4.6℃，有雨夹雪，体感偏冷。"}
    - {kind: date, text: "今天是3月31日星期三，哈尔滨雨夹雪，气温-4.6～5.2℃。"}
    - {kind: unit, text: "哈尔滨今天-4.6℃至5.2℃，有雨夹雪，降水量1.8厘米，出行注意防滑。"}

- question: Will it rain in Chengdu this weekend?
  weather:
    - {date: 2026-04-04, kind: forecast, location: 成都, condition: 阵雨, temp_min_c: 13.1, temp_max_c: 20.4, rain_mm: 6.3}
    - {date: 2026-04-05, kind: forecast, location: 成都, condition: 晴, temp_min_c: 11.7, temp_max_c: 24.8, rain_mm: 0}
  faithful:
    - "Yes, on Saturday. Chengdu is forecast to get showers (6.3 mm) on April 4, while Sunday, April 5 should be sunny and dry."
    - "- **Sat, Apr 4:** showers, 13.1–20.4°C, 6.3 mm of rain\n- **Sun, Apr 5:** sunny, 11.7–24.8°C, no rain"
    - "Expect about 6 mm of rain in 成都 on Saturday, with a high near 20°C. Sunday clears up and warms to around 25°C, so save outdoor plans for then."
    - "Only one of the two days looks wet: 4 April brings 6.3 mm of showers, and 5 April has 0 mm. Temperatures run from 11.7°C to 24.8°C over the weekend."
    - "Pack an umbrella for April 4th, when showers and 13 to 20 degrees Celsius are forecast. The 5th looks sunny, with a low of 12°C and a high of 25°C."
  corrupted:
    - {kind: digit, text: "Yes, Chengdu should see 9.3 mm of showers on Saturday, April 4, before a sunny Sunday."}
    - {kind: swap, text: "Saturday brings showers and a high of 24.8°C, while Sunday is sunny with a high of 20.4°C."}
    - {kind: unit, text: "Showers are forecast for Saturday (6.3 mm), but Sunday will be sunny with a high of 24.8°F."}
    - {kind: date, text: "Rain is expected on Friday, April 4, with 6.3 mm of showers. April 5 should stay dry."}
    - {kind: date, text: "Chengdu will get 6.3 mm of rain on Saturday, starting around 3 pm, and Sunday will be sunny."}

- question: What will the weather be like in Lisbon on May 20?
  weather:
    - {date: 2026-05-20, kind: average, location: Lisbon, condition: partly cloudy, temp_min_c: 14.3, temp_max_c: 22.7, rain_mm: 1.4}
  faithful:
    - "May 20 is too far off for a forecast, but Lisbon typically sees 14.3–22.7°C on that date, with partly cloudy skies and about 1.4 mm of rain."
    - "Based on historical averages, expect a high of about **23°C** and a low of about **14°C** in Lisbon. Check again closer to the date."
    - "Wednesday, 20 May in Lisbon is likely to be mild and partly cloudy, with an average high of 22.7°C and low of 14.3°C. These are climate averages rather than a forecast."
    - "Typical conditions for Lisbon on May 20:\n- Partly cloudy\n- Low 14.3°C, high 22.7°C\n- Rainfall 1.4 mm"
    - "Lisbon usually reaches the low 20s Celsius around then (22.7°C on average), with less than 2 mm of rain. A light jacket should be enough for the 14°C nights."
  corrupted:
    - {kind: digit, text: "On average, Lisbon is partly cloudy on May 20, with a low of 14.3°C and a high of 27.2°C."}
    - {kind: swap, text: "Historical averages for Lisbon on May 20 show a high of 14.3°C and a low of 22.7°C, with 1.4 mm of rain."}
    - {kind: unit, text: "Lisbon typically gets 14–23°C and about 1.4 inches of rain on May 20."}
    - {kind: date, text: "For Thursday, May 20, historical averages suggest 14.3–22.7°C and partly cloudy skies in Lisbon."}
    - {kind: name, text: "Porto is usually partly cloudy on May 20, with temperatures between 14.3°C and 22.7°C."}

- question: 出差住宿和餐补的标准是多少？多久内要报销？
  passages:
    - {source: 差旅标准.md, text: "住宿费上限：北京、上海、深圳每晚550元，其他城市每晚380元。餐费补贴为每人每天120元，无需发票。"}
    - {source: 报销流程.md, text: "出差结束后15个工作日内须提交报销单。单笔超过8000元的，须由财务总监审批。报销款于每月25日发放。"}
  faithful:
    - "北京、上海、深圳住宿每晚不超过550元，其他城市不超过380元，餐补每天120元[1]。出差结束后须在15个工作日内提交报销单[2]。"
    - "- **住宿**：京沪深550元/晚，其他城市380元/晚 [1]\n- **餐补**：120元/人/天 [1]\n- **报销时限**：15个工作日内 [2]"
    - "根据[1]，住宿上限视城市为380元或550元，餐补每天120元且不用发票。根据[2]，需在15个工作日内报销，单笔超过8,000元要财务总监审批。"
    - "住宿每晚最高550元（北京、上海、深圳），其余城市380元，另有每日120元餐补。请在返程后十五个工作日内提交，款项每月25日发放。[1][2]"
    - "餐补是每人每天120元，住宿在上海等三个城市限550元一晚、其他地方限380元[1]。报销单别拖过15个工作日，每月25号打款[2]。"
  corrupted:
    - {kind: digit, text: "北京、上海、深圳住宿限550元/晚，其他城市380元/晚，餐补每天150元[1]。须在15个工作日内报销[2]。"}
    - {kind: swap, text: "住宿标准为北京、上海、深圳每晚380元，其他城市每晚550元，餐补每天120元[1]；报销期限为15个工作日[2]。"}
    - {kind: citation, text: "住宿上限为550元或380元，餐补每天120元[1]。出差结束后15个工作日内须提交报销单[1]。"}
    - {kind: name, text: "北京、上海、广州每晚住宿上限550元，其他城市380元，餐补每天120元[1]。请在15个工作日内提交报销[2]。"}
    - {kind: unit, text: "住宿每晚最高550元，餐补每天120元[1]。报销单须在出差结束后15小时内提交[2]。"}

- question: 游泳馆几点开门，票价多少，最近会闭馆吗？
  passages:
    - {source: 开放时间.md, text: "游泳馆周二至周日开放，时间为6:30—21:30，21:00停止入场。每周一闭馆换水。"}
    - {source: 票价.md, text: "成人单次票45元，限时120分钟；身高1.4米以下儿童25元。30次卡售价990元，有效期12个月。"}
    - {source: 公告.md, text: "因更换过滤设备，2026年4月13日至4月17日暂停开放，4月18日恢复。"}
  faithful:
    - "游泳馆周二至周日6:30—21:30开放[1]，成人票45元，1.4米以下儿童25元[2]。4月13日至17日因更换设备闭馆，4月18日恢复[3]。"
    - "早上6点半开门，晚上9点停止入场，周一不开[1]。成人45元可游2小时[2]。注意4月13日—17日暂停开放[3]。"
    - "1. **时间**：06:30–21:30，周一闭馆 [1]\n2. **票价**：成人45元，儿童25元，30次卡990元 [2]\n3. **闭馆**：4月13日至4月17日 [3]"
    - "开门时间是6:30[1]。单次票45元（限120分钟），常去可以办990元的30次卡，一年内有效[2]。4月13日起暂停开放，4月18日（周六）恢复[3]。"
    - "除周一外每天6:30开门、21:30关门[1]；成人和儿童票分别为45元、25元[2]。2026年4月13日到17日会因更换过滤设备闭馆[3]。"
  corrupted:
    - {kind: date, text: "游泳馆周二至周日7:30开门[1]，成人票45元[2]，4月13日至17日暂停开放[3]。"}
    - {kind: date, text: "每天6:30开门，周一闭馆[1]；成人45元、儿童25元[2]。4月13日起更换设备，4月19日恢复开放[3]。"}
    - {kind: swap, text: "开放时间为6:30—21:30[1]。成人票25元，儿童票45元[2]。4月13日至17日闭馆[3]。"}
    - {kind: citation, text: "游泳馆6:30开门[1]，成人单次45元[2]，4月13日至4月17日暂停开放[4]。"}
    - {kind: digit, text: "6:30开门，21:00停止入场[1]。单次票45元，30次卡900元[2]。4月13日至17日闭馆[3]。"}

- question: What is the baggage allowance on the ferry, and when does check-in close?
  passages:
    - {source: baggage.md, text: "Standard passengers may bring 20 kg of luggage and Premier passengers 35 kg. Excess luggage costs 12 yuan per kg. Bicycles travel for a flat 60 yuan."}
    - {source: boarding.md, text: "Check-in at North Pier closes 30 minutes before departure for foot passengers and 50 minutes before for vehicles. The first sailing leaves at 07:15 and the last at 19:40."}
  faithful:
    - "You can bring 20 kg on a Standard ticket or 35 kg on Premier [1]. Check-in closes 30 minutes before departure for foot passengers and 50 minutes before for vehicles [2]."
    - "- **Allowance:** 20 kg (Standard), 35 kg (Premier); excess is ¥12/kg [1]\n- **Check-in closes:** 30 min before sailing on foot, 50 min with a vehicle [2]"
    - "The standard limit is 20 kg, and each extra kilogram costs 12 yuan [1]. If you're on foot, check in at North Pier at least half an hour before departure [2]."
    - "Standard and Premier passengers get 20 kg and 35 kg respectively, and a bicycle costs 60 yuan [1]. Check-in closes 30 minutes ahead (50 for vehicles), with sailings from 7:15 am to 7:40 pm [2]."
    - "There is a 20-kg allowance, rising to 35 kg in Premier, and check-in shuts 30 to 50 minutes before departure depending on whether you bring a vehicle [1][2]."
  corrupted:
    - {kind: digit, text: "Standard tickets include 23 kg and Premier tickets 35 kg [1]. Foot passengers must check in 30 minutes before departure [2]."}
    - {kind: swap, text: "The allowance is 20 kg, or 35 kg in Premier [1]. Check-in closes 50 minutes before departure for foot passengers and 30 minutes before for vehicles [2]."}
    - {kind: unit, text: "You may bring 20 kg, with excess charged at $12 per kg [1]. Check-in closes 30 minutes before departure on foot [2]."}
    - {kind: citation, text: "Standard passengers can take 20 kg and Premier passengers 35 kg [2]. Check-in for foot passengers closes 30 minutes before sailing [2]."}
    - {kind: name, text: "The Standard allowance is 20 kg [1]. Check-in at South Pier closes 30 minutes before departure for foot passengers [2]."}

- question: What does the warranty on the Brewmate 300 cover, and how do I claim?
  passages:
    - {source: warranty.md, text: "The Brewmate 300 is covered for 24 months from delivery. The grinder burrs are covered for 6 months. Scale damage is not covered."}
    - {source: claims.md, text: "Report a fault within 14 days of noticing it, using form W-7. Repairs take 5 to 8 business days. The service desk is open Monday to Friday, 9:00 to 17:30."}
    - {source: care_plan.md, text: "The Care Plus plan adds 12 months of cover for 349 yuan. It is on sale until 30 June 2026."}
  faithful:
    - "The Brewmate 300 is covered for 24 months from delivery, and its grinder burrs for 6 months [1]. To claim, submit form W-7 within 14 days of noticing the fault [2]."
    - "You get a **two-year** warranty, excluding scale damage [1]. Report faults within two weeks on form W-7; repairs take 5–8 business days [2]."
    - "1. Cover: 24 months for the machine, six months for the burrs [1].\n2. Claim: file form W-7 within 14 days [2].\n3. Optional: Care Plus adds 12 months for ¥349 until June 30, 2026 [3]."
    - "It has a 24-month warranty [1], which you can extend by a year for 349 yuan [3]. Send form W-7 within 14 days; the service desk is open weekdays from 9 am to 5:30 pm [2]."
    - "According to [1], the machine is covered for 24 months, but scale damage is not. Faults must be reported within 14 days, and a repair takes up to 8 business days [2]."
  corrupted:
    - {kind: digit, text: "The Brewmate 300 has a 36-month warranty [1]. Report any fault within 14 days using form W-7 [2]."}
    - {kind: unit, text: "The machine is covered for 24 months and the burrs for 6 weeks [1]. Claims go on form W-7 within 14 days [2]."}
    - {kind: date, text: "Cover lasts 24 months [1]. File form W-7 with the service desk, open Monday to Saturday, 9:00 to 17:30 [2]."}
    - {kind: citation, text: "You're covered for 24 months from delivery [1]. Report the fault within 14 days, and expect the repair to take 5 to 8 business days [3]."}
    - {kind: date, text: "The warranty runs for 24 months [1], and claims use form W-7 [2]. Care Plus adds 12 months for 349 yuan if you buy by 31 July 2026 [3]."}
