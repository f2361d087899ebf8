"""Which project a new browser opens, and what the owner's pages may say."""

import re
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml

from qwen_assistant.service.identity import Caller
from qwen_assistant.store.owner import UserInRole
from qwen_assistant.web import site, visit
from tests.support.importing import import_files
from tests.support.projects import TODAY

MESSAGES = Path(site.__file__).parents[1] / "language" / "messages"


@pytest.fixture(scope="module")
def sites(clean_environment, tmp_path_factory):
    """One that was started with no project, and one on the sample by name."""
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("QWEN_ASSISTANT_HOME", str(home))
        patch.setattr(site, "warm_up", lambda _: None)
        opened = {
            name: site.WebAppState(site.WebAppOptions(name, "none", str(TODAY), None, None, False))
            for name in (None, "park")
        }
        folder = opened[None].for_uploads().project.own_folder
        assert not opened[None].has_uploads
        (home / "fees.csv").write_text("who,fee\nAnn,1\n")
        import_files(folder, home / "fees.csv")
        yield opened
    for each in opened.values():
        each.close()


class Session(dict):
    __getattr__, __setattr__ = dict.__getitem__, dict.__setitem__


@pytest.mark.parametrize(
    ("named", "cookie", "is_owner", "opens_uploads"),
    [
        (None, "", True, True),
        (None, "sample", True, False),
        ("park", "", True, False),
        ("park", "my-data", True, True),
        (None, "", False, False),
        (None, "my-data", False, False),
    ],
)
def test_only_the_owner_opens_the_uploads(sites, monkeypatch, named, cookie, is_owner, opens_uploads):
    monkeypatch.setattr(visit, "st", SimpleNamespace(session_state=Session()))
    monkeypatch.setattr(visit.browser, "recalled", lambda _: cookie)
    found = visit.visit_of(sites[named], Caller(UserInRole("li", "visitor"), is_owner), "en", lambda: None)
    assert found.project.is_sample != opens_uploads


def test_no_message_of_the_settings_or_the_catalog_names_a_flag_or_a_variable():
    """Those too that show only on a failure, or in a tooltip."""
    files = [MESSAGES / name for name in ("web.yaml", "settings.yaml", "catalog_edits.yaml")]
    messages = [message for file in files for message in yaml.load(file.read_text("utf-8"), yaml.CSafeLoader).values()]
    assert re.findall(r"--[a-z]+|[A-Z]{2,}_[A-Z]+", str(messages)) == []
