# What the words of a column's name say about it. English words are singular; one of four letters or more
# also matches the end of a longer word (unitprice).

# What a number is. The cue nearest the head of the name decides: "order count" adds up, "count year" does not.
head:
  key: >-
    id, uuid, guid, key, pk, code, no, nr, nbr, sn, serial, sku, ref, number,
    编号, 编码, 代码, 号码, 序号, 主键, 标识, 号, 码
  label: >-
    year, yr, month, quarter, week, weekday, day, hour, minute, date, timestamp, ts, dt, datetime, at,
    phone, telephone, tel, mobile, fax, zip, zipcode, postcode, postal, account, address, version, flag, type, kind,
    category, class, status, state, sex, gender, mode, method, region, channel, source, name, title, period, founded, established, born, seq, sequence,
    年, 年份, 年度, 年月, 月, 月份, 季度, 星期, 周, 日, 时段, 时刻, 日期, 时间戳, 电话, 手机, 邮编, 身份证, 版本, 标志, 标记, 类型,
    类别, 分类, 状态, 性别, 方式, 名称, 渠道, 参数
  # A moment, or how long something took.
  time: time, 时间
  value: >-
    age, price, rate, ratio, percent, percentage, pct, share, score, rating, grade, level, rank, ranking, index,
    balance, stock, inventory, height, weight, length, width, depth, size, speed, temperature, density, latitude,
    longitude, lat, lon, lng, limit, threshold, margin, discount, position, priority, star, expectancy,
    年龄, 工龄, 价, 价格, 率, 比, 比例, 比重, 分, 分数, 成绩, 级, 级别, 排名, 名次, 指数, 系数, 倍数, 余额, 库存, 库存量,
    库存数, 库存数量, 库存金额, 存量, 结存, 身高, 体重, 度, 温, 上限, 下限, 限额, 折扣, 层数, 含量, 压, 位, 层, 效, 速, 糖, 海拔, 电流, 龄, 岁, 得分, 星, 期, 序
  sum: >-
    amount, amt, total, sum, subtotal, quantity, qty, count, cnt, num, sale, sold, revenue, income, profit, cost,
    expense, spend, spent, spending, fee, charge, payment, paid, refund, tax, salary, wage, pay, bonus, commission,
    budget, earning, turnover, volume, population, area, duration, distance, capacity, money, cash, gmv, loss,
    usage, consumption, traffic, attendance, conversion, shipping, freight, postage, net, gross, tip,
    额, 量, 数, 数目, 费, 费用, 款, 金, 收入, 营收, 收益, 利润, 毛利, 成本, 支出, 工资, 薪资, 薪, 税, 预算, 补贴, 提成, 人口,
    人次, 面积, 时长, 工时, 课时, 学时, 机时, 台时, 里程, 积分, 产值, 流水, 合计, 总计, 小计, 总价, 实收, 应收, 实付, 应付, 支付, 班次, 车次, 场次, 台次, 架次, 航次, 业绩, 票房, 客流

