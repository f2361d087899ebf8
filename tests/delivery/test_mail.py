import pytest
from pydantic import ValidationError

from qwen_assistant.delivery.mail import Mailer
from qwen_assistant.delivery.outgoing_message import OutgoingMessage
from qwen_assistant.delivery.settings import SMTP_PASSWORD_VARIABLE, SmtpSettings
from qwen_assistant.errors import DeliveryError, DeliveryUnconfirmed
from qwen_assistant.project.settings import ProjectSettings
from tests.support.receivers import PASSWORD, MailServer, write_certificate

NOTICE = OutgoingMessage("日报", ["收入为 12 元。", ".", "end"], "zh", "<p>收入</p>", ("page.html", "<h1>日报</h1>"))
SMTP = {"host": "mail.example.com", "sender": "a@example.com"}


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    return write_certificate(tmp_path_factory.mktemp("tls") / "localhost.pem")


def mailer(server, security=None, to=("ann@example.com",), password=PASSWORD):
    settings = SmtpSettings(
        host="localhost", port=server.port, sender="bot@example.com", security=security or server.security, user="bot"
    )
    return Mailer(settings, to, {SMTP_PASSWORD_VARIABLE: password})


@pytest.mark.parametrize("security", ["starttls", "tls", "none"])
def test_a_mail_has_text_html_and_the_page(security, certificate, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    with MailServer(security, certificate) as server:
        mailer(server).send(NOTICE)
    ((to, mail),) = server.mails
    assert (to, mail["Subject"], server.logins) == (["ann@example.com"], "日报", [security != "none"])
    assert mail.get_body(("plain",)).get_content().splitlines() == NOTICE.lines
    assert mail.get_body(("html",)).get_content().strip() == NOTICE.html
    assert [(own.get_filename(), own.get_content().strip()) for own in mail.iter_attachments()] == [NOTICE.attachment]


@pytest.mark.parametrize(("offered", "wanted"), [("starttls", "starttls"), ("tls", "tls"), ("none", "starttls")])
def test_no_password_goes_to_a_server_that_is_not_trusted(offered, wanted, certificate):
    with MailServer(offered, certificate) as server, pytest.raises(DeliveryError, match=r"certificate|STARTTLS"):
        mailer(server, wanted).send(NOTICE)
    assert (server.logins, server.mails) == ([], [])


@pytest.mark.parametrize("subject", ["a\r\nBcc: eve@example.com", "=?utf-8?q?a=0D=0ABcc:_eve?="])
def test_a_subject_adds_no_header(subject):
    with MailServer() as server:
        mailer(server).send(OutgoingMessage(subject, ["x"], "en"))
    ((to, mail),) = server.mails
    assert (to, mail["Bcc"], "Bcc" in mail["Subject"]) == (["ann@example.com"], None, True)


def test_refusals_name_their_cause_and_not_the_password():
    with MailServer() as server:
        with pytest.raises(DeliveryError, match=r"535 \*\*\* is wrong"):
            mailer(server, password="hunter2").send(NOTICE)
        with pytest.raises(DeliveryError, match=r"nobody@example.com: 550") as raised:
            mailer(server, to=["nobody@example.com"]).send(NOTICE)
        assert type(raised.value) is DeliveryError
        with pytest.raises(DeliveryUnconfirmed, match=r"refused these addresses: nobody@example\.com"):
            mailer(server, to=["ann@example.com", "nobody@example.com"]).send(NOTICE)
        with pytest.raises(DeliveryError, match=f"{SMTP_PASSWORD_VARIABLE} is not set"):
            mailer(server, password="")
    assert [to for to, _ in server.mails] == [["ann@example.com"]]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"briefings": {"a": {"by": "email", "to": ["a@example.com"]}}}, r"needs an \[smtp\]"),
        ({"briefings": {"a": {"by": "email"}}, "smtp": SMTP}, "`to` lists"),
        ({"briefings": {"a": {"by": "email", "to": ["a@x.com, b@x.com"]}}, "smtp": SMTP}, "one address"),
        ({"briefings": {"a": {"by": "slack"}}, "roles": {"user": {}, "guest": {}}}, "needs a role"),
        ({"briefings": {"a": {"by": "slack", "role": "boss"}}}, "not among"),
        ({"briefings": {"a": {"by": "slack", "at": "08:00+02:00"}}}, "project's time zone"),
        ({"smtp": SMTP | {"user": "a", "security": "none"}}, "in the clear"),
    ],
)
def test_settings_that_cannot_work_are_refused(settings, cause):
    with pytest.raises(ValidationError, match=cause):
        ProjectSettings(name="", **settings)
