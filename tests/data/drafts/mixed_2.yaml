# Invented evidence; the drafts are model-written and model-labelled.
- question: 本月各车型交付了多少辆？
  table:
    columns: [车型, 交付量]
    units: [null, 辆]
    additive: [false, true]
    rows: [[星澜S7, 386], [星澜X5, 274], [云雀Mini, 198], [远山9, 142]]
    period: [2026-03-01, 2026-03-31]
    other_names: [星澜S3]
  faithful:
    - "3月共交付1,000辆：\n1. **星澜S7**：386辆（38.6%）\n2. **星澜X5**：274辆（27.4%）\n3. **云雀Mini**：198辆（19.8%）\n4. **远山9**：142辆（14.2%）"
    - "本月星澜S7交付386辆，排名第一，比星澜X5多112辆；云雀Mini和远山9分别交付198辆和142辆。"
    - "4款车型平均交付250辆。星澜S7最多，386台，占比近四成；远山9最少，142台。"
    - "2026年3月，星澜S7（386辆）比第二名星澜X5（274辆）高出约41%，云雀Mini接近200辆，远山9为142辆。"
    - "截至3月31日，本月累计交付一千辆，其中星澜S7 386辆、星澜X5 274辆、云雀Mini 198辆、远山9 142辆。"
  corrupted:
    - {kind: digit, text: "本月星澜S7交付386辆，比星澜X5多122辆，云雀Mini为198辆，远山9为142辆。"}
    - {kind: swap, text: "3月交付量：星澜X5 386辆，星澜S7 274辆，云雀Mini 198辆，远山9 142辆。"}
    - {kind: name, text: "本月交付最多的是星澜S3，共386辆，占总量的38.6%。"}
    - {kind: unit, text: "本月四款车型合计交付1万辆，星澜S7以386辆居首。"}
    - {kind: digit, text: "星澜S7本月交付386辆，占比近六成；星澜X5以274辆位居第二。"}

- question: 上周图书馆新办了多少位读者的借书证？
  table:
    columns: [新增读者]
    units: [人]
    additive: [true]
    rows: [[1467]]
    period: [2026-03-23, 2026-03-29]
  faithful:
    - "上周图书馆共为 **1,467** 位读者新办了借书证。"
    - "3月23日（周一）至3月29日（周日），新增读者1467人。"
    - "上周新办证读者近1500人，具体为1467人。"
    - "2026-03-23至2026-03-29期间共有1467名读者办证。需要的话，我可以再按天统计。"
    - "上周（3月23—29日）这7天里，新增读者1400多人。"
  corrupted:
    - {kind: digit, text: "上周共有 **1,476** 位读者新办了借书证。"}
    - {kind: unit, text: "上周图书馆新增读者约1.47万人。"}
    - {kind: date, text: "3月16日至3月22日，图书馆新增读者1467人。"}
    - {kind: date, text: "从3月23日（周一）到3月29日（周六），共1467人新办借书证。"}
    - {kind: digit, text: "上周新办证的读者超过1500人。"}

- question: 上周一到周五水产档口每天的进货量和货款是多少？
  table:
    columns: [日期, 进货量, 货款]
    units: [null, kg, 元]
    additive: [false, true, true]
    rows: [[2026-03-23, 2360, 75520], [2026-03-24, 1985.5, 61550.5], [2026-03-25, 2712, 89496], [2026-03-26, 3048.5, 103649], [2026-03-27, 2194, 70208]]
    period: [2026-03-23, 2026-03-27]
  faithful:
    - "- 3月23日：2360公斤，75,520元\n- 3月24日：1985.5公斤，61,550.5元\n- 3月25日：2712公斤，89,496元\n- 3月26日：3048.5公斤，103,649元\n- 3月27日：2194公斤，70,208元"
    - "五天共进货12,300千克，货款合计约40.04万元。周四进货最多，为3,048.5千克，货款10.36万元。"
    - "上周一至周五累计进货12.3吨，日均2460公斤，日均货款约8万元。最少的是3月24日（周二），只有1985.5公斤。"
    - "进货高峰在**26日**，3048.5kg，占五天总量的24.8%，也是唯一货款超过10万元的一天；其次是25日的2712kg（8.95万元）。"
    - "周一到周五的进货量依次为2360、1985.5、2712、3048.5和2194公斤，对应货款约7.55万、6.16万、8.95万、10.36万和7.02万元。"
  corrupted:
    - {kind: unit, text: "五天共进货12,300斤，货款合计400,423.5元，其中周四进货最多。"}
    - {kind: digit, text: "上周一至周五日均进货2640公斤，3月26日最多，达3048.5公斤，货款103,649元。"}
    - {kind: swap, text: "周一进货2194公斤，周二1985.5公斤，周三2712公斤，周四3048.5公斤，周五2360公斤。"}
    - {kind: date, text: "进货最多的是3月26日（周三），共3048.5公斤，货款约10.36万元。"}
    - {kind: unit, text: "这五天累计进货12,300公斤，支付货款约400.4万元。"}

