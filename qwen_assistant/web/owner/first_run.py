"""Offers the owner the choice of model above the chat, which answers with none until that is made."""

from typing import get_args

import streamlit as st

from qwen_assistant.language.messages import say
from qwen_assistant.project.service_choices import Provider
from qwen_assistant.web import widgets
from qwen_assistant.web.owner.settings import fields, model
from qwen_assistant.web.visit import VisitorSession


def show(visit: VisitorSession) -> None:
    project = visit.project
    # One container either way, so that what follows keeps its place on the page.
    with st.container(key="first_run"):
        if message := st.session_state.pop("done", None):
            widgets.success(message)
        if project.models_by_job.backends or not project.service_variables.configuration().awaits_model_choice:
            return
        with st.container(border=True), widgets.reporting(visit.say("not_saved")):
            provider: Provider | None = st.radio(
                say("first_run_title", visit.language),
                get_args(Provider),
                None,
                lambda provider: widgets.label(say(f"first_run_{provider}", visit.language), limit=200),
                key=fields.list_key(visit, "first_run"),
            )
            if provider:
                model.show_provider(visit, provider)
            else:
                widgets.note(visit.say("no_model_meanwhile"))
