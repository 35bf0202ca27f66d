"""spaCy's entity recogniser, asked only about words that the lexicon and the context leave open."""

import threading
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from eval_platform.privacy.models import require_model

if TYPE_CHECKING:
    from spacy.language import Language

_STRETCH = 240
_MARGIN = 60
# The recogniser reads hashes, so the 600,000 stored strings need not be loaded.
_UNUSED = [
    "tok2vec",
    "tagger",
    "morphologizer",
    "parser",
    "senter",
    "lemmatizer",
    "attribute_ruler",
    "strings",
]
_LOCK = threading.Lock()


def is_person(language: str, text: str, position: int) -> bool | None:
    """Whether the entity at `position` is a person; None where the model sees no entity."""
    # Fixed stretches make the cost linear in a long text, and the answer independent of other texts.
    middle = position - position % _STRETCH
    offset = max(0, middle - _MARGIN)
    entities = _entities(language, text[offset : middle + _STRETCH + _MARGIN])
    return next((person for start, end, person in entities if start <= position - offset < end), None)


def load_recogniser(language: str) -> None:
    _entities(language, "Ana")


@lru_cache(maxsize=2048)
def _entities(language: str, text: str) -> tuple[tuple[int, int, bool], ...]:
    with _LOCK:
        nlp = _load(language)
        with nlp.memory_zone():
            entities = nlp(text.encode(errors="replace").decode()).ents
            return tuple((e.start_char, e.end_char, e.label_ in ("PER", "PERSON")) for e in entities)


@cache
def _load(language: str) -> "Language":
    import spacy

    return spacy.load(require_model(language), exclude=_UNUSED)
