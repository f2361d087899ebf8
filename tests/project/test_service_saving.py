"""What the Settings page does to a project."""

import errno
import os
from contextlib import ExitStack, closing
from unittest.mock import Mock

import pytest

from qwen_assistant import QwenAssistant
from qwen_assistant.errors import AssistantError, UsageError
from qwen_assistant.project.creation import create_empty_project
from qwen_assistant.project.env_file import read_env_file
from qwen_assistant.project.project import Project
from qwen_assistant.project.region import ProjectRegion
from qwen_assistant.project.service_choices import ModelChoice, WeatherChoice, chosen_model
from qwen_assistant.project.service_saving import remove_key, save_choice
from qwen_assistant.project.service_variables import DASHSCOPE_KEY, SERVER_KEY, WEATHER_KEY
from qwen_assistant.project.weather_place import place_for, save_place
from qwen_assistant.service.trials import try_model_choice, try_weather_choice, weather_reporter_for
from qwen_assistant.weather.settings import PlaceSettings
from tests.support.model_server import KEY, ModelServer, Refusal, call
from tests.support.projects import TODAY
from tests.support.weather_server import WeatherServer

OTHER_KEY = "sk-other'\\#$HOME"


@pytest.fixture(scope="module")
def model_server():
    with ModelServer() as server:
        yield server


@pytest.fixture
def folder(tmp_path):
    create_empty_project(tmp_path / "my-data", "Mine", ProjectRegion("CN", "Asia/Shanghai"))
    return tmp_path / "my-data"


@pytest.fixture
def opened(folder):
    with ExitStack() as stack:
        yield lambda project=folder, model=None: stack.enter_context(closing(Project(project, model, TODAY)))


def on_server(server, key=KEY, path="/v1"):
    return ModelChoice("openai", "scripted", server.url + path, key)


def test_a_saved_model_is_used_at_once_by_every_role_and_process_and_after_a_restart(opened, new_shop, model_server):
    app, running = opened(new_shop), opened(new_shop).for_role("clerk")
    save_choice(app.service_variables, ModelChoice("none"))
    assert running.models_by_job.choices["picker"] == "none"
    assert save_choice(app.service_variables, on_server(model_server))
    assert {project.models_by_job.choices["picker"] for project in (app, running, opened(new_shop))} == {
        "openai:scripted"
    }
    model_server.script(call("chat_tool"), "A haiku.", "A haiku.")
    assert "A haiku." in QwenAssistant(running).ask("Write me a haiku", routing_mode="llm_only").text
    assert chosen_model(app.service_variables) == on_server(model_server, key="") and KEY in running.secrets


def test_keys_are_the_owners_alone_and_other_lines_stay(opened, folder, model_server, monkeypatch):
    file, others = folder / ".env", "# Mine.\r\nOTHER='a\r\nb'\r\n\r\n"
    file.write_bytes(f"{others}export QWEN_ASSISTANT_MODEL=none\r\nLAST=1".encode())
    file.chmod(0o644)
    variables, modes, fsync = opened().service_variables, [], os.fsync
    monkeypatch.setattr(os, "fsync", lambda descriptor: modes.append(os.fstat(descriptor).st_mode) or fsync(descriptor))
    save_choice(variables, on_server(model_server, OTHER_KEY))
    assert [mode & 0o777 for mode in (*modes, file.stat().st_mode)] == [0o600, 0o600]
    assert file.read_bytes().startswith(f"{others}LAST=1\r\n".encode()) and opened().keys.model_server == OTHER_KEY
    assert (folder / ".gitignore").read_text().splitlines().count(".env") == 1

    before = file.read_bytes()
    monkeypatch.setattr(os, "fsync", Mock(side_effect=OSError(errno.ENOSPC, "No space left")))
    with pytest.raises(UsageError, match="Nothing can be saved"):
        save_choice(variables, on_server(model_server))
    assert file.read_bytes() == before


def test_a_saved_key_goes_to_no_other_address(opened, folder, model_server, monkeypatch):
    project, elsewhere = opened(), on_server(model_server, key="", path="/other/v1")
    variables, asked = project.service_variables, len(model_server.requests)
    save_choice(variables, on_server(model_server))
    for attempt in (lambda: try_model_choice(project, elsewhere), lambda: save_choice(variables, elsewhere)):
        with pytest.raises(UsageError, match="for another address"):
            attempt()
    assert len(model_server.requests) == asked
    with monkeypatch.context() as patch:
        patch.setenv("QWEN_ASSISTANT_BASE_URL", elsewhere.address)
        assert opened().keys.model_server is None
        patch.chdir(folder)
        assert opened("highway").keys.model_server is None
    save_choice(variables, ModelChoice("openai", "renamed", f"{model_server.url}/v1/"))
    assert opened().keys.model_server == KEY
    assert not remove_key(variables, SERVER_KEY) and KEY not in (folder / ".env").read_text()
    save_choice(variables, elsewhere)
    assert (project.models_by_job.choices["picker"], project.keys.model_server) == ("openai:scripted", None)


def test_a_key_from_outside_the_page_goes_to_no_other_address(opened, folder, model_server, monkeypatch, tmp_path):
    beijing = chosen_model(opened().service_variables, "dashscope")
    elsewhere = ModelChoice("dashscope", "qwen-plus", model_server.url, OTHER_KEY)
    with monkeypatch.context() as patch:
        patch.setenv("DASHSCOPE_API_KEY", KEY)
        variables = opened().service_variables
        for choice in (elsewhere, ModelChoice("dashscope", "qwen-plus", model_server.url)):
            with pytest.raises(UsageError, match="this machine has is for another address"):
                save_choice(variables, choice)
        assert save_choice(variables, beijing) and KEY not in (folder / ".env").read_text()

    (tmp_path / ".env").write_text(f"DASHSCOPE_API_KEY={KEY}\n")
    monkeypatch.chdir(tmp_path)
    variables = opened().service_variables
    save_choice(variables, elsewhere)
    assert variables.configuration().key_and_address(DASHSCOPE_KEY) == (OTHER_KEY, model_server.url)
    remove_key(variables, DASHSCOPE_KEY)
    assert variables.configuration().key_and_address(DASHSCOPE_KEY) == (KEY, beijing.address)


