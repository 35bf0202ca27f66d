"""Finding who a piece of raw text is about, when it cannot be read as a session."""

import re
from collections.abc import Iterator

_CONTACT = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+|\+?\(?\d[\d ().-]{8,20}\d")
_VALUE = re.compile(r'[^",;|\t\n\\:{}\[\]]+')
_QUOTED = re.compile(r'(?="([^"\\\n]{1,512})\\?")')
_AUTHOR = re.compile(r"\d(?: ?[AP]M)?(?: -|\]) ([^:\n]{1,100}):")


def contacts_in(text: str) -> Iterator[str]:
    """What could be a phone, a document's number or an e-mail address."""
    return (match[0] for match in _CONTACT.finditer(text))


def names_in(text: str) -> Iterator[str]:
    """Whatever could be an id: contacts, and whole values between quotes or separators."""
    yield from contacts_in(text)
    for pattern in (_VALUE, _QUOTED, _AUTHOR):
        yield from {value.strip() for value in pattern.findall(text) if len(value) <= 512} - {""}
