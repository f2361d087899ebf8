"""A model's draft of descriptions, synonyms and metrics."""

import json
import shutil
from contextlib import closing

import pytest

from qwen_assistant import QwenAssistant, create_project, describe_project
from qwen_assistant.cli.main import run
from qwen_assistant.project.describing.descriptions import problem_with
from qwen_assistant.project.describing.facts import ColumnFacts
from qwen_assistant.project.project import Project
from qwen_assistant.sql.catalog.entries import read_catalog_file
from tests.support.florist import PHONE
from tests.support.model_server import Refusal
from tests.support.projects import edit

MODEL = "openai:scripted"


@pytest.fixture(scope="module")
def facts(florist):
    with closing(Project(florist, "none")) as project:
        yield ColumnFacts(project.database, [])


@pytest.fixture
def shop(florist, tmp_path):
    return shutil.copytree(florist, tmp_path / "shop")


def drafts(server, **tables):
    server.on(None, f"Here it is:\n```json\n{json.dumps({'tables': tables})}\n```")


def metric(name, sql, **more):
    return {"names": [name], "sql": sql, **more}


def catalog_of(folder):
    return read_catalog_file(folder / "catalog.yaml")


def test_a_draft_is_marked_and_used_and_the_owners_words_stay(server, shop):
    edit(
        shop / "catalog.yaml",
        "      quantity: {",
        "      # Ours.\n      quantity: {description: Stems., names: [stems], ",
    )
    columns = {
        "quantity": {"description": "Units.", "names": ["销量", "stems sold"]},
        "Status": {"description": 'Whether it is "Paid".', "names": ["订单状态", "order state"]},
        "nothing": {"description": "Not a column."},
    }
    share = "sum(CASE WHEN product = 'Rose' THEN quantity END) / sum(quantity)"
    metrics = [
        metric("rose share", share, unit="%"),
        metric("basket", "sum(quantity) / count(DISTINCT order_id)", unit="kg"),
    ]
    drafts(server, orders={"description": "A line of an order.", "columns": columns, "metrics": metrics}, ads=7)
    described = describe_project(shop, MODEL)
    catalog = catalog_of(shop)
    quantity, status = (catalog.tables["orders"].columns[name] for name in ("quantity", "status"))
    assert (quantity.description, quantity.names, quantity.synonyms) == ("Stems.", ["stems"], ["销量", "stems sold"])
    assert (status.description, status.synonyms) == ('Whether it is "Paid".', ["订单状态", "order state"])
    assert [status.name_in(language, "status") for language in ("zh", "en")] == ["status", "status"]
    assert quantity.drafted and catalog.metrics["basket"].drafted and not catalog.tables["ads"].drafted
    assert (list(described.metrics), catalog.metrics["basket"].unit) == (["rose share", "basket"], None)
    assert "# Ours.\n" in (shop / "catalog.yaml").read_text(encoding="utf-8")
    assert not any(secret in prompt for prompt in server.prompts for secret in (PHONE, "Quentin"))
    assert "Cancelled" in "".join(server.prompts)
    with QwenAssistant.open(shop, "none") as assistant:
        assert assistant.ask("销量是多少").status == "answered"
    assert describe_project(shop, MODEL).lines("en")[0] == "The model added nothing to the catalog."
    assert catalog_of(shop) == catalog


def test_unsound_metrics_and_names_that_mean_something_else_are_kept_out(server, shop):
    edit(shop / "catalog.yaml", "clicks: {", "clicks: {apart_by: [day], ")
    wrong = {
        "orders": {
            "sum(order_total) / count(DISTINCT order_id)": "adds_repeats",
            "sum(quantity) / count(*)": "counts_lines",
            "sum(unit_price)": "adds_a_value",
            "sum(CASE WHEN product = 'Daisy' THEN quantity END)": "not_borne_out",
            "sum(nothing)": "does_not_run",
        },
        "inventory": {
            "sum(stock * 2)": "adds_a_level",
            "(SELECT max(clicks) FROM ads)": "not_a_formula",
            "max(day)": "not_sensible",
            "max(stock) / 0": "not_sensible",
        },
        "ads": {"avg(conversion_rate)": "adds_a_ratio", "sum(clicks) * 2": "adds_across", "sum(": "does_not_run"},
    }
    tables = {name: {"metrics": [metric(f"m {sql}", sql) for sql in own]} for name, own in wrong.items()}
    tables["orders"]["columns"] = {
        "quantity": {"names": ["Unit Price", "tulip", "last month", "销售件数", "volume sold", "takings"]},
        "order_total": {"names": ["销售件数", "takings"]},
        "product": {"names": ["花材"]},
    }
    tables["inventory"]["columns"] = {"product": {"names": ["花材"]}}
    drafts(server, **tables)
    described = describe_project(shop, MODEL)
    reasons = {rejection.draft: rejection.reason for rejection in described.rejected}
    names = {"Unit Price": "name_taken", "tulip": "name_is_a_value", "last month": "name_is_a_word"}
    assert reasons == wrong["orders"] | wrong["inventory"] | wrong["ads"] | names | dict.fromkeys(
        ["销售件数", "takings"], "name_taken"
    )
    assert described.synonyms == {
        "orders.quantity": ["volume sold"],
        "orders.order_total": ["takings"],
        "orders.product": ["花材"],
        "inventory.product": ["花材"],
    }
    assert not any(entry.drafted for entry in catalog_of(shop).metrics.values())
    assert all(rejection.text("zh") != rejection.text("en") for rejection in described.rejected)


