"""Questions answered with no model, against independent SQL for an invented chain of laundries."""

import json
import re
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from qwen_assistant import QwenAssistant, create_project
from qwen_assistant.language.words import names_in
from tests.support.laundry import TODAY, comparable, has_no_figure, planned_rows
from tests.support.projects import SECRETS

REVENUE = "SELECT sum(revenue) FROM o"
BY_BRANCH = "SELECT branch_name, sum(revenue) FROM o"
LAST_MONTH = "day BETWEEN '2025-09-01' AND '2025-09-30'"
AUGUST = "day BETWEEN '2025-08-01' AND '2025-08-31'"
OFFERS = "branches JOIN branch_services USING (branch_id) JOIN services USING (service_id)"


def cases(**named):
    """Each is a question in Chinese, the same in English, and the SQL. ` / ` parts the turns of a conversation."""
    return pytest.mark.parametrize(("chinese", "english", "sql"), named.values(), ids=named)


def ask(laundry, chinese, english):
    return laundry.ask(*laundry.either(chinese, english).split(" / "))


def unordered(rows):
    return sorted(rows, key=str)


@cases(
    total=("总收入是多少", "What is the total revenue?", REVENUE),
    two_totals=("总收入和总重量", "Total revenue and total weight", "SELECT sum(revenue), sum(weight) FROM o"),
    count=("有多少订单", "How many orders are there?", "SELECT count(*) FROM o"),
    distinct_count=(
        "上个月有多少客户",
        "How many distinct customers last month?",
        f"SELECT count(DISTINCT customer_id) FROM o WHERE {LAST_MONTH}",
    ),
    average_without_nulls=("平均评分", "Average rating", "SELECT avg(rating) FROM o"),
    average_per_day=(
        "上个月日均收入",
        "Average daily revenue last month",
        f"SELECT sum(revenue) / 30.0 FROM o WHERE {LAST_MONTH}",
    ),
    maximum=("最高单价是多少", "What is the maximum price?", "SELECT max(price) FROM services"),
    average_of_each_weekend=(
        "周末平均每天的收入",
        "Average revenue per day on weekends",
        "SELECT 1.0 * sum(revenue) / count(DISTINCT day) FROM o WHERE strftime('%w', day) IN ('0', '6')",
    ),
    a_usual_saturday=(
        "周六一般有多少订单",
        "How many orders do we usually get on Saturdays?",
        "SELECT 1.0 * count(*) / count(DISTINCT day) FROM o WHERE strftime('%w', day) = '6'",
    ),
    minimum_without_nulls=("最小面积是多少", "What is the minimum floor area?", "SELECT min(floor_area) FROM branches"),
)
def test_one_figure(laundry, chinese, english, sql):
    assert planned_rows(ask(laundry, chinese, english)) == laundry.rows(sql)


@cases(
    own_column=("各渠道的收入", "Revenue by channel", "SELECT channel, sum(revenue) FROM o GROUP BY 1"),
    joined_column=("每个城市的订单数", "Number of orders in each city", "SELECT city, count(*) FROM o GROUP BY 1"),
    two_columns=(
        "按城市和类别统计收入",
        "Revenue by city and category",
        "SELECT city, category, sum(revenue) FROM o GROUP BY 1, 2",
    ),
    of_one_branch=(
        "枫林店各渠道的订单数",
        "Number of orders at Maple Court by channel",
        "SELECT channel, count(*) FROM o WHERE branch_id = 1 GROUP BY 1",
    ),
    averages=("各门店的平均评分", "Average rating by branch", "SELECT branch_name, avg(rating) FROM o GROUP BY 1"),
)
def test_groups(laundry, chinese, english, sql):
    assert unordered(planned_rows(ask(laundry, chinese, english))) == unordered(laundry.rows(sql))


@cases(
    day=(
        "上周每天的订单数",
        "Number of orders per day last week",
        "SELECT day, count(*) FROM o WHERE day BETWEEN '2025-10-06' AND '2025-10-12' GROUP BY 1",
    ),
    month=(
        "去年每月的收入",
        "Revenue by month in 2024",
        "SELECT substr(day, 1, 7), sum(revenue) FROM o WHERE day < '2025-01-01' GROUP BY 1",
    ),
    quarter=(
        "去年各季度的收入",
        "Quarterly revenue last year",
        "SELECT '2024-Q' || ((substr(day, 6, 2) + 2) / 3), sum(revenue) FROM o WHERE day < '2025-01-01' GROUP BY 1",
    ),
    year=("每年的收入", "Revenue by year", "SELECT substr(day, 1, 4) + 0, sum(revenue) FROM o GROUP BY 1"),
    month_of_milliseconds=(
        "去年每月的赔偿金额",
        "Total compensation by month in 2024",
        "SELECT substr(day, 1, 7), sum(compensation) FROM c WHERE day < '2025-01-01' GROUP BY 1",
    ),
)
def test_time_grains_come_in_order(laundry, chinese, english, sql):
    assert planned_rows(ask(laundry, chinese, english)) == laundry.rows(f"{sql} ORDER BY 1")


