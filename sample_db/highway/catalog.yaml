version: 2
business_names: [高速公路, 高速, highway, motorway]

phrases:
  filler: [赚, 卖, 经过, 目前, 现在, earn, brought in, passed, currently]

tables:
  bss_company:
    names: [管理公司, companies, 公司, 分公司]
    standing_filter: &not_deleted delete_ts IS NULL
    columns:
      company_name: {names: [公司名称, company name]}
      company_no: {names: [公司编号, company number]}
  bss_service_area:
    names: [服务区, service areas]
    standing_filter: *not_deleted
    columns:
      service_area_name: {names: [服务区名称, service area name]}
      service_area_no: {names: [服务区编号, service area number]}
      company_id: {references: bss_company.id}
      service_area_type: {names: [服务区类型, service area type]}
      service_state:
        names: [运营状态, state, 状态, status]
        values: {1: [开放, open, 营业中, 正常营业], 2: [关闭, closed, 停业]}
  bss_branch:
    names: [档口, stalls, 商铺, 店铺, shops, branches]
    standing_filter: *not_deleted
    columns:
      branch_name: {names: [档口名称, stall name]}
      service_area_id: {references: bss_service_area.id}
      classify:
        names: [品类, category, 类别, 业态]
        values:
          餐饮: [restaurant, dining]
          小吃: [snack]
          便利店: [convenience store]
          特产: [local produce]
          饮品: [drinks]
  bss_business_day_data:
    names: [营业日报, daily takings]
    description: One row for each stall and day.
    standing_filter: *not_deleted
    date_column: oper_date
    columns:
      oper_date: {names: [营业日期, trading date]}
      service_name: {names: [服务区, service area], references: bss_service_area.service_area_name}
      branch_name: {names: [档口, stall], references: bss_branch.branch_name}
      pay_sum:
        names: [收入, revenue, 营收, 营业额, 营业收入, 销售额, sales, income, takings, money]
        description: wx + zfb + rmb
        measure: sum
        unit: 元
      wx: {names: [微信收入, WeChat revenue, 微信, 微信支付, WeChat], measure: sum, unit: 元}
      zfb: {names: [支付宝收入, Alipay revenue, 支付宝, Alipay], measure: sum, unit: 元}
      rmb: {names: [现金收入, cash revenue, 现金, cash], measure: sum, unit: 元}
      order_sum: {names: [订单数, orders, 订单, 订单量], measure: sum, unit: 单}
  bss_car_day_count:
    names: [车流日报, daily traffic]
    description: One row for each service area, vehicle type and day.
    standing_filter: *not_deleted
    date_column: count_date
    columns:
      count_date: {names: [统计日期, count date]}
      service_area_id: {references: bss_service_area.id}
      car_type:
        names: [车型, vehicle type, 车辆类型]
        values: {小客车: [passenger car], 货车: [truck, lorry], 大客车: [coach, bus], 危化品车: [hazardous goods vehicle]}
      customer_count:
        names: [车流量, vehicles, 车流, 车辆, 车, traffic]
        description: A number of vehicles, not of people.
        measure: sum
        unit: 辆
  bss_section_route:
    names: [路段, road sections]
    standing_filter: *not_deleted
    columns:
      section_name: {names: [路段名称, section name]}
      route_name: {names: [路线, route, 路线名称]}
  bss_section_route_area_link:
    names: [路段与服务区的对应关系, section links]
    columns:
      section_route_id: {references: bss_section_route.id}
      service_area_id: {references: bss_service_area.id}

knowledge:
  - A closed service area has no takings and no traffic.

verified:
  - questions:
      - 收入最高的前{n}个服务区是哪些？
      - Which are the top {n} service areas by revenue?
      - 收入排名前{n}的服务区
      - 哪{n}个服务区收入最高？
      - 按收入给每个服务区排名，返回收入最多的前{n}名服务区
      - Which {n} service areas have the highest revenue?
      - 哪个服务区收入最高？
      - 收入最高的服务区
      - Which service area has the highest revenue?
    sql: |
      SELECT service_name, sum(pay_sum) AS revenue FROM bss_business_day_data
      GROUP BY service_name ORDER BY revenue DESC LIMIT $n
    title: {zh: "按全部营业日报，收入最高的服务区是", en: "Ranked by revenue over all daily takings, the top {n}"}
    labels: &ranking
      service_name: {zh: 服务区, en: service area}
      revenue: {zh: 收入}

  - questions:
      - "{period}收入最高的前{n}个服务区是哪些？"
      - Which were the top {n} service areas by revenue {period}?
      - "{period}收入排名前{n}的服务区"
      - "{period}哪{n}个服务区收入最高？"
      - "{period}按收入给每个服务区排名，返回收入最多的前{n}名服务区"
      - Which {n} service areas had the highest revenue {period}?
      - "{period}哪个服务区收入最高？"
      - "{period}收入最高的服务区"
      - Which service area had the highest revenue {period}?
    sql: |
      SELECT service_name, sum(pay_sum) AS revenue FROM bss_business_day_data
      WHERE oper_date BETWEEN $start AND $end GROUP BY service_name ORDER BY revenue DESC LIMIT $n
    title: {zh: 收入最高的服务区, en: "Ranked by revenue, the top {n}"}
    labels: *ranking

  - questions:
      - "{period}{service_name}的收入是多少？"
      - What was the revenue of {service_name} {period}?
      - "{period}{service_name}的收入"
    sql: |
      SELECT service_name, sum(pay_sum) AS revenue FROM bss_business_day_data
      WHERE oper_date BETWEEN $start AND $end AND service_name = $service_name GROUP BY service_name
    labels: *ranking

  - questions:
      - "{period}的总收入是多少？"
      - What was the total revenue {period}?
    sql: SELECT sum(pay_sum) AS revenue FROM bss_business_day_data WHERE oper_date BETWEEN $start AND $end
    labels:
      revenue: {zh: 总收入, en: total revenue}

  - questions:
      - "{period}的车流量是多少？"
      - How many vehicles came {period}?
      - "{period}的车流量"
    sql: SELECT sum(customer_count) AS vehicles FROM bss_car_day_count WHERE count_date BETWEEN $start AND $end
    labels:
      vehicles: {zh: 车流量, en: number of vehicles}
