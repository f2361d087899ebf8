"""What run.py asks of the installers. CI runs it for real."""

import io
import subprocess
from types import SimpleNamespace

import pytest

import run


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """Linux with no GPU. Its installers fail at any command that holds one of `refused`."""
    state = SimpleNamespace(commands=[], refused=[], settings="", gpu=None)

    def call(command, env, **_):
        state.commands.append(line := " ".join(command[2:]))
        state.variables = env
        return any(words in line for words in state.refused)

    def ask_pip(*_, **__):
        return SimpleNamespace(stdout=state.settings, returncode=not run.PYTHON.exists())

    def install(with_tests=False):
        state.commands.clear()
        run.install(with_tests)
        return "\n".join(state.commands)

    monkeypatch.setattr(run, "ENVIRONMENT", tmp_path)
    monkeypatch.setattr(run, "PYTHON", tmp_path / "python")
    monkeypatch.setattr(run.venv, "create", lambda *_, **__: run.PYTHON.touch())
    monkeypatch.setattr(run, "sys", SimpleNamespace(**vars(run.sys) | {"platform": "linux", "stderr": io.StringIO()}))
    monkeypatch.setattr(run.shutil, "which", lambda _: state.gpu)
    monkeypatch.setattr(subprocess, "call", call)
    monkeypatch.setattr(subprocess, "run", ask_pip)
    state.install = install
    return state


def test_the_test_tools_come_with_test_and_nothing_is_installed_twice(machine):
    first = machine.install()
    assert ("+cpu" in first, "sentence-transformers" in first, "pytest>" in first) == (True, True, False)
    assert machine.install() == ""
    assert "pytest>" in machine.install(with_tests=True)
    assert machine.install() == machine.install(with_tests=True) == ""


def test_an_upgrade_keeps_the_python_that_a_running_app_may_be_using(machine, monkeypatch):
    machine.install()
    (run.ENVIRONMENT / "installed").write_text("an earlier release's")
    monkeypatch.setattr(run.venv, "create", lambda *_, **__: pytest.fail("The environment was made again."))
    assert "duckdb" in machine.install()


@pytest.mark.parametrize(("system", "gpu"), [("linux", "nvidia-smi"), ("darwin", None), ("win32", None)])
def test_the_usual_torch_serves_with_a_gpu_and_off_linux(machine, system, gpu):
    run.sys.platform, machine.gpu = system, gpu
    assert "+cpu" not in machine.install()
    assert machine.commands[1].split()[-1].startswith("torch==")


def test_a_cpu_torch_is_sought_in_pips_sources_before_pytorchs(machine):
    machine.refused = ["+cpu"]
    commands = machine.install()
    assert commands.index("+cpu") < commands.index("--torch-backend=cpu") < commands.index("sentence-transformers")


def test_a_named_index_is_the_only_one_and_no_cuda_comes_from_it(machine):
    machine.settings, machine.refused = "global.index-url='https://me:secret@mirror.test/simple'", ["+cpu"]
    commands = machine.install()
    assert machine.variables["UV_DEFAULT_INDEX"] == "https://me:secret@mirror.test/simple"
    assert [words for words in ("--torch-backend", "sentence-transformers", "secret") if words in commands] == []
    assert "NumPy will embed" in run.sys.stderr.getvalue()


@pytest.mark.parametrize("setting", ["global.proxy='http://proxy.test'", ":env:.no-index='1'"])
def test_pip_does_the_work_under_a_setting_that_uv_is_not_given(machine, setting):
    machine.settings = setting
    assert machine.install().count("pip install --quiet -c constraints.txt") == len(machine.commands) == 3


@pytest.mark.parametrize("failing", ["uv>=", "uv pip"])
def test_pip_takes_over_from_uv_and_a_failure_is_tried_again(machine, failing):
    machine.refused = [failing, "duckdb"]
    with pytest.raises(SystemExit, match="installation failed"):
        machine.install()
    machine.refused = [failing]
    assert machine.install().endswith("\npip install --quiet -c constraints.txt --no-deps -e .")


def test_pips_settings_keep_their_order_of_precedence():
    listing = r""":env:.find-links='/a /b'
download.index-url='https://other.test'
global.constraint='/etc/caps.txt'
global.extra-index-url='\nhttps://one.test\nhttps://two.test'
global.find-links='/c'
global.timeout='5'
install.timeout='60'"""
    variables = run.uv_variables(run.pip_settings(listing))
    assert "UV_DEFAULT_INDEX" not in variables
    assert (variables["UV_FIND_LINKS"], variables["UV_HTTP_TIMEOUT"]) == ("/a,/b", "60")
    assert variables["UV_EXTRA_INDEX_URL"] == "https://one.test https://two.test"
    assert variables["UV_CONSTRAINT"] == "constraints.txt /etc/caps.txt"
