"""An installed onrecord works away from its checkout. Its dependencies come from the environment under test."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import onrecord
from support import ROOT

PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
OPTIONS = ["--no-deps", "--no-build-isolation"]


def call(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=600, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def checkout():
    """A repository of the working tree, so that building leaves nothing in the real one."""
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    shutil.copytree(
        ROOT, "checkout", ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__", "*.db*")
    )
    git = ["git", "-C", "checkout", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "Everything"]):
        call(*git, *step)
    return Path("checkout").resolve()


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_adds_one_name_and_runs_the_demo(checkout, source):
    if source == "wheel":
        call(*PIP, "wheel", *OPTIONS, "--wheel-dir", "dist", checkout)
    requirement = next(Path("dist").glob("*.whl")) if source == "wheel" else f"git+{checkout.as_uri()}"
    call(*PIP, "install", *OPTIONS, "--target", "site", requirement)
    shutil.rmtree(checkout)
    assert {path.name for path in Path("site").iterdir() if path.suffix != ".dist-info"} == {"bin", "onrecord"}
    installed = os.environ | {"PYTHONPATH": str(Path("site").resolve())}
    assert "site" in Path(call(sys.executable, "-c", "import onrecord; print(onrecord.__file__)", env=installed)).parts
    assert "The chain holds" in call(sys.executable, "site/bin/onrecord", "demo", env=installed)


def test_help_loads_no_heavy_library():
    program = "import sys, onrecord.commands.cli.main as m; m.cli(['-h'], standalone_mode=False); print(*sys.modules)"
    loaded = set(call(sys.executable, "-c", program).split())
    assert "click" in loaded
    assert not loaded & {"pydantic", "numpy", "rich", "eventsourcing", "sqlite_utils", "msgspec", "filelock"}


def test_every_public_name_can_be_imported():
    assert {"open", "Ledger", "InputError"} <= set(dir(onrecord))
    assert [getattr(onrecord, name).__name__ for name in dir(onrecord)] == dir(onrecord)
