"""On the Status page: who gets briefings, and what became of the latest."""

from datetime import datetime

import streamlit as st

from qwen_assistant.briefing.sending import channel_for, role_of, what_it_is
from qwen_assistant.errors import DeliveryError
from qwen_assistant.language.messages import join
from qwen_assistant.store.deliveries import DeliveryRecord
from qwen_assistant.web import widgets
from qwen_assistant.web.visit import VisitorSession

_LATEST = 10


def show(visit: VisitorSession) -> None:
    project = visit.project
    project.follow_edits()
    if not project.settings.briefings:
        return
    st.subheader(visit.say("deliveries"), anchor=False)
    with widgets.reporting(visit.say("failed")):
        for name in project.settings.briefings:
            _show_recipient(visit, name, project.storage.open().deliveries.latest(name, _LATEST))


def _show_recipient(visit: VisitorSession, name: str, latest: list[DeliveryRecord]) -> None:
    project, language = visit.project, visit.language
    recipient = project.settings.briefings[name]
    periods = join((visit.say(f"every_{period}") for period in recipient.every), language)
    when = (
        visit.say("sent_at", periods=periods, at=f"{recipient.at:%H:%M}") if periods else visit.say("sent_by_command")
    )
    by = visit.say(f"by_{recipient.by}")
    widgets.note(visit.say("recipient", name=name, by=by, role=role_of(name, project), when=when), "reading")
    try:
        channel_for(name, project)
        # A weekly briefing that went out does not make up for a daily one that did not.
        last_of_each = {delivery.kind: delivery for delivery in reversed(latest)}.values()
        if failure := next((own for own in last_of_each if own.state in ("failed", "unconfirmed")), None):
            widgets.problem(visit.say(f"delivery_problem_{failure.state}", name=name), _cause(visit, failure))
    except DeliveryError as error:
        widgets.problem(visit.say("delivery_problem_unset", name=name), error.in_plain_words(language))
    rows = [
        (
            what_it_is(delivery, language),
            f"{datetime.fromtimestamp(delivery.updated_at, project.clock.zone):%Y-%m-%d %H:%M}",
            visit.say(f"delivery_{delivery.state}"),
            _cause(visit, delivery),
        )
        for delivery in latest
    ]
    if rows:
        with st.container(key=f"whole_table_deliveries_{name}"):
            widgets.table([visit.say(key) for key in ("delivery", "delivery_time", "state", "detail")], rows, language)


def _cause(visit: VisitorSession, delivery: DeliveryRecord) -> str:
    return delivery.cause.get(visit.language, visit.say("delivery_interrupted") * (delivery.state == "unconfirmed"))