@cases(
    value=("快递的收入", "Revenue from Courier", f"{REVENUE} WHERE channel = 'Courier'"),
    two_tables=(
        "杭州干洗的收入",
        "Dry Cleaning revenue in Leeds",
        f"{REVENUE} WHERE city = 'Leeds' AND service_name = 'Dry Cleaning'",
    ),
    either=(
        "杭州或南京一共有多少订单",
        "How many orders in total in Leeds or Bristol?",
        "SELECT count(*) FROM o WHERE city != 'York'",
    ),
    exclusion=("除了柜台的收入", "Revenue excluding Counter", f"{REVENUE} WHERE channel != 'Counter'"),
    exclusion_and_period=(
        "上个月收入，枫林店不算",
        "Revenue last month, not counting Maple Court",
        f"{REVENUE} WHERE branch_id != 1 AND {LAST_MONTH}",
    ),
    code=("有多少门店关闭", "How many branches are closed?", "SELECT count(*) FROM branches WHERE status = 2"),
    one_day_of_each_week=("每周六的收入", "Revenue on Saturdays", f"{REVENUE} WHERE strftime('%w', day) = '6'"),
    days_as_numbers=("上个月的收入", "Revenue last month", f"{REVENUE} WHERE {LAST_MONTH}"),
    days_across_new_year=(
        "2024年12月30日到2025年1月2日的收入",
        "Revenue from 30 December 2024 to 2 January 2025",
        f"{REVENUE} WHERE day BETWEEN '2024-12-30' AND '2025-01-02'",
    ),
    days_as_milliseconds=(
        "上个月的赔偿金额",
        "Total compensation last month",
        f"SELECT sum(compensation) FROM c WHERE {LAST_MONTH}",
    ),
)
def test_filters(laundry, chinese, english, sql):
    assert planned_rows(ask(laundry, chinese, english)) == laundry.rows(sql)


@cases(
    top=("收入最高的3个门店", "Top 3 branches by revenue", f"{BY_BRANCH} GROUP BY 1 ORDER BY 2 DESC LIMIT 3"),
    bottom=(
        "上个月收入最低的两个门店",
        "Bottom two branches by revenue last month",
        f"{BY_BRANCH} WHERE {LAST_MONTH} GROUP BY 1 ORDER BY 2 LIMIT 2",
    ),
    second=(
        "收入排第二的门店",
        "Which branch has the second highest revenue?",
        f"{BY_BRANCH} GROUP BY 1 ORDER BY 2 DESC LIMIT 1 OFFSET 1",
    ),
    most_rows=(
        "哪个渠道的订单最多",
        "Which channel has the most orders?",
        "SELECT channel, count(*) FROM o GROUP BY 1 ORDER BY 2 DESC LIMIT 1",
    ),
    best_day=(
        "上个月最好的一天",
        "What was our best day last month?",
        f"SELECT day, sum(revenue) FROM o WHERE {LAST_MONTH} GROUP BY 1 ORDER BY 2 DESC LIMIT 1",
    ),
    null_is_not_least=(
        "面积最小的门店",
        "Which branch has the smallest floor area?",
        "SELECT branch_name, min(floor_area) FROM branches",
    ),
    all_in_order=(
        "各门店收入从低到高排序",
        "Revenue by branch, lowest first",
        f"{BY_BRANCH} GROUP BY 1 ORDER BY 2",
    ),
)
def test_rankings(laundry, chinese, english, sql):
    assert planned_rows(ask(laundry, chinese, english)) == laundry.rows(sql)


def test_two_that_tie_are_both_named(laundry):
    answer = ask(laundry, "面积最大的门店", "Which branch has the largest floor area?")
    tied = laundry.rows("SELECT branch_name, floor_area FROM branches WHERE floor_area = 120")
    assert unordered(planned_rows(answer)) == unordered(tied)
    assert [name in answer.text for name, _ in tied] == [True, True]