- question: 去年各培训课程的报名人数和学费收入是多少？
  table:
    columns: [课程, 报名人数, 学费收入]
    units: [null, 人, 元]
    additive: [false, true, true]
    rows: [[少儿编程, 1260, 3780000], [素描, 948, 2464800], [围棋, 735, 1543500], [古筝, 457, 1188200]]
    period: [2025-01-01, 2025-12-31]
    other_names: [书法, 街舞]
  faithful:
    - "2025年各课程情况：\n- **少儿编程**：1260人，378万元\n- **素描**：948人，246.48万元\n- **围棋**：735人，154.35万元\n- **古筝**：457人，118.82万元"
    - "去年四门课程共3,400人报名，学费收入897.65万元。少儿编程两项均居首，人数占37.1%，收入占42.1%。"
    - "少儿编程报名1260人，比素描多312人，学费收入高出131.52万元。围棋（735人，约154万元）和古筝（457人，约119万元）排在后两位。"
    - "全年学费收入接近900万元，平均每门课850人报名。收入最高的少儿编程为378万元，最低的古筝为118.82万元。"
    - "| 课程 | 报名人数 | 学费收入（万元） |\n|---|---|---|\n| 少儿编程 | 1260 | 378.00 |\n| 素描 | 948 | 246.48 |\n| 围棋 | 735 | 154.35 |\n| 古筝 | 457 | 118.82 |"
  corrupted:
    - {kind: digit, text: "少儿编程1260人、378万元，素描984人、246.48万元，围棋735人、154.35万元，古筝457人、118.82万元。"}
    - {kind: swap, text: "少儿编程最受欢迎，占报名总人数的42.1%，占学费总收入的37.1%。"}
    - {kind: name, text: "去年少儿编程以1260人、378万元居首，其后是素描（948人）、象棋（735人）和古筝（457人）。"}
    - {kind: unit, text: "2025年共有3400人报名，学费总收入约8.98亿元，少儿编程贡献最大。"}
    - {kind: date, text: "2026年四门课程合计报名3400人，学费收入897.65万元。"}

- question: 光伏组件业务2025年的营收比2024年增长了多少？
  table:
    columns: [年度, 营业收入, 毛利率]
    units: [null, 元, "%"]
    additive: [false, true, false]
    rows: [[2024年, 1196300000, 14.6], [2025年, 1482500000, 11.9]]
    period: [2024-01-01, 2025-12-31]
  faithful:
    - "2025年营收为14.825亿元，比2024年的11.963亿元增加2.862亿元，同比增长**23.9%**。"
    - "同比增长约24%，从约12亿元增至约14.8亿元；不过毛利率由14.6%降到了11.9%。"
    - "去年营收比前年多了2.86亿元，增幅23.92%，但毛利率下降2.7个百分点。"
    - "- 2024年：营收119,630万元，毛利率14.6%\n- 2025年：营收148,250万元，毛利率11.9%\n\n营收增加28,620万元，增长23.9%。"
    - "增长了两成多。2025年营业收入达1,482,500,000元，较上年增加约2.9亿元。"
  corrupted:
    - {kind: digit, text: "2025年营收约14.8亿元，较2024年的11.96亿元增长29.3%。"}
    - {kind: unit, text: "2025年营收同比增长23.9%，比2024年增加2862万元。"}
    - {kind: swap, text: "营收同比增长23.9%，毛利率则从2024年的11.9%变为2025年的14.6%。"}
    - {kind: date, text: "2025年营收约14.8亿元，比2023年的11.96亿元增长了23.9%。"}
    - {kind: digit, text: "2025年营收由11.96亿元增至约14.8亿元，同比增长19.3%。"}

- question: 苗圃里平均株高最高的三个树种是什么？成活率如何？
  table:
    columns: [树种, 平均株高, 成活率]
    units: [null, cm, "%"]
    additive: [false, false, false]
    rows: [[水杉, 186.4, 88.2], [香樟, 152.7, 95.6], [银杏, 121.3, 91.4]]
    top_n: true
    other_names: [桂花, 红枫]
  faithful:
    - "平均株高前三名：\n1. 水杉：186.4厘米，成活率88.2%\n2. 香樟：152.7厘米，成活率95.6%\n3. 银杏：121.3厘米，成活率91.4%"
    - "最高的是**水杉**，平均186.4 cm，比香樟高33.7 cm；但成活率在三者中最低，为88.2%，香樟和银杏都在90%以上。"
    - "水杉、香樟、银杏的平均株高分别约1.86米、1.53米和1.21米，成活率分别为88.2%、95.6%和91.4%。"
    - "前三是水杉（约186厘米）、香樟（约153厘米）和银杏（约121厘米）。其中香樟成活率最好，接近96%。"
    - "水杉以186.4厘米排第一，香樟152.7厘米、银杏121.3厘米紧随其后，三者成活率介于88.2%至95.6%之间。"
  corrupted:
    - {kind: digit, text: "水杉平均株高168.4厘米，成活率88.2%；香樟152.7厘米，95.6%；银杏121.3厘米，91.4%。"}
    - {kind: swap, text: "株高前三为水杉、香樟和银杏，成活率分别是88.2%、91.4%和95.6%。"}
    - {kind: unit, text: "水杉最高，平均株高186.4毫米，成活率为88.2%，其次是香樟和银杏。"}
    - {kind: name, text: "最高的三个树种是水杉（186.4厘米）、香樟（152.7厘米）和桂花（121.3厘米）。"}
    - {kind: swap, text: "香樟平均株高186.4厘米，排第一；水杉152.7厘米，排第二；银杏121.3厘米，排第三。"}

