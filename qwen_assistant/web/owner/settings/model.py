"""Which model answers, and where it is."""

from typing import get_args

import streamlit as st

from qwen_assistant.language.messages import join
from qwen_assistant.models.settings import DASHSCOPE_HOSTS, without_account
from qwen_assistant.project.service_choices import ModelChoice, Provider, chosen_model
from qwen_assistant.project.service_variables import MODEL
from qwen_assistant.service.trials import list_models, try_model_choice
from qwen_assistant.service.warm_up import start_models
from qwen_assistant.web import widgets
from qwen_assistant.web.owner.settings import fields
from qwen_assistant.web.visit import VisitorSession


def show(visit: VisitorSession) -> None:
    project, providers = visit.project, get_args(Provider)
    in_use = list(dict.fromkeys(project.models_by_job.choices.values()))
    described = join((_described(visit, choice) for choice in in_use), visit.language)
    widgets.note(visit.say("model_in_use", model=described))
    fields.note_override(visit, "model", MODEL)
    if len(in_use) > 1:
        widgets.note(visit.say("several_models"), "notice")
    provider: Provider = st.selectbox(
        visit.say("provider"),
        providers,
        providers.index(chosen_model(project.service_variables).provider),
        lambda provider: visit.say(f"provider_{provider}"),
        key=fields.list_key(visit, "provider"),
    )
    show_provider(visit, provider)


def show_provider(visit: VisitorSession, provider: Provider) -> None:
    """Its fields, with Test and Save."""
    project = visit.project
    widgets.note(visit.say(f"about_provider_{provider}"))
    choice = _typed(visit, chosen_model(project.service_variables, provider))
    with fields.buttons(visit, "model", can_test=provider != "none") as (is_tested, is_saved):
        if is_tested:
            waiting = visit.say("testing") + visit.say("model_starting") * (provider == "local")
            fields.show_test(visit, lambda: try_model_choice(project, choice), waiting)
        if is_saved:
            message = fields.save(visit, choice)
            start_models(visit.service)
            fields.finish(message)


def _typed(visit: VisitorSession, current: ModelChoice) -> ModelChoice:
    provider, address, key, name = current.provider, "", "", ""
    if slot := current.slot:
        address = _region(visit, current.address) if provider == "dashscope" else _server(visit, current.address)
        in_use = without_account(slot.address_in(visit.project.settings) or "")
        fields.note_override(visit, "address", *slot.address_variables, value=in_use)
        key = fields.key_field(visit, slot, visit.say("key" if provider == "dashscope" else "key_if_any"))
    if provider == "openai" and (listed := _listed(visit, ModelChoice(provider, "", address, key))):
        address, names = listed
        position = names.index(current.name) if current.name in names else 0
        name = st.selectbox(visit.say("model_name"), names, position, accept_new_options=True) or ""
    elif provider != "none":
        title = visit.say("model_file" if provider == "local" else "model_name")
        name = st.text_input(title, current.name, key=fields.field_key(f"name_{provider}"))
    return ModelChoice(provider, name, address, key)


def _listed(visit: VisitorSession, server: ModelChoice) -> tuple[str, list[str]] | None:
    """The address of the server's API and its models, once the owner has asked for them."""
    known = st.session_state.setdefault(fields.field_key("listed"), {})
    if st.button(visit.say("list_models"), "list_models"):
        known.clear()
        with widgets.reporting(visit.say("models_not_listed")):
            address, names = list_models(visit.project, server)
            widgets.note(visit.say("models_found" if names else "no_models_found", count=len(names)))
            known[server.address] = (address, names) if names else None
    listed: tuple[str, list[str]] | None = known.get(server.address)
    return listed


def _server(visit: VisitorSession, current: str) -> str:
    return st.text_input(
        visit.say("address"), current, key=fields.field_key("server"), placeholder="http://localhost:11434/v1"
    )


def _region(visit: VisitorSession, current: str) -> str:
    names = {host: visit.say(f"region_{region}") for region, host in DASHSCOPE_HOSTS.items()}
    names[""] = visit.say("region_other")
    position = list(names).index(current if current in names else "")
    chosen = st.selectbox(
        visit.say("dashscope_region"), names, position, names.__getitem__, key=fields.list_key(visit, "region")
    )
    return chosen or st.text_input(
        visit.say("address"), "" if current in names else current, key=fields.field_key("host")
    )


def _described(visit: VisitorSession, choice: str) -> str:
    provider, _, name = choice.partition(":")
    return " · ".join(filter(None, (visit.say(f"provider_{provider}"), name)))
