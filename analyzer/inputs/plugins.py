"""Gathers a request's own strategies: from plugin files, and those passed as objects."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

from analyzer.callers import either
from analyzer.errors import InputError, quoted
from analyzer.inputs.run_options import required_path
from analyzer.schema.answer import PluginRow
from analyzer.strategies.catalog import Catalog, listed
from analyzer.strategies.plugins.definition import Plugin
from analyzer.strategies.plugins.earlier_hash import earlier_hash
from analyzer.strategies.plugins.family import Own, family_of
from analyzer.strategies.plugins.files import load_file
from analyzer.text.reading import read_text


@dataclass
class Plugins:
    # Each with the file that it came from, as that was typed.
    found: dict[Plugin, str | None] = field(default_factory=dict)
    _loaded: set[Path] = field(default_factory=set)

    def add(self, raw: object) -> None:
        for one in [*listed(raw), *objects_in(raw)]:
            if isinstance(one, Plugin):
                self.found.setdefault(one, None)
            elif not isinstance(one, str | PathLike):
                raise InputError(
                    f"A plugin is a file, or a function under @strategy, not {quoted(one)}."
                )
            else:
                text = read_text(
                    "plugin", path := required_path(either("--plugin", "plugins="), one)
                )
                if path.resolve() not in self._loaded:
                    self._loaded.add(path.resolve())
                    self.found |= dict.fromkeys(load_file(path.resolve(), text), str(one))

    def named(self, arguments: Mapping[str, Any]) -> dict[str, Any]:
        """The arguments, with each strategy object taken in and replaced by its name."""
        return {name: self._named(value) for name, value in arguments.items()}

    def _named(self, value: Any) -> Any:
        if isinstance(value, Plugin):
            self.add(value)
            return value.name
        if isinstance(value, dict):
            keys = [key if isinstance(key, tuple) else self._named(key) for key in value]
            return dict(zip(keys, map(self._named, value.values()), strict=True))
        return [self._named(one) for one in value] if isinstance(value, list | tuple) else value

    def catalog(self) -> Catalog:
        """Every strategy is compiled here, so that its mistakes are found before any game."""
        catalog = Catalog(self._families)
        for family in catalog.own:
            family.link()
        return catalog

    @property
    def rows(self) -> list[PluginRow]:
        pairs = zip(self._families, self.found.values(), strict=True)
        return [PluginRow(family.name, file, family.identity) for family, file in pairs]

    @property
    def earlier_hashes(self) -> list[str]:
        return [earlier_hash(plugin) for plugin in self.found]

    @cached_property
    def _families(self) -> list[type[Own]]:
        """Made once all are added, so that a value which changes later changes nothing here."""
        return [family_of(plugin) for plugin in self.found]

    @property
    def files(self) -> "PluginFiles":
        files = PluginFiles(dict.fromkeys(file for file in self.found.values() if file))
        files.objects = [plugin for plugin, file in self.found.items() if file is None]
        return files


class PluginFiles(list[str]):
    """A request's `plugins`: a list of files, which brings along those that have no file."""

    objects: Sequence[Plugin] = ()


def objects_in(raw: object) -> Sequence[Plugin]:
    return raw.objects if isinstance(raw, PluginFiles) else ()
