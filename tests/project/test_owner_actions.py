"""What the owner's pages do to a project."""

from contextlib import closing
from datetime import date, datetime

import pytest

from qwen_assistant import QwenAssistant
from qwen_assistant.diagnosis import services_in_use
from qwen_assistant.errors import NotAllowed, UsageError
from qwen_assistant.ingest.modes import ImportPlan
from qwen_assistant.project import catalog_saving
from qwen_assistant.project.creation import create_empty_project
from qwen_assistant.project.document_adding import add_documents, preview_documents
from qwen_assistant.project.importing import ImportRequest, import_into, preview_import, sources_in
from qwen_assistant.project.project import Project
from qwen_assistant.project.region import ProjectRegion
from qwen_assistant.request_scope import RequestScope
from qwen_assistant.service import thumbs, training
from qwen_assistant.service.identity import Caller
from qwen_assistant.service.service import AssistantService, QuestionRequest
from qwen_assistant.sql.catalog.entries import Metric
from qwen_assistant.store.owner import UserInRole
from tests.support.projects import TODAY, edit

CLERK, OWNER = UserInRole("cat", "clerk"), Caller(UserInRole("olga", "owner"), is_admin=True)


@pytest.fixture
def project(new_shop):
    with closing(Project(new_shop, "none", TODAY)) as opened:
        yield opened


@pytest.fixture
def service(project):
    with closing(AssistantService(project)) as opened:
        yield opened


def ask(service, question, conversation_id=None):
    return service.ask(
        QuestionRequest(CLERK, question, "hybrid", conversation_id), RequestScope(), lambda _: None
    ).answer


def test_an_edit_keeps_comments_and_the_previous_text_and_applies_at_once(project):
    edit(project.catalog_file, "tables:\n", "# Ours.\ntables:\n")
    before, assistant = catalog_saving.read_catalog_text(project), QwenAssistant(project)
    assert assistant.ask("What was the moolah last month?").status != "answered"
    catalog_saving.edit_catalog(
        project, lambda catalog: catalog.tables["sales"].columns["amount"].names.append("moolah")
    )
    assert "120" in assistant.ask("What was the moolah last month?").text
    assert "# Ours.\n" in catalog_saving.read_catalog_text(project)
    assert project.path_of(catalog_saving.PREVIOUS_FILE).read_text(encoding="utf-8") == before
    with pytest.raises(UsageError, match="changed since"):
        catalog_saving.save_catalog_text(project, before, based_on=before)


def test_an_edit_that_would_break_a_question_is_not_saved(project):
    before = catalog_saving.read_catalog_text(project)
    for sql, cause in {"sum(nothing)": "nothing", "amount": "one figure", "sum(": "does not run"}.items():
        with pytest.raises(UsageError, match=cause):
            catalog_saving.edit_catalog(project, lambda c, sql=sql: c.metrics.update(m=Metric(table="sales", sql=sql)))
    for old, new, cause in [
        ("names: [工资]", "name: [工资]", "unknown key"),
        ("sum(pay)", "sum(wage)", "total pay"),
        ("standing_filter: delete_ts IS NULL", "standing_filter: nonsense(delete_ts)", "(?i)nonsense"),
        # Only the clerk's role names it.
        ("  scans:\n    columns:\n      pages: {measure: sum}\n", "", "scans"),
        ("date_column: day", "date_column: store_id", "is no date"),
        ("version: 2", "version: [", "catalog.yaml cannot be read"),
    ]:
        with pytest.raises(UsageError, match=cause):
            catalog_saving.save_catalog_text(project, before.replace(old, new), based_on=before)
    assert catalog_saving.read_catalog_text(project) == before


def test_a_samples_edit_is_kept_in_the_home_folder_and_unshares_an_anchor(park):
    with closing(Project("park", "none", TODAY)) as sample:
        shipped = sample.catalog_file
        text = shipped.read_bytes()
        try:
            catalog_saving.edit_catalog(
                sample, lambda c: c.tables["visit_flow"].columns["ticket_type"].names.append("x1")
            )
            tables = sample.database.catalog.tables
            assert ["x1" in tables[name].columns["ticket_type"].names for name in ("visit_flow", "ticket_sales")] == [
                True,
                False,
            ]
            assert shipped.read_bytes() == text
        finally:
            (sample.own_folder / "catalog.yaml").unlink(missing_ok=True)
        assert "x1" not in sample.database.catalog.tables["visit_flow"].columns["ticket_type"].names


