"""Times `simulate` for another process: a line of arguments in, a line with the rate out."""

import json
import sys

import analyzer
from scripts.benchmarks.measure import turn_rate

if __name__ == "__main__":
    sys.stdout.write(analyzer.__file__ + "\n")
    sys.stdout.flush()
    for line in sys.stdin:
        rate = turn_rate(analyzer.simulate, warm=False, threads=1, **json.loads(line))()
        sys.stdout.write(f"{rate}\n")
        sys.stdout.flush()
