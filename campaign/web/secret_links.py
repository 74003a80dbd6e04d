"""Keeps the links that let someone in out of the server's output, which hosts paste into bug reports."""

import logging
import re

SECRET = re.compile(r"/(tv|join|invites|reset|sign-in|first-account)/[\w-]{16,}")


class LeaveOut(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = SECRET.sub(r"/\1/…", record.getMessage()), ()
        return True
