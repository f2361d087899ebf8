import pytest

from qwen_assistant import create_project
from tests.support.florist import write_florist


@pytest.fixture(scope="session")
def florist(tmp_path_factory, clean_environment):
    """A project, beside the files that it was made from. A test that changes it takes a copy."""
    folder = tmp_path_factory.mktemp("florist")
    return create_project(folder / "shop", write_florist(folder)).folder
