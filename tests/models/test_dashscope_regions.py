import pytest

from qwen_assistant.cli.main import run
from qwen_assistant.project.settings import load_settings
from tests.support.projects import TODAY


@pytest.mark.parametrize(
    ("region", "workspace", "host"),
    [
        ("cn-beijing", None, "dashscope.aliyuncs.com"),
        ("ap-southeast-1", None, "dashscope-intl.aliyuncs.com"),
        ("us-east-1", None, "dashscope-us.aliyuncs.com"),
        ("cn-hongkong", None, "cn-hongkong.dashscope.aliyuncs.com"),
        ("eu-central-1", None, "dashscope-intl.aliyuncs.com"),
        ("ap-northeast-1", "ws-1", "ws-1.ap-northeast-1.maas.aliyuncs.com"),
        ("Singapore", "ws-1", "ws-1.ap-southeast-1.maas.aliyuncs.com"),
        ("new-region-1", "ws-1", "ws-1.new-region-1.maas.aliyuncs.com"),
    ],
)
def test_the_sdks_variables_name_the_host(shop_folder, region, workspace, host):
    variables = {"DASHSCOPE_REGION": region} | ({"DASHSCOPE_WORKSPACE": workspace} if workspace else {})
    assert load_settings(shop_folder, variables).models.dashscope_host == f"https://{host}"


@pytest.mark.parametrize(
    ("variable", "value", "words"),
    [("DASHSCOPE_REGION", "mars", "ap-southeast-1"), ("DASHSCOPE_WORKSPACE", "other.example/", "only letters")],
)
def test_a_wrong_one_stops_only_what_uses_dashscope(shop_folder, monkeypatch, capsys, variable, value, words):
    monkeypatch.setenv(variable, value)
    monkeypatch.setenv("DASHSCOPE_API_KEY", "sk-test")
    assert run(["ask", "上个月的收入是多少", "--project", str(shop_folder), "--model=none", f"--today={TODAY}"]) == 0
    assert run(["doctor", "--project", str(shop_folder)]) == 1
    printed = capsys.readouterr().out
    assert all(part in printed for part in ("ok      tables", "failed  model", variable, words))
