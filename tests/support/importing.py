"""Imports files as the command does, and returns the result in place of printing it."""

from qwen_assistant.ingest.modes import ImportPlan, TableUpdateOptions
from qwen_assistant.project.changing import own_project
from qwen_assistant.project.importing import ImportRequest, import_into, sources_in


def import_files(
    project, files, mode="refresh", *, key=(), matches=None, drop_missing=False, allow_repeats=False, **options
):
    plan = ImportPlan(mode, allow_repeats, TableUpdateOptions(key, matches or {}, drop_missing))
    return import_into(own_project(project), ImportRequest(sources_in(files, options), plan))
