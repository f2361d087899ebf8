# Invented evidence; the drafts are model-written and model-labelled.

- question: 上个月全部门店的销售额是多少？
  table:
    columns: [销售额]
    units: [元]
    additive: [true]
    rows: [[38674512.8]]
    period: [2026-02-01, 2026-02-28]
  faithful:
    - "上个月（2026年2月）全部门店的销售额为 **38,674,512.80 元**。"
    - "2月1日至28日，全部门店共实现销售额约3867.45万元。"
    - "上月销售额接近3900万元，具体为3867.5万元左右。如需进一步分析，我可以按门店或品类两个维度拆分。"
    - "2026年2月，所有门店合计卖出约0.39亿元。"
    - "查询结果如下：\n- 统计区间：2026-02-01 至 2026-02-28\n- 销售额：3800多万元（38674512.8元）"
  corrupted:
    - {kind: digit, text: "上个月（2026年2月）全部门店的销售额为 **38,647,512.80 元**。"}
    - {kind: unit, text: "2月1日至28日，全部门店共实现销售额约3.87亿元。"}
    - {kind: date, text: "2026年1月，全部门店的销售额约为3867.45万元。"}
    - {kind: unit, text: "上月所有门店合计卖出约3867万美元。"}
    - {kind: digit, text: "上个月全部门店的销售额超过3900万元，整体表现稳健。"}

- question: 上个月营业额最高的三家酒店是哪些？
  table:
    columns: [酒店, 营业额]
    units: [null, 元]
    additive: [false, true]
    rows: [[云栖酒店, 5836420.5], [望江酒店, 4972185.3], [松涛酒店, 3418760]]
    period: [2026-02-01, 2026-02-28]
    top_n: true
    other_names: [白鹭酒店, 枫桥酒店]
  faithful:
    - "2026年2月营业额最高的三家酒店是：\n1. **云栖酒店**：583.64万元\n2. **望江酒店**：497.22万元\n3. **松涛酒店**：341.88万元"
    - "前三名依次是云栖、望江和松涛，营业额分别为583.6万元、497.2万元和341.9万元。"
    - "云栖酒店以5,836,420.50元排名第一。它比第二名望江酒店多出约86.42万元，高17.4%。松涛酒店位列第三，约342万元。"
    - "上月这三家酒店合计营业额约1422.74万元，其中583.64万元来自云栖酒店，近500万元来自望江酒店，松涛酒店也超过了340万元。"
    - "2月的冠军是云栖酒店（约584万元），望江酒店（约497万元）次之，松涛酒店（约342万元）第三。两个建议：一是总结云栖的经验，二是关注松涛的入住情况。"
  corrupted:
    - {kind: digit, text: "2026年2月营业额最高的三家酒店是：\n1. **云栖酒店**：583.64万元\n2. **望江酒店**：479.22万元\n3. **松涛酒店**：341.88万元"}
    - {kind: swap, text: "前三名依次是云栖、松涛和望江，营业额分别为583.6万元、497.2万元和341.9万元。"}
    - {kind: name, text: "云栖酒店以583.64万元排名第一，望江酒店497.22万元居次，白鹭酒店以341.88万元位列第三。"}
    - {kind: unit, text: "上月云栖酒店营业额最高，达583.64亿元；望江酒店为497.22万元，松涛酒店为341.88万元。"}
    - {kind: swap, text: "上月前三名中，583.64万元来自望江酒店，497.22万元来自云栖酒店，另有341.88万元来自松涛酒店。"}

- question: 今年2月的外卖订单量和1月比怎么样？
  table:
    columns: [月份, 订单量]
    units: [month, 单]
    additive: [false, true]
    rows: [[1, 84250], [2, 74140]]
    period: [2026-01-01, 2026-02-28]
  faithful:
    - "2月外卖订单量为74,140单，比1月的84,250单减少10,110单，环比下降12%。"
    - "订单量从一月的约8.4万单降到二月的约7.4万单，降幅为百分之十二。"
    - "- 1月：84,250单\n- 2月：74,140单\n\n2月**少了约1.01万单（-12.0%）**，两个月合计158,390单。"
    - "1月和2月的订单量分别为8.43万单和7.41万单，前者比后者高约13.6%。"
    - "2月有所回落，共完成74140单。这比上一个月少了一万多单，建议排查一下原因。"
  corrupted:
    - {kind: digit, text: "2月外卖订单量为74,140单，比1月的84,250单减少10,110单，环比下降15%。"}
    - {kind: swap, text: "1月和2月的订单量分别为74,140单和84,250单，相差10,110单。"}
    - {kind: unit, text: "订单量从1月的约8.4万单降到2月的约74万单。"}
    - {kind: date, text: "3月外卖订单量为74,140单，比1月的84,250单下降12%。"}
    - {kind: digit, text: "订单量从一月的约8.4万单降到二月的约7.4万单，降幅为百分之二十一。"}

