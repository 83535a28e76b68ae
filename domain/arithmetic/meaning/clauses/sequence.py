"""Puts the clauses of a sentence in the order in which things happen."""

from msgspec.structs import replace

from ...syntax import Clause, Part, Thing, has_amount, states_amount

Run = list[Clause]
_EXPLAINING = ("although", "though", "because", "since", "now that")


def in_time_order(clauses: list[Clause]) -> list[Clause]:
    runs = _runs(clauses)
    ordered: list[Run] = []
    for index, run in enumerate(runs):
        head, opening = run[0], runs[0][0].link if index == 1 else ""
        if index and _came_first(head, ordered[-1][0]) and ordered[-1][0].form != "question":
            main = ordered.pop()
            ordered += [[replace(head, speaker=head.speaker or _named(main[0])), *run[1:]], _later(main)]
        elif opening == "before" and head.form != "question":
            ordered.insert(0, run)
        elif opening == "after" and head.form != "aside":
            ordered.append(_later(run))
        else:
            ordered.append(run)
    return [clause for run in ordered for clause in run]


def _came_first(clause: Clause, main: Clause) -> bool:
    """In "he has 12, although he lost 5" the loss is already in the 12."""
    state = main.verb is not None and main.verb.lemma in ("have", "be") and states_amount(main)
    event = clause.verb is not None and clause.verb.lemma not in ("have", "be") and clause.verb.tense == "past"
    return clause.link == "after" or (clause.link in _EXPLAINING and state and event and states_amount(clause))


def _runs(clauses: list[Clause]) -> list[Run]:
    """Each clause with those that go on from it: "after he ate 2 pears and 3 figs and sold 4"."""
    runs: list[Run] = []
    for clause in clauses:
        head = runs[-1][0] if runs else Clause()
        dependent = head.link in ("after", "before") and clause.link == "and" and clause.form != "question"
        same_doer = clause.subject is head.subject or len(runs) == 1
        if runs and (clause.form in ("fragment", "relative", "restated") or (dependent and same_doer)):
            runs[-1].append(clause)
        else:
            runs.append([clause])
    return runs


def _named(main: Clause) -> Thing | None:
    """Whom a pronoun in a clause that is moved ahead of `main` may already mean."""
    return main.subject if main.subject and main.subject.kind != "pronoun" and not has_amount(main.subject) else None


def _later(run: Run) -> Run:
    return [replace(clause, parts=(*clause.parts, Part("mark", "then"))) for clause in run]
