"""Writes docs/api.md from the signatures and docstrings of the public names."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import griffe

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs" / "api.md"
# An argument that this many functions describe in the same words is described once.
SHARED_BY = 5

INTRODUCTION = """# Python API

This page is made from the docstrings by `scripts/api_reference.py`. If you are new to the package,
read [Work from Python](python.md) first."""

CLASSES = """## Classes

Every result is a `Result`. All but `RunResult` also have the attributes of
[any study](#the-result-of-any-study). [The keys of results](keys.md) describes them in full."""


def page() -> str:
    package = griffe.load("analyzer", search_paths=[ROOT], docstring_parser="google")
    public = {
        f"{module.path}.{name}": module[str(name)]
        for module in (package, package["envs"])
        for name in module.exports or ()
    }
    functions = {name: one for name, one in public.items() if one.is_function}
    uses = Counter(pair for one in functions.values() for pair in _arguments(one).items())
    shared = {pair for pair, count in uses.items() if count >= SHARED_BY}
    parts = [INTRODUCTION, "## Shared arguments", "Most functions take these."]
    parts += [_table("argument", dict(sorted(shared))), "## Functions"]
    for name, function in functions.items():
        parts += _function(name, function, shared)
    parts.append(CLASSES)
    classes = {name: one for name, one in public.items() if one.is_class}
    for name in sorted(classes, key=lambda name: (name != "analyzer.Result", name)):
        parts += _class(name, classes[name])
    parts.append("### The result of any study")
    parts += _members(package["api.result.StudyResult"])
    return "\n\n".join(part for part in parts if part) + "\n"


def _function(name: str, function: Any, shared: set[tuple[str, str]]) -> Iterator[str]:
    yield f"### {name}"
    yield f"`{_signature(function)}`"
    yield from _docstring(function, shared)


def _class(name: str, kind: Any) -> Iterator[str]:
    yield f"### {name}"
    yield from _docstring(kind, set())
    yield from _members(kind)


def _members(kind: Any) -> Iterator[str]:
    members = [one for name, one in kind.members.items() if not name.startswith("_")]
    attributes = {one.name: one.docstring for one in members if one.is_attribute}
    yield _table("attribute", {name: text.value for name, text in attributes.items() if text})
    if plain := [f"`{name}`" for name, text in attributes.items() if not text]:
        yield f"Other attributes: {', '.join(plain)}."
    for method in (one for one in members if one.is_function):
        yield f"#### `{_signature(method)}`"
        yield from _docstring(method, set())


def _docstring(described: Any, shared: set[tuple[str, str]]) -> Iterator[str]:
    if not described.docstring:
        raise SystemExit(f"{described.path} is public, and has no docstring.")
    for section in _sections(described):
        match section.kind.value:
            case "text":
                yield section.value
            case "parameters":
                own = (pair for pair in _arguments(described).items() if pair not in shared)
                yield _table("argument", dict(own))
            case "returns":
                yield "**Returns:** " + " ".join(one.description for one in section.value)
            case _:
                yield f"```pycon\n{section.value.contents}\n```"


def _sections(described: Any) -> Any:
    return described.docstring.parse(warnings=False, returns_named_value=False)


def _arguments(function: Any) -> dict[str, str]:
    listed = (section for section in _sections(function) if section.kind.value == "parameters")
    return {one.name: one.description for section in listed for one in section.value}


def _signature(function: Any) -> str:
    words: list[str] = []
    for one in function.parameters:
        if one.kind is griffe.ParameterKind.keyword_only and "*" not in words:
            words.append("*")
        if one.kind is griffe.ParameterKind.var_keyword:
            words.append(f"**{one.name}")
        elif one.name != "self":
            words.append(one.name if one.default is None else f"{one.name}={one.default}")
    return f"{function.name}({', '.join(words)})"


def _table(title: str, meanings: dict[str, str]) -> str:
    rows = [f"| `{name}` | {' '.join(text.split())} |" for name, text in meanings.items()]
    return "\n".join([f"| {title} | meaning |", "| --- | --- |", *rows]) if rows else ""


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
