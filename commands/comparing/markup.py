"""HTML in which every plain string is escaped."""

import re
from collections.abc import Iterable, Sequence
from html import escape


class Html(str):
    """Markup that `tag` made, which is therefore safe as it is."""

    __slots__ = ()


def tag(name: str, *children: str, **attributes: str) -> Html:
    """`class_` is written as `class`, and `data_field` as `data-field`."""
    written = "".join(f' {key.strip("_").replace("_", "-")}="{escape(value)}"' for key, value in attributes.items())
    return Html(f"<{name}{written}>{joined(children)}</{name}>")


def joined(children: Iterable[str]) -> Html:
    return Html("".join(child if isinstance(child, Html) else escape(child) for child in children))


def with_code(text: str) -> Html:
    """What stands between backticks is set as code."""
    parts = re.split("`([^`]+)`", text)
    return joined(tag("code", part) if number % 2 else part for number, part in enumerate(parts))


def table(headers: Sequence[str], rows: Iterable[Sequence[str]], kind: str = "") -> Html:
    head = tag("thead", tag("tr", *(tag("th", header, scope="col") for header in headers)))
    body = tag("tbody", *(tag("tr", *(tag("td", cell) for cell in row)) for row in rows))
    return tag("div", tag("table", head, body, class_=kind), class_="scroll")


def folded(title: str, *children: str) -> Html:
    return tag("details", tag("summary", title), *children)
