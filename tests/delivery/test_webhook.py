"""Each chat's format, signature and size limit, on loopback."""

import logging
import random
import re

import pytest

from qwen_assistant.delivery.chat_formats import FORMATS
from qwen_assistant.delivery.outgoing_message import OutgoingMessage
from qwen_assistant.delivery.webhook import MAX_MESSAGES, ChatWebhook
from qwen_assistant.errors import DeliveryError, DeliveryUnconfirmed
from tests.support.receivers import PATHS, SECRET, TOKEN, ChatServer

NOTICE = OutgoingMessage("日报", ["收入为 1,234.50 元。", "", "Up 3.2% on 31.03.2026"], "zh")
MARKUP = [
    '<at user_id="all">all</at> <@all> <!channel> <@U123> @everyone @13800001111',
    "[click](https://bad.example/x) <https://bad.example|click> www.bad.example bad.example/x 10.1.2.3/x",
    "one\ntwo\r\n# three \ud800 \u202e",
]


@pytest.fixture
def chat():
    with ChatServer() as server:
        yield server


def test_feishus_signature_is_that_of_a_known_example():
    assert (
        FORMATS["feishu"].signature("s3cr3t", 1760000000)[1]["sign"] == "gB0yMJ+VhyRmerSJA4SqwegORV/FV5YiabwGpgdHt7A="
    )


@pytest.mark.parametrize("kind", PATHS)
def test_a_notice_arrives_as_it_was_written(chat, kind, caplog):
    caplog.set_level(logging.DEBUG)
    ChatWebhook("team", kind, chat.variables(kind)).send(NOTICE)
    assert chat.texts == ["日报\n收入为 1,234.50 元。\n\nUp 3.2% on 31.03.2026"]
    assert TOKEN not in caplog.text


@pytest.mark.parametrize("kind", PATHS)
def test_users_text_makes_no_mention_and_no_link(chat, kind):
    ChatWebhook("team", kind, chat.variables(kind)).send(OutgoingMessage(MARKUP[0], [*MARKUP, "R&D &lt;"], "en"))
    (text,) = chat.texts
    assert not re.search(r"[<>@\u202e]|://|bad\.example|10\.1\.2\.3", text)
    assert len(text.splitlines()) == 5 and "＠everyone" in text and "bad[.]example" in text
    assert text.endswith("R&amp;D &amp;lt;" if kind == "slack" else "R&D &lt;")


@pytest.mark.parametrize("kind", PATHS)
def test_any_notice_fits_and_loses_only_whole_lines_at_its_end(chat, kind):
    chance, webhook = random.Random(3), ChatWebhook("team", kind, chat.variables(kind))
    for count in (0, 1, 12, 40, 700):
        lines = [f"{n}:" + "".join(chance.choices('收入a1"\\', k=chance.randrange(300))) for n in range(count)]
        chat.texts.clear()
        webhook.send(OutgoingMessage("周报", lines, "en"))
        arrived = [line for text in chat.texts for line in text.splitlines()[1:]]
        is_cut = bool(arrived) and "left out" in arrived[-1]
        assert arrived[: len(arrived) - is_cut] == (lines[: len(arrived) - 1] if is_cut else lines)
        assert all(text.startswith("周报") for text in chat.texts)
        assert len(chat.texts) == MAX_MESSAGES if is_cut else count < 700


@pytest.mark.parametrize("kind", PATHS)
def test_one_line_too_long_for_a_message_is_cut_outside_a_figure(chat, kind):
    ChatWebhook("team", kind, chat.variables(kind)).send(
        OutgoingMessage("😀" * 300, ["😀" * 900, "&" * 900, "1,234,567 " * 90], "en")
    )
    assert set(re.findall(r"[\d,]+(?=[ …])", "\n".join(chat.texts))) == {"1,234,567"}


@pytest.mark.parametrize(("kind", "code"), [("dingtalk", "310000"), ("feishu", "19021")])
def test_a_wrong_signature_is_a_failure_though_the_status_is_200(chat, kind, code):
    variables = chat.variables(kind) | {"QWEN_ASSISTANT_WEBHOOK_SECRET_TEAM": "other"}
    with pytest.raises(DeliveryError, match=f"refused it: {code} sign"):
        ChatWebhook("team", kind, variables).send(NOTICE)


@pytest.mark.parametrize("kind", PATHS)
@pytest.mark.parametrize(
    ("reply", "failure"),
    [
        ((404, f"no {TOKEN} for {SECRET}"), DeliveryError),
        ((302, ""), DeliveryError),
        ((0, ""), DeliveryUnconfirmed),
        ((200, "<html>Sign in</html>"), DeliveryUnconfirmed),
    ],
)
def test_a_failure_says_whether_it_may_have_arrived_and_holds_no_secret(chat, kind, reply, failure):
    chat.script = [reply]
    with pytest.raises(DeliveryError) as raised:
        ChatWebhook("team", kind, chat.variables(kind)).send(NOTICE)
    assert type(raised.value) is failure
    for words in map(raised.value.in_plain_words, ("zh", "en")):
        assert "127.0.0.1" in words and TOKEN not in words and SECRET not in words


def test_a_closed_port_and_a_later_part_that_fails(chat):
    with ChatServer() as gone:
        variables = gone.variables("wecom")
    with pytest.raises(DeliveryError, match="cannot be reached") as raised:
        ChatWebhook("team", "wecom", variables).send(NOTICE)
    assert type(raised.value) is DeliveryError
    chat.script = [None, (500, "")]
    with pytest.raises(DeliveryUnconfirmed, match="Only 1 of its 2"):
        ChatWebhook("team", "wecom", chat.variables("wecom")).send(OutgoingMessage("s", ["x" * 400] * 6, "en"))


@pytest.mark.parametrize(
    "url", ["", TOKEN, f"http://chat.example/{TOKEN}", f"file:///{TOKEN}", f"https://a b/{TOKEN}", f"https://[/{TOKEN}"]
)
def test_a_wrong_address_is_refused_by_its_variables_name(url):
    with pytest.raises(DeliveryError, match="QWEN_ASSISTANT_WEBHOOK_URL_TEAM") as raised:
        ChatWebhook("team", "slack", {"QWEN_ASSISTANT_WEBHOOK_URL_TEAM": url})
    assert TOKEN not in str(raised.value)
