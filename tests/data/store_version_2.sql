-- A store as version 2 wrote it, about project_version_1. Never edited: later releases must open it.
BEGIN TRANSACTION;
CREATE TABLE assistant_approvals (
        id INTEGER PRIMARY KEY AUTOINCREMENT, feedback_id BIGINT NOT NULL UNIQUE REFERENCES assistant_feedback,
        created_at DOUBLE PRECISION NOT NULL, approved_by TEXT NOT NULL, wording TEXT NOT NULL, sql TEXT NOT NULL);
CREATE TABLE assistant_audit (
        id INTEGER PRIMARY KEY AUTOINCREMENT, created_at DOUBLE PRECISION NOT NULL, request_id TEXT NOT NULL, user_id TEXT NOT NULL,
        role TEXT NOT NULL, question TEXT NOT NULL, sql TEXT NOT NULL, outcome TEXT NOT NULL);
CREATE TABLE assistant_conversations (
        id TEXT PRIMARY KEY, user_id TEXT NOT NULL, role TEXT NOT NULL, title TEXT NOT NULL,
        created_at DOUBLE PRECISION NOT NULL, updated_at DOUBLE PRECISION NOT NULL);
INSERT INTO "assistant_conversations" VALUES('conv_1798760776_20c9ba68','guest','user','What was the total fee last month?',1.79876077654023146627e+09,1.79876077655183625216e+09);
CREATE TABLE assistant_feedback (
        id INTEGER PRIMARY KEY AUTOINCREMENT, created_at DOUBLE PRECISION NOT NULL, user_id TEXT NOT NULL, role TEXT NOT NULL,
        day TEXT NOT NULL, question TEXT NOT NULL, sql TEXT, is_thumb_up BOOLEAN NOT NULL);
CREATE TABLE assistant_keys (
        id TEXT PRIMARY KEY, hash TEXT NOT NULL UNIQUE, created_at DOUBLE PRECISION NOT NULL,
        user_id TEXT NOT NULL, role TEXT NOT NULL, is_admin BOOLEAN NOT NULL);
CREATE TABLE assistant_schema (version INTEGER PRIMARY KEY);
INSERT INTO "assistant_schema" VALUES(1);
INSERT INTO "assistant_schema" VALUES(2);
CREATE TABLE assistant_turns (
        id INTEGER PRIMARY KEY AUTOINCREMENT, conversation_id TEXT NOT NULL REFERENCES assistant_conversations ON DELETE CASCADE,
        created_at DOUBLE PRECISION NOT NULL, question TEXT NOT NULL, context TEXT NOT NULL, answer TEXT NOT NULL);