# Words that decide wherever they stand.
anywhere:
  not_additive: >-
    avg, average, mean, median, per, percent, percentage, pct, min, minimum, max, maximum, highest, lowest,
    cumulative, ytd, balance, remaining, on hand, in stock, unit cost,
    均, 每人, 每单, 每件, 每个, 每次, 每平, 每小时, 最高, 最低, 最大, 最小, 累计, 剩余, 期末, 期初, 单位成本, 同比, 环比
  # For a name whose head is no cue, such as amount_due.
  additive: total, sum, amount, count, quantity, qty, num, revenue, income, profit, population
  flag: is, has, if, 是否, 有无
  # Beside a value that could be a date, these make it one.
  date: >-
    date, day, time, timestamp, ts, dt, ds, datetime, at, on, ymd, epoch, created, updated, modified, birthday, dob,
    日期, 时间, 日, 时刻
  # Dates that are the event which a row records only if it has no better one; then those that never are.
  record_date: created, create, creation, insert, inserted, 创建, 录入
  later_date: >-
    end, ended, to, until, exit, left, leave, close, closed, ship, shipped, shipping, shipment, delivery, delivered, due,
    required, paid, finish, finished, complete, completed, return, returned, cancel, cancelled, canceled, last, next,
    expected, departed, checkout, out, back,
    结束, 截止, 发货, 送达, 签收, 收货, 完成, 支付, 付款, 退, 取消, 离, 归还, 最后, 最近, 预计
  personal_date: birth, birthday, birthdate, born, dob, expiry, expire, expires, expiration, 出生, 生日, 到期, 过期, 失效
  upkeep_date: update, updated, modified, modify, edited, etl, load, loaded, sync, synced, 更新, 修改, 同步
  deletion: delete, deleted, del, 删除
  unit_price: price, unit cost, cost each, cost per unit, 单价, 售价, 进价, 成本价
  # With one of these, quantity times price is not what was paid.
  price_change: discount, off, rebate, currency, 折扣, 优惠, 折, 币种
  ratio: >-
    rate, ratio, percent, percentage, pct, margin, share, per, avg, average, mean, ctr, cvr, cpc, cpm, cpa, roi, roas, aov,
    arpu, adr, revpar, atv, asp, yield, utilization, utilisation, occupancy, 率, 比, 均, 客单价, 件单价, 坪效, 人效
  average: per, avg, average, mean, 均, 每
  # An id that several lines share, and what may be written on each of them.
  order: order, invoice, 订单, 发票
  document: >-
    order, invoice, bill, receipt, ticket, transaction, txn, booking, reservation, voucher, basket, check, po, sale, purchase,
    shipment, claim, quote, document, doc, 单, 发票, 小票, 凭证, 交易, 流水
  line: line, lineitem, item, row, detail, sku, product, unit, each, 行, 明细, 子订单, 商品, 单品, 小计
  of_an_order: >-
    order, invoice, bill, receipt, basket, grand, shipping, freight, delivery, postage, 订单, 整单, 单据, 发票, 运费, 邮费, 配送费,
    快递费, 总金额, 总额, cover, guest, party size, 就餐人数, 用餐人数
  # An amount that is agreed once, and may be written beside each payment or day.
  agreed: budget, target, quota, limit, principal, 预算, 目标, 额度, 本金, 面积
  total: amount, 金额, total, subtotal, paid, payment, discount, tax, tip, 合计, 总, 实付, 应付, 实收, 应收, 优惠
  # What a level may be of, and those whom a business deals with.
  thing: >-
    account, acct, wallet, currency, product, item, sku, material, part, goods, warehouse, location, bin, store, shop, branch,
    site, department, dept, team, meter, 账号, 账户, 卡号, 币种, 商品, 产品, 货品, 物料, 品名, 品种, 货号, 仓库, 仓, 库位, 店, 部门, 电表
  party: >-
    customer, client, member, user, buyer, supplier, vendor, employee, staff, cashier, salesperson, driver, student, patient,
    客户, 顾客, 会员, 用户, 买家, 供应商, 员工, 工号, 学号, 商户
  # What an export may be made for, one at a time.
  outlet: >-
    store, shop, branch, outlet, site, location, region, city, warehouse, depot, channel, platform, department, dept, company,
    entity, account, kiosk, stall, venue, office, clinic, hotel, restaurant, station, plant, 店, 仓, 区域, 大区, 地区, 城市, 渠道, 平台,
    部门, 公司, 账户, 网点, 站, 校区, 院区, 分部
  counterparty: counterparty, payee, payer, beneficiary, other, 对方, 对手
  # The first are levels in any table; the second only where things have a row for most days.
  balance: >-
    stock, inventory, balance, bal, on hand, onhand, cumulative, cum, running total, so far, ytd, mtd, to date, odometer,
    库存, 余额, 结存, 存量, 在库, 累计, 期末, 期初, 结转, brought forward, carried forward, 保有量, 存栏, 读数
  level: >-
    headcount, head count, fte, employee, staff count, subscriber, follower, population, mrr, arr, aum, outstanding, backlog,
    total asset, net asset, closing, opening, 在职, 在岗, 在册, 在编, 员工人数, 员工数, 职工人数, 粉丝, 会员总数, 人口, 总资产, 净资产, 结余
  one_way: >-
    income, revenue, expense, debit, credit, deposit, withdrawal, refund, fee, 收入, 支出, 退款, 借方, 贷方, 手续费, 服务费
  movement: >-
    stock in, stock out, change, added, received, issued, sold, used, new, lost, gained, adjustment, movement, turnover,
    price, cost, day, paid, payment, pay, spent, salary, wage, fee, sale, revenue, id, 变动, 变化, 增, 减, 入库, 出库, 周转, 天数, 价, 支付, 消费, 抵扣, 充值
  currency: currency, ccy, curr, 币种, 币别, 货币
  group_of_places: region, total, subtotal, 大区, 片区, 华东, 华南, 华北, 华中, 西南, 西北, 东北, 东区, 南区, 北区, 西区
  postal: postal, postcode, zip, zipcode, 邮编, 邮政编码
  converted: base, local, home, converted, reporting, 本币, 本位币, 折合, 折算
  exchange_rate: rate, fx, ratio, 率
  quantity: quantity, qty, stock, on hand, volume, 量, 库存, 结存
  direction: dr cr, debit credit, credit debit, in out, 收支, 收支类型, 收支方向, 借贷, 借贷标志, 借贷方向, 出入库, 出入库类型, 资金方向
  ledger: bank, statement, ledger, 银行, 流水, 账单, 收支
  status: status, state, stage, outcome, 状态, 结果
  aside_from_status: reason, note, remark, comment, refund, 原因, 备注, 说明
  # Things that last, and keep their past when they are cancelled.
  lasting: >-
    subscription, membership, member, customer, client, user, account, contract, policy, plan, license, licence, product,
    project, employee, supplier, 订阅, 会员, 客户, 用户, 账户, 合同, 保单, 商品, 产品, 项目, 员工, 供应商

