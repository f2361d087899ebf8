"""What a running server sends, and when. Every replica does the same, and the store decides which of them sends."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from qwen_assistant.briefing.sending import BriefingSender, DispatchResult, role_of, what_it_is
from qwen_assistant.errors import AssistantError
from qwen_assistant.project.project import Project
from qwen_assistant.project.settings import SETTINGS_FILE, load_settings

log = logging.getLogger(__name__)

_ROUND_SECONDS = 60
_ALERT_SECONDS = 900
_STOP_SECONDS = 5


def send_what_is_due(project: Project, with_alerts: bool = True) -> list[DispatchResult]:
    """Sends each recipient, once its time of day has come, the latest briefings that it lacks. Alerts go at once."""
    dispatches: list[DispatchResult] = []
    for name, recipient in project.settings.briefings.items():
        with closing(project.for_role(role_of(name, project))) as view:
            sender = BriefingSender(name, view, "later")
            if project.clock.now().time() >= recipient.at:
                dispatches += map(sender.send_briefing, recipient.every)
            dispatches += sender.send_alerts() if with_alerts else ()
    return dispatches


class BriefingScheduler:
    """The background loop that sends briefings and alerts.

    Each round opens the project anew, so it follows edits to the settings and to .env, and holds nothing open in
    between.
    """

    def __init__(self, folder: Path, today: str | None, has_own_store: bool) -> None:
        self._folder, self._today, self._has_own_store = folder, today, has_own_store
        self._alerts_at = 0.0
        self._reported = ""
        self.stopping = threading.Event()

    def run(self) -> None:
        while not self.stopping.is_set():
            self.one_round()
            self.stopping.wait(_ROUND_SECONDS)

    def one_round(self) -> None:
        try:
            for dispatch in self._send():
                _log(dispatch)
            self._reported = ""
        except Exception as error:
            # The next round tries again, and says nothing if it fails alike.
            if str(error) != self._reported:
                log.warning("Briefings are not being sent. %s", error, exc_info=not isinstance(error, AssistantError))
            self._reported = str(error)

    def _send(self) -> list[DispatchResult]:
        if not ((self._folder / SETTINGS_FILE).exists() and load_settings(self._folder, {}).briefings):
            return []
        if with_alerts := time.monotonic() >= self._alerts_at:
            self._alerts_at = time.monotonic() + _ALERT_SECONDS
        with closing(Project(self._folder, "none", self._today)) as project:
            if self._has_own_store:
                project.settings.store.url = None
            return send_what_is_due(project, with_alerts)


@contextmanager
def scheduling(folder: Path, today: str | None, has_own_store: bool = False) -> Iterator[None]:
    """Runs the scheduler in a thread, for the project in `folder`, which need not exist yet.

    `has_own_store` keeps it out of a shared store.
    """
    scheduler = BriefingScheduler(folder, today, has_own_store)
    thread = threading.Thread(target=scheduler.run, name="briefings", daemon=True)
    thread.start()
    try:
        yield
    finally:
        scheduler.stopping.set()
        thread.join(_STOP_SECONDS)


def _log(dispatch: DispatchResult) -> None:
    delivery = dispatch.delivery
    if dispatch.is_new:
        level = logging.INFO if delivery.state == "sent" else logging.WARNING
        what, cause = what_it_is(delivery, "en"), delivery.cause.get("en", "")
        log.log(level, "%s, to %s: %s. %s", what, delivery.recipient, delivery.state, cause)
