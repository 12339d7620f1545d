"""A result as a terminal table, CSV, JSON, plots or a page. It reads only the result's JSON."""
