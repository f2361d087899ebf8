"""Holds the manual to the program's schemas and options. test_examples_run.py runs its examples."""

import json
import re
import runpy
import tomllib
from functools import cache
from itertools import takewhile
from pathlib import Path

import pytest
import tomlkit

from benchmarks import __main__ as benchmarks
from benchmarks.suite import suite
from qwen_assistant.answer import Passage
from qwen_assistant.batch.inputs import items_from
from qwen_assistant.cli.arguments import build_parser
from qwen_assistant.files import read_config
from qwen_assistant.project.settings import SETTINGS_VERSION, VARIABLES, ProjectSettings, checked_mode
from qwen_assistant.sql.catalog.entries import CATALOG_VERSION, Catalog, Column, Table, read_catalog_file
from qwen_assistant.sql.engines.address import read_address
from tests.support.manual import PAGES, ROOT, command_of, commands, examples, inline, is_run, tokens_of

parser = cache(build_parser)


def test_every_example_is_in_a_language_that_is_checked():
    # `text` is for what the program prints, and for diagrams, which may also be indented.
    unchecked = set(examples()) - set(examples("python", "sh", "toml", "yaml", "json", "text"))
    is_a_command = re.compile(r"^\s*\S*(python3?|qwen-assistant|curl) ", re.MULTILINE).search
    assert [str(example) for example in unchecked if example.language or is_a_command(example.text)] == []
    assert all(examples(language) for language in ("python", "sh", "toml", "yaml", "json"))


@pytest.mark.parametrize("example", examples("toml"), ids=str)
def test_settings_fit_their_schema(example, tmp_path):
    content = {"version": SETTINGS_VERSION, "name": "Example"} | tomllib.loads(example.text)
    (tmp_path / "assistant.toml").write_text(tomlkit.dumps(content), encoding="utf-8")
    read_config(tmp_path / "assistant.toml", ProjectSettings, SETTINGS_VERSION)


@pytest.mark.parametrize("example", examples("yaml"), ids=str)
def test_catalogs_fit_their_schema(example, tmp_path):
    version = "" if example.text.startswith("version:") else f"version: {CATALOG_VERSION}\n"
    (tmp_path / "catalog.yaml").write_text(version + example.text, encoding="utf-8")
    read_catalog_file(tmp_path / "catalog.yaml")


@pytest.mark.parametrize("example", examples("json"), ids=str)
def test_json_is_what_the_program_reads_or_writes(example):
    match json.loads(example.text):
        case {"mcpServers": servers}:
            for server in servers.values():
                check(command_of([server["command"], *server["args"]]))
        case [{"sql_id": _, "question": _}, *_] as entries:
            assert [item.problem for item in items_from(entries, Path()) if item.problem] == []
        case {"source": _} as passage:
            Passage(**passage)


@pytest.mark.parametrize("example", examples("sh"), ids=str)
def test_commands_fit_their_programs_options(example):
    for command in commands(example.text):
        check(command)
        assert not is_run(command) or command.words[0] in ("qwen-assistant", "curl"), (
            f"Nothing runs `{command}`. If nothing can, give the reason in NOT_RUN of tests/support/manual.py."
        )


def check(command):
    assert set(command.variables) <= known_variables()
    words = command.words
    if "qwen-assistant" in words:
        check_options(parser().parse_args(words[words.index("qwen-assistant") + 1 :]))
    elif (arguments := command.after("python", "-m", "benchmarks")) is not None:
        options = benchmarks.build_parser().parse_args(arguments)
        assert benchmarks.chosen(suite(Path("DATA")), options.only, options.skip)
    elif arguments := command.after("python", "scripts/servers.py"):
        names = list(takewhile("--".__ne__, arguments))
        assert {name.partition("=")[0] for name in names} <= set(runpy.run_path(str(ROOT / words[1]))["STARTERS"])
        if inner := arguments[len(names) + 1 :]:
            check(command_of(inner))
    elif arguments := command.after("python"):
        assert (ROOT / arguments[0]).is_file()


def check_options(options):
    if options.routing_mode:
        checked_mode(options.routing_mode)
    for source in vars(options).get("db", ()):
        if "://" in source:
            read_address(source)


@cache
def known_variables():
    code = "".join(file.read_text(encoding="utf-8") for file in (ROOT / "qwen_assistant").rglob("*.py"))
    return {*VARIABLES, *re.findall(r'"([A-Z]+(?:_[A-Z]+)+)"', code)}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_commands_within_a_sentence_have_real_flags(page):
    (subparsers,) = parser()._subparsers._group_actions
    for code in inline(page, "code_inline"):
        named = re.match(r"(qwen-assistant )?([a-z]+)\b", code.content)
        if named and (named[1] or named[2] in subparsers.choices):
            flags = set(re.findall(r"(?<![\w-])--?[a-z][\w-]*", code.content))
            assert flags <= set(subparsers.choices[named[2]]._option_string_actions), code.content


def test_every_catalog_key_is_documented():
    page = (ROOT / "docs" / "projects.md").read_text(encoding="utf-8")
    keys = {*Catalog.model_fields, *Table.model_fields, *Column.model_fields} - {"tables", "type"}
    assert [key for key in keys if f"| `{key}` |" not in page.partition("## Catalog keys")[2]] == []


def anchors_of(page):
    tokens = tokens_of(page)
    headings = (tokens[n + 1].content for n, token in enumerate(tokens) if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_lead_somewhere():
    broken = []
    for page in [*PAGES, *ROOT.glob("notebooks/*.ipynb")]:
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            file = (page.parent / target).resolve() if target else page
            if not file.exists() or (anchor and anchor not in anchors_of(file)):
                broken.append(f"{page.name}: {target}#{anchor}")
    assert broken == []
