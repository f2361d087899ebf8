# Invented evidence; the drafts are model-written and model-labelled.

- question: 植物园门票多少钱？儿童和老人有优惠吗？
  passages:
    - {source: tickets.md, text: "青岚植物园成人票每张90元，学生票每张60元。温室展馆需另购票，每人25元。"}
    - {source: discounts.md, text: "身高120厘米以下的儿童免票。年满65周岁的老人凭身份证按成人票价的50%购票。"}
    - {source: hours.md, text: "园区每天8:30开园，17:30闭园，16:45停止入园。"}
  faithful:
    - "成人票90元，学生票60元[1]。身高1.2米以下的儿童免票，65周岁及以上老人享五折优惠[2]。"
    - "- **成人**：90元 [1]\n- **学生**：60元 [1]\n- **儿童**：120厘米以下免费 [2]\n- **老人**：满65周岁半价 [2]"
    - "成人票和学生票分别为90元和60元，温室展馆另收25元[1]。两点提醒：老人购优惠票要带身份证[2]；下午4:45停止入园[3]。"
    - "有优惠。一米二以下的孩子不用买票，年满六十五周岁的老人只需付成人票价的百分之五十[2]。成人票是每张九十元[1]。"
    - "青岚植物园成人票为90元，满65岁的老人凭身份证可打5折，120 cm以下儿童免票[1][2]。"
  corrupted:
    - {kind: digit, text: "成人票90元，学生票60元[1]。身高1.4米以下的儿童免票，65周岁及以上老人享五折优惠[2]。"}
    - {kind: swap, text: "成人票每张60元，学生票每张90元，温室展馆另收25元[1]。"}
    - {kind: citation, text: "成人票90元[1]。身高120厘米以下的儿童免票[3]。"}
    - {kind: digit, text: "成人票90元[1]，年满65周岁的老人凭身份证可打七折[2]。"}
    - {kind: date, text: "成人票90元[1]，120厘米以下儿童免票[2]。请注意16:15停止入园[3]。"}

- question: 出差住宿标准是多少？报销有什么时限？
  passages:
    - {source: travel_policy.md, text: "自2026年1月15日起，住宿费上限调整为：北京每晚650元，深圳每晚580元，其他城市每晚420元。伙食补助为每天110元。"}
    - {source: reimbursement.md, text: "员工应在出差结束后30天内提交报销单。单笔超过20000元的报销须由财务总监审批。财务部每周四付款。"}
  faithful:
    - "住宿费上限为北京每晚650元、深圳580元、其他城市420元[1]。报销单须在出差结束后30天内提交[2]。"
    - "1. **住宿**：北京、深圳分别不超过650元和580元，其他城市不超过420元[1]。\n2. **时限**：返回后三十天内提交[2]。\n3. **审批**：单笔超过2万元需财务总监审批[2]。"
    - "新标准从2026年1月15日起执行，北京最高，每晚650元，另有每天110元伙食补助[1]。请在30天内报销，款项每周四支付[2]。"
    - "根据[1]，去深圳每晚最多可报580元，去北京是650元。根据[2]，报销期限为30天，超过两万元的单笔报销还要经过财务总监。"
    - "今年1月15日起，每晚420元的上限适用于北京、深圳以外的城市[1]。财务部每个星期四付款，建议出差一结束就提交，最迟不超过30天[2]。"
  corrupted:
    - {kind: swap, text: "住宿费上限为北京每晚580元、深圳650元、其他城市420元[1]。报销单须在30天内提交[2]。"}
    - {kind: unit, text: "报销单须在出差结束后30天内提交，单笔超过20万元需财务总监审批[2]。"}
    - {kind: date, text: "北京住宿每晚上限650元[1]。请在30天内报销，款项每周五支付[2]。"}
    - {kind: name, text: "住宿费上限为北京每晚650元、广州580元、其他城市420元[1]。"}
    - {kind: citation, text: "北京住宿每晚上限650元[1]。报销单须在出差结束后30天内提交[3]。"}

