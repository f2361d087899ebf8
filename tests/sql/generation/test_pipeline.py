"""Generated queries: selection, budgets, writers, repairs, grouping and the judge, with a scripted model."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime
from decimal import Decimal

import duckdb
import pytest
import yaml
from qwen_agent.utils.tokenization_qwen import count_tokens

from qwen_assistant.answer import ToolFailure
from qwen_assistant.cli.main import run
from qwen_assistant.errors import ModelError
from qwen_assistant.language.words import language_of
from qwen_assistant.models.models_by_job import ModelsByJob
from qwen_assistant.models.settings import ModelSettings
from qwen_assistant.models.usage_tracker import QuestionUsageTracker
from qwen_assistant.project.project import Project
from qwen_assistant.sql.generation.agreement import same_rows
from qwen_assistant.sql.generation.pipeline import generate
from qwen_assistant.sql.generation.request import SqlExample, SqlGenerationRequest
from tests.support.clock import StoppedClock
from tests.support.commands import wait_for
from tests.support.model_server import KEY, Refusal, Reply, kind_of, prefers, verdict
from tests.support.projects import SECRETS, TODAY

TOTAL = "SELECT sum(amount) AS revenue FROM sales"
LARGEST = "SELECT max(amount) AS revenue FROM sales"
SMALLEST = "SELECT min(amount) AS revenue FROM sales"
NOTHING = "SELECT amount FROM sales WHERE amount < 0"
COLD, WARM, HOT = 0, 0.188, 0.588

_DEPOT = """
CREATE TABLE carriers (id INTEGER, carrier_name VARCHAR, state INTEGER);
INSERT INTO carriers VALUES (1, 'Swift Freight', 1), (2, 'Polar Post', 2);
CREATE TABLE parcels (id INTEGER, carrier_id INTEGER, sent VARCHAR, scanned BIGINT, weight VARCHAR, fee INTEGER);
INSERT INTO parcels VALUES
    (1, 1, '20260131', epoch_ms(TIMESTAMPTZ '2026-01-31 23:00:00+08'), '9', 1),
    (2, 1, '20260201', epoch_ms(TIMESTAMPTZ '2026-02-01 01:00:00+08'), '10', 10),
    (3, 2, '20260228', epoch_ms(TIMESTAMPTZ '2026-02-28 12:00:00+08'), '100', 100),
    (4, 2, '20260301', epoch_ms(TIMESTAMPTZ '2026-03-01 01:00:00+08'), 'n/a', 1000);
