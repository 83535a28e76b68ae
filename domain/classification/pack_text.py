"""Writes a prompt pack as commented TOML for a person to edit."""

import tomli_w

from .prompt import FieldSpec, LabelSpec, PromptPack


def starter_pack(version: str) -> PromptPack:
    labels = {
        "refund": LabelSpec(description=["Wants money back"], examples=["I was charged twice"], keywords=["refund"]),
        "other": LabelSpec(description=["Wants something else"], examples=["Where is my order?"]),
    }
    fields = {"intent": FieldSpec(labels=labels)}
    return PromptPack(kind="prompt", version=version, task="support", model="local", fields=fields)


def pack_as_toml(pack: PromptPack) -> str:
    lines = [
        "# A prompt pack. Edit it, then run `onrecord pack ratify` on this file.",
        _line("kind", pack.kind),
        "# Once a version has been used it never changes: a further edit needs a new name here.",
        _line("version", pack.version),
        "# Versions of one task label the same items, and can be compared.",
        _line("task", pack.task),
        "# local, keyword, external, anthropic:<model id> or openai:<model id>",
        _line("model", pack.model),
        "# Read by hosted models. The local one learns from each label's name, descriptions and examples.",
        _line("instructions", pack.instructions),
        "# true treats hedging and decisive wording as style: it is reported apart and moves no label.",
        _line("normalize_verbal_style", pack.normalize_verbal_style),
        "# The most examples of one label that a hosted model is sent.",
        _line("max_examples", pack.max_examples),
        "\n# Settings for the model, such as max_tokens or temperature. Never a key or a URL.",
        "[parameters]",
        *(_line(name, value) for name, value in sorted(pack.parameters.items())),
        "\n[profile]",
        "# How far one item of weight 1 moves a subject's moving average, above 0 and at most 1.",
        _line("alpha", pack.profile.alpha),
        *(_line(key, name) for key in ("driver_field", "trigger_field") if (name := getattr(pack.profile, key))),
        "\n# An item's weight by its game_type. Any other weighs 1.",
        "[profile.weights]",
        *(_line(name, weight) for name, weight in sorted(pack.profile.weights.items())),
        *_extraction_lines(pack),
        "\n# In a field, many = true allows several labels, and fallback names the label that stands in when the",
        "# model fails and no keyword matches. A label may have a description (one or a list), examples and",
        '# keywords. A keyword matches whole words in any case; "refund*" matches any ending.',
    ]
    for name, field in sorted(pack.fields.items()):
        lines += [f"\n[fields.{name}]", _line("many", field.many)]
        lines += [_line(key, value) for key in ("description", "fallback") if (value := getattr(field, key))]
        lines += [] if field.keywords_stand_in else [_line("keywords_stand_in", False)]
        for label, spec in sorted(field.labels.items()):
            lines.append(f"\n[fields.{name}.labels.{_line(label, 0).removesuffix(' = 0')}]")
            lines.append(_line("description", spec.description[0] if len(spec.description) == 1 else spec.description))
            lines += [_line("examples", spec.examples), _line("keywords", spec.keywords)]
    return "\n".join(lines) + "\n"


def _extraction_lines(pack: PromptPack) -> list[str]:
    settings = pack.extractions.model_dump(exclude_none=True, exclude={"parameters"})
    lines = [
        "\n# For predict, tag, summarize, insights and learning-note. The texts instruct a hosted model.",
        "# A `model` here lets them use another one than the classifier does.",
        "[extractions]",
        *(_line(name, value) for name, value in settings.items()),
    ]
    if parameters := sorted(pack.extractions.parameters.items()):
        lines += ["\n[extractions.parameters]", *(_line(name, value) for name, value in parameters)]
    return lines


def _line(key: str, value: object) -> str:
    return tomli_w.dumps({key: value}).rstrip("\n")
