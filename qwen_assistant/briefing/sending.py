"""Sends each recipient its briefings and its threshold alerts, each of them once."""

import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal, TypeVar, get_args

from qwen_assistant.boards.board import PinBoard
from qwen_assistant.briefing.contents import Briefing, briefing_for, last_period, usual_language
from qwen_assistant.briefing.text import as_lines
from qwen_assistant.delivery.mail import Mailer
from qwen_assistant.delivery.outgoing_message import OutgoingMessage
from qwen_assistant.delivery.settings import SMTP_PASSWORD_VARIABLE, BriefingPeriod, webhook_variables
from qwen_assistant.delivery.webhook import ChatWebhook
from qwen_assistant.errors import AssistantError, DeliveryUnconfirmed, one_line
from qwen_assistant.language.error_wording import for_the_owner
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language
from qwen_assistant.project.project import Project
from qwen_assistant.project.settings import read_variables
from qwen_assistant.store.deliveries import DeliveryRecord

T = TypeVar("T")

ALERT = "alert"
# A server waits this long after a failure, and twice as long after each further one.
_RETRY_SECONDS = 300
_MAX_ATTEMPTS = 8
# Which earlier outcomes are sent again: a failure once its wait is over, a failure at once, or any.
Resend = Literal["later", "failed", "always"]


@dataclass(frozen=True)
class DispatchResult:
    """The stored record of one delivery, and whether this call made the attempt."""

    delivery: DeliveryRecord
    # False if an earlier run, or another replica, dealt with it.
    is_new: bool


def variables_of(project: Project) -> Mapping[str, str]:
    return read_variables(Path.cwd(), project.path_of(""))


def role_of(name: str, project: Project) -> str:
    """The recipient's role. Its settings may leave that out only where the project has a single role."""
    return project.settings.briefings[name].role or project.settings.default_role


def channel_for(name: str, project: Project) -> Mailer | ChatWebhook:
    """Raises DeliveryError for a variable that is missing or wrong."""
    recipient, smtp = project.settings.briefings[name], project.settings.smtp
    if recipient.by != "email":
        return ChatWebhook(name, recipient.by, variables_of(project))
    assert smtp, "The settings require it."
    return Mailer(smtp, recipient.to, variables_of(project))


class BriefingSender:
    """Sends briefings and alerts to one recipient in [briefings].

    Its methods record a failure and do not raise it, unless the store itself fails.
    """

    def __init__(self, name: str, view: Project, resend: Resend) -> None:
        """`view` is the project in the recipient's role."""
        self._name, self._view, self._resend = name, view, resend
        self._recipient = view.settings.briefings[name]
        self._deliveries = view.storage.open().deliveries

    def send_briefing(self, period: BriefingPeriod) -> DispatchResult:
        key = f"{period} {last_period(period, self._view.today)[0]}"
        return self._once(key, lambda: self._notice_of(briefing_for(self._board, period)))

    def send_alerts(self) -> Iterator[DispatchResult]:
        """Sends an alert for each pin past its threshold.

        A pin that has no figures just now is passed over. The briefing says why, and the next check tries again.
        """
        if not self._recipient.alerts:
            return
        for pin in (pin for pin in self._board.pins() if pin.threshold):
            if (result := self._board.run(pin)) and result.crossing:
                language = self._board.language
                subject = say("brief_alert_title", language, name=self._view.settings.name, pin=pin.title)
                notice = OutgoingMessage(subject, result.crossing.lines, language)
                yield self._once(f"{ALERT} {result.crossing.key} {pin.id}", notice)

    @cached_property
    def _board(self) -> PinBoard:
        """The role's board, not as an administrator sees it, so that no failure names a host or a file."""
        return PinBoard(self._view, None, False, self._recipient.language or usual_language(self._view))

    def _notice_of(self, briefing: Briefing) -> OutgoingMessage:
        if self._recipient.by != "email":
            return OutgoingMessage(briefing.title, as_lines(briefing), briefing.language)
        # Only a page waits for the charts' renderer to be imported.
        from qwen_assistant.briefing.html_page import as_html

        page = f"briefing-{briefing.period}-{briefing.days[0]}.html", as_html(briefing)
        return OutgoingMessage(
            briefing.title, as_lines(briefing), briefing.language, as_html(briefing, for_mail=True), page
        )

    def _once(self, key: str, notice: OutgoingMessage | Callable[[], OutgoingMessage]) -> DispatchResult:
        name, deliveries = self._name, self._deliveries
        earlier = deliveries.get(name, key)
        if earlier and not self._is_wanted_again(earlier):
            return DispatchResult(earlier, False)
        # It is written before it is claimed, so that a process killed meanwhile leaves it for the next.
        prepared = self._attempt(lambda: (channel_for(name, self._view), notice() if callable(notice) else notice))
        is_claimed = deliveries.claim(name, key, earlier.attempts if earlier else 0)
        if is_claimed:
            error = (
                prepared
                if isinstance(prepared, AssistantError)
                else self._attempt(lambda: prepared[0].send(prepared[1]))
            )
            self._record(key, error)
        delivery = deliveries.get(name, key)
        assert delivery, "This process or another has claimed it."
        return DispatchResult(delivery, is_claimed)

    def _is_wanted_again(self, earlier: DeliveryRecord) -> bool:
        if self._resend == "later":
            is_rested = time.time() - earlier.updated_at >= _RETRY_SECONDS * 2 ** min(
                earlier.attempts - 1, _MAX_ATTEMPTS
            )
            return earlier.state == "failed" and earlier.attempts < _MAX_ATTEMPTS and is_rested
        return earlier.state == "failed" or self._resend == "always"

    def _attempt(self, action: Callable[[], T]) -> T | AssistantError:
        try:
            return action()
        except AssistantError as error:
            return error
        except Exception as error:
            # Its message may quote the webhook's address.
            return AssistantError(f"{type(error).__name__}: {one_line(error, *self._secrets)}")

    @property
    def _secrets(self) -> list[str]:
        own = (*webhook_variables(self._name), SMTP_PASSWORD_VARIABLE)
        return [*self._view.secrets, *(value for name, value in variables_of(self._view).items() if name in own)]

    def _record(self, key: str, error: AssistantError | None) -> None:
        if error is None:
            self._deliveries.finish(self._name, key, "sent", {})
            return
        cause = {language: for_the_owner(error, language) for language in get_args(Language)}
        self._deliveries.finish(
            self._name, key, "unconfirmed" if isinstance(error, DeliveryUnconfirmed) else "failed", cause
        )


def what_it_is(delivery: DeliveryRecord, language: Language) -> str:
    """Describes a delivery without naming a pin, since whoever reads it may be in another role."""
    return say(f"brief_kind_{delivery.kind}", language, start=delivery.start)
