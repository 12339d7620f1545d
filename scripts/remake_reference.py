"""Remakes the figures of tests/engine/reference.json. To add a table, add a line without any."""

import json
from pathlib import Path

from tests import baseline

REFERENCE = Path(__file__).parents[1] / "tests" / "engine" / "reference.json"
GAMES = 5_000_000


def main() -> None:
    lines = []
    for table in json.loads(REFERENCE.read_text()):
        figures = baseline.play(table["game"], GAMES, table["rules"], table["seats"])
        figures.pop("games_per_second", None)
        lines.append(json.dumps(table | {"figures": figures}))
    REFERENCE.write_text("[\n" + ",\n".join(lines) + "\n]\n")


if __name__ == "__main__":
    main()