- question: 上周博物馆每天的参观人数是多少？
  table:
    columns: [日期, 参观人数]
    units: [null, 人]
    additive: [false, true]
    rows: [[2026-03-23, 2140], [2026-03-24, 2685], [2026-03-25, 2930], [2026-03-26, 3172], [2026-03-27, 4056], [2026-03-28, 8913], [2026-03-29, 7548]]
    period: [2026-03-23, 2026-03-29]
  faithful:
    - "上周（3月23日至29日）共接待31,444人，日均4,492人。周六最多，为8,913人；周一最少，为2,140人。"
    - "上周每日参观人数：\n- 3月23日（周一）：2140人\n- 3月24日（周二）：2685人\n- 3月25日（周三）：2930人\n- 3月26日（周四）：3172人\n- 3月27日（周五）：4056人\n- 3月28日（周六）：8913人\n- 3月29日（周日）：7548人"
    - "客流高峰出现在3月28日，当天接待近9000人，占全周的28.3%。次日回落到7548人。"
    - "七天累计约3.14万人次。周一到周五从2140人逐日升至4056人，周六、周日分别达到8913人和7548人。"
    - "上周平均每天约4500人参观，**28日（星期六）**以8,913人居首，29日也有7500多人。建议周末多开一个入口。"
  corrupted:
    - {kind: digit, text: "上周（3月23日至29日）共接待31,844人，日均4,492人。周六最多，为8,913人。"}
    - {kind: date, text: "客流高峰出现在3月28日（周五），当天接待8,913人。"}
    - {kind: swap, text: "七天累计约3.14万人次，其中周六、周日分别达到7548人和8913人。"}
    - {kind: date, text: "上周参观人数最少的是3月22日，仅2,140人；最多的是3月28日，有8,913人。"}
    - {kind: unit, text: "上周共接待约31.4万人，其中3月28日最多，为8913人。"}

- question: 2月各诊所的就诊人数、收入和平均候诊时间是多少？
  table:
    columns: [诊所, 就诊人数, 收入, 平均候诊时间]
    units: [null, 人, 元, 分钟]
    additive: [false, true, true, false]
    rows: [[城东诊所, 4826, 1352740, 27.4], [滨湖诊所, 3591, 1648215.6, 18.2], [南苑诊所, 2207, 596380, 41.6]]
    period: [2026-02-01, 2026-02-28]
    other_names: [北辰诊所]
  faithful:
    - "| 诊所 | 就诊人数 | 收入（万元） | 平均候诊（分钟） |\n|---|---|---|---|\n| 城东诊所 | 4,826 | 135.27 | 27.4 |\n| 滨湖诊所 | 3,591 | 164.82 | 18.2 |\n| 南苑诊所 | 2,207 | 59.64 | 41.6 |"
    - "城东诊所就诊人数最多，有4826人，收入135.27万元。滨湖诊所收入最高，达164.82万元。它的候诊时间也最短，平均仅18.2分钟。"
    - "三家诊所2月共接诊10,624人，收入合计约359.73万元，其中滨湖贡献了45.8%的收入。"
    - "城东、滨湖、南苑的就诊人数分别为4826人、3591人和2207人，平均候诊时间分别约为27分钟、18分钟和42分钟。"
    - "南苑诊所值得关注：只接诊2207人，收入不到60万元，平均却要等41.6分钟，比滨湖诊所多23.4分钟。"
  corrupted:
    - {kind: swap, text: "| 诊所 | 就诊人数 | 收入（万元） | 平均候诊（分钟） |\n|---|---|---|---|\n| 城东诊所 | 4,826 | 164.82 | 27.4 |\n| 滨湖诊所 | 3,591 | 135.27 | 18.2 |\n| 南苑诊所 | 2,207 | 59.64 | 41.6 |"}
    - {kind: unit, text: "滨湖诊所收入最高，达164.82万元，平均候诊时间为18.2小时。"}
    - {kind: digit, text: "三家诊所2月共接诊10,624人，收入合计约359.73万元，其中滨湖贡献了48.5%的收入。"}
    - {kind: name, text: "城东诊所接诊4826人，滨湖诊所接诊3591人，西岭诊所接诊2207人。"}
    - {kind: swap, text: "城东诊所就诊人数最多，有4826人。它的平均候诊时间为41.6分钟。南苑诊所接诊2207人，平均候诊27.4分钟。"}

