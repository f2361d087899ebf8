"""Seeded runs of imports, updates, removals and undos, against a model of the rows; and the same with kills."""

import json
import random
import subprocess
import sys
from collections import Counter
from copy import deepcopy
from datetime import date, timedelta
from pathlib import Path

import pytest

from qwen_assistant.project.undo_log import MAX_STEPS
from qwen_assistant.project.undoing import undo_steps
from tests.support.orders import FEBRUARY, HEADER, JANUARY, catalog, command, rows, write

SHOPS = ("Leeds", "York")
# The first has a key, and the second has none.
HEADERS = {"orders": HEADER, "tills": "day,shop,amount"}
ORDERS_A_DAY = 4


def stored(project="p"):
    tables = [name for (name,) in rows("SHOW TABLES", project)]
    assert sorted(catalog(project).tables) == tables
    return {name: Counter(map(",".join, rows(f"SELECT COLUMNS(*)::TEXT FROM {name}", project))) for name in tables}


def day_of(row):
    return row.split(",")[-3]


class Model:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.tables, self.earlier = {"orders": Counter(JANUARY)}, []

    def export(self, name):
        """Some days on end, with both shops on each and, now and then, a second sale."""
        first = self.random.randrange(12)
        return [
            f"{first_id + sale}," * (name == "orders") + f"{day},{SHOPS[sale % 2]},{self.random.choice((10, 20, 70))}"
            for number in range(first, first + self.random.randint(1, 4))
            for day, first_id in [(date(2026, 2, 22) + timedelta(number), 1000 + number * ORDERS_A_DAY)]
            for sale in range(self.random.randint(2, ORDERS_A_DAY))
        ]

    def step(self):
        """A command, and the exit codes that it may give. The model then holds what success leads to."""
        name = self.random.choice(list(HEADERS))
        kind = self.random.choices(["--update", "--replace", "import", "remove", "undo"], [6, 1, 2, 1, 4])[0]
        if kind == "undo":
            codes = {0} if self.earlier else {2}
            self.tables = self.earlier.pop() if self.earlier else self.tables
            return ["undo"], codes
        if kind == "remove" and name not in self.tables:
            return ["remove", name], {2}
        before, old = deepcopy(self.tables), self.tables.get(name, Counter())
        if kind == "remove":
            del self.tables[name]
            words = ["remove", name]
        else:
            file = self.export(name)
            words = ["import", write(f"{name}.csv", file, HEADERS[name]), *[kind] * (kind != "import")]
            if kind == "import" and not set(map(day_of, old)) <= set(map(day_of, file)):
                return words, {1}
            identity = (lambda row: row.split(",")[0]) if name == "orders" else day_of
            kept = [row for row in old.elements() if kind == "--update" and identity(row) not in map(identity, file)]
            self.tables[name] = Counter([*kept, *file])
        self.earlier = [*self.earlier, before][-MAX_STEPS:]
        return words, {0}


@pytest.mark.parametrize(("seed", "steps"), [(1, 25), pytest.param(2, 60, marks=pytest.mark.slow)])
def test_nothing_is_lost_or_doubled(seed, steps):
    model = Model(seed)
    for _ in range(steps):
        words, codes = model.step()
        assert command(*words) in codes, words
        assert stored() == model.tables, words
    assert len(model.earlier) >= 5
    for tables in model.earlier[:-6:-1]:
        assert command("undo") == 0
        assert stored() == tables


# Runs a command on copies of the project, and kills each just before its nth change to a folder.
KILLED = """import itertools, json, os, shutil, signal, sys
import pandas
import qwen_assistant.cli.importing, qwen_assistant.cli.removing
from qwen_assistant.cli.main import run
from qwen_assistant.project import following, importing
following.index_values = importing.index_values = lambda *_: None
for line in sys.stdin:
    for step in itertools.count(1):
        shutil.rmtree(f"killed{step}", ignore_errors=True)
        shutil.copytree("p", f"killed{step}")
        if os.fork() == 0:
            changes = itertools.count(1)
            def die(event, _):
                if event in ("os.rename", "os.link", "os.remove", "shutil.copyfile") and next(changes) == step:
                    os.kill(os.getpid(), signal.SIGKILL)
            sys.addaudithook(die)
            sys.stdout = sys.stderr
            os._exit(run([*json.loads(line), "--project", f"killed{step}"]))
        if (code := os.waitstatus_to_exitcode(os.wait()[1])) != -signal.SIGKILL:
            break
    print(step - 1, code, flush=True)"""


@pytest.mark.slow
def test_a_kill_at_any_point_leaves_the_rows_and_the_undo_log_as_they_were_or_complete():
    write("next/orders.csv", ["104,2026-01-31,York,45", *FEBRUARY])
    write("tills.csv", ["2026-02-01,York,5"], HEADERS["tills"])
    write("orders.csv", ["107,2026-02-03,York,9"])
    commands = [
        ["import", "tills.csv"],
        ["import", "next/orders.csv", "--update"],
        ["import"],
        ["remove", "tills"],
        ["undo"],
    ]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", KILLED], **pipes) as killer:
        for words in commands:
            print(json.dumps(words), file=killer.stdin, flush=True)
            kills, code = map(int, killer.stdout.readline().split())
            before = (stored(), len(undo_steps(Path("p"))))
            assert command(*words) == code == 0
            after = (stored(), len(undo_steps(Path("p"))))
            states = [(stored(f"killed{n}"), len(undo_steps(Path(f"killed{n}")))) for n in range(1, kills + 1)]
            early = states.count(before)
            assert 0 < early < kills
            assert states == [before] * early + [after] * (kills - early), words
            # Just before the commit the command can be run again, and just after it, taken back.
            assert command(*words, project=f"killed{early}") == 0
            assert stored(f"killed{early}") == after[0]
            if words != ["undo"]:
                assert command("undo", project=f"killed{early + 1}") == 0
                assert stored(f"killed{early + 1}") == before[0]
            assert {path.name for path in Path(f"killed{early}").glob(".*")} <= {".lock"}
