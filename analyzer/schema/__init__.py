"""Each study's result as frozen, typed data. Studies make these, and reports read them."""