- question: 本月截至昨天各仓库的准时发货率是多少？
  table:
    columns: [仓库, 准时发货率]
    units: [null, "%"]
    additive: [false, false]
    rows: [[武汉仓, 97.62], [成都仓, 95.18], [沈阳仓, 91.4], [昆明仓, 86.73]]
    period: [2026-03-01, 2026-03-30]
    other_names: [西安仓]
  faithful:
    - "3月1日至30日，武汉仓准时发货率最高，为97.62%，其后是成都仓95.18%、沈阳仓91.4%和昆明仓86.73%。"
    - "四个仓库中，武汉（97.6%）排第一，昆明（86.7%）垫底，两者相差10.89个百分点。"
    - "1. 武汉仓：**97.6%**\n2. 成都仓：**95.2%**\n3. 沈阳仓：**91.4%**\n4. 昆明仓：**86.7%**"
    - "截至昨天（3月30日，周一），武汉仓和成都仓都在95%以上，沈阳仓约91%，昆明仓则不足九成。"
    - "昆明仓的准时发货率最低，约为百分之八十七。它比沈阳仓低4.67个百分点，建议优先排查。"
  corrupted:
    - {kind: digit, text: "3月1日至30日，武汉仓准时发货率最高，为97.62%，其后是成都仓95.18%、沈阳仓94.1%和昆明仓86.73%。"}
    - {kind: swap, text: "1. 成都仓：**97.6%**\n2. 武汉仓：**95.2%**\n3. 沈阳仓：**91.4%**\n4. 昆明仓：**86.7%**"}
    - {kind: name, text: "武汉仓以97.62%居首，西安仓最低，只有86.73%。"}
    - {kind: date, text: "2025年3月，武汉仓的准时发货率为97.62%，昆明仓为86.73%。"}
    - {kind: digit, text: "武汉（97.6%）排第一，昆明（86.7%）垫底，两者相差12.9个百分点。"}

- question: 2025年下半年每个月卖了多少辆车？
  table:
    columns: [月份, 销量]
    units: [month, 辆]
    additive: [false, true]
    rows: [[7, 1268], [8, 1143], [9, 1592], [10, 1837], [11, 1705], [12, 2361]]
    period: [2025-07-01, 2025-12-31]
  faithful:
    - "2025年下半年共售出9,906辆，月均1,651辆。12月最高（2,361辆），8月最低（1,143辆）。"
    - "7月至12月的销量依次为1268、1143、1592、1837、1705和2361辆。"
    - "六个月累计卖出近1万辆。十二月表现最好，售出2361辆，占下半年的23.8%；十月以1837辆排第二。"
    - "**第三季度**\n- 7月：1,268辆\n- 8月：1,143辆\n- 9月：1,592辆\n\n**第四季度**\n- 10月：1,837辆\n- 11月：1,705辆\n- 12月：2,361辆"
    - "去年8月销量触底，只有1143辆，随后连涨两个月，到10月达到1837辆。11月小幅回落至约1700辆，年底又冲到2300辆以上。"
  corrupted:
    - {kind: digit, text: "2025年下半年共售出9,906辆，月均1,561辆。12月最高（2,361辆），8月最低（1,143辆）。"}
    - {kind: swap, text: "7月至12月的销量依次为1268、1143、1592、1705、1837和2361辆。"}
    - {kind: date, text: "2024年下半年共售出9,906辆，其中12月最多，达2,361辆。"}
    - {kind: unit, text: "下半年销量最高的是12月，达2361万辆；最低的是8月，为1143辆。"}
    - {kind: date, text: "销量最低的是六月，只有1143辆；十二月最高，为2361辆。"}

