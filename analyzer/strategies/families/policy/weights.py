"""A policy's weights, and the file that holds them. docs/formats.md describes it."""

import hashlib
import io
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
from msgspec import Meta, Struct

from analyzer.errors import InputError, quoted
from analyzer.files import reason
from analyzer.games import GAMES
from analyzer.network.packing import Header, Packed
from analyzer.network.shape import LARGEST_WEIGHT, USUAL_WIDTH, WIDTHS, Shape
from analyzer.rules.options import OptionValue
from analyzer.rules.spec import GameSpec
from analyzer.strategies.families.policy import format1
from analyzer.strategies.families.policy.archive import LARGEST_FILE, archive_of, read_array
from analyzer.strategies.families.policy.features import (
    basic_features,
    features,
    shape_for,
)
from analyzer.strategies.families.policy.groups import inputs_by_row
from analyzer.strategies.families.policy.moves import Repertoire, allowed

POLICY_FORMAT = 2

Changes = dict[str, OptionValue]
MOST_DRAWN = 4


class Setting(IntEnum):
    """The words that a policy keeps with its packed weights."""

    # The moves and the stakes that it may choose, with a bit for each.
    MOVES, STAKES = Header.OWN, Header.OWN + 1
    RANDOM_TIES = Header.OWN + 2
    # Whether it has weights for more than the basic features.
    READS_ALL = Header.OWN + 3
    CHALLENGES_PROVEN = Header.OWN + 4


class About(Struct, frozen=True):
    """What a policy was trained for and how it plays, as its file records it."""

    game: str
    # The options that were not at their defaults.
    rules: Changes = {}
    team: int = 1
    moves: Repertoire = "usual"
    objective: str | None = None
    # The same as `rules`, for each other set of rules that it was trained under.
    also: list[Changes] = []
    width: int = USUAL_WIDTH
    # How it chooses among values that it holds equally many of.
    ties: Literal["random", "ordered"] = "random"
    # Where its team sat.
    partners: Literal["together", "apart", "anywhere"] = "together"
    # Values that were drawn in training, for up to `MOST_DRAWN` options of those sets at a time.
    across: dict[str, list[OptionValue]] = {}
    # Whether it must challenge a lie that its own hand proves, as it had to in training.
    challenges_proven: bool = False

    @property
    def rule_sets(self) -> list[Changes]:
        """The value of every option, in each set of rules that it was trained under."""
        return [GAMES[self.game].defaults | changes for changes in (self.rules, *self.also)]


class _Inputs(Struct):
    """The name and the top of each feature in a file, in the order of its first layer's rows."""

    inputs: list[tuple[str, Annotated[int, Meta(ge=1)]]]


@dataclass(frozen=True, eq=False)
class Weights:
    """A policy's network, as one flat array of `values`, with rows for all of today's inputs."""

    about: About
    values: np.ndarray = field(repr=False)
    source: str = "policy"
    # The hash of the file that they were read from, if any.
    file_sha256: str = ""
    # Whether the kernel records this policy's decisions, for training.
    learns: bool = False

    @property
    def game(self) -> GameSpec:
        return GAMES[self.about.game]

    @cached_property
    def shape(self) -> Shape:
        return shape_for(self.game, self.about.width)

    @cached_property
    def packed(self) -> Packed:
        """The weights in the layout that the kernel reads."""
        basic = sum(feature.top for feature in basic_features(self.game))
        reads_all = self.learns or bool(self.shape.layers(self.values).first[basic:].any())
        settings = (
            *allowed(self.game.has, self.about.moves),
            self.about.ties == "random",
            reads_all,
            self.about.challenges_proven,
        )
        return Packed(self.shape, self.values, settings, inputs_by_row(self.game))

    @property
    def address(self) -> int:
        return self.packed.address

    @cached_property
    def sha256(self) -> str:
        return self.file_sha256 or hashlib.sha256(self.as_file()).hexdigest()

    @property
    def description(self) -> dict[str, Any]:
        """The `about` of its file: all that is needed to make sense of `values`."""
        inputs = [(feature.name, feature.top) for feature in features(self.game)]
        return {"format": POLICY_FORMAT, **msgspec.to_builtins(self.about), "inputs": inputs}

    def as_file(self) -> bytes:
        """The content of a policy file, which is the same at any time and on any system."""
        about = np.frombuffer(msgspec.json.encode(self.description), np.uint8)
        return archive_of({"about": about, **self.shape.layers(self.values)._asdict()})

    def __getstate__(self) -> dict[str, Any]:
        # An address means nothing in another process.
        return {name: value for name, value in vars(self).items() if name != "packed"}


