"""Each period is sent once, by the command and by servers. The project has no tables where they do not matter."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime, time
from decimal import Decimal

import pytest

from qwen_assistant.boards.board import PinBoard
from qwen_assistant.briefing import sending
from qwen_assistant.briefing.schedule import BriefingScheduler, send_what_is_due
from qwen_assistant.cli.main import run
from qwen_assistant.project.clock import ProjectClock
from qwen_assistant.project.project import Project
from qwen_assistant.store.pins import PinThreshold
from tests.support.boards import add_days, pin, write_daily_shop
from tests.support.commands import start_command, wait_for
from tests.support.projects import TODAY, edit
from tests.support.receivers import SECRET, TOKEN, MailServer
from tests.support.servers import Scratch, on_servers

TEAM = '\n[briefings.team]\nby = "dingtalk"\nlanguage = "en"\nevery = ["day", "week"]\nat = "00:00"\n'


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "assistant.toml").write_text(f'version = 1\nname = "Acme"\n{TEAM}', encoding="utf-8")
    (tmp_path / "catalog.yaml").write_text("version: 2\n", encoding="utf-8")
    return tmp_path


def subjects(chat):
    return [text.splitlines()[0] for text in chat.texts]


def send(folder, *flags, today=TODAY):
    return run(["brief", "--send", f"--project={folder}", f"--today={today}", *flags])


def test_cron_sends_each_period_once(folder, chat, capsys):
    assert [send(folder), send(folder), send(folder, today="2026-04-01")] == [0, 0, 0]
    assert subjects(chat) == [
        "Acme: daily briefing, 30 March 2026",
        "Acme: weekly briefing, 23 to 29 March 2026",
        "Acme: daily briefing, 31 March 2026",
    ]
    assert capsys.readouterr().out.count("sent earlier") == 3
    assert [send(folder, *flags) for flags in (["--period=month"], ["--to=other"])] == [2, 2]
    assert [send(folder, "--period=month", "--to=team"), send(folder, "--period=day", "--again")] == [0, 0]
    assert subjects(chat)[3:] == ["Acme: monthly briefing, 1 to 28 February 2026", subjects(chat)[0]]


def test_a_refusal_is_sent_again_and_what_may_have_arrived_is_not(folder, chat, capsys):
    chat.script = [(403, f"bad {TOKEN} {SECRET}"), (0, "")]
    assert [send(folder), send(folder)] == [1, 0]
    assert subjects(chat) == ["Acme: daily briefing, 30 March 2026"]
    printed = capsys.readouterr()
    assert "HTTP 403" in printed.err and "may have arrived earlier" in printed.out
    with closing(sqlite3.connect(folder / "store.sqlite")) as store:
        everything = "".join([*store.iterdump(), *printed])
    assert TOKEN not in everything and SECRET not in everything


@pytest.mark.parametrize("store", ["sqlite", *on_servers("postgresql")])
def test_replicas_and_restarts_send_it_once(folder, chat, monkeypatch, request, store):
    if store != "sqlite":
        request.addfinalizer((scratch := Scratch(store)).close)
        monkeypatch.setenv("QWEN_ASSISTANT_STORE_URL", scratch.url)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: BriefingScheduler(folder, str(TODAY), False).one_round(), range(8)))
    assert sorted(subjects(chat)) == [
        "Acme: daily briefing, 30 March 2026",
        "Acme: weekly briefing, 23 to 29 March 2026",
    ]


def test_a_server_waits_for_the_hour_and_rests_after_a_failure(folder, chat, monkeypatch):
    edit(folder / "assistant.toml", 'every = ["day", "week"]\nat = "00:00"', 'every = ["day"]\nat = "08:30"')

    def states_at(hour, minute):
        monkeypatch.setattr(ProjectClock, "now", lambda _: datetime.combine(TODAY, time(hour, minute)))
        with closing(Project(folder, "none")) as project:
            return [(own.delivery.state, own.is_new) for own in send_what_is_due(project)]

    chat.script = [(500, "")]
    assert [states_at(8, 29), states_at(8, 30), states_at(8, 31)] == [[], [("failed", True)], [("failed", False)]]
    monkeypatch.setattr(sending, "_RETRY_SECONDS", 0)
    assert [states_at(9, 0), states_at(9, 1), len(chat.texts)] == [[("sent", True)], [("sent", False)], 1]


def test_a_broken_project_is_logged_once_and_the_scheduler_goes_on(folder, chat, caplog):
    scheduler = BriefingScheduler(folder, str(TODAY), False)
    edit(folder / "assistant.toml", "dingtalk", "pigeon")
    scheduler.one_round()
    scheduler.one_round()
    edit(folder / "assistant.toml", "pigeon", "dingtalk")
    scheduler.one_round()
    assert (caplog.text.count("not being sent"), len(chat.texts)) == (1, 2)


def test_mail_goes_though_another_recipient_is_not_set_up(folder, capsys):
    with MailServer() as server:
        smtp = f'[smtp]\nhost = "127.0.0.1"\nport = {server.port}\nsecurity = "none"\nsender = "a@example.com"\n'
        boss = '[briefings.boss]\nby = "email"\nto = ["b@example.com"]\nlanguage = "zh"\n'
        edit(folder / "assistant.toml", TEAM, f"{TEAM}{boss}{smtp}")
        assert send(folder) == 1
    ((_, mail),) = server.mails
    assert mail["Subject"] == "Acme日报：2026年3月30日"
    assert [own.get_filename() for own in mail.iter_attachments()] == ["briefing-day-2026-03-30.html"]
    assert "QWEN_ASSISTANT_WEBHOOK_URL_TEAM is not set" in capsys.readouterr().err


def test_a_crossed_threshold_is_sent_once_a_period_and_only_in_its_role(tmp_path, chat):
    team = '[briefings.team]\nby = "dingtalk"\nlanguage = "en"\nrole = "{}"\n'
    folder = write_daily_shop(tmp_path, "2026-03-30", team.format("clerk"))
    with closing(Project(folder, "none", TODAY)) as project:
        board = PinBoard(project, "ann", True, "en")
        board.set_threshold(pin(board, "What was the revenue yesterday?"), PinThreshold(0, "below", Decimal(2000)))
    BriefingScheduler(folder, str(TODAY), False).one_round()
    assert chat.texts == []
    edit(folder / "assistant.toml", team.format("clerk"), team.format("owner"))
    for today in (TODAY, TODAY, "2026-04-01"):
        BriefingScheduler(folder, str(today), False).one_round()
    assert subjects(chat) == ["Maple Books: alert on “What was the revenue yesterday?”"]
    assert "below 2,000" in chat.texts[0] and "30 March 2026" in chat.texts[0]
    add_days(folder, "2026-03-31", "2026-03-31")
    BriefingScheduler(folder, "2026-04-01", False).one_round()
    assert len(chat.texts) == 2


@pytest.mark.slow
def test_serve_sends_them_by_itself(folder, chat):
    with start_command("serve", "--port=0", "--model=none", f"--project={folder}", f"--today={TODAY}") as server:
        wait_for(lambda: len(chat.texts) == 2 or server.poll() is not None)
        server.terminate()
        printed = "".join(server.communicate())
    assert len(chat.texts) == 2 and TOKEN not in printed