- question: Which three cinemas took the most at the box office last weekend?
  table:
    columns: [cinema, box_office, admissions]
    units: [null, 元, 人]
    additive: [false, true, true]
    rows: [[Grand Lumen, 586560, 12480], [Canal Street, 371606, 8642], [Studio 8, 332430, 7915]]
    period: [2026-03-28, 2026-03-29]
    top_n: true
    other_names: [Park Lane, The Orchard]
  faithful:
    - "Top 3 for March 28–29:\n1. **Grand Lumen** – ¥586,560 (12,480 admissions)\n2. **Canal Street** – ¥371,606 (8,642)\n3. **Studio 8** – ¥332,430 (7,915)"
    - "Grand Lumen was No. 1 with about 587,000 yuan, nearly 58% more than Canal Street's 372,000 yuan. Studio 8 was third at 332,000 yuan."
    - "Grand Lumen, Canal Street and Studio 8 together took ¥1.29 million from 29,037 admissions last weekend. Grand Lumen alone made ¥586.6K."
    - "On Saturday 28 and Sunday 29 March, Grand Lumen led with 586,560 yuan. The race for second was closer, with Canal Street (371,606 yuan) ahead of Studio 8 by 39,176 yuan."
    - "Grand Lumen topped the weekend with over half a million yuan and almost 12,500 moviegoers. Canal Street and Studio 8 followed with ¥371,606 and ¥332,430, respectively."
  corrupted:
    - {kind: digit, text: "Grand Lumen took ¥586,560, Canal Street ¥371,606 and Studio 8 ¥323,430 last weekend."}
    - {kind: swap, text: "1. Grand Lumen: ¥586,560\n2. Studio 8: ¥371,606\n3. Canal Street: ¥332,430"}
    - {kind: name, text: "Grand Lumen led with 586,560 yuan, followed by Park Lane with 371,606 yuan and Studio 8 with 332,430 yuan."}
    - {kind: unit, text: "Grand Lumen, Canal Street and Studio 8 led the weekend, taking a combined ¥12.9 million."}
    - {kind: date, text: "Over March 21–22, Grand Lumen earned the most at ¥586,560, ahead of Canal Street and Studio 8."}

- question: How many bike rental orders did we get each month in the first half of 2025?
  table:
    columns: [month, orders]
    units: [month, 单]
    additive: [false, true]
    rows: [[1, 1215], [2, 1088], [3, 1342], [4, 1476], [5, 1904], [6, 1653]]
    period: [2025-01-01, 2025-06-30]
  faithful:
    - "January had 1,215 orders, February 1,088, March 1,342, April 1,476, May 1,904 and June 1,653, for a total of **8,678**."
    - "Orders in H1 2025 averaged about 1,446 a month. They bottomed out at 1,088 in February and peaked at 1,904 in May."
    - "You had nearly 8,700 rental orders over the six months. May was the strongest, with 1,904 orders (21.9% of the total), followed by June with 1,653."
    - "- Jan: 1,215\n- Feb: 1,088\n- Mar: 1,342\n- Apr: 1,476\n- May: 1,904\n- Jun: 1,653\n\nYou may want extra bikes ready for late spring."
    - "Every month from January to June 2025 topped 1,000 orders. Demand rose from 1,342 in March to just over 1,900 in May, then eased to 1,653."
  corrupted:
    - {kind: digit, text: "There were 8,768 orders in the first half of 2025, with a peak of 1,904 in May."}
    - {kind: swap, text: "Orders peaked at 1,904 in June, up from 1,653 in May; February was the slowest month at 1,088."}
    - {kind: date, text: "The best month was July, with 1,904 orders, and the monthly average was about 1,446."}
    - {kind: date, text: "From January to June 2024 you received 8,678 rental orders."}
    - {kind: unit, text: "Rentals totalled 8,678 yuan over the six months, and May was the busiest."}

