"""The `privacy` section of an agent's file."""

import re

from pydantic import field_validator

from eval_platform.config.section import Section


class PrivacySettings(Section):
    """Additions to the masking rules."""

    patterns: dict[str, str] = {}
    """More to mask: `CONTRACT: 'CT-\\d{6}'` writes `<CONTRACT_1>`. A group named `value` narrows the mask."""
    allow: list[str] = []
    """Words and phrases that are never masked, such as the bot's name or the company's phone."""

    @field_validator("patterns")
    @classmethod
    def _usable_patterns(cls, patterns: dict[str, str]) -> dict[str, str]:
        checked = {}
        for name, pattern in patterns.items():
            kind = re.sub(r"[ -]", "_", name.strip().upper())
            if not re.fullmatch(r"[A-Z][A-Z0-9_]{0,39}", kind):
                raise ValueError(f"{name!r} cannot name a mask: use unaccented letters, digits and `_`")
            if kind in checked:
                raise ValueError(f"{kind} is given twice: join the two patterns with `|`")
            try:
                matches_nothing = re.compile(pattern).fullmatch("")
            except re.error as error:
                raise ValueError(f"the pattern of {name} is not a regular expression ({error})") from None
            if matches_nothing:
                raise ValueError(f"the pattern of {name} matches empty text: make it need a character")
            checked[kind] = pattern
        return checked

    @field_validator("allow", mode="before")
    @classmethod
    def _texts(cls, value: object) -> object:
        items = [value] if isinstance(value, str | int) else value
        return [str(i) if isinstance(i, int) else i for i in items] if isinstance(items, list) else items
