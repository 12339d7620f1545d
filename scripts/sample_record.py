"""Makes docs/examples/server.csv.gz again. Run it as `.venv/bin/python -m scripts.sample_record`.

The record is simulated. It has four kinds of player, and one pair who never challenge each other.
"""

import gzip
from pathlib import Path

from scripts.accounts import Server

PATH = Path(__file__).parent.parent / "docs" / "examples" / "server.csv.gz"
KINDS = (
    "expert",
    "expert:lie_bias=3,stake_bias=-2",
    "cautious:challenge_threshold=0.8",
    "threshold:challenge_threshold=0.7,stake=15,bluff_stake=10",
)
ACCOUNTS = {f"player{number + 1:02}": KINDS[number % len(KINDS)] for number in range(24)}
PAIR = ("player08", "player13")


def main() -> None:
    server = Server(ACCOUNTS)
    server.play(540, [name for name in ACCOUNTS if name != PAIR[0]])
    server.play_partners(60, PAIR)
    record = server.record().drop_columns("result").to_pandas(integer_object_nulls=True)
    PATH.write_bytes(gzip.compress(record.to_csv(index=False).encode(), mtime=0))


if __name__ == "__main__":
    main()