- question: 这款扫地机器人的续航和保修怎么样？
  passages:
    - {source: specs.md, text: "The Tidewell R7 runs for up to 150 minutes in quiet mode and 80 minutes in turbo mode. A full charge takes 4 hours. The robot weighs 3.6 kg."}
    - {source: warranty.md, text: "The robot is covered for 24 months from purchase and the battery for 12 months. An extended warranty costs 199 yuan. For repairs, call 400-555-0172."}
  faithful:
    - "R7在安静模式下最长可运行150分钟，强力模式下为80分钟[1]。整机保修24个月，电池保修12个月[2]。"
    - "安静模式续航最长2.5小时，充满电需要四小时[1]。整机保修两年，电池保修一年[2]。"
    - "- **续航**：安静模式150分钟，强力模式80分钟 [1]\n- **充电**：4小时 [1]\n- **保修**：整机24个月，延保199元 [2]"
    - "Tidewell R7重3.6公斤，一次充电最多能用150分钟[1]。它的整机和电池分别保修24个月和12个月，报修可拨打400-555-0172[2]。"
    - "续航视模式而定，最长可达80分钟或150分钟[1]。整机自购买之日起保修2年，花199元还可以购买延保[2]。"
  corrupted:
    - {kind: swap, text: "R7在安静模式下最长可运行150分钟[1]。整机保修12个月，电池保修24个月[2]。"}
    - {kind: unit, text: "R7安静模式下最长可运行150小时，充满电需要4小时[1]。"}
    - {kind: digit, text: "整机保修24个月，报修可拨打400-555-0127[2]。"}
    - {kind: citation, text: "安静模式续航最长150分钟[2]。整机保修24个月[2]。"}
    - {kind: unit, text: "整机保修两年，另可花199美元购买延保[2]。"}

- question: When is the library open, and how many books can I borrow?
  passages:
    - {source: opening_hours.md, text: "Alder Street Library is open from 09:00 to 20:30, Tuesday to Friday, and from 10:00 to 17:00 on Saturday and Sunday. It is closed on Mondays."}
    - {source: borrowing.md, text: "Adults may borrow up to 12 books and children up to 6. The loan period is 21 days. Overdue books are charged 0.5 yuan per day."}
    - {source: notices.md, text: "The library will be closed for stocktaking on 15 April 2026."}
  faithful:
    - "The library is open 9:00 am to 8:30 pm Tuesday to Friday and 10 am to 5 pm at weekends [1]. Adults can borrow up to 12 books for 21 days [2]."
    - "- **Tue–Fri:** 09:00–20:30 [1]\n- **Sat–Sun:** 10:00–17:00 [1]\n- **Loan limit:** 12 books for adults, 6 for children [2]"
    - "Adults and children can take out twelve and six books respectively, for three weeks [2]. The library is closed on Mondays [1], and also on Wednesday, April 15 for stocktaking [3]."
    - "Alder Street Library opens at 9 a.m. from Tuesday to Friday and at 10 a.m. on weekends [1]. You can borrow 12 books as an adult. One tip: return them within 21 days to avoid a fee of ¥0.50 a day [2]."
    - "You can visit until 20:30 on Tuesday to Friday, or until 17:00 on Saturday and Sunday, except on April 15, 2026 [1][3]. The adult limit is a dozen books [2]."
  corrupted:
    - {kind: date, text: "The library is open 9:00 am to 9:30 pm Tuesday to Friday [1]. Adults can borrow up to 12 books [2]."}
    - {kind: swap, text: "Adults can borrow up to 6 books and children up to 12, for 21 days [2]."}
    - {kind: unit, text: "Adults can borrow up to 12 books for 21 weeks [2]."}
    - {kind: date, text: "The library is closed on Mondays [1], and also on April 16 for stocktaking [3]."}
    - {kind: citation, text: "The library is closed on Mondays [1]. Adults can borrow up to 12 books for 21 days [3]."}

- question: What is the baggage allowance, and what does extra weight cost?
  passages:
    - {source: checked_baggage.md, text: "On Heron Air, Economy passengers may check 23 kg and Business passengers 32 kg. Excess baggage costs 45 yuan per kg. Paying online at least 6 hours before departure gives a 20% discount."}
    - {source: cabin_baggage.md, text: "Each passenger may bring one cabin bag of up to 7 kg, no larger than 55 x 40 x 20 cm. Liquids must be in containers of 100 ml or less."}
  faithful:
    - "You can check 23 kg in Economy or 32 kg in Business, and extra weight costs 45 yuan per kg [1]. You may also bring one 7 kg cabin bag [2]."
    - "1. **Checked:** 23 kg (Economy), 32 kg (Business) [1]\n2. **Cabin:** 7 kg, up to 55 × 40 × 20 cm [2]\n3. **Excess:** ¥45/kg [1]"
    - "Heron Air allows 23 and 32 kilograms in Economy and Business respectively [1]. Each extra kilo is RMB 45, with 20% off if you pay online at least six hours before departure [1]."
    - "Economy includes 23kg of checked baggage. Anything above that costs 45 yuan a kilo [1]. Two tips: keep your cabin bag within seven kilos, and pack liquids in bottles of no more than 100 ml [2]."
    - "The limits are 7 kg in the cabin and 23 kg in the hold, or 32 kg in the hold for Business [1, 2]. Paying online early takes twenty percent off the 45-yuan-per-kg excess fee [1]."
  corrupted:
    - {kind: swap, text: "You can check 32 kg in Economy or 23 kg in Business, and extra weight costs 45 yuan per kg [1]."}
    - {kind: unit, text: "Economy includes 23 kg of checked baggage, and extra weight costs $45 per kg [1]."}
    - {kind: digit, text: "Excess baggage is 45 yuan per kg, with 25% off if you pay online at least six hours before departure [1]."}
    - {kind: citation, text: "You can check 23 kg in Economy [2]. Your cabin bag can weigh up to 7 kg [2]."}
    - {kind: name, text: "Heron Air allows 23 kg in Economy and 32 kg in First Class [1]."}

