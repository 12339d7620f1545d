"""A typed result as a terminal table, CSV, plots or a page. Nothing here plays."""
