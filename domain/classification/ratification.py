"""The gates of a prompt pack."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, cast

from ..errors import excerpt, suggest
from ..packs.events import Gate
from ..packs.kinds import Checked, InvalidPackError, PackKind
from ..packs.validation import canonical_body, parse
from .pack_text import pack_as_toml, starter_pack
from .prompt import FieldSpec, PromptPack
from .vocabulary import label_key

_SECRET_NAMES = re.compile(r"key|secret|password|auth|header|url|(?<!max_)token(?!s)", re.IGNORECASE)


def check(raw: Mapping[str, Any]) -> Checked:
    try:
        pack = parse(PromptPack, raw)
    except InvalidPackError as error:
        raise InvalidPackError([*error.problems, *_problems_of_readable_fields(raw)]) from None
    problems = [problem for name, field in sorted(pack.fields.items()) for problem in _field_problems(name, field)]
    problems += _pack_problems(pack)
    if problems:
        raise InvalidPackError(problems)
    return Checked(pack.version, canonical_body(pack), _report(pack))


def _problems_of_readable_fields(raw: Mapping[str, Any]) -> Iterator[str]:
    """The gates' findings on a pack whose shape is wrong elsewhere, so that one run lists everything."""
    fields = raw.get("fields")
    for name, field in cast(dict[str, Any], fields).items() if isinstance(fields, dict) else ():
        table = cast(dict[str, Any], field) if isinstance(field, dict) else {}
        if isinstance(labels := table.get("labels"), dict):
            names = dict.fromkeys(map(str, cast(dict[object, object], labels)))
            fallback = table.get("fallback") if isinstance(table.get("fallback"), str) else None
            yield from _field_problems(name, FieldSpec.model_construct(labels=names, fallback=fallback))


def _field_problems(name: str, field: FieldSpec) -> Iterator[str]:
    seen: dict[str, str] = {}
    for label in sorted(field.labels):
        if (other := seen.setdefault(label_key(label), label)) != label:
            yield f'fields.{name}.labels.{label}: a reply could not tell it from "{other}"; rename or merge the two'
    if field.fallback is not None and field.fallback not in field.labels:
        near = suggest(field.fallback, field.labels)
        yield f'fields.{name}.fallback: "{excerpt(field.fallback)}" is not one of this field\'s labels.{near}'


def _pack_problems(pack: PromptPack) -> Iterator[str]:
    for name in sorted(pack.fields):
        if name.removesuffix("_confidence") in pack.fields.keys() - {name}:
            yield f"fields.{name}: a reply uses this name for another field's confidence; rename it"
    if pack.normalize_verbal_style and "verbal_style" in pack.fields:
        yield "fields.verbal_style: normalize_verbal_style reports this tag itself; remove the field"
    for key, name in (("driver_field", pack.profile.driver_field), ("trigger_field", pack.profile.trigger_field)):
        if name is not None and name not in pack.fields:
            yield f'profile.{key}: "{excerpt(name)}" is not a field of this pack'
    if pack.driver_field in pack.fields and pack.fields[pack.driver_field].many:
        yield "profile.driver_field: it must name a field that takes one label"
    for table, names in (("parameters", pack.parameters), ("extractions.parameters", pack.extractions.parameters)):
        for name in filter(_SECRET_NAMES.search, sorted(names)):
            yield f"{table}.{excerpt(name)}: keys and URLs come from the environment, never from a pack; remove it"
    for name, field in sorted(pack.fields.items()):
        for label, spec in sorted(field.labels.items()):
            for keyword in spec.keywords:
                if not keyword.strip("* "):
                    yield f'fields.{name}.labels.{label}.keywords: "{keyword}" would match any text; remove it'


def _report(pack: PromptPack) -> tuple[Gate, ...]:
    labels = [spec for field in pack.fields.values() for spec in field.labels.values()]
    shared = sum(
        times > 1
        for field in pack.fields.values()
        if not field.many
        for times in Counter(text for spec in field.labels.values() for text in set(spec.examples)).values()
    )
    bare = sum(not (spec.description or spec.examples) for spec in labels)
    return (
        Gate("vocabulary", f"{len(labels)} distinct labels in {', '.join(sorted(pack.fields))}"),
        Gate("examples", f"{sum(len(spec.examples) for spec in labels)} in all, {shared} under more than one label"),
        Gate("guidance", f"{bare} of {len(labels)} labels have only their name to go by"),
        Gate("keywords", f"{sum(bool(spec.keywords) for spec in labels)} of {len(labels)} labels have keywords"),
    )


KIND = PackKind("prompt-gates-1", check, lambda version: pack_as_toml(starter_pack(version)))