- question: 各游乐项目的身高要求、时长和票价是多少？
  table:
    columns: [项目, 最低身高, 时长, 票价]
    units: [null, cm, 分钟, 元]
    additive: [false, false, false, false]
    rows: [[飞龙过山车, 140, 3, 80], [峡谷漂流, 120, 12, 65], [星空飞椅, 110, 5, 35]]
    other_names: [海盗船]
  faithful:
    - "飞龙过山车要求身高1.4米以上，峡谷漂流1.2米，星空飞椅1.1米；票价分别为80元、65元和35元。"
    - "- **飞龙过山车**：最低140 cm，3分钟，80元\n- **峡谷漂流**：最低120 cm，12分钟，65元\n- **星空飞椅**：最低110 cm，5分钟，35元"
    - "三个项目里星空飞椅门槛最低，身高满110厘米就能玩。它每次五分钟，票价35元，比过山车便宜45元。"
    - "时间最长的是峡谷漂流，全程十二分钟，票价65元，身高需达到一米二。一个小提示：记得带上雨衣。"
    - "80元的飞龙过山车最贵，时长只有3分钟，身高不足140厘米不能乘坐；65元的峡谷漂流可以玩12分钟。"
  corrupted:
    - {kind: digit, text: "飞龙过山车要求身高1.3米以上，峡谷漂流1.2米，星空飞椅1.1米。"}
    - {kind: unit, text: "峡谷漂流要求身高不低于120毫米，全程12分钟，票价65元。"}
    - {kind: swap, text: "- **飞龙过山车**：最低140 cm，3分钟，65元\n- **峡谷漂流**：最低120 cm，12分钟，80元\n- **星空飞椅**：最低110 cm，5分钟，35元"}
    - {kind: name, text: "海盗船门槛最低，身高满110厘米就能玩，每次5分钟，票价35元。"}
    - {kind: digit, text: "时间最长的是峡谷漂流，全程二十分钟，票价65元，身高需达到一米二。"}

- question: How many passengers did the ferries carry yesterday?
  table:
    columns: [passengers]
    units: [人]
    additive: [true]
    rows: [[18736]]
    period: [2026-03-30, 2026-03-30]
  faithful:
    - "The ferries carried **18,736 passengers** yesterday."
    - "On Monday, March 30, 2026, about 18,700 people took the ferries."
    - "Nearly 19,000 passengers travelled yesterday (30 March): 18,736, to be exact."
    - "Yesterday's ridership was roughly 18.7k. One tip: compare it with the same weekday rather than with a weekend."
    - "More than 18 thousand passengers boarded on 2026-03-30."
  corrupted:
    - {kind: digit, text: "The ferries carried **18,376 passengers** yesterday."}
    - {kind: date, text: "On Sunday, March 30, 2026, about 18,700 people took the ferries."}
    - {kind: unit, text: "Yesterday's ridership was roughly 18.7 million passengers."}
    - {kind: date, text: "The ferries carried 18,736 passengers on March 29th."}
    - {kind: digit, text: "Just over 19,000 passengers travelled on the ferries yesterday."}

