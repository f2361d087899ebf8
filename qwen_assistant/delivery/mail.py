"""Sends a notice through an SMTP server."""

import smtplib
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate, make_msgid

from qwen_assistant.delivery.outgoing_message import OutgoingMessage, inert
from qwen_assistant.delivery.settings import SMTP_PASSWORD_VARIABLE, SmtpSettings
from qwen_assistant.errors import DeliveryError, DeliveryUnconfirmed, one_line
from qwen_assistant.language.error_wording import localized_error
from qwen_assistant.network import tls_context

TIMEOUT_SECONDS: float = 30
_PORTS = {"starttls": 587, "tls": 465, "none": 25}
_REFUSALS = (smtplib.SMTPResponseException, smtplib.SMTPRecipientsRefused, smtplib.SMTPNotSupportedError)


class Mailer:
    def __init__(self, settings: SmtpSettings, to: Sequence[str], variables: Mapping[str, str]) -> None:
        """Raises DeliveryError if the password is missing."""
        self._settings, self._to = settings, to
        self._port = settings.port or _PORTS[settings.security]
        self._password = variables.get(SMTP_PASSWORD_VARIABLE, "")
        if settings.user and not self._password:
            raise localized_error(DeliveryError, "delivery_unset", variable=SMTP_PASSWORD_VARIABLE)
        if settings.user and not (settings.user + self._password).isascii():
            raise localized_error(DeliveryError, "delivery_not_ascii", variable=SMTP_PASSWORD_VARIABLE)

    def send(self, notice: OutgoingMessage) -> None:
        """Raises DeliveryError."""
        message, is_on_its_way = self._message(notice), False
        try:
            with closing(self._connect()) as server:
                if self._settings.security == "starttls":
                    server.starttls(context=tls_context())
                if self._settings.user:
                    server.login(self._settings.user, self._password)
                server.ehlo_or_helo_if_needed()
                is_on_its_way = True
                refused = server.send_message(message)
                # The message has been taken, however the farewell goes.
                with suppress(OSError):
                    server.quit()
        except _REFUSALS as error:
            raise self._error(DeliveryError, "delivery_refused", _reason_in(error)) from None
        except (OSError, UnicodeError) as error:
            if is_on_its_way:
                raise self._error(DeliveryUnconfirmed, "delivery_no_reply", error) from None
            raise self._error(DeliveryError, "delivery_unreachable", error) from None
        if refused:
            raise self._error(DeliveryUnconfirmed, "delivery_some_refused", ", ".join(refused))

    def _connect(self) -> smtplib.SMTP:
        host = self._settings.host
        if self._settings.security == "tls":
            return smtplib.SMTP_SSL(host, self._port, timeout=TIMEOUT_SECONDS, context=tls_context())
        return smtplib.SMTP(host, self._port, timeout=TIMEOUT_SECONDS)

    def _message(self, notice: OutgoingMessage) -> EmailMessage:
        message, sender = EmailMessage(SMTP.clone(cte_type="7bit")), self._settings.sender
        # The email package would decode =?utf-8?...?=, which can hold a line break.
        message["Subject"] = inert(notice.subject).replace("=?", "= ?")
        message["From"], message["To"] = sender, ", ".join(self._to)
        message["Date"], message["Message-ID"] = formatdate(localtime=True), make_msgid(domain=sender.split("@")[1])
        message["Auto-Submitted"] = "auto-generated"
        message.set_content("\n".join(map(inert, notice.lines)))
        if notice.html:
            message.add_alternative(notice.html, subtype="html")
        if notice.attachment:
            message.add_attachment(notice.attachment[1], subtype="html", filename=notice.attachment[0])
        return message

    def _error(self, kind: type[DeliveryError], key: str, detail: object) -> DeliveryError:
        where = f"SMTP ({self._settings.host}:{self._port})"
        return localized_error(kind, key, where=where, detail=one_line(detail, self._password, limit=160))


def _reason_in(error: smtplib.SMTPException) -> str:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return "; ".join(f"{address}: {code} {_text(text)}" for address, (code, text) in error.recipients.items())
    if isinstance(error, smtplib.SMTPResponseException):
        return f"{error.smtp_code} {_text(error.smtp_error)}"
    return str(error)


def _text(reply: bytes | str) -> str:
    return reply.decode(errors="replace") if isinstance(reply, bytes) else reply
