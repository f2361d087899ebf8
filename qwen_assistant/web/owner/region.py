"""A project's country and time zone."""

import streamlit as st

from qwen_assistant.language.words import lexicon
from qwen_assistant.language.working_days import country_names
from qwen_assistant.project.region import ProjectRegion, region_for, save_region, zone_names
from qwen_assistant.web import widgets
from qwen_assistant.web.visit import VisitorSession


def show(visit: VisitorSession) -> None:
    """Of the owner's own project. A sample keeps its own."""
    if visit.project.is_sample:
        settings = visit.project.settings
        widgets.note(visit.say("region_of_sample", country=settings.country, time_zone=settings.time_zone))
    with st.form("region", border=False):
        chosen = _fields(visit, _current(visit))
        is_saved = st.form_submit_button(visit.say("save_setting"), type="primary")
    if is_saved:
        save_region(visit.site.for_uploads().project.own_folder, chosen)
        widgets.rerun_with(visit.say("setting_saved"))


def show_for_new_project(visit: VisitorSession) -> None:
    """The one beside a sample, until its first import. A change is saved at once, since the preview depends on it."""
    current = _current(visit)
    chosen = _fields(visit, current)
    if chosen != current:
        # A new country brings its zone along, which the owner can then change.
        is_new_country = chosen.country != current.country
        folder = visit.site.for_uploads().project.own_folder
        save_region(folder, region_for(chosen.country) if is_new_country else chosen)
        st.rerun()


def _current(visit: VisitorSession) -> ProjectRegion:
    settings = visit.site.own_settings()
    return ProjectRegion(settings.country, settings.time_zone) if settings else region_for()


def _fields(visit: VisitorSession, current: ProjectRegion) -> ProjectRegion:
    names = country_names()
    for name, _, code in (phrase.partition("=") for phrase, kind in lexicon("region") if kind == "chinese"):
        if visit.language == "zh" and code in names:
            names[code] = f"{name} {names[code]}"
    countries = list(dict.fromkeys([*names, current.country]))
    zones = list(dict.fromkeys([*zone_names(), current.time_zone]))
    left, right = st.columns(2)
    country = left.selectbox(
        visit.say("country"),
        countries,
        countries.index(current.country),
        lambda code: f"{names[code]} · {code}" if code in names else code,
    )
    return ProjectRegion(country, right.selectbox(visit.say("time_zone"), zones, zones.index(current.time_zone)))