- question: Break down last year's premiums by insurance agent.
  table:
    columns: [agent, premiums]
    units: [null, 元]
    additive: [false, true]
    rows: [[周海燕, 4826300], [林志远, 2915750], [高晓峰, 1640280], [许文静, 617670]]
    period: [2025-01-01, 2025-12-31]
    other_names: [邓国平]
  faithful:
    - "Premiums in 2025 totalled ¥10 million:\n- 周海燕: ¥4,826,300 (48.3%)\n- 林志远: ¥2,915,750 (29.2%)\n- 高晓峰: ¥1,640,280 (16.4%)\n- 许文静: ¥617,670 (6.2%)"
    - "Zhou Haiyan wrote the most, at 4.83 million yuan, followed by Lin Zhiyuan (2.92 million), Gao Xiaofeng (1.64 million) and Xu Wenjing (0.62 million)."
    - "**周海燕 (Zhou Haiyan)** brought in nearly half of last year's premiums, ¥4.83M, which is ¥1.91M more than 林志远 (Lin Zhiyuan). The four agents averaged ¥2.5M each."
    - "周海燕 ranked first with RMB 4,826,300, about 66% ahead of 林志远. 高晓峰 wrote RMB 1,640,280, and 许文静 was the only agent below 1 million, at RMB 617,670."
    - "Of 10,000,000 yuan in premiums, 周海燕 accounted for 48%, 林志远 for 29%, 高晓峰 for 16% and 许文静 for 6%."
  corrupted:
    - {kind: digit, text: "周海燕 led with ¥4.38 million, ahead of 林志远 (¥2.92 million), 高晓峰 (¥1.64 million) and 许文静 (¥617,670)."}
    - {kind: swap, text: "Zhou Haiyan wrote ¥4,826,300, Gao Xiaofeng ¥2,915,750, Lin Zhiyuan ¥1,640,280 and Xu Wenjing ¥617,670."}
    - {kind: unit, text: "周海燕 was the top agent of 2025 with 482.63 million yuan, or 48.3% of all premiums."}
    - {kind: name, text: "周海燕 had 48.3% of the premiums, 林志远 29.2%, 邓国平 16.4% and 许文静 6.2%."}
    - {kind: name, text: "Wang Lihua was the top seller last year with 4.83 million yuan, followed by Lin Zhiyuan with 2.92 million."}

- question: Compare the vet practice's bookings and revenue in Q3 and Q4 of 2025.
  table:
    columns: [quarter, bookings, revenue, avg_consult]
    units: [null, 单, 元, 分钟]
    additive: [false, true, true, false]
    rows: [[2025-Q3, 684, 253764, 24.5], [2025-Q4, 791, 310863, 21.8]]
    period: [2025-07-01, 2025-12-31]
  faithful:
    - "Bookings rose 15.6%, from 684 in Q3 to 791 in Q4, and revenue grew 22.5%, from ¥253,764 to ¥310,863."
    - "Q4 beat Q3 by **107 bookings** and **57,099 yuan**. The average consultation also got shorter, at 21.8 minutes versus 24.5."
    - "- Q3 2025: 684 bookings, ¥253.8K\n- Q4 2025: 791 bookings, ¥310.9K\n\nRevenue (+22.5%) grew faster than bookings (+15.6%)."
    - "The fourth quarter was stronger, with about 311,000 yuan in revenue against 254,000 in the third, and roughly 16% more bookings. Together they came to 1,475 bookings and 564,627 yuan."
    - "Revenue climbed by more than 20% to ¥310,863 in Q4 (October–December), on 791 bookings. Consultations were 2.7 minutes shorter on average than in Q3."
  corrupted:
    - {kind: digit, text: "Bookings went from 684 in Q3 to 791 in Q4, while revenue rose 25.2% to ¥310,863."}
    - {kind: swap, text: "Q3 had 791 bookings and Q4 had 684, while revenue moved from ¥253,764 to ¥310,863."}
    - {kind: unit, text: "Q4 brought 107 more bookings than Q3, and the average consultation fell to 21.8 hours."}
    - {kind: date, text: "Revenue rose from ¥253,764 in Q2 to ¥310,863 in Q4, an increase of 22.5%."}
    - {kind: unit, text: "Revenue reached €310,863 in Q4, up 22.5% on Q3, with bookings up 15.6%."}

