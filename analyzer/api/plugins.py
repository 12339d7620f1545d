"""Gathers a request's own strategies: from plugin files, and those passed as objects."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

from analyzer.errors import InputError, quoted
from analyzer.strategies.catalog import Catalog, listed
from analyzer.strategies.plugins.definition import Plugin
from analyzer.strategies.plugins.family import family_of, fingerprint
from analyzer.strategies.plugins.files import load_file
from analyzer.studies.setup import Json


@dataclass
class Plugins:
    # Each with the file that it came from, as that was typed.
    found: dict[Plugin, str | None] = field(default_factory=dict)

    def add(self, raw: object) -> None:
        for one in listed(raw):
            if isinstance(one, Plugin):
                self.found.setdefault(one, None)
            elif isinstance(one, str | PathLike):
                self.found |= dict.fromkeys(load_file(Path(one).expanduser()), str(one))
            else:
                raise InputError(
                    f"A plugin is a file, or a function under @strategy, not {quoted(one)}."
                )

    def named(self, arguments: Mapping[str, Any]) -> dict[str, Any]:
        """The arguments, with each strategy object taken in and replaced by its name."""
        return {name: self._named(value) for name, value in arguments.items()}

    def _named(self, value: Any) -> Any:
        if isinstance(value, Plugin):
            self.add(value)
            return value.name
        return [self._named(one) for one in value] if isinstance(value, list | tuple) else value

    def catalog(self) -> Catalog:
        """Every strategy is compiled here, so that its mistakes are found before any game."""
        catalog = Catalog(family_of(plugin) for plugin in self.found)
        for family in catalog.own:
            family.link()
        return catalog

    @property
    def files(self) -> list[str]:
        return list(dict.fromkeys(file for file in self.found.values() if file))

    @property
    def record(self) -> list[Json]:
        return [
            {"name": plugin.name, "file": file, "sha256": fingerprint(plugin)}
            for plugin, file in self.found.items()
        ]