- question: Which three toll stations collected the most last month?
  table:
    columns: [收费站, 通行费]
    units: [null, 元]
    additive: [false, true]
    rows: [[青山收费站, 9284517.4], [龙湾收费站, 7936082.75], [石桥收费站, 5162940]]
    period: [2026-02-01, 2026-02-28]
    top_n: true
    other_names: [白沙收费站, 金塘收费站]
  faithful:
    - "The top three in February 2026 were:\n1. **Qingshan** (青山收费站): ¥9,284,517.40\n2. **Longwan** (龙湾收费站): ¥7,936,082.75\n3. **Shiqiao** (石桥收费站): ¥5,162,940.00"
    - "Qingshan, Longwan and Shiqiao led, with 9.28 million, 7.94 million and 5.16 million yuan respectively."
    - "Qingshan Toll Station came first with about RMB 9.3 million. It collected 17% more than second-placed Longwan, which took nearly 8 million. Shiqiao was third at just over 5 million."
    - "Together the three stations collected 22.38 million yuan: 9.28 million at 青山收费站, 7.94 million at 龙湾收费站 and 5.16 million at 石桥收费站."
    - "At CNY 9.28M, Qingshan topped last month's ranking, about 1.35M ahead of Longwan (7.94M). Shiqiao followed with 5.16M."
  corrupted:
    - {kind: swap, text: "Longwan, Qingshan and Shiqiao led, with 9.28 million, 7.94 million and 5.16 million yuan respectively."}
    - {kind: unit, text: "Qingshan came first with 9.28 billion yuan, followed by Longwan with 7.94 million and Shiqiao with 5.16 million."}
    - {kind: name, text: "The top three were Qingshan (9.28 million yuan), Longwan (7.94 million yuan) and Baisha (5.16 million yuan)."}
    - {kind: unit, text: "Qingshan Toll Station collected the most in February, at $9.28 million."}
    - {kind: digit, text: "The top three in February 2026 were:\n1. **Qingshan**: ¥9,284,517.40\n2. **Longwan**: ¥7,936,082.75\n3. **Shiqiao**: ¥5,612,940.00"}

- question: How did subscription revenue in 2025 compare with 2024?
  table:
    columns: [year, revenue]
    units: [null, 元]
    additive: [false, true]
    rows: [[2024, 126480000], [2025, 153927400]]
    period: [2024-01-01, 2025-12-31]
  faithful:
    - "Subscription revenue rose from 126.48 million yuan in 2024 to 153.93 million yuan in 2025, an increase of **21.7%**."
    - "2025 brought in ¥153,927,400, which is ¥27,447,400 more than 2024's ¥126,480,000."
    - "Revenue grew by nearly 22 percent year over year. It reached about 154 million yuan in 2025, up from about 126 million."
    - "- 2024: RMB 126.5M\n- 2025: RMB 153.9M\n- Change: +27.4M (+21.7%)"
    - "The two years totalled roughly 280 million yuan, with 2024 and 2025 contributing 45.1% and 54.9% respectively."
  corrupted:
    - {kind: digit, text: "Subscription revenue rose from 126.48 million yuan in 2024 to 153.93 million yuan in 2025, an increase of **27.1%**."}
    - {kind: swap, text: "Revenue was 153.93 million yuan in 2024 and 126.48 million yuan in 2025."}
    - {kind: unit, text: "Revenue reached 1.54 billion yuan in 2025, up 21.7% on 2024."}
    - {kind: date, text: "Revenue rose from 126.48 million yuan in 2023 to 153.93 million yuan in 2025."}
    - {kind: digit, text: "- 2024: RMB 126.5M\n- 2025: RMB 153.9M\n- Change: +29.4M (+21.7%)"}

- question: How many kilos of strawberries did we harvest each day from March 16 to 20?
  table:
    columns: [date, harvest]
    units: [null, kg]
    additive: [false, true]
    rows: [[2026-03-16, 842.5], [2026-03-17, 916], [2026-03-18, 1204.8], [2026-03-19, 673.2], [2026-03-20, 1058.5]]
    period: [2026-03-16, 2026-03-20]
  faithful:
    - "You harvested 4,695 kg over the five days, an average of 939 kg a day. Wednesday, March 18 was the best day at 1,204.8 kg."
    - "- Mon, Mar 16: 842.5 kg\n- Tue, Mar 17: 916 kg\n- Wed, Mar 18: **1,204.8 kg**\n- Thu, Mar 19: 673.2 kg\n- Fri, Mar 20: 1,058.5 kg"
    - "The harvest came to about 4.7 tonnes for March 16–20. It peaked on the 18th at roughly 1.2 tonnes, or 25.7% of the total."
    - "Picking climbed from 842.5 kg on Monday to just over 1,200 kg on Wednesday, dropped to 673.2 kg on Thursday, and recovered to 1,058.5 kg on Friday."
    - "March 19 was the weakest day, with about 673 kilos. The two strongest were March 18 and March 20, at 1,204.8 and 1,058.5 kilograms respectively."
  corrupted:
    - {kind: unit, text: "You harvested 4,695 pounds over the five days, with the peak on March 18."}
    - {kind: date, text: "The best day was Thursday, March 18, at 1,204.8 kg."}
    - {kind: swap, text: "- Mon, Mar 16: 916 kg\n- Tue, Mar 17: 842.5 kg\n- Wed, Mar 18: **1,204.8 kg**\n- Thu, Mar 19: 673.2 kg\n- Fri, Mar 20: 1,058.5 kg"}
    - {kind: digit, text: "You harvested 4,695 kg over the five days, an average of 993 kg a day."}
    - {kind: unit, text: "The harvest came to about 47 tonnes for March 16–20, peaking at 1,204.8 kg on the 18th."}