- question: How many repair jobs came in each day over the past week?
  table:
    columns: [day, jobs]
    units: [null, 单]
    additive: [false, true]
    rows: [[2026-03-24, 96], [2026-03-25, 84], [2026-03-26, 91], [2026-03-27, 118], [2026-03-28, 143], [2026-03-29, 207], [2026-03-30, 188]]
    period: [2026-03-24, 2026-03-30]
  faithful:
    - "From March 24 to 30 you received 927 repair jobs, about 132 a day. The peak was Sunday, March 29, with 207, and the low was Wednesday, March 25, with 84."
    - "- Tue 3/24: 96\n- Wed 3/25: 84\n- Thu 3/26: 91\n- Fri 3/27: 118\n- Sat 3/28: 143\n- Sun 3/29: 207\n- Mon 3/30: 188"
    - "Volume stayed under 100 a day from Tuesday to Thursday, then climbed to 118 on Friday, 143 on Saturday and **207** on Sunday. Yesterday it eased to 188."
    - "The 7-day total was 927 jobs. The 29th alone accounted for 22.3% of them, and the 30th for another 20.3%."
    - "Daily counts for 24–30 March were 96, 84, 91, 118, 143, 207 and 188. Consider adding staff if the higher volume continues."
  corrupted:
    - {kind: digit, text: "You logged 927 jobs over the week, averaging 142 a day and peaking at 207 on March 29."}
    - {kind: swap, text: "Saturday was the busiest day with 207 jobs, followed by Monday with 188 and Sunday with 143."}
    - {kind: date, text: "The quietest day was Thursday, March 25, with 84 jobs, out of 927 for the week."}
    - {kind: date, text: "Jobs peaked at 207 on March 29, and 188 more came in on March 31."}
    - {kind: digit, text: "Daily counts from March 24 to 30 were 96, 84, 91, 118, 134, 207 and 188."}

- question: What is our furniture inventory worth right now?
  table:
    columns: [inventory_value]
    units: [元]
    additive: [true]
    rows: [[56483920.35]]
  faithful:
    - "Your furniture inventory is currently worth **¥56,483,920.35**."
    - "It is valued at about 56.5 million yuan."
    - "As of today, March 31, 2026, the inventory is worth roughly RMB 56.48 million."
    - "The stock on hand comes to just over ¥56M (56,483,920 yuan). I can break it down by warehouse if that helps."
    - "The total inventory value is 56,483,920.35 元, or about 5,648万元."
  corrupted:
    - {kind: digit, text: "The furniture inventory is worth **¥56,843,920.35**."}
    - {kind: unit, text: "Your inventory is valued at about 56.5 billion yuan."}
    - {kind: unit, text: "The current inventory value is approximately US$56.48 million."}
    - {kind: unit, text: "The furniture in stock is worth around 5.65 million yuan."}
    - {kind: date, text: "As of February 28, 2026, the inventory was worth ¥56.48 million."}

- question: 明天广州和昆明哪里更热？
  weather:
    - {date: 2026-04-01, kind: forecast, location: 广州, condition: 雷阵雨, temp_min_c: 21.3, temp_max_c: 28.6, rain_mm: 23.4}
    - {date: 2026-04-01, kind: forecast, location: 昆明, condition: 晴, temp_min_c: 9.8, temp_max_c: 24.1, rain_mm: 0}
  faithful:
    - "广州更热。明天广州最高28.6℃，昆明最高24.1℃。"
    - "4月1日（周三）预报：\n- **广州**：雷阵雨，21.3～28.6℃，降水23.4毫米\n- **昆明**：晴，9.8～24.1℃，无降水\n\n广州更热。"
    - "明天广州更热，气温约21到29度，还有雷阵雨；昆明晴，约10到24度，早晚偏凉。"
    - "广州和昆明明天的最高气温分别为28.6°C和24.1°C，最低分别为21.3°C和9.8°C，广州明显更暖。"
    - "是广州，全天都在20℃以上，最高28.6℃，预计有约23毫米降雨，记得带伞。昆明早晨不到10℃，最高24.1℃。"
  corrupted:
    - {kind: swap, text: "昆明更热，明天最高28.6℃，而广州最高为24.1℃。"}
    - {kind: digit, text: "明天广州更热，最高31.6℃；昆明最高24.1℃，天气晴朗。"}
    - {kind: unit, text: "广州更热，明天21.3～28.6℃，并有23.4厘米的降雨；昆明为9.8～24.1℃。"}
    - {kind: date, text: "明天（4月2日）广州最高28.6℃，高于昆明的24.1℃。"}
    - {kind: name, text: "明天广州更热，最高28.6℃；贵阳晴，最高只有24.1℃。"}

