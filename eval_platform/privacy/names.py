"""Finds people's names from the lexicon, their case and their context, and asks spaCy about the rest."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from eval_platform.privacy import name_cues as cues
from eval_platform.privacy.findings import Finding, finding
from eval_platform.privacy.lexicon import lexicon_for
from eval_platform.privacy.ner import is_person
from eval_platform.privacy.text import BLANK, occurrences, preceded_by
from eval_platform.privacy.word_lists import (
    CASED,
    COMMON,
    FUNCTION,
    GIVEN,
    MOSTLY_WORD,
    NAMEISH,
    NEVER,
    PARTICLES,
    PROPER,
    RARE,
    SURNAME,
    WORD,
    word_list,
)

TOKEN = re.compile(r"(?:[od]'(?=[a-z]{3}))?[^\W\d_]+(?:-[^\W\d_]+)*")
_ANNOUNCES = re.compile(r"nome|name|cham[oa]|\b(?:[sd]ra?|mrs?|ms|dona)\b")
_SENTENCE_START = re.compile(r"(?:\A|[.!?:\n|•]|[^\x00-\u2000]|- )[ *_\"'(\[>#-]*\Z")
_LONGEST_NAME = 10


class Token(NamedTuple):
    start: int
    end: int
    word: str
    traits: int
    title: bool
    upper: bool


def find_names(text: str, view: str, language: str) -> list[Finding]:
    lexicon = lexicon_for(language)
    known = lexicon.known
    # Most messages hold only ordinary words, and leave here.
    if all(
        known.get(word, 0) & (WORD | NAMEISH) == WORD or known.get(word, 0) & NEVER
        for word in TOKEN.findall(view)
    ):
        if not _ANNOUNCES.search(view):
            return []
    tokens = []
    for match in TOKEN.finditer(view):
        start, end = match.span()
        written = text[start:end]
        upper = written.isupper()
        traits = lexicon.traits(match[0], written)
        tokens.append(Token(start, end, match[0], traits, written[0].isupper() and not upper, upper))
    return list(_Search(text, view, language, tokens).names())


def in_idiom(view: str, start: int, end: int) -> bool:
    nearby = cues.IDIOM.finditer(view, max(0, start - 16), end + 12)
    return any(match.start() <= start and end <= match.end() for match in nearby)


class _Search:
    def __init__(self, text: str, view: str, language: str, tokens: list[Token]) -> None:
        self.text, self.view, self.language, self.tokens = text, view, language, tokens
        words = [token for token in tokens if token.traits & (FUNCTION | COMMON) and len(token.word) > 1]
        self.shouting = sum(token.upper for token in words) * 2 > len(words)
        # Where Every Word Is Capitalised, a capital says nothing.
        self.headline = len(words) > 2 and sum(token.title for token in words) * 3 > len(words) * 2
        self.announces = bool(_ANNOUNCES.search(view))

    def names(self) -> Iterator[Finding]:
        index = floor = 0
        while index < len(self.tokens):
            if self._starts_name(index):
                first, last = self._first(index, floor), self._last(index)
                yield self._with_title(self.tokens[first].start, self.tokens[last].end)
                index, floor = last, last + 1
            index += 1

    def _with_title(self, start: int, end: int) -> Finding:
        """Takes in "Sra." and initials, which would narrow down who it is."""
        name = finding(self.view, start, end, "NAME")
        before = preceded_by(cues.PREFIX, self.view, start, 16)
        if before and (before["title"] or self.text[before.start()].isupper()):
            start = before.start()
        initial = cues.LAST_INITIAL.match(self.text, end)
        return name._replace(start=start, end=initial.end() if initial and not self.shouting else end)

    def _starts_name(self, index: int) -> bool:
        token = self.tokens[index]
        traits = token.traits
        if traits & NEVER or len(token.word) < 2:
            return False
        if traits & WORD and not traits & NAMEISH:
            return (self.announces and self._announced_word(token)) or self._stage_name(index)
        if self._in_code(token) or self._in_place(index):
            return False
        if token.upper and len(token.word) <= 3 and not self.shouting:
            # More often an acronym or an airport: MIA.
            return bool(traits & GIVEN) and (self._cued(token) or self._followed_by_surname(index))
        if traits & WORD:
            return not in_idiom(self.view, token.start, token.end) and self._word_is_name(index)
        if traits & GIVEN and not traits & CASED:
            return True
        if self._after(cues.INTRODUCTION, token) or self._after(cues.TITLE, token):
            return True
        return self._likely_is_name(index) if traits & NAMEISH else self._stranger_is_name(index)

    def _announced_word(self, token: Token) -> bool:
        if token.title and not self.headline:
            return self._after(cues.INTRODUCTION, token) or self._after(cues.TITLE, token)
        return not token.traits & COMMON and self._after(cues.OWN_NAME, token)

    def _stage_name(self, index: int) -> bool:
        """Two capitalised English words, such as Tiger Woods."""
        token = self.tokens[index]
        if self.language != "en" or not token.title or self.headline:
            return False
        follower = self._neighbour(index, 1)
        if (
            not follower
            or not follower.title
            or follower.traits & NEVER
            or token.traits & follower.traits & COMMON
        ):
            return False
        return bool(follower.traits & NAMEISH or self._marked(token)) and bool(self._model(token))

    def _word_is_name(self, index: int) -> bool:
        """Rosa, Luz, Leite, Will."""
        token = self.tokens[index]
        traits, capital = token.traits, self._marked(token)
        if self._after(cues.INTRODUCTION, token) or self._after(cues.TITLE, token):
            return bool(traits & (GIVEN | SURNAME)) or token.title
        follower = self._neighbour(index, 1)
        if not traits & GIVEN:
            if token.upper and not self.shouting and not traits & COMMON and self._after(cues.OFFICE, token):
                return True
            if not token.title or self.headline:
                firm = traits & SURNAME and not traits & COMMON and self._after(cues.FIRM, token)
                return bool(
                    firm or (traits & SURNAME and self._after(cues.ELDER, token) and self._acts(token))
                )
            if self._after(cues.FIRM, token) or self._after(cues.OFFICE, token):
                return bool(traits & SURNAME) or not traits & COMMON
            if traits & SURNAME and (self._acts(token) or self._greeted(token)):
                return True
            paired = follower is not None and follower.title and not follower.traits & NEVER
            return bool((paired or (capital and traits & SURNAME)) and self._model(token))
        rare = traits & MOSTLY_WORD
        if self._after(cues.FIRM, token) and (capital or self.language == "pt" or not rare):
            return True
        if self._greeted(token) and (capital or not rare):
            return True
        if self._acts(token) and (token.title or not rare or self._after(cues.ARTICLE, token)):
            return True
        if self._followed_by_surname(index):
            return True
        if capital and not self._after(cues.LOCATIVE, token):
            if self.language == "pt" and (not rare or self._after(cues.ARTICLE, token)):
                return not rare or not self._in_title(index)
            return self._model(token) is not False if not rare else bool(self._model(token))
        if rare:
            return False
        if cues.ADDRESSED.match(self.view, token.end) or self.view.strip(" .") == token.word:
            return True
        if self.language == "en":
            return bool(self._model(token)) if token.title else self._after(cues.TOLD, token)
        return not traits & COMMON and self._after(cues.ARTICLE, token) and token.word not in cues.NOUNS

    def _followed_by_surname(self, index: int) -> bool:
        token, follower = self.tokens[index], self._neighbour(index, 1)
        if follower and follower.word in PARTICLES and not token.traits & MOSTLY_WORD:
            follower = self._neighbour(index + 1, 1)
            return follower is not None and follower.traits & (SURNAME | NEVER | COMMON) == SURNAME
        if follower is None or follower.traits & NEVER:
            return False
        if token.title and follower.title and not self.headline:
            return bool(follower.traits & (GIVEN | SURNAME)) or not follower.traits & WORD
        if token.traits & MOSTLY_WORD and self.language == "en":
            return follower.traits & (SURNAME | WORD) == SURNAME
        if follower.traits & WORD:
            return bool(follower.traits & SURNAME) and not (
                token.traits & MOSTLY_WORD or follower.traits & COMMON
            )
        return bool(follower.traits & (GIVEN | SURNAME))

    def _likely_is_name(self, index: int) -> bool:
        """Menezes, Neymar, Josivaldo: the lexicon takes it for a name and knows no other meaning."""
        token = self.tokens[index]
        traits = token.traits
        if self._cued(token) or self._followed_by_name(index) or self._family_name_follows(index):
            return True
        if not traits & GIVEN and self._after(cues.LOCATIVE, token):
            return token.title and bool(self._model(token))
        if token.title:
            doubtful = (traits & CASED and traits & (GIVEN | RARE) != GIVEN) or (
                traits & RARE and len(token.word) < 5
            )
            return not doubtful or self._marked(token) or bool(self._model(token))
        if len(token.word) < 4 or traits & CASED:
            return bool(traits & GIVEN) and self._after(cues.LIGHT, token)
        return not traits & RARE or self._after(cues.LIGHT if self.language == "pt" else cues.TOLD, token)

    def _stranger_is_name(self, index: int) -> bool:
        """A word that no vocabulary has, or has only as some capitalised thing."""
        token = self.tokens[index]
        unknown = not token.traits
        if len(token.word) < 3:
            return False
        if (unknown or token.traits & RARE) and self._family_name_follows(index):
            return True
        if token.title and not self.headline:
            if self._cued(token):
                return True
            if unknown and self._marked(token) and not self._after(cues.LOCATIVE, token):
                return True
            if token.traits & RARE or unknown:
                verdict = self._model(token)
                if verdict or (verdict is not None and unknown and self.language == "en"):
                    return True
                return self.language == "pt" and self._after(cues.ARTICLE, token) and verdict is None
            return not self._after(cues.LOCATIVE, token) and bool(self._model(token))
        if token.upper and not self.shouting:
            return len(token.word) > 4 and (unknown or bool(token.traits & RARE)) and self._cued(token)
        plausible = unknown or (self.language == "pt" and token.traits & RARE)
        return bool(plausible) and len(token.word) > 3 and self._cued(token)

    def _first(self, index: int, floor: int) -> int:
        """Takes in an unusual first name before the part that gave the name away."""
        while index > floor and (before := self._neighbour(index, -1)):
            token, traits = self.tokens[index], before.traits
            same_case = (before.title, before.upper) == (token.title, token.upper)
            if traits & NEVER or not same_case or len(before.word) < 3:
                break
            if traits & WORD:
                joins = traits & GIVEN and (before.title or not traits & MOSTLY_WORD)
                joins = joins or (traits & NAMEISH and self._marked(before))
            else:
                joins = (
                    traits & NAMEISH
                    or before.title
                    or before.upper
                    or (not traits and token.traits & SURNAME)
                )
            if not joins:
                break
            index -= 1
        return index

    def _last(self, index: int) -> int:
        first = index
        while index - first < _LONGEST_NAME:
            step = index + 1
            # Particles and initials belong to the name only if more of it follows.
            while step < min(len(self.tokens), index + 4) and self._is_link(step):
                step += 1
            if step >= len(self.tokens) or not self._touches(step) or not self._continues(index, step):
                break
            index = step
        return index

    def _is_link(self, index: int) -> bool:
        token = self.tokens[index]
        initial = (
            len(token.word) == 1 and token.upper and (not self.shouting or self.view[token.end :][:1] == ".")
        )
        return (token.word in PARTICLES or initial) and self._touches(index)

    def _touches(self, index: int) -> bool:
        before = self.tokens[index - 1]
        gap = self.view[before.end : self.tokens[index].start]
        return gap in (" ", "  ") or (len(before.word) == 1 and gap in (".", ". ", " . "))

    def _continues(self, last: int, index: int) -> bool:
        before, token = self.tokens[last], self.tokens[index]
        traits, direct = token.traits, index == last + 1
        if traits & NEVER or len(token.word) < 2 or self._in_code(token):
            same_case = (token.title and before.title) or (token.upper and before.upper and not self.shouting)
            return same_case and traits & PROPER > 0 and direct and not self.headline
        capital = (token.title and not self.headline) or (token.upper and before.upper and not self.shouting)
        if traits & WORD:
            if traits & SURNAME or (traits & GIVEN and (not traits & MOSTLY_WORD or not direct)):
                fits = capital or not before.title or self.headline or not traits & (COMMON | MOSTLY_WORD)
                return fits and (capital or not in_idiom(self.view, token.start, token.end))
            return capital and (bool(traits & NAMEISH) or (direct and not traits & COMMON))
        if traits & NAMEISH or capital:
            return True
        return direct and len(token.word) > 3 and not before.title and (not traits or self.language == "pt")

    def _family_name_follows(self, index: int) -> bool:
        """As in "rosimara dos santos"."""
        if not ((link := self._neighbour(index, 1)) and link.word in ("da", "de", "do", "das", "dos")):
            return False
        follower = self._neighbour(index + 1, 1)
        if follower is None or not follower.traits & SURNAME or follower.traits & NEVER:
            return False
        return not follower.traits & WORD or follower.word in cues.FAMILY_NAMES

    def _followed_by_name(self, index: int) -> bool:
        follower = self._neighbour(index, 1)
        return follower is not None and follower.traits & (GIVEN | SURNAME) > 0 and not follower.traits & WORD

    def _neighbour(self, index: int, step: int) -> Token | None:
        other = index + step
        return (
            self.tokens[other] if 0 <= other < len(self.tokens) and self._touches(max(index, other)) else None
        )

    def _cued(self, token: Token) -> bool:
        if self._after(cues.FIRM, token) or self._after(cues.OFFICE, token):
            return True
        return self._greeted(token) or self._acts(token)

    def _greeted(self, token: Token) -> bool:
        paused = token.title or cues.PAUSE.match(self.view, token.end)
        return bool(paused) and self._after(cues.GREETING, token)

    def _acts(self, token: Token) -> bool:
        return bool(cues.ACTS.match(self.view, token.end))

    def _after(self, cue: re.Pattern[str], token: Token) -> bool:
        return bool(preceded_by(cue, self.view, token.start, 36))

    def _marked(self, token: Token) -> bool:
        """Capitalised where an ordinary word would not be."""
        return (
            token.title and not self.headline and not preceded_by(_SENTENCE_START, self.view, token.start, 12)
        )

    def _in_title(self, index: int) -> bool:
        follower = self._neighbour(index, 1)
        return follower is not None and follower.title and follower.traits & (WORD | NAMEISH) == WORD

    def _in_code(self, token: Token) -> bool:
        before, after = self.view[token.start - 1 : token.start], self.view[token.end : token.end + 1]
        return before.isdigit() or after.isdigit() or after == "="

    def _in_place(self, index: int) -> bool:
        token = self.tokens[index]
        if self._after(cues.PLACE, token) and not (
            token.traits & GIVEN and self._after(cues.VERB_SAO, token)
        ):
            return True
        offset = max(0, token.start - 24)
        nearby = self.view[offset : token.end + 24]
        spans = (span for place in _PLACES_BY_WORD.get(token.word, ()) for span in occurrences(nearby, place))
        return any(start <= token.start - offset < end for start, end in spans)

    def _model(self, token: Token) -> bool | None:
        return is_person(self.language, self._readable, token.start)

    @cached_property
    def _readable(self) -> str:
        """The text with what other rules settled left out, so that masks and values read alike."""
        if BLANK not in self.view:
            return self.text
        return "".join(
            " " if flat == BLANK else char for char, flat in zip(self.text, self.view, strict=True)
        )


def _places_by_word() -> dict[str, list[str]]:
    places: dict[str, list[str]] = {}
    for phrase in word_list("places"):
        for word in phrase.split("_") if "_" in phrase else ():
            places.setdefault(word, []).append(phrase.replace("_", " "))
    return places


_PLACES_BY_WORD = _places_by_word()