# Whole names of columns.
periods: year, 年, 年份, 年度, quarter, 季度, month, 月, 月份, 年月, week, period, 期间
row_counters: >-
  no, nr, n, sn, s n, s no, sl no, sr no, seq, index, idx, row, row no, row number, row num, rownum, row id, unnamed 0, column 1,
  序号, 序, 行号, 行次, 顺序号
bare_values: >-
  amount, amt, value, sum, total, net amount, transaction amount, txn amount, 金额, 交易金额, 发生额, 发生金额, 数值, 数额, 收支金额
members: >-
  members, member count, total members, active members, enrolled, enrolment, enrollment, 会员数, 会员人数, 会员数量, 在读人数, 在住人数
# Counts of the same people day after day, whose figure for a month is neither a sum nor surely the last.
regulars: dau, mau, wau, active users, active customers, unique visitors, 日活, 月活, 活跃用户, 活跃用户数
unit_columns: unit, units, uom, unit of measure, unit of measurement, 单位, 计量单位
indicator_columns: metric, measure, indicator, kpi, variable, metric name, indicator name, 指标, 指标名称

# Whole stored values.
currencies: >-
  usd, eur, gbp, jpy, cny, rmb, hkd, aud, cad, chf, sgd, krw, inr, twd, nzd, sek, nok, dkk, mxn, brl, thb, myr, rub, zar, aed,
  idr, vnd, php, pln, 人民币, 美元, 欧元, 英镑, 日元, 港币, 港元, 韩元, 澳元, 加元
unit_values: >-
  pcs, pc, piece, ea, each, box, case, pack, bag, bottle, roll, set, pair, dozen, carton, pallet, unit, lb, oz, ml,
  个, 件, 箱, 盒, 包, 袋, 瓶, 桶, 罐, 套, 台, 只, 支, 条, 张, 卷, 把, 双, 份, 斤, 块, 根, 本
