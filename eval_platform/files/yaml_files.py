"""YAML files, read into pydantic models with errors that name the place."""

from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from eval_platform.errors import UserError

Model = TypeVar("Model", bound=BaseModel)


def read_yaml(path: Path) -> Any:
    try:
        return yaml.safe_load(path.read_bytes())
    except yaml.YAMLError as error:
        raise UserError(str(error), where=str(path), fix="Correct the YAML.") from None


def read_model(path: Path, model: type[Model], **given: Any) -> Model:
    """The file as `model`. `given` adds fields that come from elsewhere, such as the file's name."""
    try:
        return model.model_validate({**(read_yaml(path) or {}), **given})
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise UserError(first["msg"], where=f"{path}, {place}", fix="Correct that setting.") from None
