"""A small task, and a model for it that runs in this process."""

import re
import subprocess
from pathlib import Path

from ledger_model import LABELS, MODELS, keyword_label, model_label

import onrecord


def pack(version, alpha=0.2):
    labels = {label: {"keywords": [keyword]} for keyword, label in LABELS.items()}
    about = {"kind": "prompt", "version": version, "task": "support", "model": MODELS[version]}
    return about | {"profile": {"alpha": alpha}, "fields": {"intent": {"labels": labels}}}


def register_model(failing=()):
    """Its reply is unusable for a text whose keyword's label is in `failing`.

    Every reply repeats the secret words that it was sent, so an erasure has to reach replies too.
    """

    def ask(request):
        if "intent" not in request.schema["properties"]:
            return filled(request.schema, 0, " ".join(re.findall(r"secret\w+", request.text)) or "Nothing to say.")
        keyword = next(word for word in request.text.lower().split() if word in LABELS)
        if keyword_label(keyword) in failing:
            return f"I cannot label {request.text}"
        return {"intent": model_label(keyword), "intent_confidence": 0.75, "because": request.text}

    onrecord.register_provider("pretend", ask, price=onrecord.Price(0, 0))


def filled(schema, choice, words):
    """A value that fits the schema."""
    if "enum" in schema:
        return schema["enum"][choice % len(schema["enum"])]
    if "properties" in schema:
        return {name: filled(part, choice, words) for name, part in schema["properties"].items()}
    if "items" in schema:
        return [filled(schema["items"], choice, words)]
    return {"number": 0.75, "integer": 1, "boolean": True}.get(str(schema.get("type")), words)


def bytes_of(path):
    """Another process reads them: closing any handle on a file drops this process's SQLite locks on it."""
    files = Path(path).parent.glob(f"{Path(path).name}*")
    return subprocess.run(["cat", *files], stdin=subprocess.DEVNULL, capture_output=True, check=True).stdout
