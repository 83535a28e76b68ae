"""Scores grounded answers and hedges against a file of cases, with no ledger."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from ..domain.answers.answer import ENGINE, Setting, answer
from ..domain.answers.conversation import Conversation, Turn
from ..domain.answers.events import AnswerGiven, PackPin
from ..domain.answers.hedging import hedge
from ..domain.answers.identity import DEFAULT_IDENTITY, Identity
from ..domain.answers.lexicon import PackIndex
from ..domain.answers.mounts import DEFAULT_MOUNTS
from ..domain.answers.resolver import Resolver
from ..domain.evaluation.events import CaseResult
from ..domain.evaluation.report import fingerprint
from ..domain.packs.events import PackRatified
from ..domain.packs.ratification import examine
from ..domain.packs.validation import Strict
from ..packs.loader import builtin_packs, read_pack
from .lane import Report

CASES = Path(__file__).parent / "cases"


class Case(Strict):
    """A question, or with `alignment` a sentence to hedge. `...` in `surface` stands for any text."""

    id: str
    text: str
    surface: str
    intent: str | None = None
    terms: list[str] = []
    after: list[str] = []
    """What was said earlier in the conversation."""
    identity: str = DEFAULT_IDENTITY
    lang: str = "en"
    alignment: float | None = None
    deviation: list[str] = []


def score_lane(name: str, mounts: Sequence[str] = DEFAULT_MOUNTS) -> Report:
    """The report names only the lexicon packs that grounded an answer, as a trace hash does."""
    lines = (CASES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    cases = [Case.model_validate_json(line) for line in lines]
    resolver = Resolver(PackIndex(_builtin(pack).body) for pack in mounts)
    pins = tuple(PackPin(pack, _builtin(pack).sha) for pack in mounts)
    checks: dict[str, list[bool]] = {}
    results: list[CaseResult] = []
    for case in cases:
        result, passed = _score(case, resolver, pins)
        results.append(result)
        for check, ok in passed.items():
            checks.setdefault(f"{check}_accuracy", []).append(ok)
    used = {case.identity for case in cases} | {pack for pack in mounts for r in results if pack in (r.got or "")}
    metrics = {check: sum(passes) / len(passes) for check, passes in checks.items()}
    return Report(ENGINE, tuple(_builtin(pack).sha for pack in sorted(used)), results, metrics)


def _score(case: Case, resolver: Resolver, pins: tuple[PackPin, ...]) -> tuple[CaseResult, dict[str, bool]]:
    voice = _builtin(case.identity)
    identity = Identity(voice.body)
    passed: dict[str, bool] = {}
    if case.alignment is None:
        given = _last_answer([*case.after, case.text], Setting(identity, voice.sha, resolver, pins, lang=case.lang))
        surface, trace_hash, disclosed = given.surface, given.trace_hash, given.grounding_source == "none"
        passed |= {"intent": given.intent == case.intent, "term": list(given.terms) == case.terms}
    else:
        surface = hedge(identity, case.text, case.alignment, case.deviation, lang=case.lang).surface
        trace_hash, disclosed = None, False
    passed["surface"] = fnmatchcase(surface, case.surface.replace("...", "*"))
    result = CaseResult(
        id=case.id,
        outcome="correct" if all(passed.values()) else "refused" if disclosed else "wrong",
        expected=case.surface,
        got=surface,
        fingerprint=fingerprint(case.model_dump(exclude={"id", "surface"})),
        trace_hash=trace_hash,
    )
    return result, passed


def _last_answer(messages: Sequence[str], setting: Setting) -> AnswerGiven:
    turns: list[Turn] = []
    answers: list[AnswerGiven] = []
    for number, message in enumerate(messages, 1):
        corrections = [turn for turn in turns if turn.intent == "correction"]
        answers.append(answer(message, setting, Conversation("lane", turns, corrections), number))
        turns.append(answers[-1].as_turn(number))
    return answers[-1]


@cache
def _builtin(pack: str) -> PackRatified:
    return examine(read_pack(builtin_packs()[pack]))