def test_very_many_that_tie_are_no_ranking(laundry):
    assert has_no_figure(ask(laundry, "服务最多的门店", "Which branch has the most services?"))


@cases(
    on_totals=(
        "收入超过20万的门店",
        "Branches with revenue over 200,000",
        f"{BY_BRANCH} GROUP BY 1 HAVING sum(revenue) > 200000",
    ),
    above=(
        "重量超过25的订单有多少",
        "How many orders have a weight over 25?",
        "SELECT count(*) FROM o WHERE weight > 25",
    ),
    at_least=(
        "重量至少25的订单有多少",
        "How many orders have a weight of at least 25?",
        "SELECT count(*) FROM o WHERE weight >= 25",
    ),
)
def test_thresholds(laundry, chinese, english, sql):
    assert unordered(planned_rows(ask(laundry, chinese, english))) == unordered(laundry.rows(sql))


@cases(
    of_each=(
        "各渠道的收入占比",
        "Share of revenue by channel",
        f"SELECT channel, sum(revenue), 100.0 * sum(revenue) / ({REVENUE}) FROM o GROUP BY 1",
    ),
    of_one_in_a_period=(
        "上个月快递的收入占比是多少",
        "What share of revenue last month was from Courier?",
        "SELECT part, whole, 100.0 * part / whole FROM (SELECT sum(revenue * (channel = 'Courier')) AS part, "
        f"sum(revenue) AS whole FROM o WHERE {LAST_MONTH})",
    ),
    ratio=("收入除以重量", "Total revenue divided by total weight", "SELECT 1.0 * sum(revenue) / sum(weight) FROM o"),
)
def test_shares_and_ratios(laundry, chinese, english, sql):
    assert unordered(planned_rows(ask(laundry, chinese, english))) == unordered(laundry.rows(sql))


_BOTH_FACTS = (
    "FROM (SELECT branch_name, sum(revenue) AS revenue FROM o GROUP BY 1) "
    "LEFT JOIN (SELECT branch_name, sum(compensation) AS compensation FROM c GROUP BY 1) USING (branch_name)"
)


@cases(
    two_fact_tables=(
        "各门店的收入和赔偿金额",
        "Revenue and total compensation by branch",
        f"SELECT branch_name, revenue, compensation {_BOTH_FACTS}",
    ),
    ratio_of_two_fact_tables=(
        "各门店的赔偿金额除以收入",
        "Total compensation divided by revenue for each branch",
        f"SELECT branch_name, 1.0 * compensation / revenue {_BOTH_FACTS}",
    ),
    through_the_link_table=(
        "哪些门店有染色",
        "Which branches have Dyeing?",
        f"SELECT branch_name FROM {OFFERS} WHERE service_name = 'Dyeing'",
    ),
    linked_though_never_ordered=(
        "哪些门店提供熨烫",
        "Which branches offer Ironing?",
        f"SELECT branch_name FROM {OFFERS} WHERE service_name = 'Ironing'",
    ),
    counted_once_for_two_links=(
        "有多少门店提供护理",
        "How many branches offer Care?",
        f"SELECT count(DISTINCT branch_id) FROM {OFFERS} WHERE category = 'Care'",
    ),
    summed_once_for_many_orders=(
        "有快递订单的门店的总面积",
        "Total floor area of branches with Courier orders",
        "SELECT sum(floor_area) FROM branches WHERE branch_id IN (SELECT branch_id FROM o WHERE channel = 'Courier')",
    ),
    with_no_rows=(
        "没有订单的门店",
        "Branches with no orders",
        "SELECT branch_name FROM branches WHERE branch_id NOT IN (SELECT branch_id FROM o)",
    ),
)
def test_joins_count_no_row_twice(laundry, chinese, english, sql):
    assert unordered(planned_rows(ask(laundry, chinese, english))) == unordered(laundry.rows(sql))


# Periods