- question: Show orders, sales and average delivery time by channel for February.
  table:
    columns: [channel, orders, sales, avg_delivery_time]
    units: [null, 单, 元, 分钟]
    additive: [false, true, true, false]
    rows: [[Mobile App, 23418, 2046735.2, 31.5], [Website, 9762, 1183490, 38.2], [Phone, 1845, 139620.5, 46.8]]
    period: [2026-02-01, 2026-02-28]
    other_names: [Kiosk]
  faithful:
    - "| Channel | Orders | Sales (¥) | Avg delivery (min) |\n|---|---|---|---|\n| Mobile App | 23,418 | 2,046,735.20 | 31.5 |\n| Website | 9,762 | 1,183,490.00 | 38.2 |\n| Phone | 1,845 | 139,620.50 | 46.8 |"
    - "The Mobile App led with 23,418 orders and 2.05 million yuan in sales. It was also the fastest, averaging 31.5 minutes. Phone was the slowest at 46.8 minutes."
    - "Across all three channels there were 35,025 orders worth about 3.37 million yuan. The app accounted for 66.9% of orders and 60.7% of sales."
    - "Website and Phone handled 9,762 and 1,845 orders respectively, bringing in ¥1.18 million and about ¥140,000. The app took more than 23,000 orders."
    - "About two-thirds of February's orders came through the Mobile App (23,418). Phone orders took 15.3 minutes longer to deliver on average, at 46.8 minutes versus 31.5."
  corrupted:
    - {kind: unit, text: "The Mobile App led with 23,418 orders and an average delivery time of 31.5 hours."}
    - {kind: swap, text: "Website and Phone handled 1,845 and 9,762 orders respectively, while the Mobile App took 23,418."}
    - {kind: name, text: "The Mobile App had 23,418 orders, the Website had 9,762 and the Kiosk had 1,845."}
    - {kind: digit, text: "| Channel | Orders | Sales (¥) | Avg delivery (min) |\n|---|---|---|---|\n| Mobile App | 23,418 | 2,046,735.20 | 31.5 |\n| Website | 9,762 | 1,138,490.00 | 38.2 |\n| Phone | 1,845 | 139,620.50 | 46.8 |"}
    - {kind: swap, text: "The Mobile App accounted for 60.7% of orders and 66.9% of sales in February."}

- question: What was the pass rate at each driving school branch in 2025?
  table:
    columns: [branch, pass_rate]
    units: [null, "%"]
    additive: [false, false]
    rows: [[Riverside, 82.46], [Hillcrest, 75.1], [Old Town, 68.93], [Airport Road, 59.7]]
    period: [2025-01-01, 2025-12-31]
    other_names: [Lakeview]
  faithful:
    - "Riverside had the highest pass rate in 2025 at 82.46%, followed by Hillcrest (75.1%), Old Town (68.93%) and Airport Road (59.7%)."
    - "1. **Riverside** – 82.5%\n2. **Hillcrest** – 75.1%\n3. **Old Town** – 68.9%\n4. **Airport Road** – 59.7%"
    - "Airport Road ranked last of the four branches, at just under 60%. It trailed Riverside by 22.76 percentage points."
    - "Pass rates ranged from 59.7% at Airport Road to 82.5% at Riverside. Hillcrest and Old Town were in between, at about 75 and 69 percent respectively."
    - "More than 80% of Riverside's learners passed last year, as did roughly three-quarters of Hillcrest's. One suggestion: review the teaching at Airport Road, where the rate was 59.7%."
  corrupted:
    - {kind: digit, text: "Riverside had the highest pass rate in 2025 at 82.46%, followed by Hillcrest (75.1%), Old Town (63.93%) and Airport Road (59.7%)."}
    - {kind: swap, text: "Pass rates ranged from 59.7% at Old Town to 82.5% at Riverside, with 68.9% at Airport Road."}
    - {kind: name, text: "1. **Riverside** – 82.5%\n2. **Greenfield** – 75.1%\n3. **Old Town** – 68.9%\n4. **Airport Road** – 59.7%"}
    - {kind: date, text: "In 2024, Riverside led with a pass rate of 82.46%, and Airport Road came last with 59.7%."}
    - {kind: digit, text: "Riverside led the four branches, with about eighty-seven percent of its learners passing."}

