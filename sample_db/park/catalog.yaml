version: 2
business_names: [XX乐园, 乐园, 游乐园, 园区, 园里, 景区, XX Park, the park, theme park]

phrases:
  filler: [玩, 游玩, 旅游, 接待, 入园, 进园, 到访, 卖, 卖出, sold, sell, earn, receive, visited, time, year round]
  avoid: [避开, 错开, 躲开, 避免, skip]
  peak season: [旺季, 旅游旺季, 高峰, 高峰期, 人流高峰, high season, busy season, the crowds]
  quiet: [淡季, 人少, 人最少, 人比较少, 不挤, 最清静, quietest, least crowded, least busy, low season, off season]
  busy: [人多, 人最多, 人比较多, 最挤, busiest, most crowded]
  weekday: [星期几, 周几, 礼拜几, day of the week]

tables:
  visit_flow:
    names: [入园记录, visit records]
    description: One row for each visit.
    date_column: visit_date
    row_unit: 人
    columns:
      visit_date: {names: [入园日期, visit date]}
      entry_time: {names: [入园时间, entry time]}
      exit_time: {names: [离园时间, exit time], description: NULL where the exit was not recorded}
      gate:
        names: [入口, gate, 大门, 门, entrance]
        values: {南门: [south gate], 东门: [east gate], 北门: [north gate]}
      ticket_type: &ticket_type
        names: [票种, ticket type, 门票类型]
        values:
          成人票: [adult ticket, adult]
          儿童票: [child ticket, child, children]
          学生票: [student ticket, student]
          长者票: [老人票, senior ticket, senior]
  ticket_sales:
    names: [售票记录, sales records]
    description: Tickets sold, by day, ticket type and channel.
    date_column: sale_date
    columns:
      sale_date: {names: [售票日期, sale date]}
      ticket_type: *ticket_type
      channel:
        names: [渠道, channel, 销售渠道]
        values: {小程序: [mini program], 旅行社: [travel agency], 售票窗口: [窗口, ticket office]}
      quantity: {names: [售票张数, tickets sold, tickets did we sell, tickets were sold, 销量, 售票量, 张票, 张门票], measure: sum, unit: 张}
      amount:
        names: [门票收入, ticket revenue, 收入, 销售额, 营收, 营业额, revenue, sales, ticket sales, income]
        measure: sum
        unit: 元
  rides:
    names: [游乐项目, rides, 项目, 游乐设施, attractions]
    columns:
      ride_name:
        names: [项目名称, ride name]
        values:
          飞龙过山车: [过山车, Dragon Coaster, roller coaster]
          极速跳楼机: [跳楼机, Drop Tower]
          海盗船: [Pirate Ship]
          峡谷漂流: [漂流, Canyon Rapids]
          激流勇进: [Log Flume]
          摩天轮: [Ferris Wheel]
          星际影院: [Space Cinema]
          碰碰车: [Bumper Cars]
          旋转木马: [Carousel]
          森林小火车: [小火车, Forest Train]
      zone: {names: [区域, zone, 主题区]}
      setting: {names: [室内外, setting], values: {室内: [indoor], 室外: [outdoor]}}
      min_height_cm: {names: [身高下限, height limit, 身高要求, minimum height], measure: value, unit: cm, description: 0 means no limit}
      duration_minutes: {names: [时长, duration, 运行时长], measure: value, unit: 分钟}
      seats: {names: [座位数, seats, 座位], measure: sum}

metrics:
  visitors:
    names: [游客人数, visitors, 游客, 客流, 客流量, 游客量, 人数, 人次, 人, people, guests, visits, attendance]
    table: visit_flow
    sql: count(*)
  average_price:
    names: [平均票价, average ticket price, 门票均价, 票均价]
    table: ticket_sales
    sql: sum(amount) / sum(quantity)
    unit: 元
  average_stay:
    names: [平均在园时长, average stay, 平均停留时间, 平均游玩时长, 平均待多久, 平均玩多久, average length of stay, how long do people stay, how long do visitors stay]
    table: visit_flow
    sql: avg(epoch(exit_time) - epoch(entry_time)) / 60
    unit: 分钟

knowledge:
  - Time spent in the park is exit_time - entry_time, over the rows of visit_flow that have an exit_time.
  - To compare crowds between months or weekdays, use the average number of visitors a day.

verified:
  - questions:
      - "{period}有多少游客？"
      - "How many visitors came {period}?"
      - "{period}的客流"
    sql: SELECT count(*) AS visitors FROM visit_flow WHERE visit_date BETWEEN $start AND $end
    labels:
      visitors: {zh: 游客人数, en: number of visitors}

  - questions:
      - 什么时候去人比较少？
      - Which months are the quietest?
      - 什么时候去能避开旺季？
      - When should I visit to avoid the crowds?
      - 哪个月能避开旺季？
      - 怎么避开旺季？
      - 淡季是哪几个月？
      - 哪个月游客最少？
      - 什么时候游客最少？
      - Which month has the fewest visitors?
    sql: |
      SELECT month(visit_date) AS month, round(count(*) / count(DISTINCT visit_date))::INTEGER AS daily_visitors
      FROM visit_flow GROUP BY month(visit_date) ORDER BY daily_visitors LIMIT 3
    title: {zh: 按历年的日均客流，人最少的月份是, en: "By average daily visitors over past years, the quietest months are"}
    labels: &by_month
      month: {zh: 月份}
      daily_visitors: {zh: 日均游客, en: average daily visitors}
    units: {daily_visitors: 人}

  - questions:
      - 哪个月人最多？
      - Which months are the busiest?
      - 什么时候人最多？
      - 旺季是什么时候？
      - 旺季是哪几个月？
      - 哪个月游客最多？
      - Which month has the most visitors?
    sql: |
      SELECT month(visit_date) AS month, round(count(*) / count(DISTINCT visit_date))::INTEGER AS daily_visitors
      FROM visit_flow GROUP BY month(visit_date) ORDER BY daily_visitors DESC LIMIT 3
    title: {zh: 按历年的日均客流，人最多的月份是, en: "By average daily visitors over past years, the busiest months are"}
    labels: *by_month
    units: {daily_visitors: 人}

  - questions:
      - "{period}哪天人最多？"
      - "What was the busiest day {period}?"
      - "{period}哪天游客最多？"
      - "{period}客流最高的是哪天？"
      - "Which day had the most visitors {period}?"
    sql: |
      SELECT visit_date, count(*) AS visitors FROM visit_flow WHERE visit_date BETWEEN $start AND $end
      GROUP BY visit_date ORDER BY visitors DESC LIMIT 1
    title: {zh: 游客最多的一天, en: The busiest day}
    labels:
      visit_date: {zh: 日期, en: date}
      visitors: {zh: 游客人数}

  - questions:
      - "{period}的门票收入是多少？"
      - "What was the ticket revenue {period}?"
    sql: SELECT sum(amount) AS revenue FROM ticket_sales WHERE sale_date BETWEEN $start AND $end
    labels:
      revenue: {zh: 门票收入, en: ticket revenue}
