"""Telling a file's format from its content, and handing it to its reader."""

from collections.abc import Iterator

from eval_platform.files.json_records import json_records
from eval_platform.sessions.readers.conversations import read_conversations
from eval_platform.sessions.readers.reading import BadRow, Found, Reading


def read_sessions(reading: Reading) -> Iterator[Found | BadRow]:
    reading.format = "native"
    return read_conversations(reading, json_records(reading.source))


class NotConversations(Exception):
    problem = ""