@pytest.mark.parametrize(
    ("chinese", "english", "now", "then"),
    [
        ("本月收入同比", "Revenue this month year on year", "2025-10-01 2025-10-15", "2024-10-01 2024-10-15"),
        ("本月收入环比", "Revenue this month, month on month", "2025-10-01 2025-10-15", "2025-09-01 2025-09-15"),
        ("收入和去年比怎么样", "Is revenue up on last year?", "2025-01-01 2025-10-15", "2024-01-01 2024-10-15"),
        (
            "昨天的收入 / 比上周同一天呢",
            "Revenue yesterday / vs the same day last week",
            "2025-10-14 2025-10-14",
            "2025-10-07 2025-10-07",
        ),
        ("上个月收入环比", "Revenue in September vs August", "2025-09-01 2025-09-30", "2025-08-01 2025-08-31"),
        (
            "2024年3月收入比2月增长了多少",
            "March 2024 revenue compared to the previous month",
            "2024-03-01 2024-03-31",
            "2024-02-01 2024-02-29",
        ),
        (
            "上个月的收入 / 和8月比呢",
            "Revenue last month / vs August",
            "2025-09-01 2025-09-30",
            "2025-08-01 2025-08-31",
        ),
        (
            "今年国庆收入和去年比",
            "Revenue during National Day this year compared with last year",
            "2025-10-01 2025-10-08",
            "2024-10-01 2024-10-07",
        ),
        (
            "今年春节的收入和去年比",
            "Revenue during Spring Festival this year compared with last year",
            "2025-01-28 2025-02-04",
            "2024-02-10 2024-02-17",
        ),
    ],
)
def test_a_comparison_is_of_like_periods(laundry, chinese, english, now, then):
    answer = ask(laundry, chinese, english)
    new, old = (f"({REVENUE} WHERE day BETWEEN '{days[:10]}' AND '{days[11:]}')" for days in (now, then))
    sql = f"SELECT {new}, {old}, {new} - {old}, 100.0 * ({new} - {old}) / {old}"
    assert planned_rows(answer) == laundry.rows(sql)
    assert re.search(laundry.either("[多少] [\\d,]+（[+-]", r"[\d,]+ (more|less) \([+-]"), answer.text)
    assert {f"{start} {end}" for start, end in answer.evidence[0].periods} == {now, then}


@pytest.mark.parametrize(
    ("chinese", "english", "first", "second"),
    [
        ("8月和7月的日均收入对比", "Average daily revenue in August vs July", AUGUST, "day LIKE '2025-07%'"),
        (
            "上个月周末和工作日的收入差多少",
            "Revenue on weekends vs working days last month",
            f"{LAST_MONTH} AND strftime('%w', day) IN ('0', '6')",
            # That Sunday was worked, to make up for National Day.
            f"{LAST_MONTH} AND (strftime('%w', day) NOT IN ('0', '6') OR day = '2025-09-28')",
        ),
    ],
)
def test_averages_for_a_day_are_compared(laundry, chinese, english, first, second):
    sides = (f"(SELECT 1.0 * sum(revenue) / count(DISTINCT day) FROM o WHERE {days})" for days in (first, second))
    assert [planned_rows(ask(laundry, chinese, english))[0][:2]] == laundry.rows(f"SELECT {', '.join(sides)}")


def test_each_quarter_stands_beside_the_same_one_of_last_year(laundry):
    rows = planned_rows(ask(laundry, "今年每个季度的收入 / 跟去年比呢", "Revenue by quarter this year / vs last year"))
    years = (f"sum(revenue * (day LIKE '{year}%'))" for year in (2025, 2024))
    sql = f"SELECT (substr(day, 6, 2) + 2) / 3, {', '.join(years)} FROM o WHERE substr(day, 6) <= '10-15' GROUP BY 1"
    assert [row[:3] for row in rows] == laundry.rows(sql)


@pytest.mark.parametrize(
    ("chinese", "english", "remarks"),
    [
        (
            "8月30日到9月30日每月的收入",
            "Revenue by month from 30 August to 30 September",
            ("不是完整的月", "Only part of a month"),
        ),
        ("为什么9月这么高", "Why was September so high?", ("给不出原因", "not the reasons")),
    ],
)
def test_a_reply_says_what_its_figures_cannot_show(laundry, chinese, english, remarks):
    assert laundry.either(*remarks) in ask(laundry, chinese, english).text


def test_a_change_from_nothing_cannot_be_computed(laundry):
    for measure, sql in ((("收入", "revenue"), "sum(revenue)"), (("订单数", "number of orders"), "count(*)")):
        answer = ask(laundry, f"松岭店上个月{measure[0]}环比", f"Cedar Hill {measure[1]} last month, month on month")
        ((now, then, _, rate),) = planned_rows(answer)
        assert [(now,)] == laundry.rows(f"SELECT {sql} FROM o WHERE branch_id = 5 AND {LAST_MONTH}")
        assert (then or 0, rate) == (0, None)
        assert laundry.either("无法计算", "cannot be computed") in answer.text


