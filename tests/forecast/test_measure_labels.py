from contextlib import closing

import pytest

from qwen_assistant.forecast.measures import measure_named
from qwen_assistant.project.project import Project
from tests.support.projects import TODAY


@pytest.mark.parametrize(("language", "label"), [("en", "number of sales records"), ("zh", "销售记录数")])
def test_a_table_that_is_called_records_says_so_once(shop_folder, language, label):
    with closing(Project(shop_folder, "none", TODAY)) as project:
        assert measure_named("sales", project.database, language)[2].name == label
