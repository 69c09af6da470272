"""Log records as one JSON object a line."""

import logging
from datetime import UTC, datetime

import orjson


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
