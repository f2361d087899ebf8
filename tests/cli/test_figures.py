"""Figures and tables in the terminal."""

import io

from qwen_assistant import QwenAssistant
from qwen_assistant.answer import DoneEvent
from qwen_assistant.cli.display import print_evidence, print_table
from qwen_assistant.cli.main import run
from tests.support.figures import answer_of, shop_answer, table_of


def test_an_answers_table_is_rounded_alike_and_a_querys_keeps_every_digit(capsys):
    rows = [("a", 1639.0300000000025), ("b", 7.5), ("c", 2.0)]
    print_evidence(answer_of("", [table_of(["name", "fee"], rows)]), with_sql=False)
    assert capsys.readouterr().out.split()[-5::2] == ["1,639.03", "7.50", "2.00"]
    print_table(["name", "fee"], rows)
    assert "1639.0300000000025" in capsys.readouterr().out


def test_chat_lists_figures_and_the_rows_behind_one(shop_folder, owner, monkeypatch, capsys):
    answer = shop_answer(owner)
    monkeypatch.setattr(QwenAssistant, "stream", lambda *_: (event for event in [DoneEvent(answer)]))
    monkeypatch.setattr("sys.stdin", io.StringIO("/rows 1\nHow much?\n/figures\n/rows 1\n/rows 2\n/rows x\n"))
    assert run(["chat", f"--project={shop_folder}", "--model=none"]) == 0
    out, err = capsys.readouterr()
    for part in ("1. 170  青岛店 · revenue: 170", "170 / (170 + 170)", "2026-01-10", "Rows: 2. The first column adds"):
        assert part in out
    for part in ("has no figures", "Only a sum", "from 1 to 4"):
        assert part in err


def test_chat_asks_a_follow_up_and_saves_a_chart(shop_folder, monkeypatch, capsys, tmp_path):
    lines = [
        "/1",
        "What was the revenue in February 2026?",
        "/1",
        f"/chart pie {tmp_path / 'a b.svg'}",
        "/chart line x.svg",
    ]
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines)))
    assert run(["chat", f"--project={shop_folder}", "--model=none", "--today=2026-03-31"]) == 0
    out, err = capsys.readouterr()
    assert "青岛店" in out and "青岛店 58.3%" in (tmp_path / "a b.svg").read_text(encoding="utf-8")
    for part in (
        "offers no follow-up 1",
        "/1 By store",
        "Revenue by store, 1 to 28 February 2026",
        "Not drawn as a line",
    ):
        assert part in err
