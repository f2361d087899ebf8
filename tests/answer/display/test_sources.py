"""A figure tells where it came from, and names the places that it lights."""

from datetime import date

from bs4 import BeautifulSoup

from qwen_assistant.answer import (
    EvidenceLocation,
    ForecastEvidence,
    ForecastEvidenceDay,
    ForecastTotal,
    ResultColumn,
    ToolOutputEvidence,
    WeatherDay,
    WeatherEvidence,
)
from qwen_assistant.answer.display import markup
from qwen_assistant.answer.display.blocks import blocks_of
from tests.support.figures import answer_of, figure, shop_answer, table_of


def shown(answer, language="en"):
    content = answer.to_dict()
    blocks = (block for entry in content["evidence"] for block in blocks_of(entry, content, language))
    html = markup.answer(content, "a", language) + "".join(block for block in blocks if isinstance(block, str))
    return BeautifulSoup(html, "lxml")


def sources(page):
    return {span.text: span["data-source"].split("\n") for span in page.select(".qa-figure")}


def lit(page, number):
    return [" ".join(place.stripped_strings) for place in page.select(f'[data-lit~="{number}"]')]


def test_a_cell_a_sum_a_total_and_a_passage(owner):
    answer = shop_answer(owner)
    page = shown(answer)
    assert page.select_one(".qa-reply p").text == answer.text
    assert sources(page) == {
        "170": ["青岛店 · revenue: 170"],
        "50%": ["Worked out in code: 170 / (170 + 170)", "青岛店 · revenue: 170", "青州店 · revenue: 170"],
        "340": ["revenue · total: 340"],
        "5": ["From returns.md Refunds"],
    }
    assert [len(lit(page, number)) for number in range(4)] == [1, 2, 2, 1]
    assert "restocking" in lit(page, 3)[0]
    assert sources(shown(answer, "zh"))["340"] == ["revenue · 合计：340"]


def test_days_and_bare_fields():
    day = date(2026, 4, 1)
    sky = WeatherDay(
        date=day, kind="forecast", location="Leeds", condition="fog", temp_min_c=3, temp_max_c=9, rain_mm=0
    )
    forecast = ForecastEvidence(
        days=[ForecastEvidenceDay(day, 20, 15, 26, "normal")] * 2,
        measure=ResultColumn("calls"),
        sql="",
        history={},
        backtest=None,
        totals=[ForecastTotal(day, day, 40, 31, 52)],
    )
    cells = {
        "9": EvidenceLocation(0, day=0, field="temp_max_c"),
        "26": EvidenceLocation(1, day=1, field="high"),
        "31": EvidenceLocation(1, derived=0, field="low"),
        "7": EvidenceLocation(2, field="data"),
        "8": EvidenceLocation(2, derived=5),
    }
    text = " ".join(cells)
    evidence = [WeatherEvidence([sky]), forecast, ToolOutputEvidence("walk", 7, "7")]
    page = shown(answer_of(text, evidence, [figure(text, *pair) for pair in cells.items()]))
    assert [line for (line,) in sources(page).values()] == [
        "2026-04-01 · Leeds · high (°C): 9",
        "2026-04-01 · calls · high end of the interval: 26",
        "2026-04-01 ~ 2026-04-01 · calls · low end of the interval: 31",
        "From what walk gave",
        "From the evidence below",
    ]
    assert ("fog" in lit(page, 0)[0], lit(page, 1), lit(page, 2)) == (True, ["26"], ["15", "15"])


def test_labels_stay_text_and_a_long_sum_stays_short():
    hostile = '"><img src=x></style>'
    table = table_of(["name", "fee"], [(f"{hostile}{n}", 1639.0300000000025) for n in range(300)])
    whole = figure("491,709", "491,709", *((n, 1) for n in range(300)), expression=" + ".join(["1639.03"] * 300))
    page = shown(answer_of("491,709", [table], [whole]))
    (lines,) = sources(page).values()
    assert (lines[1], lines[-1], page.img) == (f"{hostile}0 · fee: 1,639.03", "and 296 more", None)
    assert len("".join(lines)) < 500


def test_an_answer_stored_with_no_figures_shows(owner):
    content = shop_answer(owner).to_dict()
    del content["figures"]
    assert BeautifulSoup(markup.answer(content, "a", "en"), "lxml").p.text == content["text"]
    assert list(blocks_of(content["evidence"][0], content, "en"))
