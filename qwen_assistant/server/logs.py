"""The log: a JSON object a line, with the request's id and no secret."""

import json
import logging
import re
from contextvars import ContextVar

from qwen_assistant.server.replies import timestamp
from qwen_assistant.store.api_keys import KEY_PREFIX

REQUEST_ID = ContextVar("request_id", default="")

_TOKEN = rf"{KEY_PREFIX}[0-9a-f]{{8}}_[0-9a-f]+|eyJ[\w-]+\.[\w-]+\.[\w-]*"
_MIN_SECRET = 4


class JsonLogFormatter(logging.Formatter):
    """Formats a log record as one line of JSON, with secrets masked. Its `fields` attribute adds keys."""

    def __init__(self, secrets: list[str]) -> None:
        super().__init__()
        known = sorted((secret for secret in secrets if len(secret) >= _MIN_SECRET), key=len, reverse=True)
        self._secret = re.compile("|".join([*map(re.escape, known), _TOKEN]))

    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": timestamp(record.created),
            "level": record.levelname.lower(),
            "request_id": REQUEST_ID.get() or None,
            "message": record.getMessage(),
            **getattr(record, "fields", {}),
            "traceback": self.formatException(record.exc_info) if record.exc_info else None,
        }
        shown = {k: self._secret.sub("***", v) if isinstance(v, str) else v for k, v in entry.items() if v is not None}
        return json.dumps(shown, ensure_ascii=False)


def log_as_json(secrets: list[str]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLogFormatter(secrets))
    logging.getLogger().handlers = [handler]
    logging.captureWarnings(True)
    for name, level in (("qwen_assistant", logging.INFO), ("qwen_agent_logger", logging.WARNING)):
        logger = logging.getLogger(name)
        logger.handlers, logger.propagate = [], True
        logger.setLevel(level)
