"""What goes into the log, and its form as one JSON object a line."""

import logging
from datetime import UTC, datetime

import orjson


class WithoutWaits(logging.Filter):
    """Django logs every 503 as an error, with no cause. Ours ask the client to wait.

    A deal in preparation is no fault, and whoever finds storage away logs that with its cause.
    """

    def filter(self, record: logging.LogRecord) -> bool:
        return getattr(record, "status_code", None) != 503


class JsonLines(logging.Formatter):
    """A record's own fields come in `extra={"fields": {...}}`."""

    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "message": record.getMessage().encode(errors="replace").decode(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            trace = self.formatException(record.exc_info)
            entry["exception"] = trace.encode(errors="replace").decode()
        return orjson.dumps(entry, default=str).decode()