def test_last_month_on_the_31st_is_all_of_february_and_is_shown(owner):
    answer = owner.ask("上个月青州店的收入")
    assert planned_rows(answer) == [(50,)]
    assert "2026年2月1日至2月28日" in answer.text


def test_yesterday_after_the_data_ended_says_when_it_ends(laundry):
    with QwenAssistant.open(laundry.folder, model="none", today=TODAY + timedelta(7)) as later:
        answer = later.ask(laundry.either("昨天有多少订单", "How many orders yesterday?"))
    assert (answer.status, has_no_figure(answer)) == ("no_evidence", True)
    assert laundry.either("10月15日", "15 October") in answer.text


# Conversations


@cases(
    another_period=("上个月的收入 / 8月呢", "Revenue last month / And in August?", f"{REVENUE} WHERE {AUGUST}"),
    another_value=(
        "上个月杭州的收入 / 苏州呢",
        "Revenue in Leeds last month / What about York?",
        f"{REVENUE} WHERE city = 'York' AND {LAST_MONTH}",
    ),
    another_measure=(
        "上个月杭州的收入 / 重量呢",
        "Revenue in Leeds last month / And the total weight?",
        f"SELECT sum(weight) FROM o WHERE city = 'Leeds' AND {LAST_MONTH}",
    ),
    a_group_then_a_filter=(
        "上个月的收入 / 按门店分呢 / 只看快递",
        "Revenue last month / By branch / Only Courier",
        f"{BY_BRANCH} WHERE channel = 'Courier' AND {LAST_MONTH} GROUP BY 1",
    ),
    the_winner=(
        "哪个门店收入最高 / 它有多少订单",
        "Which branch has the highest revenue? / How many orders does it have?",
        "SELECT count(*) FROM o WHERE branch_id = (SELECT branch_id FROM o GROUP BY 1 ORDER BY sum(revenue) DESC)",
    ),
    the_filter_is_kept=(
        "哪些门店有染色 / 分属哪些城市",
        "Which branches have Dyeing? / Which cities are they in?",
        f"SELECT DISTINCT city FROM {OFFERS} WHERE service_name = 'Dyeing'",
    ),
    a_new_topic_drops_it=(
        "哪些门店有染色 / 分属哪些城市 / 上个月有多少订单",
        "Which branches have Dyeing? / Which cities are they in? / How many orders were there last month?",
        f"SELECT count(*) FROM o WHERE {LAST_MONTH}",
    ),
    a_whole_ranking_inherits_no_name=(
        "枫林店的收入 / 各门店上个月的收入排名",
        "Revenue of Maple Court / Revenue by branch last month, ranked",
        f"{BY_BRANCH} WHERE {LAST_MONTH} GROUP BY 1",
    ),
    the_groups_are_ranked=(
        "上个月各门店的收入 / 哪个门店最高",
        "Revenue last month / Break that down by branch / Which branch is best?",
        f"{BY_BRANCH} WHERE {LAST_MONTH} GROUP BY 1 ORDER BY 2 DESC LIMIT 1",
    ),
    a_question_back_may_be_ignored=(
        "哪个门店最好 / 上个月快递的收入",
        "Which branch is best? / Courier revenue last month",
        f"{REVENUE} WHERE channel = 'Courier' AND {LAST_MONTH}",
    ),
    a_declined_question_ends_the_topic=(
        "枫林店的收入 / 上个月的利润 / 那收入呢",
        "Revenue of Maple Court / Profit last month / And revenue?",
        f"{REVENUE} WHERE {LAST_MONTH}",
    ),
    their_names=(
        "有多少门店关闭 / 都叫什么名字",
        "How many branches are closed? / What are their names?",
        "SELECT branch_name FROM branches WHERE status = 2",
    ),
    a_new_measure_keeps_the_groups=(
        "各门店的总收入 / 总重量呢",
        "Total revenue by branch / And the total weight?",
        "SELECT branch_name, sum(weight) FROM o GROUP BY 1",
    ),
    which_ones=(
        "有多少门店关闭 / 是哪些",
        "How many branches are closed? / Which ones?",
        "SELECT branch_name FROM branches WHERE status = 2",
    ),
    the_winner_in_another_period=(
        "上个月收入最高的门店 / 它8月的收入",
        "Which branch had the highest revenue last month? / What was its revenue in August?",
        f"{REVENUE} WHERE {AUGUST} AND branch_id = "
        f"(SELECT branch_id FROM o WHERE {LAST_MONTH} GROUP BY 1 ORDER BY sum(revenue) DESC)",
    ),
    a_suggestion_is_taken=(
        "上个月枫叶店的收入 / 枫林店",
        "Revenue of Maple Yard last month / yes",
        f"{REVENUE} WHERE branch_id = 1 AND {LAST_MONTH}",
    ),
    which_measure=(
        "上个月哪个门店最好 / 收入",
        "Which branch was best last month? / revenue",
        f"{BY_BRANCH} WHERE {LAST_MONTH} GROUP BY 1 ORDER BY 2 DESC LIMIT 1",
    ),
    which_name=(
        "上个月海港的收入 / 海港东店",
        "Revenue of Harbour last month / Harbour East",
        f"{REVENUE} WHERE branch_id = 2 AND {LAST_MONTH}",
    ),
)
def test_follow_ups(laundry, chinese, english, sql):
    assert unordered(planned_rows(ask(laundry, chinese, english))) == unordered(laundry.rows(sql))