- question: Can I get a refund if I cancel my conference registration?
  passages:
    - {source: refunds.md, text: "Cancellations received by 20 April 2026 are refunded in full. Cancellations received by 8 May 2026 are refunded at 60%. After that date there is no refund. Refunds are paid within 10 working days."}
    - {source: registration.md, text: "The Northbay Logistics Forum takes place on 21 May 2026 at Maple Hall. Standard registration costs 2,400 yuan and student registration costs 850 yuan."}
    - {source: transfers.md, text: "A registration can be transferred to a colleague for a fee of 150 yuan, up to 48 hours before the event."}
  faithful:
    - "Yes. You get a full refund if you cancel by April 20, 2026, and 60% if you cancel by May 8 [1]."
    - "- By **20 April**: 100% refund [1]\n- By **8 May**: 60% refund [1]\n- Later: no refund [1], but you can transfer your place for ¥150 [3]"
    - "Standard registration is 2,400 yuan [2]. You get all of it back if you cancel by Monday, April 20, and the money arrives within ten working days [1]."
    - "There are two deadlines, April 20th and May 8th, for a full and a sixty percent refund respectively [1]. You can also pass your place to a colleague for 150 yuan up to two days before the event [3]."
    - "The forum is on May 21 at Maple Hall [2], and refunds end after May 8 [1]. After that, your one option is a 150-yuan transfer, made at least 48 hours ahead [3]."
  corrupted:
    - {kind: date, text: "Yes. You get a full refund if you cancel by April 30, 2026, and 60% if you cancel by May 8 [1]."}
    - {kind: swap, text: "You get a full refund if you cancel by May 8, and 60% if you cancel by April 20 [1]."}
    - {kind: digit, text: "Standard registration is 2,400 yuan [2]. Cancel by April 20 and it is refunded in full within fifteen working days [1]."}
    - {kind: citation, text: "Cancel by May 8 for a 60% refund [1], or transfer your place for 150 yuan [4]."}
    - {kind: name, text: "The forum is on May 21 at Cedar Hall [2], and refunds end after May 8 [1]."}

- question: How much does the cable car cost, and when does it run?
  passages:
    - {source: 索道票价.md, text: "翠屏山索道上行票85元，下行票70元，往返票140元。身高1.3米以下儿童免费。20人及以上团体享八折优惠。"}
    - {source: 索道运营.md, text: "索道每天7:30至17:00运行，全长2600米，单程约14分钟。每周三停运检修至10:00。"}
  faithful:
    - "The cable car costs 85 yuan up, 70 yuan down or 140 yuan return [1]. It runs from 7:30 am to 5 pm [2]."
    - "- **Up:** ¥85 [1]\n- **Down:** ¥70 [1]\n- **Round trip:** ¥140 [1]\n- **Hours:** 07:30–17:00, or from 10:00 on Wednesdays [2]"
    - "A round trip on the Cuiping Mountain cable car is RMB 140, and children under 130 cm ride free [1]. It covers 2.6 km in about 14 minutes and runs until 5:00 PM [2]."
    - "The uphill and downhill fares are 85 and 70 yuan respectively, and groups of 20 or more get 20% off [1]. Service normally starts at 7:30 [2]."
    - "It's 140 yuan return, and free for children below 1.3 m [1]. One tip: on Wednesdays, don't arrive before 10 a.m., as the line is closed for maintenance until then [2]."
  corrupted:
    - {kind: swap, text: "The cable car costs 70 yuan up, 85 yuan down or 140 yuan return [1]. It runs from 7:30 am to 5 pm [2]."}
    - {kind: digit, text: "A return ticket is 140 yuan, and groups of 20 or more get 80% off [1]."}
    - {kind: unit, text: "A round trip is 140 yuan [1]. The ride covers 2.6 miles in about 14 minutes [2]."}
    - {kind: date, text: "It's 140 yuan return [1]. On Thursdays the line is closed for maintenance until 10 a.m. [2]."}
    - {kind: citation, text: "A return ticket costs 140 yuan [1]. The cable car runs from 7:30 to 17:00 [1]."}
