"""What the pydantic models of all pack kinds share."""

from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError

from .kinds import InvalidPackError

ID_PATTERN = r"^[A-Za-z0-9][A-Za-z0-9._+-]{0,99}$"
PackId = Annotated[str, StringConstraints(pattern=ID_PATTERN)]
Model = TypeVar("Model", bound=BaseModel)


class Strict(BaseModel):
    """Refuses unknown keys and values of another type, so that a slip is an error and not a silent default."""

    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, allow_inf_nan=False, defer_build=True)


def parse(model: type[Model], raw: Mapping[str, Any]) -> Model:
    try:
        return model.model_validate(raw)
    except ValidationError as error:
        raise InvalidPackError(problems_of(error)) from None


def canonical_body(pack: BaseModel) -> dict[str, Any]:
    """Defaults are left out, so an optional key added by a later release changes no pack's hash."""
    return pack.model_dump(mode="json", exclude_defaults=True)


def problems_of(error: ValidationError) -> list[str]:
    """One line for each error, by key. Values are left out: a pack could hold a secret by mistake."""
    lines: list[str] = []
    for problem in error.errors(include_input=False, include_url=False):
        key = ".".join(str(part)[:80] for part in problem["loc"] if part != "[key]") or "(top level)"
        message = problem["msg"].removeprefix("Value error, ")
        if problem["type"] == "extra_forbidden":
            message = "this key is not known here; check its spelling or remove it"
        elif problem["type"] == "missing":
            message = "this key is required"
        elif problem.get("ctx", {}).get("pattern") == ID_PATTERN:
            message = "use 1 to 100 letters, digits, dots, dashes and underscores, starting with a letter or digit"
        lines.append(f"{key}: {message}")
    return lines
