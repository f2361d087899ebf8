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
    usage, consumption, traffic, attendance,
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
