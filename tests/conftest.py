"""Fixtures import what is slow to import, since xdist loads this file once more before it starts its workers."""

import gc
import os
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

import qwen_assistant
from tests.support.batch_model import BatchModel
from tests.support.hubs import closed_address
from tests.support.loopback_only import sitecustomize
from tests.support.model_server import KEY, ModelServer
from tests.support.projects import TODAY, write_shop
from tests.support.weather_server import OpenMeteoServer, WeatherServer


def pytest_collection_finish():
    # What is imported by now stays, so the garbage collector need not walk it again.
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def clean_environment(tmp_path_factory):
    """No key, proxy, locale, time zone or .env of the developer's, and no download."""
    from qwen_assistant.project.settings import VARIABLES

    folder = tmp_path_factory.mktemp("run")
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name in VARIABLES or name.endswith("_API_KEY") or name.lower().endswith("_proxy"):
                patch.delenv(name)
        patch.delenv("QWEN_ASSISTANT_DEBUG", raising=False)
        patch.setenv("LC_ALL", "C.UTF-8")
        patch.setenv("TZ", "UTC")
        # Or each command that a test starts would compile the package again.
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        patch.setenv("QWEN_ASSISTANT_HOME", str(folder / "home"))
        patch.setenv("QWEN_ASSISTANT_EMBEDDING", "none")
        patch.setenv("MODELSCOPE_ENDPOINT", closed_address())
        # The checkout too, so that a subprocess runs this code and not another install's.
        paths = (Path(sitecustomize.__file__).parent, Path(__file__).parents[1])
        patch.setenv("PYTHONPATH", os.pathsep.join(map(str, paths)))
        patch.chdir(folder)
        yield


@pytest.fixture(scope="session", autouse=True)
def forked_workers(clean_environment):
    with pytest.MonkeyPatch.context() as patch:
        if os.name == "posix":
            from tests.support.forked_workers import use_forked_workers

            use_forked_workers(patch)
        yield


@pytest.fixture(scope="session")
def park(clean_environment):
    with qwen_assistant.QwenAssistant.open("park", model="none", today=TODAY) as assistant:
        yield assistant


@pytest.fixture(scope="session")
def highway(clean_environment):
    with qwen_assistant.QwenAssistant.open("highway", model="none", today=TODAY) as assistant:
        yield assistant


@pytest.fixture(scope="session")
def shop_folder(tmp_path_factory):
    return write_shop(tmp_path_factory.mktemp("shop"))


@pytest.fixture(scope="session")
def owner(shop_folder, clean_environment):
    with qwen_assistant.QwenAssistant.open(shop_folder, model="none", today=TODAY) as assistant:
        yield assistant


@pytest.fixture(scope="session")
def clerk(shop_folder, clean_environment):
    with qwen_assistant.QwenAssistant.open(shop_folder, model="none", today=TODAY, role="clerk") as assistant:
        yield assistant


@pytest.fixture(scope="session")
def laundries(tmp_path_factory, clean_environment):
    from tests.support.laundry import Laundry

    with (
        closing(Laundry(tmp_path_factory.mktemp("laundry"), "zh")) as chinese,
        closing(Laundry(tmp_path_factory.mktemp("laundry"), "en")) as english,
    ):
        yield {"zh": chinese, "en": english}


@pytest.fixture(params=["zh", "en"])
def laundry(request, laundries):
    return laundries[request.param]


@pytest.fixture
def server(monkeypatch):
    """A scripted model, reachable as DashScope and as any OpenAI-compatible server."""
    with ModelServer() as model_server:
        monkeypatch.setenv("DASHSCOPE_API_KEY", KEY)
        monkeypatch.setenv("DASHSCOPE_HTTP_BASE_URL", f"{model_server.url}/api/v1")
        monkeypatch.setenv("QWEN_ASSISTANT_API_KEY", KEY)
        monkeypatch.setenv("QWEN_ASSISTANT_BASE_URL", f"{model_server.url}/v1")
        yield model_server
    assert model_server.violations == []


@pytest.fixture
def queue_waits(monkeypatch):
    """Grows by one each time a model call has waited a tenth of a second for its turn, and goes on waiting."""
    from qwen_assistant.models import chat_model

    waits, turn = [], chat_model.concurrency_slot
    monkeypatch.setattr(
        chat_model, "concurrency_slot", lambda limits, check: turn(limits, lambda: waits.append(check()))
    )
    return waits


@pytest.fixture
def shop(server, shop_folder):
    """Opens the shop with the scripted model."""
    opened = []

    def open_shop(**options):
        opened.append(qwen_assistant.QwenAssistant.open(shop_folder, today=TODAY, **options))
        return opened[-1]

    yield open_shop
    for assistant in opened:
        assistant.close()


@pytest.fixture
def new_shop(tmp_path):
    """One that a test may change, with a store of its own."""
    return write_shop(tmp_path / "shop")


@pytest.fixture
def serve():
    from tests.support.serving import ServedInThread

    with ExitStack() as stack:
        yield lambda project, **options: stack.enter_context(closing(ServedInThread(project, **options)))


@pytest.fixture
def weather_server(monkeypatch):
    with WeatherServer() as service:
        monkeypatch.setenv("OPENWEATHER_API_KEY", service.key)
        monkeypatch.setenv("OPENWEATHER_BASE_URL", service.url)
        yield service


@pytest.fixture
def open_meteo(monkeypatch):
    with OpenMeteoServer() as service:
        monkeypatch.setenv("OPEN_METEO_BASE_URL", service.url)
        yield service


@pytest.fixture
def batch_model(monkeypatch):
    with BatchModel({}) as server:
        monkeypatch.setenv("QWEN_ASSISTANT_BASE_URL", f"{server.url}/v1")
        monkeypatch.setenv("QWEN_ASSISTANT_MODEL", "openai:scripted")
        yield server