CREATE TABLE claims (carrier_id INTEGER, paid INTEGER);
INSERT INTO claims VALUES (1, 5), (1, 6), (2, 7);
CREATE TABLE customs_forms (parcel_id INTEGER, duty INTEGER);
INSERT INTO customs_forms VALUES (1, 3), (2, 4);
CREATE TABLE lockers (opened VARCHAR, site VARCHAR);
CREATE TABLE "zones.v2" ("Zone No." INTEGER);
CREATE TABLE couriers (beat INTEGER);
"""


@pytest.fixture(scope="module")
def shop_tables(shop_folder):
    project = Project(shop_folder, model="none", today=TODAY)
    yield project.tables
    project.close()


@pytest.fixture(scope="module")
def depot(tmp_path_factory):
    """Seven small tables, one of 205 columns, and 200 that have nothing to do with them."""
    folder = tmp_path_factory.mktemp("depot")
    compact = {"date_format": "yyyymmdd"}
    carrier = {"references": "carriers.id"}
    gauges = {f"gauge_{n}": {"description": f"Reading number {n} of the dashboard, as logged"} for n in range(204)}
    tables = {
        "carriers": {"primary_key": ["id"], "columns": {"state": {"values": {1: ["active"], 2: ["suspended"]}}}},
        "parcels": {
            "names": ["包裹"],
            "date_column": "sent",
            "columns": {
                "carrier_id": carrier,
                "sent": compact,
                "scanned": {"date_format": "epoch_ms"},
                "fee": {"measure": "sum"},
            },
        },
        "claims": {"columns": {"carrier_id": carrier, "paid": {"measure": "sum"}}},
        "customs_forms": {"columns": {"parcel_id": {"references": "parcels.id"}, "duty": {"measure": "sum"}}},
        "lockers": {"date_column": "opened", "columns": {"opened": compact}},
        "zones.v2": {},
        "couriers": {"columns": {"beat": {"references": "zones.v2.Zone No."}}},
        "trucks": {"columns": gauges | {"zz": {"description": "轮胎气压"}}},
        **{f"archive_{n}": {"description": f"Old ledger {n}"} for n in range(200)},
    }
    with duckdb.connect(folder / "depot.duckdb") as connection:
        wide = ", ".join(f"{name} INTEGER" for name in (*gauges, "zz"))
        archives = "".join(f"CREATE TABLE archive_{n} (id INTEGER, folio INTEGER);" for n in range(200))
        connection.execute(f"BEGIN; {_DEPOT} CREATE TABLE trucks ({wide}); {archives} COMMIT")
    (folder / "assistant.toml").write_text('version = 1\nname = "Depot"\n[database]\npath = "depot.duckdb"\n')
    (folder / "catalog.yaml").write_text(yaml.safe_dump({"version": 1, "tables": tables}))
    project = Project(folder, model="none", today=TODAY)
    yield project.tables
    project.close()


@pytest.fixture
def models_by_job(server):
    made = []

    def make(**settings):
        made.append(
            ModelsByJob(ModelSettings(default="openai:one", base_url=f"{server.url}/v1", **settings), None, KEY)
        )
        return made[-1]

    yield make
    for each in made:
        each.close()


@pytest.fixture
def ask(shop_tables, models_by_job):
    def ask(question="Revenue ever?", tables=shop_tables, models=None, usage_tracker=None, **request):
        request = SqlGenerationRequest(question=question, language=language_of(question), **request)
        models = models if isinstance(models, ModelsByJob) else models_by_job(**models or {})
        return generate(request, tables, models, usage_tracker or QuestionUsageTracker())

    return ask


ONE_WRITER = {"temperatures": [0]}
BATCH = {"thorough": True, "as_written": True}


def steps(found, name):
    return [step.details for step in found.trace if step.step == name]


def text_of(request):
    return "\n".join(message["content"] for message in request["messages"])


# Candidates


def test_two_that_agree_are_accepted_and_no_more_are_drawn(ask, server):
    server.writes(TOTAL, temperature=COLD)
    server.writes("SELECT sum(s.amount * 1.0) AS takings FROM sales AS s", temperature=HOT)
    found = ask()
    assert (found.rows, found.is_uncertain, found.notes) == ([(370,)], False, ["Read as: sum of revenue."])
    assert sorted(request["temperature"] for request in server.requests) == [COLD, HOT]


def test_a_thorough_question_draws_every_model_and_temperature_and_is_judged(ask, server):
    server.writes(TOTAL)
    server.on("judge", verdict("A", "It adds up every sale."))
    found = ask(models={"sql_writer": ["openai:one", "openai:two"], "judge": "openai:wise"}, **BATCH)
    drawn = sorted((request["model"], request["temperature"]) for request in server.sent("write"))
    assert drawn == [(model, temperature) for model in ("one", "two") for temperature in (COLD, WARM, HOT)]
    assert [request["model"] for request in server.sent("judge")] == ["wise"]
    assert found.selection_reason == "6 of 6 candidates gave this result. The judge: It adds up every sale."
    assert not found.is_uncertain


@pytest.mark.parametrize(("question", "words"), [("Revenue ever?", "uncertain"), ("历来的收入", "不一定可靠")])
def test_a_lone_result_is_uncertain_and_says_so(ask, server, question, words):
    server.writes(TOTAL)
    found = ask(question, models={"profiles": {"openai:one": {"candidates": 1}}})
    assert (found.is_uncertain, len(server.requests)) == (True, 1)
    assert words in found.notes[-1]


@pytest.mark.parametrize(
    ("first", "second", "is_same"),
    [
        ([("a", 1), ("b", 2)], [(2.0, "b"), (Decimal(1), "a")], True),
        ([(100 / 3,)], [(Decimal("33.33"),)], True),
        ([(0.1 + 0.2, None)], [(None, 0.3)], True),
        ([(date(2026, 1, 1), "2026")], [(datetime(2026, 1, 1), 2026)], True),
        ([(1, 2), (2, 3), (3, 1)], [(2, 1), (3, 2), (1, 3)], True),
        ([("a", 1), ("b", 2)], [("a", 2), ("b", 1)], False),
        ([("a",), ("a",), ("b",)], [("a",), ("b",), ("b",)], False),
        ([(10**18,)], [(10**18 + 1,)], False),
        ([(Decimal("7024226.15"),)], [(Decimal("7024226.16"),)], False),
        ([(0.004,)], [(0,)], False),
        ([(None,)], [(0,)], False),
    ],
)
def test_results_are_compared_without_order_or_names(first, second, is_same):
    assert same_rows(first, second) is same_rows(second, first) is is_same


@pytest.mark.parametrize(("pages", "is_uncertain"), [("pages * 1.0", False), ("if(id = 150000, 3, pages)", True)])
def test_long_results_are_compared_whole(ask, server, pages, is_uncertain):
    server.writes("SELECT id, pages FROM scans")
    server.writes(f"SELECT {pages} AS sheets, id FROM scans", temperature=HOT)
    found = ask("List every scan")
    assert (found.total_rows, found.is_uncertain) == (200_000, is_uncertain)
    assert max(map(count_tokens, server.prompts)) < 2000


def test_an_empty_result_gets_one_second_look(ask, server):
    server.writes(NOTHING, TOTAL)
    assert ask().rows == [(370,)]
    assert "finds no rows" in server.requests[-1]["messages"][-1]["content"]


def test_empty_results_do_not_count_as_agreement(ask, server):
    server.writes(NOTHING, f"{NOTHING} AND true")
    found = ask()
    assert (found.rows, found.is_uncertain, len(server.requests)) == ([], True, 6)
    server.writes(TOTAL, temperature=WARM)
    assert ask().rows == [(370,)]


def test_cannot_is_a_vote(ask, server):
    server.writes("CANNOT: The tables hold no managers.")
    server.writes(TOTAL, temperature=COLD)
    found = ask("Who manages each store?")
    assert found.reason == "The data does not hold the answer. The tables hold no managers."
    assert steps(found, "group") == [{"groups": [["1.1"], ["1.2", "1.3"]]}]


# The judge


def test_the_judge_settles_a_dispute_in_both_orders_and_may_overrule_the_vote(ask, server):
    server.writes(LARGEST)
    server.writes(TOTAL, temperature=HOT)
    server.on("judge", prefers("SUM("))
    found = ask()
    assert (found.rows, found.is_uncertain) == ([(370,)], True)
    assert "It follows the question." in found.selection_reason
    assert [step["compared"] for step in steps(found, "judge")] == [["1.1", "1.2"], ["1.2", "1.1"]]


@pytest.mark.parametrize("judge", [verdict("B"), "Hard to say.", SMALLEST, Refusal(404)])
def test_without_a_steady_verdict_the_vote_decides(ask, server, judge):
    server.writes(TOTAL)
    server.writes(LARGEST, temperature=COLD)
    server.on("judge", judge)
    found = ask()
    assert (found.rows, found.is_uncertain) == ([(370,)], True)


def test_the_judge_may_order_another_episode_with_advice(ask, server):
    def judge(request):
        is_right = "SUM(" in text_of(request)
        return prefers("SUM(")(request) if is_right else verdict("neither", advice="Add the sales up.")

    server.writes(lambda request: TOTAL if "Add the sales up." in text_of(request) else LARGEST)
    server.on("judge", judge)
    found = ask(**BATCH)
    assert found.rows == [(370,)]
    assert steps(found, "episode") == [{"number": 2, "advice": "Add the sales up."}]


def test_episodes_end_after_three(ask, server):
    server.writes(LARGEST)
    server.on("judge", verdict("neither", "Not a total.", "Try again."))
    found = ask(**BATCH)
    assert (found.rows, found.is_uncertain, len(server.sent("write"))) == ([(120,)], True, 9)
    assert "accepted no candidate: Not a total." in found.selection_reason


# Repairs


def test_a_query_is_repaired_five_times_from_the_engines_error(ask, server):
    wrong = [f"SELECT wrong_{n} FROM sales" for n in range(6)]
    server.writes(*wrong[:5], TOTAL)
    assert ask(models=ONE_WRITER).rows == [(370,)]
    assert "wrong_4" in server.requests[-1]["messages"][-1]["content"]
    server.writes(*wrong, TOTAL)
    found = ask(models=ONE_WRITER)
    assert (found.status, len(steps(found, "repair")), len(server.requests)) == ("failed", 5, 12)


def test_a_reply_that_was_cut_off_is_not_run(ask, server):
    server.writes(TOTAL)
    server.writes(Reply([LARGEST], finish_reason="length"), TOTAL, temperature=HOT)
    assert not ask().is_uncertain


JOINED = "FROM parcels p JOIN carriers c ON c.id = p.carrier_id"


@pytest.mark.parametrize(
    ("sql", "value"),
    [
        (f"SELECT sum(c.fee) {JOINED}", 1111),
        (f"SELECT sum(fee) {JOINED} WHERE c.name = 'swift'", 11),
        (f'SELECT sum(fee) {JOINED} WHERE CarrierName = "Polar Post"', 1100),
        (f"SELECT sum(fee) {JOINED} WHERE state = 'suspended'", 1100),
        ("SELECT sum(duty) FROM forms", 7),
        ("SELECT sum(`fee`) FROM parcels WHERE DATE_FORMAT(STR_TO_DATE(sent, '%Y%m%d'), '%d') = '28'", 100),
        ("SELECT sum(weight) FROM parcels", 119),
        ("SELECT max(weight) FROM parcels", 100),
        ("SELECT count(*) FROM parcels WHERE fee IN (SELECT weight FROM parcels)", 2),
        ("SELECT count(*) FROM parcels WHERE weight > '9'", 2),
    ],
)
def test_code_repairs_what_it_can_without_the_model(ask, server, depot, sql, value):
    server.writes(sql)
    found = ask("Parcel figures", depot, ONE_WRITER)
    assert (found.rows, len(server.sent("write"))) == ([(value,)], 1)
    assert steps(found, "mend")


def test_a_join_condition_is_not_mended_into_one_that_always_holds(ask, server, depot):
    server.writes("SELECT count(*) FROM parcels p JOIN carriers c ON c.carrier_id = p.carrier_id")
    assert ask("Parcel figures", depot, ONE_WRITER).status == "failed"


# Vetting


@pytest.mark.parametrize(
    "condition",
    [
        "sent BETWEEN '20260201' AND '20260228'",
        "sent BETWEEN 20260201 AND 20260228",
        "sent >= '2026-02-01' AND sent < DATE '2026-03-01'",
        "sent LIKE '202602%'",
        "scanned >= 1769875200000 AND scanned < 1772294400000",
        "scanned >= epoch_ms(TIMESTAMP '2026-02-01') AND scanned < epoch_ms(TIMESTAMP '2026-03-01')",
        "CAST(epoch_ms(scanned) AS DATE) BETWEEN '2026-02-01' AND '2026-02-28'",
    ],
)
def test_dates_stored_as_numbers_give_the_right_rows(ask, server, depot, condition):
    server.writes(f"SELECT sum(fee) FROM parcels WHERE {condition}")
    found = ask("Parcel fee last month", depot, ONE_WRITER)
    assert (found.rows, found.periods) == ([(110,)], [(date(2026, 2, 1), date(2026, 2, 28))])
    assert len(server.sent("write")) == 1


@pytest.mark.parametrize(
    ("question", "condition"),
    [
        ("Revenue on the day before 2026-03-02", "day = DATE '2026-03-02' - INTERVAL 1 DAY"),
        ("Revenue in January, February and March", "day >= '2026-01-01' AND day < '2026-04-01'"),
        ("Revenue this month", "day >= '2026-03-01'"),
        ("Revenue this year", "day BETWEEN '2026-01-01' AND '2026-03-31'"),
        ("Revenue on Saturday in January", "day BETWEEN '2026-01-01' AND '2026-01-31' AND isodow(day) = 6"),
    ],
)
def test_right_queries_with_other_dates_are_not_sent_back(ask, server, question, condition):
    server.writes(f"{TOTAL} WHERE {condition}")
    assert not ask(question).is_uncertain
    assert len(server.requests) == 2


@pytest.mark.parametrize("condition", ["true", "day >= '2026-02-01' AND day < '2026-02-28'", "day = '2025-02-01'"])
def test_other_dates_are_doubted_once_and_a_batch_says_so(ask, server, condition):
    server.writes(f"{TOTAL} WHERE {condition}")
    assert len(steps(ask("Revenue last month", models=ONE_WRITER), "second_look")) == 1
    kept = ask("Revenue last month", **BATCH)
    assert (kept.is_uncertain, len(steps(kept, "second_look"))) == (True, 3)


@pytest.mark.parametrize(
    ("sql", "value"),
    [
        ("SELECT sum(fee) FROM parcels p JOIN claims c ON c.carrier_id = p.carrier_id", None),
        ("WITH p AS (FROM parcels) SELECT sum(p.fee) / sum(c.paid) FROM p JOIN claims c USING (carrier_id)", None),
        ("SELECT sum(fee) + sum(duty) FROM parcels p JOIN customs_forms f ON f.parcel_id = p.id", 18),
        ("SELECT sum(fee) FROM parcels p JOIN claims c ON c.carrier_id = p.carrier_id AND c.paid = 5", 11),
    ],
)
def test_a_sum_is_refused_only_where_a_join_really_repeats_its_rows(ask, server, depot, sql, value):
    server.writes(sql)
    found = ask("Parcel figures", depot, ONE_WRITER)
    assert found.rows == [(value,)] if value else "once for each row that is joined" in found.reason


def test_a_batch_item_keeps_its_sql_whatever_the_test_rows_hold(ask, server, depot):
    unheld = "SELECT id FROM carriers WHERE carrier_name IN ('Swift', 'Owl Air')"
    rows = "INSERT INTO carriers VALUES (1, 'Swift Freight', 1); INSERT INTO archive_7 VALUES (1, 1);"
    server.writes(unheld)
    found = ask("Which carriers?", depot, ONE_WRITER, **BATCH, test_rows=rows, dialect="starrocks")
    assert (found.rows, found.sql_in_dialect, len(server.sent("write"))) == ([], unheld, 2)
    assert all("INSERT INTO carriers" in prompt and "archive_7" not in prompt for prompt in server.prompts)
    assert "starrocks" in text_of(server.sent("write")[0])


def test_a_batch_item_gets_no_ties_no_refusal_of_its_period_and_no_second_look_at_empty_tables(ask, server, depot):
    server.writes("SELECT store_id, sum(amount) AS revenue FROM sales GROUP BY 1 ORDER BY 2 DESC LIMIT 1")
    assert ask(models=ONE_WRITER, **BATCH).total_rows == 1
    server.writes(f"{TOTAL} WHERE year(day) = 2019")
    assert ask("Revenue in 2019", models=ONE_WRITER, **BATCH).rows == [(None,)]
    server.writes("SELECT count(*) FROM lockers")
    found = ask("How many lockers?", depot, **BATCH)
    assert (found.rows, found.is_uncertain, steps(found, "second_look")) == ([(0,)], True, [])


BY_STORE = "FROM sales GROUP BY store_id ORDER BY"


@pytest.mark.parametrize(
    ("sql", "calls"),
    [
        (f"SELECT sum(amount) AS 收入, store_id AS STORE {BY_STORE} 1, 2 DESC", 1),
        (f"SELECT sum(amount) AS total, store_id AS store {BY_STORE} total, store DESC", 1),
        (f"SELECT store_id AS store, count(*), sum(amount) AS 收入 {BY_STORE} 3, 1 DESC", 1),
        ("SELECT sum(amount) t, store_id AS store FROM sales GROUP BY 2 HAVING t > 0 ORDER BY t, 2 DESC", 1),
        (f"SELECT store_id AS a, sum(amount) AS b {BY_STORE} b, a DESC", 2),
        ("SELECT store_id FROM sales", 2),
    ],
)
def test_output_columns_are_set_in_code_where_that_is_sure(ask, server, sql, calls):
    server.writes(sql, f"SELECT store_id AS store, sum(amount) AS 收入 {BY_STORE} 2, 1 DESC")
    found = ask(models=ONE_WRITER, output_columns=["store", "收入"], as_written=True)
    assert (found.columns, found.rows) == (["store", "收入"], [(5, 30), (2, 170), (1, 170)])
    assert len(server.requests) == calls
    assert "in this order: store, 收入" in text_of(server.requests[0])


# Prompts


@pytest.mark.parametrize("question", ["Duty paid on customs forms for each of the carriers", "各承运人的海关关税"])
def test_only_relevant_tables_and_those_that_join_them_reach_a_prompt(ask, server, depot, question):
    server.writes("CANNOT: no")
    ask(question, depot, ONE_WRITER)
    for prompt in server.prompts:
        assert all(f"CREATE TABLE {name} " in prompt for name in ("customs_forms", "parcels", "carriers"))
        assert "archive_" not in prompt
    assert all(words in server.prompts[-1] for words in ("2 = suspended", "like 20250131", "Unix milliseconds"))


def test_a_reference_is_followed_though_its_table_and_column_hold_dots(ask, server, depot):
    server.writes("CANNOT: no")
    ask("How many couriers?", depot, ONE_WRITER)
    prompt = text_of(server.sent("write")[0])
    assert 'CREATE TABLE "zones.v2" ' in prompt
    assert "REFERENCES zones.v2(Zone No.)" in prompt


def test_the_analysis_is_checked_against_the_catalog(ask, server, depot):
    analysis = {
        "tables": ["Claims", "ghosts"],
        "fields": ["claims.paid", "claims.imagined"],
        "joins": ["claims.carrier_id = carriers.id", "claims.id = ghosts.id"],
        "filters": "carriers.state = 2",
    }
    server.on("understand", f"Here you are:\n```json\n{json.dumps(analysis)}\n```")
    server.writes("SELECT sum(paid) FROM claims")
    found = ask("How much did the damage cost us?", depot, ONE_WRITER)
    prompt = text_of(server.sent("write")[0])
    assert all(words in prompt for words in ("CREATE TABLE claims", "CREATE TABLE carriers", "carriers.state = 2"))
    assert not any(words in prompt for words in ("ghosts", "imagined"))
    assert steps(found, "understand")[0]["dropped"] == 3


@pytest.mark.parametrize("analysis", [Refusal(404), "{'tables': oops", '{"tables": 7}'])
def test_a_failed_analysis_is_done_without(ask, server, analysis):
    server.on("understand", analysis)
    server.writes(TOTAL)
    found = ask(knowledge="Revenue is the amount.")
    assert (found.rows, found.is_uncertain) == ([(370,)], False)
    assert "error" in steps(found, "understand")[0]


@pytest.mark.parametrize("context", [2048, 16_000])
def test_every_prompt_stays_in_budget_and_keeps_what_is_relevant(ask, server, depot, context):
    chaff = "\n".join(f"Rule {n}: night shifts in hall {n} are logged by hand." for n in range(400))
    padding = " + ".join(["gauge_1"] * 150)
    examples = [SqlExample(f"Old ledger {n}", f"SELECT folio FROM archive_{n}", (f"archive_{n}",)) for n in range(20)]
    examples.append(SqlExample("最高的轮胎气压", f"SELECT max(zz), {padding * 10} FROM trucks", ("trucks",)))
    server.writes(f"SELECT wrong, '{'x y ' * 3500}' FROM trucks", f"SELECT zz, {padding} FROM trucks")
    server.writes("SELECT * FROM parcels", temperature=HOT)
    ask(
        "平均轮胎气压",
        depot,
        {"profiles": {"openai:one": {"context_tokens": context}}, "temperatures": [COLD, HOT]},
        **BATCH,
        table_list=["TRUCKS", "parcels", "not_there"],
        knowledge=f"{chaff}\n轮胎气压以千帕计。",
        common_knowledge=chaff,
        examples=examples,
        test_rows="INSERT INTO trucks (zz) VALUES " + ", ".join(f"({n})" for n in range(3000)),
    )
    assert {kind_of(request) for request in server.requests} == {"understand", "write", "judge"}
    assert max(len(request["messages"]) for request in server.requests) == 4
    for request in server.requests:
        prompt = text_of(request)
        assert count_tokens(prompt) + request["max_tokens"] <= context
        assert all(words in prompt for words in ("zz INTEGER, -- 轮胎气压", "CREATE TABLE parcels", "以千帕计"))
        assert "archive_" not in prompt
    assert "最高的轮胎气压" in text_of(server.sent("write")[0])


def test_a_question_is_never_cut_to_fit(ask, server):
    found = ask("收入" + "，还有别的" * 700, models={"profiles": {"openai:one": {"context_tokens": 2048}}})
    assert (found.status, server.requests) == ("failed", [])
    assert "context_tokens" in found.reason


# Limits and failures


def test_questions_share_one_limit_on_concurrent_requests(ask, server, models_by_job, queue_waits):
    server.writes(lambda _: wait_for(lambda: server.most_at_once >= 3 and queue_waits) and TOTAL)
    shared, ledgers = models_by_job(max_concurrent_requests=3), [QuestionUsageTracker() for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda usage_tracker: ask(models=shared, usage_tracker=usage_tracker), ledgers))
    assert (server.most_at_once, [found.rows for found in answers]) == (3, [[(370,)]] * 4)
    assert {(usage_tracker.usage.model_calls, usage_tracker.usage.prompt_tokens) for usage_tracker in ledgers} == {
        (2, 200)
    }


def test_calls_that_overlap_are_timed_once(ask, server, monkeypatch):
    clock = StoppedClock(monkeypatch, QuestionUsageTracker)
    all_six = threading.Barrier(6, action=lambda: clock.sleep(4), timeout=30)
    server.on("understand", lambda _: clock.sleep(1) or "I have nothing to add.")
    server.writes(lambda _: (all_six.wait(), TOTAL)[1])
    usage_tracker = QuestionUsageTracker()
    ask(models={"temperatures": [0, 0.1, 0.2, 0.3, 0.4, 0.5], "judge": "none"}, usage_tracker=usage_tracker, **BATCH)
    assert (usage_tracker.usage.model_calls, usage_tracker.seconds) == (7, 1 + 4)


def test_the_spending_limit_yields_the_best_so_far(ask, server):
    server.writes(TOTAL)
    server.writes(LARGEST, temperature=HOT)
    usage_tracker = QuestionUsageTracker()
    found = ask(models={"max_calls_per_question": 3}, usage_tracker=usage_tracker)
    assert (found.rows, found.is_uncertain, len(server.requests)) == ([(370,)], True, 3)
    assert "max_calls_per_question" in usage_tracker.problems[0]
    assert "max_tokens_per_question" in ask(models={"max_tokens_per_question": 50}).reason


def test_one_model_failing_does_not_lose_the_others(ask, server):
    models = {"sql_writer": ["openai:one", "openai:two"]}
    server.writes(Refusal(404))
    with pytest.raises(ModelError, match="404"):
        ask(models=models)
    server.writes(TOTAL, model="two")
    found = ask(models=models)
    assert (found.rows, found.is_uncertain, len(steps(found, "stopped")) > 0) == ([(370,)], False, True)


def test_a_server_that_always_says_the_same_still_gives_a_sensible_answer(ask, server):
    server.on(None, TOTAL)
    found = ask(**BATCH)
    assert (found.rows, found.is_uncertain) == ([(370,)], False)
    server.on(None, "I would rather talk about books.")
    found = ask(**BATCH)
    assert (type(found), found.status) == (ToolFailure, "no_evidence")


# The trace


def test_the_trace_is_shown_on_request_and_holds_nothing_hidden(server, shop_folder, capsys):
    server.on(None, "Hm.")
    server.writes("SELECT mobile FROM stores", "SELECT * FROM stores")
    server.writes("SELECT name FROM stores WHERE name = 'Harbour'", "SELECT name FROM stores", temperature=HOT)
    options = ["--project", str(shop_folder), "--role", "clerk", "--routing-mode", "database_direct", "--trace"]
    assert run(["ask", "How would I get hold of a store on a whim?", *options]) == 0
    out = capsys.readouterr().out
    assert all(f". {step}" in out for step in ("select_tables", "write", "error", "repair", "group", "judge", "choose"))
    assert "this result is uncertain" in out
    assert [secret for secret in (*SECRETS, KEY) if secret in out + "".join(server.prompts)] == []
