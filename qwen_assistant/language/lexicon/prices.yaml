# The words of a question such as "how much for two adults and a child?", and of the price lists that answer it.

# Who a price is for. The first word of each language is what the documents are searched for.
payer:
  adult: 成人, 大人, 成年人, 家长, 大, adult, grown up, grownup, parent
  child: 儿童, 小孩, 小孩子, 小孩儿, 孩子, 小朋友, 宝宝, 娃, 小, child, children, kid, toddler, junior
  student: 学生, 大学生, student
  senior: 长者, 老人, 老年人, 老年, 老人家, senior, senior citizen, pensioner, elderly

# People who need no number, with how many they are.
person:
  1 adult: 老婆, 老公, 妻子, 丈夫, 爱人, wife, husband, partner
  2 adult: 夫妻, 夫妻俩, 两口子, 小两口, couple
  1 child: 儿子, 女儿, son, daughter

order:
  price: >-
    多少钱, 多少元, 多少块, 花多少, 要多少, 是多少, 共多少, 总价, 费用, 花费, 价格, 票价, 几块, how much, cost, price, total, pay, come to,
    fee, fare, rate
  # The usual thing that a person pays for.
  entry: 票, 入场, 入场券, 入园, 进去, 全价, 标准, ticket, admission, entry, entrance, get in, standard, regular
  aside: >-
    一共, 一起, 一下, 一家, 一家人, 我们家, 我家, 全家, 加, 加上, 加起来, 还有, 带, 带着, 买, 购买, 购, 花, 需要, 算, 算算, 玩, 身高, 今年, 高,
    每张, 每人, 每位, 每个, 每份, 每节, 每顶, 每副, 每件, 每套, 每杯, 每次, 售价, 其中, 都是, 分别是, 一个是, 另一个, buy, plus, aged, age, old, tall, together, altogether,
    in all, each, per person, visit, we're, bring, me
  # A price with one of these is not what one of the thing costs.
  inexact: >-
    起, 约, 左右, 人均, 减, 立减, 优惠, 补, 押金, 每天, 每小时, 每月, 天, 小时, from, about, around, up to, off, extra, deposit, save, day,
    hour, month
  family: 家庭, 亲子, 套票, family
  free: 免票, 免费, free
  below: 不足, 不满, 未满, 低于, 不到, 以下, under, below, less than, younger than, shorter than
  at_most: 不超过, 及以下, 以内, up to, and under, or under, or younger
  above: 超过, 高于, 以上, over, above, more than, older than, taller than
  at_least: 年满, 满, 及以上, 达到, at least, and over, or over, and above, or older

# A price that holds only on such days.
some_days:
  some_days: 周末, 平日, 工作日, 节假日, 假日, 旺季, 淡季, 高峰, weekend, weekday, holiday, peak, season, summer, winter