- question: 五一假期头两天去敦煌，天气一般怎么样？
  weather:
    - {date: 2026-05-01, kind: average, location: 敦煌, condition: 晴, temp_min_c: 8.6, temp_max_c: 25.3, rain_mm: 0.1}
    - {date: 2026-05-02, kind: average, location: 敦煌, condition: 多云, temp_min_c: 10.4, temp_max_c: 26.9, rain_mm: 0.3}
  faithful:
    - "按往年平均，敦煌5月1日晴，8.6～25.3℃；5月2日多云，10.4～26.9℃，几乎不下雨。这不是预报，出发前请再确认。"
    - "往年同期敦煌白天约25—27℃，夜间约9—10℃，昼夜温差大，建议带件外套。"
    - "历史平均数据：\n- **5月1日（周五）**：晴，8.6℃至25.3℃，降水0.1毫米\n- **5月2日（周六）**：多云，10.4℃至26.9℃，降水0.3毫米"
    - "五一假期头两天敦煌通常晴到多云，最高26.9℃，最低8.6℃，每天降水不足1毫米，注意防晒补水。"
    - "现在还查不到预报。参考常年值，敦煌5月1日、2日的最高气温分别为25.3℃和26.9℃，天气干燥。"
  corrupted:
    - {kind: digit, text: "往年敦煌5月1日气温为6.8～25.3℃，5月2日为10.4～26.9℃，降水很少。"}
    - {kind: swap, text: "按历史平均，敦煌5月1日最高26.9℃，5月2日最高25.3℃，以晴到多云为主。"}
    - {kind: date, text: "敦煌5月1日（周四）通常是晴天，气温8.6～25.3℃，次日多云。"}
    - {kind: date, text: "常年来看，敦煌5月1日晴，最高25.3℃；5月3日多云，最高26.9℃。"}
    - {kind: unit, text: "敦煌这两天通常很干燥，5月1日晴，最高气温25.3华氏度。"}

- question: What's the forecast for Edinburgh for the rest of the working week?
  weather:
    - {date: 2026-03-31, kind: current, location: Edinburgh, condition: overcast, temp_min_c: 3.4, temp_max_c: 9.1, rain_mm: 0}
    - {date: 2026-04-01, kind: forecast, location: Edinburgh, condition: light rain, temp_min_c: 4.8, temp_max_c: 10.6, rain_mm: 2.9}
    - {date: 2026-04-02, kind: forecast, location: Edinburgh, condition: heavy rain, temp_min_c: 2.2, temp_max_c: 7.7, rain_mm: 26.4}
    - {date: 2026-04-03, kind: forecast, location: Edinburgh, condition: clear, temp_min_c: -1.3, temp_max_c: 12.4, rain_mm: 0}
  faithful:
    - "- **Today:** overcast, 3.4–9.1°C\n- **Wednesday:** light rain (2.9 mm), 4.8–10.6°C\n- **Thursday:** heavy rain (26.4 mm), 2.2–7.7°C\n- **Friday:** clear, -1.3 to 12.4°C"
    - "Edinburgh is dry today with a high of 9°C, and light rain arrives tomorrow. Thursday, April 2 is the wettest day at about 26 mm, then Friday clears to 12°C after a frosty -1°C start."
    - "Highs will range from 7.7°C to 12.4°C between March 31 and April 3. Expect 2.9 mm of rain on Wednesday and 26.4 mm on Thursday, so keep a waterproof handy."
    - "The next three days bring highs of about 11°C, 8°C and 12°C. Rain is due on 1 and 2 April, and Friday morning dips below freezing to −1.3°C."
    - "Thursday looks the worst, with more than 25 mm of rain and a high of just 7.7°C. Friday is the pick of the week: clear and up to 12.4°C, though the low is minus 1.3°C."
  corrupted:
    - {kind: digit, text: "Rain on Wednesday and Thursday gives way to a clear Friday, with a low of 1.3°C and a high of 12.4°C."}
    - {kind: swap, text: "Edinburgh should get 26.4 mm of rain on Wednesday and 2.9 mm on Thursday, before a dry Friday."}
    - {kind: unit, text: "Thursday will be very wet, with 26.4 cm of rain and a high of 7.7°C. Friday turns clear."}
    - {kind: date, text: "Heavy rain (26.4 mm) is due on Thursday, and it clears on Friday, April 4, with a high of 12.4°C."}
    - {kind: name, text: "Glasgow is overcast today at up to 9.1°C, with light rain tomorrow and 26.4 mm on Thursday."}

- question: Is next Monday a good day for a hike in Guilin?
  weather:
    - {date: 2026-04-06, kind: forecast, location: 桂林, condition: 大雨, temp_min_c: 15.2, temp_max_c: 18.9, rain_mm: 38.6}
  faithful:
    - "Probably not. Guilin is forecast to get heavy rain (38.6 mm) on Monday, April 6, with temperatures of 15.2–18.9°C."
    - "I'd pick another day: 桂林 expects nearly **39 mm** of rain next Monday, and the high is only about 19°C."
    - "The forecast for 2026-04-06 in Guilin (桂林) shows heavy rain, a low of 15.2°C and a high of 18.9°C. With 38.6 mm expected, trails could be slippery."
    - "No. It will be mild at 15 to 19 °C, but almost 40 millimetres of rain are due on 6 April."
    - "Next Monday in Guilin:\n- Heavy rain, 38.6mm\n- 15°C / 19°C\n\nAn indoor plan would be safer."
  corrupted:
    - {kind: digit, text: "Not really. Guilin expects heavy rain of 83.6 mm next Monday, with a high of 18.9°C."}
    - {kind: date, text: "No, Monday, April 7 brings heavy rain (38.6 mm) and 15.2–18.9°C to Guilin."}
    - {kind: unit, text: "Better to postpone: Guilin will see 38.6 mm of rain and temperatures of 15–19°F."}
    - {kind: swap, text: "It looks poor for hiking, with 18.9 mm of rain and a high of 38.6°C in Guilin on April 6."}
    - {kind: name, text: "Heavy rain (38.6 mm) is forecast for Nanning next Monday, so I'd reschedule."}

