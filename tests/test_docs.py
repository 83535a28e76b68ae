"""The docs' commands run, and the generated pages are current. A block fenced as `sh` or `python` is run."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from command_reference import PAGE, SECTIONS, leaves, reference

from onrecord import Ledger
from onrecord.domain.registry import EVENT_TYPES
from support import COMMAND, ROOT, prompt_pack

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )


def execute(*command):
    done = subprocess.run(command, capture_output=True, text=True, timeout=600, env=os.environ)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr
    return done.stdout


def follow(page):
    script = f'set -eu\nonrecord() {{ {" ".join(map(repr, COMMAND))} "$@"; }}\n' + "".join(blocks(page, "sh"))
    printed = execute("bash", "-c", script)
    return printed + "".join(execute(sys.executable, "-c", program) for program in blocks(page, "python"))


@pytest.mark.usefixtures("embedded_model")
def test_the_guide_works_from_top_to_bottom(cli):
    assert "inconclusive" in follow("docs/guide.md").lower()
    assert [entry["version"] for entry in cli.json("prompt", "list") if entry["active"]] == ["support-v1"]


@pytest.mark.usefixtures("embedded_model")
def test_the_readmes_commands_run(cli):
    follow("README.md")
    assert cli.json("replay")["identical"] > 0


def test_the_documented_program_finds_the_same_head(ledger):
    ledger.pack_ratify(prompt_pack())
    ledger.classify([{"subject": "zoë", "text": "a refund, s’il vous plaît", "note": "x"}])
    assert follow("docs/ledger-format.md").strip() == ledger.verify().head


def test_the_documented_prompt_pack_ratifies(ledger):
    Path("pack.toml").write_text(blocks("docs/packs.md", "toml")[0])
    assert ledger.pack_ratify("pack.toml")[0].new


def test_the_command_reference_is_current():
    assert PAGE.read_text(encoding="utf-8") == reference(), "run `make docs`"


def test_every_command_has_help_and_is_a_method_of_the_ledger():
    found = [leaf for commands in SECTIONS.values() for command in commands for leaf in leaves(command)]
    assert [path for path, command in found if not command.help] == []
    names = ["_".join(path).replace("-", "_") for path, _ in found]
    assert [name for name in names if not hasattr(Ledger, {"import": "import_labels"}.get(name, name))] == []


def test_every_event_type_is_documented():
    page = (ROOT / "docs/ledger-format.md").read_text(encoding="utf-8")
    assert [name for name in EVENT_TYPES if f"`{name}`" not in page] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
