# How tables and columns are named, and what else people call them. English words match in any inflection.

# Parts of a name that say what kind of column it is, and that people leave out or swap.
generic:
  "#name": 名称, 名字, 姓名, 名, name, nm
  "#id": 编号, 号码, 序号, 号, id, identifier
  "#code": 编码, 代码, code, cd
  "#count": 数量, 个数, 总数, 数, 量, number, num, no, count, cnt, quantity, qty
  "#money": 金额, 总额, 数额, 额, 费用, amount, amt
  "#date": 日期, 时间, date, time, dt, ts, at
  "#type": 类型, 类别, 种类, 分类, 方式, type, kind, category
  "#record": 记录, 明细, 信息, 数据, 档案, 台账, 名册, 目录, 名录, 一览, 清单, 列表, 资料, 日报, 月报, 流水, 表, record, info, data, list, log, ref, tbl, dim, fact

abbreviations:
  first name: fname, firstname, forename
  last name: lname, lastname
  full name: fullname
  date of birth: dob
  average: avg
  address: addr
  description: desc, descr
  department: dept
  customer: cust
  employee: emp
  product: prod
  category: cat
  percentage: pct
  transaction: txn, tx
  year: yr
  telephone: tel
  organization: org
  manager: mgr
  language: lang
  distance: dist
  passengers: pax
  weekly: wkly
  established: est, estd
  manufacturer: mfr, mfg
  level: lvl
  height: ht, hgt
  weight: wt, wgt
  altitude: alt
  size: sz
  years: yrs
  months: mths, mos
  minutes: mins

# Each line holds words that can name the same column. A name that is written out always wins.
amount_synonyms:
  revenue: >-
    销售额, 销售金额, 营业额, 营收, 收入, 营业收入, 销售收入, 流水, 业绩, 进账, 成交额, 成交金额, 交易额, gmv, revenue,
    sales, turnover, takings, income
  units sold: 销量, 销售量, 销售数量, 件数, 售出数量, units, units sold, quantity sold, sales volume, quantity, items sold
  visits: 访客数, 访问量, uv
  orders: 订单数, 订单量, 单量, 单数, 成交单数, order count, orders
  refund: 退款, 退费, 退钱, refund, refunded
  discount: 折扣, 优惠, discount
  profit: 利润, 盈利, profit
  cost: 成本, cost
  spending: 支出, 花费, 开支, 开销, expense, expenditure, spending
  price: 价格, 价, 单价, 售价, 零售价, 价钱, 定价, 标价, price, unit price
  pay: 工资, 薪资, 薪水, 薪酬, 月薪, salary, wage
  loss: 损耗, 报损, loss, wastage
  lesson hours: 课时, 学时
  rent: 租金, 房租, 月租, 月租金, rent
  freight: 运费, freight, shipping fee
  compensation: 赔付, 赔偿, 理赔, 赔款, compensation
  top-up: 充值, 储值, top up
  fee: 收费, charge, fee
  stock: 库存, 存货, stock, inventory
  output: 产量, 产出, 生产量, 生产数量, output
  defective: 不良, 次品, 不良品, 不合格, 不合格品, defect, defective
  score: 评分, 打分, 得分, 分数, 成绩, score, rating
  duration: 时长, 用时, 耗时, 小时数, 分钟数, duration, runtime, running time
  weight: 重量, 体重, 货量, weight, weigh, weighs, weighing, weighed, 多重
  height: 身高, 高度, height
  size: 面积, 平米, 平方米, 占地, area, floor area
  capacity: 容量, 容纳人数, capacity
  distance: 距离, 里程, 路程, distance, mileage
  age: 年龄, 年纪, 岁数, age
  population: 人口, 人口数, population, inhabitants, residents