@pytest.mark.parametrize(
    ("chinese", "english", "options"),
    [
        ("哪个门店最好", "Which branch is best?", ("收入 评分", "revenue rating")),
        ("海港的收入", "Revenue of Harbour", ("海港东店 海港西店", "East West")),
    ],
)
def test_an_ambiguous_question_gets_one_question_back(laundry, chinese, english, options):
    answer = ask(laundry, chinese, english)
    assert (answer.status, answer.text.count(laundry.either("？", "?"))) == ("clarify", 1)
    assert [option for option in laundry.either(*options).split() if option not in answer.text] == []


def test_the_reply_says_the_measure_the_filters_and_the_period(laundry):
    text = ask(laundry, "上个月枫林除了快递的平均评分", "Average rating of Maple last month, excluding Courier").text
    said = laundry.either(
        ("平均", "评分", "枫林店", "快递", "2025年9月1日至9月30日"),
        ("average", "rating", "Maple Court", "Courier", "1 to 30 September 2025"),
    )
    assert [words for words in said if words not in text] == []


def test_a_name_that_is_not_stored_gets_suggestions(laundry):
    answer = ask(laundry, "枫叶店的收入", "Revenue of Maple Yard")
    assert has_no_figure(answer)
    assert laundry.name("Maple Court") in answer.text


@pytest.mark.parametrize(
    ("chinese", "english"),
    [
        ("上个月的利润", "Profit last month"),
        ("各门店有多少员工", "How many employees does each branch have?"),
        ("成都的收入", "Revenue in Glasgow"),
        ("为什么上个月收入下降", "Why did revenue fall last month?"),
        ("杭州和南京的收入增长率", "How does the revenue growth rate of Leeds compare to that of Bristol?"),
        ("包括快递的收入", "Revenue including Courier"),
        ("2019年的收入", "Revenue in 2019"),
        ("上个月的单价", "Price last month"),
        ("它有多少订单", "How many orders does it have?"),
        ("2月30日的收入", "Revenue on 30 February"),
        ("13月的收入", "Revenue in Q5"),
        ("淡季的收入", "Revenue in the low season"),
        ("还在的门店有多少", "How many orders came in the morning?"),
        ("前阵子的收入", "Revenue a while ago"),
    ],
)
def test_what_the_data_lacks_or_an_unread_date_gets_no_figure(laundry, chinese, english):
    answer = ask(laundry, chinese, english)
    assert has_no_figure(answer), answer.text


def test_a_comment_on_the_last_of_84_columns_is_used(tmp_path):
    with closing(sqlite3.connect(tmp_path / "wide.db")) as source:
        columns = "".join(f"f{n} REAL,\n" for n in range(1, 84))
        source.executescript(
            f"CREATE TABLE t (\n{columns}f84 REAL -- 奖金(元)\n); INSERT INTO t (f84) VALUES (1.5), (2)"
        )
    folder = create_project(tmp_path / "project", db=tmp_path / "wide.db").folder
    with QwenAssistant.open(folder, model="none") as assistant:
        assert planned_rows(assistant.ask("奖金一共多少")) == [(3.5,)]


def test_rows_that_a_standing_filter_hides_are_not_counted_as_none(tmp_path):
    (tmp_path / "parcels.csv").write_text("id,fee,is_deleted\n1,5,0\n2,7,1\n3,9,0\n")
    folder = create_project(tmp_path / "project", db=tmp_path / "parcels.csv").folder
    with QwenAssistant.open(folder, model="none") as assistant:
        assert planned_rows(assistant.ask("How many parcels are there?")) == [(2,)]
        assert has_no_figure(assistant.ask("How many deleted parcels are there?"))


