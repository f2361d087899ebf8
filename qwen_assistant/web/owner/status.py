"""Which models and services are in use, and whether they work."""

import streamlit as st

from qwen_assistant.diagnosis import diagnose, services_in_use
from qwen_assistant.language.messages import join
from qwen_assistant.web import sign_in, widgets
from qwen_assistant.web.owner import deliveries
from qwen_assistant.web.visit import VisitorSession


def show(visit: VisitorSession) -> None:
    project, language = visit.project, visit.language
    widgets.heading(visit.say("page_status"), visit.say("status_help"))
    access = visit.say("access_tokens" if sign_in.is_required(visit.site) else "access_local")
    rows = [
        (visit.say("project"), visit.say("status_project", name=visit.title, role=project.role, today=project.today)),
        (visit.say("access"), access),
        *(
            (visit.say(f"part_{part}"), join(names, language) or _lacking(visit, part))
            for part, names in services_in_use(project).items()
        ),
    ]
    with st.container(key="whole_table"):
        widgets.table([visit.say("part"), visit.say("in_use")], rows, language)
    if any(backend.is_starting for backend in project.models_by_job.backends):
        widgets.note(visit.say("model_starting").strip(), "notice")
    deliveries.show(visit)
    if st.button(visit.say("check"), icon=":material/stethoscope:"):
        with st.spinner(visit.say("checking")):
            findings = diagnose(project, language)
            found = [(visit.say(f"part_{f.part}"), visit.say(f"state_{f.state}"), f.detail) for f in findings]
        with st.container(key="whole_table_checks"):
            widgets.table([visit.say("part"), visit.say("state"), visit.say("detail")], found, language)


def _lacking(visit: VisitorSession, part: str) -> str:
    has_averages = part == "weather" and visit.project.settings.weather.averages
    return visit.say("averages_only" if has_averages else "none")