# The same, for any table or column.
synonyms:
  order: 订单, order
  code: 编号, 编码, 代码, id, code
  sex: 性别, sex, gender
  first name: first name, given name
  last name: 姓, 姓氏, last name, surname, family name
  title: 标题, 题目, title
  phone: 电话, 手机号, 联系电话, 联系方式, phone, telephone, phone number
  birthday: 生日, 出生日期, birthday, birth date, date of birth, born
  description: 描述, 说明, description
  remark: 备注, 注释, 注解, note, remark, comment
  status: 状态, status
  level: 等级, 级别, 档次, level, tier
  brand: 品牌, 牌子, brand
  complaint: 投诉, 客诉, complaint
  repair: 维修, 修理, repair
  work order: 工单, work order
  service: 服务项目, service
  member: 会员, member
  estate: 小区, 楼盘, estate
  picking up: 揽件, 收件, 揽收
  delivering: 派件, 送件, 派送, 配送
  fault: 故障, 毛病, 故障现象, 故障类型, fault
  entering: 入场, 进场
  stocking: 入库, 进库
  leaving: 出场, 离场
  parking space: 车位, 泊位
  category: 品类, 产品类别, 商品类别, 类目, 类别, 分类, 大类, 种类, 类型, category, type, kind
  channel: 渠道, channel
  payment: 支付方式, 付款方式, 收款方式, 结算方式, 支付渠道, payment method, payment type, payment
  reason: 原因, 缘故, 理由, reason, cause
  region: 区域, 大区, 地区, 片区, region
  city: 城市, 市, city, town
  province: 省份, 省, province
  country: 国家, 国籍, 国, country, nation, nationality, citizenship
  destination: dest, 目的地, 目的城市, 到达城市, 终点, destination
  origin: orig, 始发地, 出发地, 出发城市, 起点, origin
  place: 地点, 位置, 地方, 地址, 所在地, location, place, address
  shop: 店, 店铺, 分店, 店面, 商店, 商铺, 网点, 站点, store, shop, branch, outlet, site
  product: 商品, 产品, 货品, 单品, product, item, goods
  customer: 客户, 顾客, 客人, 用户, 买家, customer, client, user, buyer
  doctor: 医生, 大夫, 医师, doctor, physician
  patient: 患者, 病人, patient
  technician: 工程师, 师傅, 技师, 维修员, engineer, technician
  courier: 快递员, 快递小哥, 配送员, 骑手, 小哥, courier
  vehicle: 车, 车辆, 汽车, vehicle, car
  room: 客房, 房间, room
  hotel: 酒店, 宾馆, hotel
  employee: 员工, 职员, 雇员, 职工, employee, staff, worker
  seller: 销售员, 业务员, 销售人员, 销售代表, salesperson, sales rep, seller
  supplier: 供应商, 供货商, supplier, vendor
  maker: 制造商, 厂商, 厂家, 生产商, maker, manufacturer, producer
  company: 公司, 企业, company, firm
  department: 部门, department
  teacher: 老师, 教师, teacher, instructor
  student: 学生, 学员, student, pupil
  film: 电影, 影片, 片子, film, movie
  opening: 开业, 开张, 开店, 开馆, 开设, 成立, 创立, 投产, 投运, 启用, 开通, 新开, open, opened, opening, founded, established
  joining: 入职, hire, hired, joined
  signing up: 注册, 入会, register, registration, signup, signed up, registered, joined
  appointment: 预约, 预订, appointment, booking, reservation
  expiry: 到期, 过期, 失效, 有效期, expiry, expire, expires, expiring, expired, expiration

# The same, for stored values.
value_synonyms:
  unpaid: 未付款, 未支付, 未付, 未缴费, 未结清, 欠费, 欠款, unpaid, outstanding, owed, owing
  male: 男, 男性, 男士, 男生, 男的, male, man, men, boy
  female: 女, 女性, 女士, 女生, 女的, female, woman, women, girl
  closed: 关闭, 关了, 关门了, 关掉, 停业, closed, shut
  cancelled: 已取消, 取消, 取消了, cancelled, canceled, cancellation
  cash: 现金, 现钱, cash
  card: 银行卡, 刷卡, card
  wechat: 微信, 微信支付, wechat
  alipay: 支付宝, alipay
  usa: 美国, usa, united states, america, american
  uk: 英国, uk, united kingdom, britain, british
  europe: 欧洲, europe, european
  asia: 亚洲, asia, asian
  africa: 非洲, africa, african

# Words that point to a column by what it holds, where no name fits.
hints:
  "#money": 钱, 块钱, 元, 万元, 金额, money, amount
  "#revenue": 收入, 营收, 营业额, 销售额, 营业收入, 销售收入, 流水, 业绩, 进账, revenue, sales, turnover, takings, income
  "#sold": 卖, 卖出, 售出, 收, sell, sold, take, took, make, made, earn, bring in, brought in
  "#pieces": 件, units, pieces, items
  "#weight": 多重, 公斤, 千克, 吨, kg, kilos, kilograms, tonnes, tons
  "#duration": 分钟, 小时, 多久, 多长, 多长时间, minutes, how long
  "#length": 公里, 多远, 多长, km, kilometres, kilometers
  "#volume": 升, litres, liters
  "#firm": 家, 哪家, 哪几家, 哪一家, 每家, 各家
  "#people": 人, 人数, 人次, 人流, 客流, 客流量, 人流量, people, headcount