- question: How many new gym members joined each month from January to June 2025?
  table:
    columns: [month, new_members]
    units: [month, 人]
    additive: [false, true]
    rows: [[1, 1486], [2, 932], [3, 1127], [4, 854], [5, 719], [6, 648]]
    period: [2025-01-01, 2025-06-30]
  faithful:
    - "A total of 5,766 members joined in the first half of 2025, or 961 a month on average. January was the peak with 1,486, and June the low with 648."
    - "- Jan: 1,486\n- Feb: 932\n- Mar: 1,127\n- Apr: 854\n- May: 719\n- Jun: 648"
    - "January brought in nearly 1,500 new members, 25.8% of the six-month total. March came second with 1,127."
    - "Sign-ups fell for three months in a row after March, to 854, 719 and 648 in April, May and June respectively."
    - "About 5,800 people joined between January and June. After 932 joined in February, the figure rebounded to more than 1,100 in March. You may want to run a promotion before June, which saw only 648."
  corrupted:
    - {kind: digit, text: "A total of 5,676 members joined in the first half of 2025. January was the peak with 1,486."}
    - {kind: swap, text: "Sign-ups were 719, 854 and 648 in April, May and June respectively."}
    - {kind: date, text: "January was the peak with 1,486 new members, and July the low with 648."}
    - {kind: digit, text: "January brought in nearly 1,500 new members, 35.8% of the six-month total."}
    - {kind: swap, text: "The strongest month was March, with 1,486 new members. January came second with 1,127."}

- question: Break down last week's cinema revenue by category.
  table:
    columns: [category, revenue]
    units: [null, 元]
    additive: [false, true]
    rows: [[Tickets, 612480], [Snacks, 187350], [Advertising, 94200], [Merchandise, 41675], [Hall Rental, 28900]]
    period: [2026-03-23, 2026-03-29]
    other_names: [Parking]
  faithful:
    - "Revenue for March 23–29 totalled **¥964,605**. Tickets made up 63.5%, Snacks 19.4%, Advertising 9.8%, Merchandise 4.3% and Hall Rental 3.0%."
    - "1. Tickets: 612,480 yuan (63.5%)\n2. Snacks: 187,350 yuan (19.4%)\n3. Advertising: 94,200 yuan (9.8%)\n4. Merchandise: 41,675 yuan (4.3%)\n5. Hall Rental: 28,900 yuan (3.0%)"
    - "The five categories brought in just under 1 million yuan. Ticket sales were the largest, at about 612,000 yuan. Snacks came second; they earned ¥187,350, nearly a fifth of the total."
    - "From Monday 23 to Sunday 29 March, you made ¥612.5K from tickets, ¥187K from snacks and ¥94.2K from advertising."
    - "Tickets generated over 60% of last week's revenue. Merchandise and hall rental were the two smallest categories, at 41,675 and 28,900 yuan respectively."
  corrupted:
    - {kind: digit, text: "Revenue for March 23–29 totalled **¥946,605**. Tickets made up 63.5% and Snacks 19.4%."}
    - {kind: swap, text: "Tickets made up 63.5% of revenue, Advertising 19.4%, Snacks 9.8%, Merchandise 4.3% and Hall Rental 3.0%."}
    - {kind: name, text: "Tickets led with 612,480 yuan, and Parking was the smallest category at 28,900 yuan."}
    - {kind: unit, text: "Tickets were the largest category last week, bringing in 612,480 euros."}
    - {kind: date, text: "Revenue for March 16–22 totalled ¥964,605, of which ¥612,480 came from tickets."}