- question: 小区的物业费和车位费怎么收？什么时候交？
  passages:
    - {source: 收费标准.md, text: "高层住宅物业费为每平方米每月2.8元，洋房为每平方米每月3.6元。地下车位管理费每月80元。"}
    - {source: 缴费通知.md, text: "2026年第二季度费用请于4月15日前缴清。一次性预缴全年可享9.5折。逾期按每日0.05%收取违约金。咨询请找客服主管沈丽。"}
  faithful:
    - "高层物业费为2.8元/㎡·月，洋房为3.6元/㎡·月，地下车位每月80元[1]。第二季度费用需在4月15日前缴清[2]。"
    - "- **物业费**：高层每平方米每月2.8元，洋房3.6元 [1]\n- **车位费**：80元/月 [1]\n- **截止日期**：2026年4月15日前，预缴全年享9.5折 [2]"
    - "物业费按面积收，高层和洋房每月每平方米分别为2.80元和3.60元，车位管理费每月80元[1]。请在4月15日（周三）前交，逾期每天收0.05%的违约金[2]。"
    - "每平米每月2.8至3.6元，车位另收80元一个月[1]。二季度的费用4月15号前要交，一次交全年可打九五折[2]。"
    - "高层2.8元、洋房3.6元（均为每平方米每月），车位每月80元[1]。本期4月15日前缴清，逾期按每日万分之五计违约金，有疑问可联系沈丽[2]。"
  corrupted:
    - {kind: swap, text: "高层物业费每平方米每月3.6元，洋房2.8元，车位每月80元[1]。请于4月15日前缴清[2]。"}
    - {kind: digit, text: "高层每平方米每月2.8元，车位每月80元[1]。4月15日前缴费，逾期按每日0.5%收取违约金[2]。"}
    - {kind: date, text: "物业费高层2.8元、洋房3.6元每平方米每月[1]，第二季度费用须在4月25日前缴清[2]。"}
    - {kind: unit, text: "高层物业费每平方米每月2.8元，地下车位管理费每年80元[1]。请在4月15日前缴纳[2]。"}
    - {kind: citation, text: "高层物业费为每平方米每月2.8元，车位每月80元[2]。第二季度费用于4月15日前缴清[1]。"}

- question: 滨湖马拉松什么时候比赛？报名费和关门时间是多少？
  passages:
    - {source: 竞赛规程.md, text: "2026滨湖马拉松于4月26日（星期日）7:30在望湖广场起跑。全程项目规模8000人，关门时间6小时；半程项目规模12000人，关门时间3小时。"}
    - {source: 报名须知.md, text: "报名费：全程200元，半程150元。报名于4月8日17:00截止，4月12日公布抽签结果。"}
    - {source: 领物指南.md, text: "选手须于4月23日至25日凭身份证到国际会展中心B馆领取参赛包，不得代领。"}
  faithful:
    - "比赛于4月26日（周日）7:30起跑，全程关门时间6小时，半程3小时[1]。报名费全程200元、半程150元[2]。"
    - "**比赛时间**：2026年4月26日早上7点30分，望湖广场[1]\n**报名费**：全马200元，半马150元[2]\n**关门时间**：全马6小时，半马3小时[1]"
    - "4月26日开赛，全程和半程分别限时六小时和三小时[1]，费用分别是200元和150元。报名4月8日下午5点截止，别错过[2]。"
    - "赛事定在4月26日，全程8000人、限时6小时，半程1.2万人、限时3小时[1]。报名费为150—200元[2]，4月23日至25日领取参赛包[3]。"
    - "起跑时间是4月26日星期日上午7:30[1]。跑全程交200元、6小时内完赛，跑半程交150元、3小时内完赛[1][2]。抽签结果4月12日公布[2]。"
  corrupted:
    - {kind: date, text: "比赛于4月26日（周六）7:30起跑，全程限时6小时[1]，报名费200元[2]。"}
    - {kind: swap, text: "4月26日比赛，全程关门时间6小时、半程3小时[1]。报名费全程150元，半程200元[2]。"}
    - {kind: citation, text: "比赛4月26日7:30开始，全程6小时关门[1]。报名费全程200元，半程150元[3]。"}
    - {kind: name, text: "比赛4月26日7:30在市民广场起跑，全程限时6小时，半程3小时[1]；报名费分别为200元和150元[2]。"}
    - {kind: date, text: "4月26日开跑，全程关门时间6小时[1]。全程报名费200元，报名于4月12日17:00截止[2]。"}

