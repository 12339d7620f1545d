"""The families that write down a seat's decisions, for the judge to price or to learn from."""