def test_flags_and_variables_win_and_a_removed_key_leaves_a_project_that_opens(opened, model_server, monkeypatch):
    flagged, choice = opened(model="none"), ModelChoice("dashscope", "qwen-max", model_server.url, KEY)
    assert not save_choice(flagged.service_variables, choice) and flagged.models_by_job.choices["picker"] == "none"
    with monkeypatch.context() as patch:
        patch.setenv("QWEN_ASSISTANT_MODEL", "dashscope:qwen-turbo")
        project = opened()
        assert project.models_by_job.choices["picker"] == "dashscope:qwen-turbo"
        with pytest.raises(UsageError, match="needs this key"):
            remove_key(project.service_variables, DASHSCOPE_KEY)
    assert opened().models_by_job.choices["picker"] == "dashscope:qwen-max"
    assert remove_key(flagged.service_variables, DASHSCOPE_KEY) and opened().models_by_job.choices["picker"] == "none"


def test_a_sample_and_the_project_beside_it_share_what_is_saved(opened, folder, model_server, monkeypatch):
    monkeypatch.setenv("QWEN_ASSISTANT_HOME", str(folder.parent))
    sample, own = opened("highway"), opened()
    own.share_models(sample)
    save_choice(sample.service_variables, on_server(model_server))
    assert (
        own.models_by_job is sample.models_by_job
        and opened("highway").models_by_job.choices["picker"] == "openai:scripted"
    )
    assert not sample.path_of(".env").exists()
    (folder / ".env").write_text("QWEN_ASSISTANT_MODEL=nonsense\n")
    assert own.models_by_job.choices["picker"] == "openai:scripted"


@pytest.mark.parametrize(
    ("key", "reply", "cause"),
    [
        (OTHER_KEY, None, "不接受这个密钥"),
        (KEY, Refusal(404, "NoModel", f"No such model for {KEY}."), "没有该模型"),
        (KEY, Refusal(403), "不能使用该模型"),
        (KEY, b"<html>", "不是模型的回答"),
    ],
)
def test_a_test_tries_what_is_typed_and_gives_a_plain_cause(opened, folder, model_server, key, reply, cause):
    model_server.script(*filter(None, [reply]))
    with pytest.raises(AssistantError) as failure:
        try_model_choice(opened(model="none"), on_server(model_server, key))
    assert cause in failure.value.in_plain_words("zh") and not (folder / ".env").exists()
    assert not any(word in failure.value.in_plain_words("en") for word in (key, "QWEN_"))


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        (ModelChoice("openai", " ", "http://localhost:9"), "model's name"),
        (ModelChoice("openai", "m\nA=b", "http://localhost:9"), "no control character"),
        (ModelChoice("openai", "m", "localhost:9"), "starts with http"),
        (ModelChoice("openai", "m", "http://localhost:port"), "starts with http"),
        (ModelChoice("openai", "m", "http://me:secret@localhost:9"), "no password"),
        (ModelChoice("openai", "m", "http://localhost:9", "sk 密钥"), "no key has"),
        (ModelChoice("dashscope", "m", "http://localhost:9"), "needs a key"),
        (ModelChoice("local", "x" * 300), "neither a model file"),
        (WeatherChoice("openweather"), "needs a key"),
    ],
)
def test_a_bad_choice_is_refused_and_nothing_is_saved(opened, folder, choice, cause):
    with pytest.raises(UsageError, match=cause):
        save_choice(opened().service_variables, choice)
    assert read_env_file(folder / ".env") == {}


def test_weather_is_tried_found_by_name_saved_and_removed(opened, new_shop, monkeypatch):
    with WeatherServer() as server:
        monkeypatch.setenv("OPENWEATHER_BASE_URL", server.url)
        project, choice = opened(new_shop, "none"), WeatherChoice("openweather", server.key)
        refused = try_weather_choice(project, WeatherChoice("openweather", "wrong"), None)
        assert refused.state == "failed" and "不接受这个密钥" in refused.in_plain_words("zh")
        reporter = weather_reporter_for(project, choice)
        with pytest.raises(UsageError, match="was not found"):
            place_for(["Atlantis"], None, None, reporter, "en")
        place, found = place_for(["Paris", "Texas"], None, None, reporter, "en")
        assert (place, found) == (
            PlaceSettings(names=["Paris"], latitude=5, longitude=10),
            "Paris, Texas, United States",
        )

        assert project.weather.services == []
        save_choice(project.service_variables, choice)
        assert not save_place(new_shop, PlaceSettings(names=["Pudong"], latitude=31.3, longitude=121.6))
        assert save_place(new_shop, PlaceSettings(names=["Hangzhou"], latitude=3, longitude=10))
        (day,) = QwenAssistant(project).ask("What is the weather tomorrow?").to_dict()["evidence"][0]["days"]
        assert (day["location"], day["kind"], project.settings.weather.averages) == ("Hangzhou", "forecast", None)
        assert remove_key(project.service_variables, WEATHER_KEY) and project.weather.services == []
        save_place(new_shop, None)
        assert opened(new_shop).settings.weather.place is None
