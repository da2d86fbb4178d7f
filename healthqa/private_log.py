"""Logs say where a fault happened, never what the data was."""

import logging
import traceback


class PrivateFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        # A message's arguments and an exception's text can hold health values, keys or questions.
        line = f"{self.formatTime(record)} {record.levelname} in {record.name}"
        kind, _, frames = record.exc_info or (None, None, None)
        if kind is None:
            return f"{line} ({record.funcName})"
        return f"{line}\n{''.join(traceback.format_tb(frames))}{kind.__qualname__}"