@pytest.mark.parametrize(
    ("column", "description", "claim"),
    [
        ("status", "The order's state: Paid, Cancelled or Void.", None),
        ("status", "The order's state: Paid, Shipped or Void.", "shipped"),
        ("status", "Paid, Shipped or Void", "shipped"),
        ("status", "订单状态，如“Paid”、“Refunded”。", "refunded"),
        ("product", "The flower (one for each line), such as Rose or Lily.", None),
        ("product", "The flower, such as Daisy.", "daisy"),
        ("quantity", "Stems on this line, from 1 to 5.", None),
        ("quantity", "Stems on this line, 2-5.", "2-5"),
        ("quantity", "Between 0 and 1000.", "0 and 1000"),
        ("quantity", "At most 12 stems.", "12"),
        ("unit_price", "The price in US dollars.", "us dollars"),
        ("unit_price", "单价（元）", "元"),
        ("order_total", 'The whole order\'s amount, repeated on each of its lines with the same "order_id".', None),
    ],
)
def test_what_a_description_states_must_be_in_the_rows(facts, column, description, claim):
    assert problem_with(description, "orders", [column], facts) == (claim and ("not_borne_out", claim))


def test_a_draft_gives_no_role_what_it_may_not_see(server, new_shop):
    stores = {
        "columns": {
            "region": {"description": 'Either "north" or "south".'},
            "name": {"description": "What the store is called."},
        },
        "metrics": [metric("southern stores", "count(CASE WHEN region = 'south' THEN 1 END)")],
    }
    drafts(server, stores=stores, payroll={"metrics": [metric("top pay", "max(pay)")]})
    described = describe_project(new_shop, MODEL)
    assert [rejection.reason for rejection in described.rejected] == ["private_value"] * 2
    assert (list(described.descriptions), list(described.metrics)) == (["stores.name"], ["top pay"])


def test_a_wide_table_takes_several_calls_and_one_garbled_reply_loses_only_its_own(server, tmp_path):
    columns = [f"part_{a}{b}" for a in "abcde" for b in "abcdefghij"]
    (tmp_path / "wide.csv").write_text(",".join(columns) + "\n" + ",".join("x" for _ in columns) + "\n")

    def reply(request):
        asked = json.loads(request["messages"][-1]["content"])["tables"]["wide"]["columns"]
        content = json.dumps({"tables": {"wide": {"columns": {name: {"description": "A part."} for name in asked}}}})
        return content[:40] if columns[-1] in asked else content

    server.on(None, reply)
    described = describe_project(create_project(tmp_path / "shop", tmp_path / "wide.csv"), MODEL)
    assert len(server.requests) == 3 and [rejection.reason for rejection in described.rejected] == ["unreadable"]
    assert list(described.descriptions) == [f"wide.{name}" for name in columns[:35]]


@pytest.mark.parametrize(
    ("model", "reply", "cause"),
    [
        ("none", "", "needs a model"),
        (MODEL, Refusal(401, "InvalidApiKey"), "API_KEY"),
        (MODEL, "Sorry.", "not the JSON"),
    ],
)
def test_without_a_working_model_the_project_is_made_all_the_same(server, tmp_path, capsys, model, reply, cause):
    server.on(None, reply)
    (tmp_path / "a.csv").write_text("fee\n1\n")
    assert (
        run(["init", str(tmp_path / "p"), "--db", str(tmp_path / "a.csv"), "--describe", "--model", model, "--json"])
        == 1
    )
    printed = capsys.readouterr()
    assert json.loads(printed.out)["tables"] == {"a": 1} and cause in printed.err and "is made" in printed.err
    assert not (tmp_path / "p" / "catalog.yaml.previous").exists() and list(catalog_of(tmp_path / "p").tables) == ["a"]
