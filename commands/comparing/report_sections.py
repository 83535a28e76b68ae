"""The parts of the HTML report that need no script."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from ...domain.errors import excerpt
from ...domain.statistics.changes import LabelShift
from ...domain.statistics.pack_changes import PackChange
from . import wording
from .markup import Html, folded, joined, table, tag, with_code
from .movers import Mover
from .results import Diff, FieldDiff
from .wording import label

SHOWN = 10
MAX_PACK_CHANGES = 500
MAX_WORDS_COMPARED = 5000
_SIGNS = {"better": "▲", "worse": "▼", "inconclusive": "?", "changed": "≠", "within_noise": "≈", "identical": "="}


def sections(diff: Diff) -> Html:
    fields = sorted(diff.fields.items(), key=lambda pair: (pair[1].verdict != diff.verdict, -pair[1].flipped))
    return joined(
        [_header(diff), *(_field(name, field) for name, field in fields), _profiles(diff), _predictions(diff)]
    )


def _header(diff: Diff) -> Html:
    figures = {
        "items compared": diff.compared,
        "flipped": diff.flipped,
        "profiles moved": diff.profiles_moved,
        "changed top label": diff.profiles.top_changed,
    }
    shown = list(figures.items())[: 4 if diff.profiles.compared else 2]
    return tag(
        "header",
        tag("p", f"{diff.task}: {diff.a} → {diff.b}", class_="quiet"),
        tag("h1", _badge(diff.verdict), " ", diff.summary),
        tag("ul", *(tag("li", tag("b", f"{n:,}"), f" {name}") for name, n in shown), class_="figures"),
        *(tag("p", tag("b", "Warning: "), with_code(warning), class_="warning") for warning in diff.warnings),
        tag("p", f"{wording.scope(diff)} Ledger position {diff.position:,}. ", _link_to_flips(), class_="quiet"),
    )


def _link_to_flips() -> Html:
    return tag("a", "Search the flips", href="#flips")


def _badge(verdict: str) -> Html:
    sign = tag("span", _SIGNS[verdict], aria_hidden="true")
    return tag("span", sign, " ", verdict.replace("_", " "), class_=f"badge {verdict}")


def _field(name: str, field: FieldDiff) -> Html:
    facts = tag("dl", *(joined([tag("dt", title), tag("dd", fact)]) for title, fact in wording.field_facts(field)))
    parts = [tag("h2", name, " ", _badge(field.verdict)), facts]
    if field.flipped:
        heat_map = tag("div", tag("h3", "From and to"), tag("div", class_="heat", data_field=name))
        parts += [tag("div", heat_map, _shares(field.shares), class_="columns"), *_slices(field)]
    return tag("section", *parts)


def _shares(shifts: Sequence[LabelShift]) -> Html:
    largest = max((max(each.share_a, each.share_b) for each in shifts), default=0) or 1
    rows = [
        (
            each.label,
            joined([_bar(each.share_a / largest, "before"), _bar(each.share_b / largest, "after")]),
            f"{each.share_a:.1%} → {each.share_b:.1%}",
            wording.points(each.share_b - each.share_a),
        )
        for each in shifts
    ]
    headers = ("label", "", "share", "points")
    rest = [folded(f"{len(rows) - SHOWN:,} more labels", table(headers, rows[SHOWN:], "shares"))] * (len(rows) > SHOWN)
    key = tag("p", "Largest shifts first. The outlined bar is before, and the solid bar after.", class_="quiet")
    return tag("div", tag("h3", "Label shares"), key, table(headers, rows[:SHOWN], "shares"), *rest)


def _bar(share: float, kind: str) -> Html:
    return tag("span", class_=f"bar {kind}", style=f"width:{share:.1%}")


def _slices(field: FieldDiff) -> Iterator[Html]:
    width = 5 if field.gold else 3
    for name, groups in field.slices.items():
        rows = [(g.value, f"{g.n:,}", f"{g.flip_rate:.1%}", f"{g.fixed:,}", f"{g.broken:,}")[:width] for g in groups]
        title = name.replace("_", " ")
        if len(rows) > 1:
            yield folded(f"By {title}", table((title, "items", "flipped", "fixed", "broken")[:width], rows))


def _profiles(diff: Diff) -> Html:
    impact = diff.profiles
    if not impact.compared:
        return Html()
    others = [each for each in impact.top_changes if each not in impact.most_moved]
    return tag(
        "section",
        tag("h2", "Most-moved profiles"),
        tag("p", wording.profile_line(diff)),
        *map(_mover, impact.most_moved),
        *([tag("h3", "Others whose top label changed"), *map(_mover, others)] if others else []),
    )


def _predictions(diff: Diff) -> Html:
    if diff.predictions is None:
        return Html()
    facts = (tag("p", tag("b", f"{title}: "), fact) for title, fact in wording.prediction_facts(diff.predictions))
    return tag("section", tag("h2", f"Profiles predict choices: {diff.predictions.verdict}"), *facts)


def _mover(mover: Mover) -> Html:
    line = joined(
        [tag("b", mover.subject), tag("span", _bar(mover.distance, "after")), tag("span", wording.move(mover))]
    )
    items = [
        tag("li", tag("b", f"{flip.field}: {label(flip.a)} → {label(flip.b)} "), tag("bdi", excerpt(flip.text, 200)))
        for flip in mover.items
    ]
    why = tag("ul", *items) if items else tag("p", "No label flipped: the pack's profile settings moved it.")
    return tag("details", tag("summary", tag("span", line)), why, class_="mover")


def packs_section(diff: Diff) -> Html:
    changes = [_pack_change(change) for change in diff.pack_changes[:MAX_PACK_CHANGES]]
    rest = folded(f"{len(changes) - SHOWN:,} more", tag("dl", *changes[SHOWN:], class_="pack"))
    body = tag("dl", *changes[:SHOWN], class_="pack") if changes else tag("p", "Only the version's name.")
    totals = tag("p", wording.pack_totals(diff.pack_changes)) if len(changes) > SHOWN else ""
    return tag("section", tag("h2", "What differs in the packs"), totals, body, rest if len(changes) > SHOWN else "")


def _pack_change(change: PackChange) -> Html:
    where, what = wording.pack_change(change, limit=160)
    if change.path[-1] in ("instructions", "description") and isinstance(change.a, str) and isinstance(change.b, str):
        what = _edits(change.a, change.b)
    return joined([tag("dt", where), tag("dd", what)])


def _edits(before: str, after: str) -> Html:
    old, new = (re.findall(r"\S+\s*", text)[:MAX_WORDS_COMPARED] for text in (before, after))
    parts: list[str] = []
    for action, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        gone, come = "".join(old[start:end]), "".join(new[new_start:new_end])
        parts += [gone] if action == "equal" else [gone and tag("del", gone), come and tag("ins", come)]
    return joined(parts)