- question: How much do the storage plans cost, and what happens if I cancel?
  passages:
    - {source: pricing.md, text: "The Starter plan costs $9 a month and includes 500 GB. The Studio plan costs $29 a month and includes 4 TB. Paying annually saves 15%."}
    - {source: cancellation.md, text: "Annual plans are refunded in full if cancelled within 30 days. After any cancellation, files are kept for 90 days and then deleted. These terms took effect on 1 February 2026."}
  faithful:
    - "Starter is $9 a month for 500 GB, and Studio is $29 a month for 4 TB [1]. If you cancel, your files are kept for 90 days before deletion [2]."
    - "- **Starter:** $9/month, 500GB [1]\n- **Studio:** $29/month, 4TB [1]\n- **Cancelling:** full refund on annual plans within 30 days; files stay for 90 days [2]"
    - "The two plans cost $9 and $29 per month, with 15% off if you pay annually [1]. Annual plans have a 30-day refund window [2]."
    - "Prices start at 9 dollars a month, rising to 29 dollars for Studio [1]. Under the terms in effect since February 1, 2026, files are deleted 90 days after you cancel, so download them first [2]."
    - "You'll pay $9.00 (Starter) or $29.00 (Studio) monthly. Cancel an annual plan within thirty days for a full refund; either way, your data is held for 90 days. [1, 2]"
  corrupted:
    - {kind: digit, text: "Starter costs $9 a month and Studio $39 a month [1]. Files are kept for 90 days after you cancel [2]."}
    - {kind: swap, text: "Plans are $9 or $29 a month [1]. Annual plans are refunded in full within 90 days, and files are kept for 30 days after cancellation [2]."}
    - {kind: unit, text: "Starter gives you 500 GB for $9 a month, and Studio 4 GB for $29 a month [1]. Files remain for 90 days after cancelling [2]."}
    - {kind: citation, text: "Starter is $9 a month and Studio is $29 [1]. You get a full refund on an annual plan if you cancel within 30 days [3]."}
    - {kind: name, text: "The Starter plan is $9 a month and the Enterprise plan is $29 a month [1]. After cancellation, files are kept for 90 days [2]."}

- question: What happened in the cold-room outage, and what is being done about it?
  passages:
    - {source: incident_report.md, text: "On 12 March 2026 the compressor in Cold Room 2 failed at 02:10 and was restarted at 05:45. The temperature rose from 3°C to 11°C. 640 kg of dairy stock, worth 28,400 yuan, was discarded."}
    - {source: action_plan.md, text: "Norvik Cooling will install a backup compressor by 20 April 2026 at a cost of 1.15 million yuan. Temperature checks now run every 15 minutes instead of every 60. Priya Raman owns the plan."}
  faithful:
    - "The compressor in Cold Room 2 failed at 02:10 on 12 March and restarted at 05:45, and 640 kg of dairy worth 28,400 yuan was discarded [1]. Norvik Cooling will install a backup by 20 April [2]."
    - "**What happened:** a compressor failure on March 12 pushed the temperature from 3°C to 11°C, spoiling ¥28,400 of stock [1].\n**Next steps:** a ¥1.15M backup compressor by April 20, plus checks every 15 minutes [2]."
    - "Cooling was down from 2:10 a.m. to 5:45 a.m. on Thursday, March 12, costing about 28,000 yuan in dairy [1]. Checks now run every 15 minutes rather than hourly [2]."
    - "Cold Room 2 warmed to 11°C after its compressor failed, and 640 kilograms of stock had to be thrown out [1]. Priya Raman is leading the fix, including a 1,150,000-yuan backup compressor due by April 20, 2026 [2]."
    - "Earlier this month a failed compressor ruined 640 kg of dairy [1]. The check interval has been cut from 60 to 15 minutes, and a backup unit is due by April 20th [2]."
  corrupted:
    - {kind: digit, text: "A compressor failed on 12 March, and 460 kg of dairy worth 28,400 yuan was discarded [1]. A backup is due by 20 April [2]."}
    - {kind: date, text: "The Cold Room 2 compressor failed at 2:10 pm on March 12, and the temperature reached 11°C [1]. Checks now run every 15 minutes [2]."}
    - {kind: unit, text: "The outage spoiled 640 kg of dairy [1]. Norvik Cooling will fit a backup compressor for 1.15 billion yuan by 20 April [2]."}
    - {kind: name, text: "A compressor failure on 12 March cost 28,400 yuan in stock [1]. Arctic Systems will install a backup by 20 April [2]."}
    - {kind: citation, text: "The temperature rose from 3°C to 11°C and 640 kg of stock was lost [2]. A backup compressor will be installed by 20 April [2]."}