# What a name must hold for a hint to point to it.
name_cues:
  money: >-
    额, 费, 款, 价, 收入, 营收, 实收, 实付, 应收, 流水, 利润, 成本, 工资, 奖金, 支出, amount, revenue, sales, income, price, fee, cost, profit,
    salary, spent, paid, payment, total, fare, charge
  not revenue: >-
    成本, 支出, 工资, 薪, 奖金, 采购, 进货, 退, 折扣, 优惠, 税, 赔, 罚, 修, 电费, 水费, 油费, 租金, 预算, 目标, 利润, 毛利, 佣金, 提成, 余额, 欠, 损失, 报销,
    补贴, 损, 赠送, 减免, 让利, 回款, 保价, 代收, 押金, cost, expense, salary, wage, bonus, purchase, refund, discount, tax, budget, target, profit, commission,
    balance, loss, tip, rent, debt, loan, deposit
  sums of money: 支出, 开支, 费用, 成本, expenses, costs, spending, expenditure, income, takings, wages, donations
  received: 实收, 实缴, 收费, 实付, 订单, 票房, 收入, 营收, 成交, 销售, paid, net, revenue, sales, total
  pieces: 数量, 销量, 件数, 杯数, 盒数, 瓶数, 箱数, 份数, 套数, quantity, qty, units
  people: 人数, 人次, 客运, 乘客, 客人, 访客, 人口, 员工, 客流, population, headcount
  clients: 会员, 学员, 学生, 患者, 病人, 客, 用户, 人员, people, person, student, customer, member, user, patient, client
  price: 价, 费, price, fee, cost, rate, fare, charge, rent
  records: 订单, 发票, 单据, 账单, order, invoice, sale, booking, payment, transaction, receipt, bill, purchase, shipment
  selling: 销售, 销量, 售出, sale, sold
  lines: 明细, 行, 详情, line, item, detail
  exchange: 率, rate, fx, factor, ratio
  unit: 计量, 单位, unit, uom
  currency: 币, 计量, 单位, currency, ccy, unit, uom
  opening: 期初, 上期, 年初, 月初, brought, opening, beginning, start, previous
  buyers: 客户, 顾客, 买家, customer, client, buyer
  aside: 超时, 计划, 目标, 预算, 预计, 额定, 不良, 次品, 不合格, 报废, 损, 退, 取消, 赠, planned, target, defect, returned, cancelled
  bought: 进货, 采购, 入库, 库存, stock, inventory
  held: 库存, 存量, 结存, 数量, stock, inventory, qty, quantity, hand
  limit: 安全, 最低, 最高, 下限, 上限, 警戒, 预警, 补货, 预算, 目标, 限额, reorder, minimum, min, maximum, max, safety, par, limit, threshold, budget, target
  state: 状态, 结果, 情况, status, state, outcome, result
  beginning: 入, 进, 开始, 下单, 到店, 到达, 创建, entry, start, arrival, begin, created, checkin, ordered
  arriving: 来, 进, 入, 到, 下单, come, came, arrive, arrived, enter, entered, placed
  weight: 重量, 体重, weight
  firm: 店, 厅, 馆, 院, 站, 场, 厂, 司, 行, 所, 网点, 机构, 部, 校, 社, 客户, 商, 区, 园
  # Numbers whose figure for a group is their average.
  averaged: 分, 率, 价, 龄, 时长, 用时, 耗时, 度, score, rating, price, rate, age, duration, minutes
  duration: 时长, 用时, 耗时, 分钟, 小时, duration, minutes, hours
  length: 里程, 里程数, 距离, 长度, distance, length
  # Endings that people leave out: "budget" for `budget_millions`.
  omittable: >-
    人数, 次数, 笔数, 件数, 台数, 分钟, 小时, 天数, 评分, 得分, 等级, 时长, 状态, 支付, million, millions, thousands, min, mins, minutes, hours,
    sec, seconds, ha, pct, kg, km, cm, usd, eur, rmb, ratio, level, form, title, sold, made, kept, spent, paid, value, total,
    result, job