@pytest.fixture(scope="module")
def workshop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workshop")
    files = {
        "Jobs": "Job No,Date,Client,Work,Duration (min),Fee (£),Paid?,Status\n"
        "J1,2025-10-01,Ann Lee,Tune-up,30,40,Yes,Done\nJ2,2025-10-02,Ann Lee,Respray,90,200,No,Done\n"
        "J3,2025-10-02,Bo Chan,Tune-up,50,45,No,Done\nJ4,2025-10-09,Bo Chan,Respray,60,,,Cancelled\n"
        "J5,2025-10-10,Cy Dunn,Tune-up,10,,,No-show\n",
        "Stock": "Item,Qty in stock,Reorder level,Unit cost (£),Expiry date\n"
        "Primer,3,5,2.5,2025-10-20\nVarnish,10,4,6,2026-01-01\n",
    }
    for name, text in files.items():
        (folder / f"{name}.csv").write_text(text, encoding="utf-8")
    project = create_project(folder / "project", db=[folder / f"{name}.csv" for name in files])
    with QwenAssistant.open(project.folder, model="none", today=TODAY) as assistant:
        yield assistant


@pytest.mark.parametrize(
    ("question", "row"),
    [
        ("Who owes us the most?", ("Ann Lee", 200)),
        ("How many cancellations this month?", (1,)),
        ("no-show rate", (1, 5, 20)),
        ("When did Ann Lee last come in?", ("2025-10-02",)),
        ("Which day of the week is the busiest?", (4, 2)),
        ("Which items are below the reorder level?", ("Primer", 3, 5)),
    ],
)
def test_a_workbook_is_asked_about_in_everyday_words(workshop, question, row):
    assert planned_rows(workshop.ask(question)) == [row]


def test_a_greeting_and_a_refusal_speak_only_of_what_the_project_has(workshop):
    for question in ("What data do you have?", "Any gossip?"):
        text = workshop.ask(question).text
        assert ("Jobs" in text and "Stock" in text, "documents" in text, "weather" in text) == (True, False, False)


# The samples


def test_a_day_and_a_category_are_not_taken_for_their_near_namesakes(highway):
    best = "SELECT oper_date, sum(pay_sum) FROM bss_business_day_data GROUP BY 1 ORDER BY 2 DESC LIMIT 1"
    by_category = "SELECT classify, sum(pay_sum) FROM bss_business_day_data JOIN bss_branch USING (branch_name)"
    by_category += " GROUP BY 1 ORDER BY 2 DESC"
    asked = {
        "What was our best day?": best,
        "Revenue by category": by_category,
    }
    for question, sql in asked.items():
        assert planned_rows(highway.ask(question)) == comparable(highway.sql(sql).rows)


_TAKINGS = "FROM bss_business_day_data WHERE strftime(oper_date, '%Y-%m') = '2026-02'"
_VISITS = "SELECT count(*) FROM visit_flow WHERE visit_date = '2026-03-10'"
_SALES_OF_THAT_DAY = "FROM ticket_sales WHERE sale_date = '2026-03-10'"
_SALES = "FROM ticket_sales WHERE strftime(sale_date, '%Y-%m') = '2026-02'"


@pytest.mark.parametrize(
    ("sample", "turns", "sql"),
    [
        ("park", "童话镇有几个项目 / 哪个时间最长", "SELECT max(duration_minutes) FROM rides WHERE zone = '童话镇'"),
        ("park", "3月10日下午两点以后来了多少人", f"{_VISITS} AND hour(entry_time) >= 14"),
        ("park", "How many people came in before 11am on 10 March?", f"{_VISITS} AND hour(entry_time) < 11"),
        ("park", "Revenue per visitor on 10 March", f"SELECT sum(amount) / ({_VISITS}) {_SALES_OF_THAT_DAY}"),
        (
            "park",
            "2月的收入 / 小程序占多少",
            f"SELECT 100 * sum(amount) FILTER (channel = '小程序') / sum(amount) {_SALES}",
        ),
        ("highway", "2月现金占多少", f"SELECT 100 * sum(rmb) / sum(pay_sum) {_TAKINGS}"),
        ("highway", "宜春2月的现金收入", f"SELECT sum(rmb) {_TAKINGS} AND service_name = '宜春服务区'"),
    ],
)
def test_the_figure_that_a_manager_means(request, sample, turns, sql):
    assistant, conversation = request.getfixturevalue(sample), None
    for question in turns.split(" / "):
        answer = assistant.ask(question, conversation)
        conversation = answer.conversation_id
    assert planned_rows(answer)[0][-1] == pytest.approx(float(assistant.sql(sql).rows[0][0]), abs=1e-3)


