"""The numbers that say what made a result."""

VERSION = "0.1.0"

# Rises whenever a seed would play other games.
ENGINE = 1

# Rises whenever a seed would train other weights.
LEARNER = 4

# Rises whenever a judge that was saved should be learned again.
JUDGE = 2

# Rises whenever an older reader would misread result.json.
FORMAT = 1
