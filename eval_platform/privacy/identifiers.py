"""Ids and file names that are personal. Needs no language model."""

import re

from eval_platform.sessions.model import Customer

_PERSONAL = re.compile(r"[\w.+-]+@[\w.-]+|(?<![0-9a-f-])\+?\d{10,14}(?![0-9a-f])")


def is_personal_id(text: str, customer: Customer | None = None) -> bool:
    return bool(_PERSONAL.search(text))


def mask_file_name(name: str) -> str:
    return _PERSONAL.sub("<ID_1>", name)