INSERT INTO "assistant_turns" VALUES(1,'conv_1798760776_20c9ba68',1.79876077654023146627e+09,'What was the total fee last month?','{"question": "What was the total fee last month?", "reply": "From 1 to 28 February 2026, the fee was 125.\nRead as: total fee.", "answered_by": "sql_tool", "thread": [["What was the total fee last month?", []]], "days": []}','{"question": "What was the total fee last month?", "text": "From 1 to 28 February 2026, the fee was 125.\nRead as: total fee.", "conversation_id": "conv_1798760776_20c9ba68", "status": "answered", "written_by": "plain", "usage": {"model_calls": 0, "prompt_tokens": 0, "completion_tokens": 0}, "evidence": [{"tool": "sql_tool", "sql": "SELECT\n  SUM(fee) AS fee\nFROM lessons\nWHERE\n  day BETWEEN CAST(''2026-02-01'' AS DATE) AND CAST(''2026-02-28'' AS DATE)", "method": "planned", "columns": ["fee"], "fields": [{"name": "fee", "type": "number", "unit": null, "is_measure": true}], "rows": [[125]], "total_rows": 1, "is_limited": false, "periods": [{"start": "2026-02-01", "end": "2026-02-28"}], "derived": [], "notes": ["Read as: total fee."], "is_uncertain": false, "trace": [{"step": "plan", "reading": "Read as: total fee."}]}], "notices": [], "choices": []}');
INSERT INTO "assistant_turns" VALUES(2,'conv_1798760776_20c9ba68',1.79876077655183625216e+09,'by instrument','{"question": "by instrument", "reply": "The result (1 to 28 February 2026):\n- cello: fee 55\n- piano: fee 40\n- flute: fee 30\nRead as: total fee; by instrument.", "answered_by": "sql_tool", "thread": [["What was the total fee last month?", []], ["by instrument", []]], "days": []}','{"question": "What was the total fee last month? → by instrument", "text": "The result (1 to 28 February 2026):\n- cello: fee 55\n- piano: fee 40\n- flute: fee 30\nRead as: total fee; by instrument.", "conversation_id": "conv_1798760776_20c9ba68", "status": "answered", "written_by": "plain", "usage": {"model_calls": 0, "prompt_tokens": 0, "completion_tokens": 0}, "evidence": [{"tool": "sql_tool", "sql": "SELECT\n  instrument,\n  SUM(fee) AS fee\nFROM lessons\nWHERE\n  day BETWEEN CAST(''2026-02-01'' AS DATE) AND CAST(''2026-02-28'' AS DATE)\nGROUP BY\n  instrument\nORDER BY\n  SUM(fee) DESC", "method": "planned", "columns": ["instrument", "fee"], "fields": [{"name": "instrument", "type": "text", "unit": null, "is_measure": false}, {"name": "fee", "type": "number", "unit": null, "is_measure": true}], "rows": [["cello", 55], ["piano", 40], ["flute", 30]], "total_rows": 3, "is_limited": false, "periods": [{"start": "2026-02-01", "end": "2026-02-28"}], "derived": [{"kind": "total", "column": "fee", "rows": [], "value": "125"}, {"kind": "average", "column": "fee", "rows": [], "value": "41.666667"}, {"kind": "share", "column": "fee", "rows": [0], "value": "44.000000"}, {"kind": "share", "column": "fee", "rows": [1], "value": "32.000000"}, {"kind": "share", "column": "fee", "rows": [2], "value": "24.000000"}, {"kind": "difference", "column": "fee", "rows": [0, 1], "value": "15"}, {"kind": "change", "column": "fee", "rows": [0, 1], "value": "37.500000"}, {"kind": "change", "column": "fee", "rows": [1, 0], "value": "-27.272727"}, {"kind": "difference", "column": "fee", "rows": [0, 2], "value": "25"}, {"kind": "change", "column": "fee", "rows": [0, 2], "value": "83.333333"}, {"kind": "change", "column": "fee", "rows": [2, 0], "value": "-45.454545"}, {"kind": "difference", "column": "fee", "rows": [1, 2], "value": "10"}, {"kind": "change", "column": "fee", "rows": [1, 2], "value": "33.333333"}, {"kind": "change", "column": "fee", "rows": [2, 1], "value": "-25.000000"}], "notes": ["Read as: total fee; by instrument."], "is_uncertain": false, "trace": [{"step": "plan", "reading": "Read as: total fee; by instrument."}]}], "notices": [], "choices": []}');
CREATE TABLE assistant_unanswered (
        id INTEGER PRIMARY KEY AUTOINCREMENT, created_at DOUBLE PRECISION NOT NULL, user_id TEXT NOT NULL, role TEXT NOT NULL,
        day TEXT NOT NULL, question TEXT NOT NULL, reply TEXT NOT NULL);
CREATE INDEX assistant_conversations_by_owner ON assistant_conversations (user_id, role);
CREATE INDEX assistant_conversations_by_age ON assistant_conversations (updated_at);
CREATE INDEX assistant_turns_by_conversation ON assistant_turns (conversation_id, id);
CREATE INDEX assistant_feedback_by_owner ON assistant_feedback (user_id, role);
CREATE INDEX assistant_audit_by_age ON assistant_audit (created_at)
    ;
CREATE INDEX assistant_unanswered_by_age ON assistant_unanswered (created_at)
    ;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('assistant_turns',2);
COMMIT;