def test_a_preview_changes_nothing_and_an_empty_project_takes_tables_and_documents(tmp_path):
    folder, notes, file = tmp_path / "new", tmp_path / "notes", tmp_path / "fees.csv"
    create_empty_project(folder, "new", ProjectRegion("GB", "UTC"))
    notes.mkdir()
    (notes / "hours.md").write_text("# Hours\n\nThe workshop opens at 9.\n")
    (notes / "old.doc").write_text("x")
    with closing(Project(folder, "none", TODAY)) as project:
        assistant = QwenAssistant(project)
        file.write_text("who,fee\nAnn,1\nBob,2\n")
        _, previews = preview_import(folder, ImportRequest(sources_in(file, {}), ImportPlan()), 1)
        assert (previews["fees"].columns, previews["fees"].rows) == (
            {"who": "VARCHAR", "fee": "BIGINT"},
            [("Ann", "1")],
        )
        readable, refused = preview_documents(project, notes)
        assert (len(readable.passages), readable.replaces, ".docx" in refused.problem) == (1, False, True)
        assert (project.database, project.library) == (None, None)

        import_into(folder, ImportRequest(sources_in(file, {}), ImportPlan()))
        add_documents(project, [notes / "hours.md"])
        file.write_text("who,fee\nCy,4\n")
        imported, previews = preview_import(folder, ImportRequest(sources_in(file, {}), ImportPlan("append")), 5)
        assert (imported.tables[0].rows, previews["fees"].rows) == (3, [("Cy", "4")])
        assert assistant.sql("SELECT sum(fee) FROM fees").rows == [(3,)]
        assert assistant.search("workshop opens")[0].source == "hours.md"
        assert preview_documents(project, notes)[0].replaces


def test_unanswered_questions_are_counted_and_one_can_be_given_its_query(service):
    for question in ("Any unicorns?", "How fat is the piggy bank?", "How fat is the piggy bank?", "Revenue of 青岛店"):
        ask(service, question)
    (miss, _), total = service.store.unanswered.find(10, 0)
    assert (miss.question, miss.times, total) == ("How fat is the piggy bank?", 2, 2)
    with pytest.raises(NotAllowed):
        training.answer_with(service, Caller(CLERK), miss, miss.question, "SELECT sum(amount) FROM sales")
    # It is tried in the role that asked.
    with pytest.raises(UsageError, match="role may see"):
        training.answer_with(service, OWNER, miss, miss.question, "SELECT sum(pay) FROM payroll")
    assert service.store.feedback.find(limit=10) == ([], 0)
    training.answer_with(service, OWNER, miss, miss.question, "SELECT sum(amount) AS takings FROM sales")
    assert "370" in ask(service, miss.question).text
    assert service.store.unanswered.find(10, 0)[1] == 1


def test_a_thumb_replaces_the_last_and_a_follow_up_comes_with_its_thread(service):
    first = ask(service, "Revenue by store name")
    rated = thumbs.RatedAnswer.of(CLERK, TODAY, "top 1", ask(service, "top 1", first.conversation_id).to_dict())
    assert rated.question == "Revenue by store name → top 1" and "SUM" in rated.sql
    for is_up, count in ((True, 1), (False, 1), (None, 0)):
        thumbs.give(service, rated, is_up)
        assert (thumbs.given(service, rated), service.store.feedback.find(limit=10)[1]) == (is_up, count)
    assert thumbs.RatedAnswer.of(CLERK, TODAY, "", ask(service, "Is parking free?").to_dict()).sql is None


def test_a_stored_turn_keeps_the_day_that_it_was_asked_on(new_shop):
    with closing(Project(new_shop, "none")) as project:
        assert project.clock.day_at(datetime.fromisoformat("2026-01-31T17:00+00:00").timestamp()) == date(2026, 2, 1)


def test_the_status_names_services_and_no_secret(new_shop, server, weather_server):
    with closing(Project(new_shop)) as project:
        used = services_in_use(project)
        assert (used["sql_writer"], used["weather"]) == (["dashscope:qwen-plus"], ["OpenWeather"])
        assert project.secrets and not any(secret in str(used) for secret in project.secrets)


def test_a_trial_fills_a_period_with_last_month(service):
    sql = "SELECT sum(amount) FROM sales WHERE day BETWEEN $start AND $end"
    question, result = training.trial(service, OWNER, "Piggy bank {period}", sql, 5)
    assert (question, result.rows) == ("Piggy bank last month", [(120,)])
