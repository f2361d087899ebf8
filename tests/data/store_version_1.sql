-- A store as version 1 wrote it, about the invented shop. Never edited: later releases must open it.
BEGIN TRANSACTION;
CREATE TABLE assistant_approvals (
        id INTEGER PRIMARY KEY AUTOINCREMENT, feedback_id BIGINT NOT NULL UNIQUE REFERENCES assistant_feedback,
        created_at DOUBLE PRECISION NOT NULL, approved_by TEXT NOT NULL, wording TEXT NOT NULL, sql TEXT NOT NULL);
INSERT INTO "assistant_approvals" VALUES(1,1,1.79822662517241239552e+09,'ann','What is the haul?','SELECT sum(amount) AS total FROM sales');
CREATE TABLE assistant_audit (
        id INTEGER PRIMARY KEY AUTOINCREMENT, created_at DOUBLE PRECISION NOT NULL, request_id TEXT NOT NULL, user_id TEXT NOT NULL,
        role TEXT NOT NULL, question TEXT NOT NULL, sql TEXT NOT NULL, outcome TEXT NOT NULL);
INSERT INTO "assistant_audit" VALUES(1,1.79822662489029407506e+09,'2561860985912c67','ann','clerk','Which store has the highest revenue in March?','SELECT
  stores.name AS "store name",
  SUM(sales.amount) AS revenue
FROM (
  SELECT
    *
  FROM sales
  WHERE
    delete_ts IS NULL
) AS sales
JOIN (
  SELECT
    *
  FROM stores
  WHERE
    delete_ts IS NULL
) AS stores
  ON sales.store_id = stores.id
WHERE
  sales.day BETWEEN CAST(''2026-03-01'' AS DATE) AND CAST(''2026-03-31'' AS DATE)
GROUP BY
  stores.id,
  stores.name
ORDER BY
  SUM(sales.amount) DESC
LIMIT 1','ran');
INSERT INTO "assistant_audit" VALUES(2,1.79822662517218947409e+09,'19be5e2ee0b2a3ca','ann','clerk','Approval of feedback 1','SELECT sum(amount) AS total FROM sales','ran');
CREATE TABLE assistant_conversations (
        id TEXT PRIMARY KEY, user_id TEXT NOT NULL, role TEXT NOT NULL, title TEXT NOT NULL,
        created_at DOUBLE PRECISION NOT NULL, updated_at DOUBLE PRECISION NOT NULL);
INSERT INTO "assistant_conversations" VALUES('conv_1798226624_d091faa8','ann','clerk','Which store has the highest revenue in March?',1.79822662489056491852e+09,1.79822662489056491852e+09);
CREATE TABLE assistant_feedback (
        id INTEGER PRIMARY KEY AUTOINCREMENT, created_at DOUBLE PRECISION NOT NULL, user_id TEXT NOT NULL, role TEXT NOT NULL,
        day TEXT NOT NULL, question TEXT NOT NULL, sql TEXT, is_thumb_up BOOLEAN NOT NULL);
INSERT INTO "assistant_feedback" VALUES(1,1.79822662495368862153e+09,'ann','clerk','2026-03-31','What is the haul?','SELECT sum(amount) AS total FROM sales',1);
CREATE TABLE assistant_keys (
        id TEXT PRIMARY KEY, hash TEXT NOT NULL UNIQUE, created_at DOUBLE PRECISION NOT NULL,
        user_id TEXT NOT NULL, role TEXT NOT NULL, is_admin BOOLEAN NOT NULL);
INSERT INTO "assistant_keys" VALUES('00000000','f62c1b83804c30f025e20728300d564de01583358f79793513161015929b30bf',1.79822662427058529857e+09,'ann','clerk',1);
CREATE TABLE assistant_schema (version INTEGER PRIMARY KEY);
INSERT INTO "assistant_schema" VALUES(1);
CREATE TABLE assistant_turns (
        id INTEGER PRIMARY KEY AUTOINCREMENT, conversation_id TEXT NOT NULL REFERENCES assistant_conversations ON DELETE CASCADE,
        created_at DOUBLE PRECISION NOT NULL, question TEXT NOT NULL, context TEXT NOT NULL, answer TEXT NOT NULL);
INSERT INTO "assistant_turns" VALUES(1,'conv_1798226624_d091faa8',1.79822662489056491852e+09,'Which store has the highest revenue in March?','{"question": "Which store has the highest revenue in March?", "reply": "The highest by revenue (1 to 31 March 2026): 青州店, revenue 120 yuan\nRead as: total revenue; by store name; the top 1 by revenue. The data runs from 10 January to 20 March 2026, so it covers only part of that period.", "answered_by": "sql_tool", "thread": [["Which store has the highest revenue in March?", ["青州店"]]]}','{"text": "The highest by revenue (1 to 31 March 2026): 青州店, revenue 120 yuan\nRead as: total revenue; by store name; the top 1 by revenue. The data runs from 10 January to 20 March 2026, so it covers only part of that period.", "conversation_id": "conv_1798226624_d091faa8", "status": "answered", "written_by": "plain", "usage": {"model_calls": 0, "prompt_tokens": 0, "completion_tokens": 0}, "evidence": [{"tool": "sql_tool", "sql": "SELECT\n  stores.name AS \"store name\",\n  SUM(sales.amount) AS revenue\nFROM (\n  SELECT\n    *\n  FROM sales\n  WHERE\n    delete_ts IS NULL\n) AS sales\nJOIN (\n  SELECT\n    *\n  FROM stores\n  WHERE\n    delete_ts IS NULL\n) AS stores\n  ON sales.store_id = stores.id\nWHERE\n  sales.day BETWEEN CAST(''2026-03-01'' AS DATE) AND CAST(''2026-03-31'' AS DATE)\nGROUP BY\n  stores.id,\n  stores.name\nORDER BY\n  SUM(sales.amount) DESC\nLIMIT 1", "method": "planned", "columns": ["store name", "revenue"], "rows": [["青州店", "120.0000"]], "total_rows": 1, "is_limited": false, "periods": [{"start": "2026-03-01", "end": "2026-03-31"}], "derived": [], "notes": ["Read as: total revenue; by store name; the top 1 by revenue.", "The data runs from 10 January to 20 March 2026, so it covers only part of that period."], "is_uncertain": false, "trace": [{"step": "plan", "reading": "Read as: total revenue; by store name; the top 1 by revenue."}]}], "notices": []}');
CREATE INDEX assistant_conversations_by_owner ON assistant_conversations (user_id, role);
CREATE INDEX assistant_conversations_by_age ON assistant_conversations (updated_at);
CREATE INDEX assistant_turns_by_conversation ON assistant_turns (conversation_id, id);
CREATE INDEX assistant_feedback_by_owner ON assistant_feedback (user_id, role);
CREATE INDEX assistant_audit_by_age ON assistant_audit (created_at)
    ;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('assistant_audit',2);
INSERT INTO "sqlite_sequence" VALUES('assistant_turns',1);
INSERT INTO "sqlite_sequence" VALUES('assistant_feedback',1);
INSERT INTO "sqlite_sequence" VALUES('assistant_approvals',1);
COMMIT;
