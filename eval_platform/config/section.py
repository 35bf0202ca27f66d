"""The base of every group of settings, and the kinds of value that several share."""

from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

Share = Annotated[float, Field(ge=0, le=1)]
ONE_OR_MANY = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
"""Lets a list of one text be written as that text."""


class Section(BaseModel):
    """Refuses unknown keys, so that a typo is an error and not a silent default."""

    model_config = ConfigDict(extra="forbid", frozen=True, populate_by_name=True)
