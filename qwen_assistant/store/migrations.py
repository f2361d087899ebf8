"""The store's tables. A released step is never edited: a change is a new step, and the version is their count."""

from qwen_assistant.errors import StoreError
from qwen_assistant.language.error_wording import localized_error
from qwen_assistant.store.connections import StoreConnections

_VERSION = "SELECT coalesce(max(version), 0) FROM assistant_schema"
# Times are seconds since 1970.
STEPS = [
    """
    CREATE TABLE assistant_conversations (
        id TEXT PRIMARY KEY, user_id TEXT NOT NULL, role TEXT NOT NULL, title TEXT NOT NULL,
        created_at DOUBLE PRECISION NOT NULL, updated_at DOUBLE PRECISION NOT NULL);
    CREATE INDEX assistant_conversations_by_owner ON assistant_conversations (user_id, role);
    CREATE INDEX assistant_conversations_by_age ON assistant_conversations (updated_at);
    CREATE TABLE assistant_turns (
        id {serial}, conversation_id TEXT NOT NULL REFERENCES assistant_conversations ON DELETE CASCADE,
        created_at DOUBLE PRECISION NOT NULL, question TEXT NOT NULL, context TEXT NOT NULL, answer TEXT NOT NULL);
    CREATE INDEX assistant_turns_by_conversation ON assistant_turns (conversation_id, id);
    CREATE TABLE assistant_feedback (
        id {serial}, created_at DOUBLE PRECISION NOT NULL, user_id TEXT NOT NULL, role TEXT NOT NULL,
        day TEXT NOT NULL, question TEXT NOT NULL, sql TEXT, is_thumb_up BOOLEAN NOT NULL);
    CREATE INDEX assistant_feedback_by_owner ON assistant_feedback (user_id, role);
    CREATE TABLE assistant_approvals (
        id {serial}, feedback_id BIGINT NOT NULL UNIQUE REFERENCES assistant_feedback,
        created_at DOUBLE PRECISION NOT NULL, approved_by TEXT NOT NULL, wording TEXT NOT NULL, sql TEXT NOT NULL);
    CREATE TABLE assistant_keys (
        id TEXT PRIMARY KEY, hash TEXT NOT NULL UNIQUE, created_at DOUBLE PRECISION NOT NULL,
        user_id TEXT NOT NULL, role TEXT NOT NULL, is_admin BOOLEAN NOT NULL);
    CREATE TABLE assistant_audit (
        id {serial}, created_at DOUBLE PRECISION NOT NULL, request_id TEXT NOT NULL, user_id TEXT NOT NULL,
        role TEXT NOT NULL, question TEXT NOT NULL, sql TEXT NOT NULL, outcome TEXT NOT NULL);
    CREATE INDEX assistant_audit_by_age ON assistant_audit (created_at)
    """,
    """
    CREATE TABLE assistant_unanswered (
        id {serial}, created_at DOUBLE PRECISION NOT NULL, user_id TEXT NOT NULL, role TEXT NOT NULL,
        day TEXT NOT NULL, question TEXT NOT NULL, reply TEXT NOT NULL);
    CREATE INDEX assistant_unanswered_by_age ON assistant_unanswered (created_at)
    """,
    # Nothing tells where an earlier conversation was begun, so each counts as a person's, and stays.
    """
    ALTER TABLE assistant_conversations ADD COLUMN by_person BOOLEAN NOT NULL DEFAULT TRUE;
    ALTER TABLE assistant_feedback ADD COLUMN reply TEXT;
    ALTER TABLE assistant_feedback ADD COLUMN comment TEXT
    """,
    """
    CREATE TABLE assistant_pins (
        id {serial}, created_at DOUBLE PRECISION NOT NULL, user_id TEXT NOT NULL, role TEXT NOT NULL,
        position INTEGER NOT NULL, title TEXT NOT NULL, calls TEXT NOT NULL, shared_with TEXT NOT NULL, threshold TEXT);
    CREATE INDEX assistant_pins_by_board ON assistant_pins (user_id, role);
    CREATE TABLE assistant_deliveries (
        recipient TEXT NOT NULL, key TEXT NOT NULL, state TEXT NOT NULL, cause TEXT NOT NULL,
        attempts INTEGER NOT NULL, updated_at DOUBLE PRECISION NOT NULL, PRIMARY KEY (recipient, key))
    """,
]


def is_current(connections: StoreConnections) -> bool:
    with connections.reading() as transaction:
        has_version = transaction.run(connections.table_exists, "assistant_schema")
        return bool(has_version) and transaction.run(_VERSION) == [(len(STEPS),)]


def migrate(connections: StoreConnections) -> None:
    """All or nothing, and one process at a time. A store that is up to date is only read, so no writer is awaited."""
    if is_current(connections):
        return
    with connections.writing(lock="migrations") as transaction:
        transaction.run("CREATE TABLE IF NOT EXISTS assistant_schema (version INTEGER PRIMARY KEY)")
        ((version,),) = transaction.run(_VERSION)
        if version > len(STEPS):
            raise localized_error(
                StoreError, "store_too_new", store=connections.name, version=version, latest=len(STEPS)
            )
        for number, step in enumerate(STEPS[version:], version + 1):
            for statement in step.format(serial=connections.serial).split(";"):
                transaction.run(statement)
            transaction.run("INSERT INTO assistant_schema VALUES (?)", number)