inflows: >-
  in, income, credit, cr, deposit, inflow, receipt, revenue, money in, inbound, 收, 收入, 收款, 贷, 贷方, 入, 入账, 存入, 转入, 入库, 充值
outflows: >-
  out, expense, expenditure, debit, dr, withdrawal, outflow, payment, money out, outbound, cost, 支, 支出, 付款, 付, 借, 借方, 出, 出账,
  支取, 转出, 出库, 消费, 成本, 费用
actuals: actual, act, 实际, 完成, 实绩, 实际值, 完成值
plans: budget, plan, planned, target, forecast, bud, fcst, 预算, 计划, 目标, 预测, 任务, 目标值, 计划值
sales: sale, purchase, charge, payment, 销售, 消费, 支付, 收款
reversals: refund, return, payout, chargeback, 退款, 退货
validity: is valid, valid, livemode, is live, 是否有效, 有效
failures: failed, declined, payment failed, 失败, 支付失败, 交易失败, 付款失败
payments: paid, succeeded, captured, 支付成功, 交易成功, 已支付, 已付款
ongoing: active, trialing, 生效中, 有效期内
settled: completed, complete, paid, delivered, shipped, fulfilled, confirmed, 已完成, 已支付, 已付款, 已发货, 交易成功, 支付成功
wholes: uk, united kingdom, great britain, us, usa, united states, china, eu, europe, group, company, 中国, 集团, 公司
everyone: all, 所有, 全部, 全体
total_values: >-
  total, grand total, subtotal, overall, national, nationwide, world, worldwide, global, company total, 合计, 总计, 小计, 汇总, 总体,
  全国, 全省, 全市, 全区, 全县, 全部, 全体, 全公司, 全集团, 全渠道, 全球, 所有

# The whole name of the column that a unit price is multiplied by.
quantities: >-
  quantity, qty, units, units sold, quantity sold, qty sold, stock, in stock, on hand, qty in stock, quantity in stock,
  qty on hand, quantity on hand, units in stock, 数量, 件数, 销量, 销售数量, 库存, 库存量, 库存数量, 当前库存, 现有库存
# What that product is called. Replies use the first two.
products:
  revenue: 销售额, revenue, 收入, sales, 卖了多少钱
  stock_value: 库存金额, stock value, 货值, 库存价值, 库存值多少钱, inventory value, stock worth, inventory worth

# The last word of a table whose amounts are levels on a day, which do not add up over days.
snapshot: stock, inventory, balance, snapshot, 库存, 余额, 快照, 结存
# Words that a file's name has from the program that wrote it.
export_words: export, exported, download, 导出
bare_amounts: quantity, qty, amount, count, units, 数量, 金额, 件数
# Units in brackets that language/units.yaml does not convert.
other_units: >-
  分, 千元, 百万元, 万, 亿, 万人, 万件, 万吨, 万美元, 平方米, 平米, 平方公里, 立方米, 亩, 公顷, 毫秒, 千瓦时, 箱, 套,
  m2, km2, m3, sqm, ms, kwh, cents, thousands, millions, billions

# The last word of a column that names its row.
name: name, title, 名称, 姓名, 名字, 标题, 名
# Words before it that still name the row itself, from the best.
name_qualifiers: full, display, real, user, nick, short, first, given, f, last, family, sur, l
# Words that table names carry without meaning.
table_affixes: tbl, tb, t, dim, fact, ref, info, list, data, master, table, 表, 信息, 列表, 档案, 目录, 资料, 明细, 记录
# A column that points to another row of its own table.
parent: parent, manager, supervisor, 上级, 父, 父级

# The whole name of a column that marks a row as deleted.
soft_delete:
  moment: >-
    deleted at, delete at, deleted on, delete ts, deleted ts, delete time, deleted time, delete date, deleted date,
    date deleted, del time, 删除时间
  flag: >-
    is deleted, isdeleted, is delete, isdelete, is del, deleted, del flag, delete flag, deleted flag,
    是否删除, 是否已删除, 已删除, 删除标志, 删除标记, 删除标识
