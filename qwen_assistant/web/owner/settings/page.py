"""The model, the weather, and the country and time zone. What is saved applies at once, for everyone."""

import streamlit as st

from qwen_assistant.web import widgets
from qwen_assistant.web.owner import region
from qwen_assistant.web.owner.settings import model, weather
from qwen_assistant.web.visit import VisitorSession

_PARTS = {"model": model.show, "weather": weather.show, "calendar": region.show}


def show(visit: VisitorSession) -> None:
    widgets.heading(
        visit.say("page_settings"),
        visit.say("settings_beside_sample" if visit.site.uploads_folder else "settings_help"),
    )
    widgets.show_what_was_done()
    for tab, show_part in zip(st.tabs([visit.say(f"tab_{name}") for name in _PARTS]), _PARTS.values(), strict=True):
        with tab, widgets.reporting(visit.say("not_saved")):
            show_part(visit)