def test_a_word_that_only_shares_its_stem_with_the_business_is_not_passed_over(park):
    assert "sql" not in park.ask("What was the parking revenue last month?").to_dict()["evidence"][-1]
    assert [name.meanings for name in names_in("Is the parking at The Park free?", ["the park"])] == [("the park",)]
    assert park.ask("What was the park's revenue last month?").text == park.ask("What was the revenue last month?").text


def test_the_most_per_unit_is_not_the_most_within_each_amount(park):
    assert "sql" not in park.ask("Which ride has the most seats per minute of duration?").to_dict()["evidence"][-1]


@pytest.mark.parametrize("question", ["去年每月门票收入环比", "Month-on-month revenue by month last year"])
def test_month_on_month_is_never_given_as_year_on_year(park, question):
    assert has_no_figure(park.ask(question))


@pytest.mark.parametrize("question", ["能带吃的吗", "有吃的吗", "几点开门", "南门在哪", "How much is a child ticket?"])
def test_a_question_for_the_documents_does_not_edit_the_last_query(park, question):
    answer = park.ask(question, park.ask("Visitors by weekday last month").conversation_id)
    assert answer.text == park.ask(question).text


def test_those_who_came_after_an_hour_are_not_those_who_were_there(park):
    assert has_no_figure(park.ask("3月10日下午两点以后园里还有多少人"))


def test_a_change_after_a_ranking_is_of_the_one_that_it_named(highway):
    first = highway.ask("Which stall had the highest revenue in February?")
    (row,) = planned_rows(highway.ask("year on year?", first.conversation_id))
    assert row[:2] == planned_rows(first)[0]


def test_one_stalls_best_day_is_not_that_of_them_all(highway):
    assert has_no_figure(highway.ask("What was the highest single day's revenue for a stall?"))


def test_the_period_holds_for_a_divisor_from_another_table(highway):
    parts = ("What was the total revenue last month?", "How many vehicles last month?")
    revenue, vehicles = (highway.ask(part).evidence[0].rows[0][-1] for part in parts)
    ((average,),) = planned_rows(highway.ask("What was the revenue per vehicle last month?"))
    assert average == pytest.approx(float(revenue) / vehicles, abs=1e-4)


def test_the_service_area_with_the_most_stalls_and_then_its_food_stalls(highway):
    stalls = "FROM bss_branch b JOIN bss_service_area a ON a.id = b.service_area_id"
    counts = highway.sql(f"SELECT a.service_area_name, count(*) {stalls} GROUP BY 1 ORDER BY 2 DESC").rows
    first = highway.ask("请问哪个服务区的档口最多？")
    assert planned_rows(first) == counts[:1]
    food = f"SELECT count(*) {stalls} WHERE a.service_area_name = '{counts[0][0]}' AND b.classify = '餐饮'"
    assert (
        planned_rows(highway.ask("请问这个服务区的餐饮档口有几个？", first.conversation_id)) == highway.sql(food).rows
    )


# Roles


@pytest.mark.parametrize(
    "question",
    [
        *("List the stores", "Show all information about the stores", "书店的详细信息", "各书店的手机号"),
        *("Which store is best?", "哪个书店最好", "Revenue of Harbour", "Revenue of Hiden Harbor", "Stores by region"),
        *("Stores in the south", "工资总共多少", "What is Ann's pay?", "Which store has 1390000111?", "Store managers"),
    ],
)
def test_what_is_hidden_from_a_role_is_in_no_plan_suggestion_or_question_back(clerk, question):
    answer = clerk.ask(question, routing_mode="database_direct")
    seen = json.dumps(answer.to_dict(), ensure_ascii=False) + repr(answer)
    assert answer.status != "failed"
    assert [secret for secret in SECRETS if secret in seen] == []


def test_a_role_is_planned_for_from_its_own_rows_and_columns(owner, clerk):
    assert [planned_rows(role.ask("How many stores are there?")) for role in (owner, clerk)] == [[(4,)], [(3,)]]
    assert "13900001111" in owner.ask("青岛店的手机号").text
    assert has_no_figure(clerk.ask("青岛店的手机号"))