def load_weights(path: Path, source: str) -> Weights:
    """Read a policy file. `source` is its name in messages."""
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except (OSError, ValueError) as error:
        cause = reason(error) if isinstance(error, OSError) else str(error)
        raise InputError(f"Cannot read the policy {source}: {cause}.") from None
    if len(content) > LARGEST_FILE:
        raise InputError(f"{source} is over the limit of 2 MB, so train did not save it.")
    return read_weights(content, source)


def read_weights(content: bytes, source: str) -> Weights:
    """Check and decode the content of a policy file. `source` is its name in messages."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > LARGEST_FILE:
                raise ValueError("it unpacks to more than a policy can hold")
            text = read_array(archive, "about", np.uint8).tobytes()
            saved = SavedLayout(msgspec.json.decode(text, type=dict[str, Any]), source)
            values = np.zeros(saved.shape.size, np.float32)
            for name, layer in saved.shape.layers(values)._asdict().items():
                found = read_array(archive, name, np.float32)
                if found.shape != layer.shape:
                    raise ValueError(f"{name} has the shape {found.shape}, not {layer.shape}")
                layer[...] = found
        if not (np.abs(values) <= LARGEST_WEIGHT).all():
            raise ValueError(f"a weight is not a number within {LARGEST_WEIGHT:g} of 0")
    except InputError:
        raise
    except Exception as error:  # a damaged archive can fail in a dozen ways
        cause = str(error.args[0] if isinstance(error, KeyError) else error).rstrip(".")
        raise InputError(
            f"{source} is damaged, or is not a policy that train saved ({cause})."
        ) from None
    return Weights(saved.about, saved.upgraded(values), source, hashlib.sha256(content).hexdigest())


class SavedLayout:
    """How this release or another laid out some weights, as their `description` tells it.

    Raises InputError for what only a later release can play, and ValueError for nonsense.
    """

    def __init__(self, description: Mapping[str, Any], source: str) -> None:
        fields, self._source = dict(description), source
        if (number := fields.get("format", 1)) > POLICY_FORMAT:
            raise self._too_new(f"policy format {number}")
        fields = format1.upgrade(fields) if number == 1 else fields
        self.about = about = msgspec.convert(fields, About)
        if about.game not in GAMES:
            raise ValueError("it names no game that this version has")
        if about.width not in WIDTHS:
            raise self._too_new(f"a width of {about.width}")
        self._check_rules()
        inputs = msgspec.convert(fields, _Inputs).inputs
        if len(dict(inputs)) < len(inputs):
            raise ValueError("it names an input twice")
        self._rows = [row for name, top in inputs for row in self._rows_of(name, top)]
        self.shape = Shape(tuple(top for _, top in inputs), about.width)

    def upgraded(self, values: np.ndarray) -> np.ndarray:
        """The same weights in today's layout. Those of inputs that they lack are 0."""
        shape = shape_for(GAMES[self.about.game], self.about.width)
        found, first = np.zeros(shape.size, np.float32), self.shape.layers(values).first
        found[: values.size - first.size] = values[: values.size - first.size]
        shape.layers(found).first[self._rows] = first
        return found

    def _rows_of(self, name: str, top: int) -> range:
        """The rows of today's first layer that stand for a saved feature's."""
        game = GAMES[self.about.game]
        for feature, first in zip(features(game), shape_for(game).firsts, strict=True):
            if feature.name == name and top <= feature.top:
                return range(first, first + top)
        raise self._too_new(f"the input {quoted(name)} with a top of {top}")

    def _check_rules(self) -> None:
        options = GAMES[self.about.game].options
        try:
            for values in self.about.rule_sets:
                for option in options:
                    for value in (values[option.name], *self.about.across.get(option.name, ())):
                        option.read(value)
        except InputError as error:
            raise ValueError(str(error)) from None

    def _too_new(self, what: str) -> InputError:
        return InputError(
            f"{self._source} has {what}, which this version cannot play. "
            "Upgrade bluff-analyzer to use it."
        )
