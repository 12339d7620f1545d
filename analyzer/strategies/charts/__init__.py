"""Playing by a chart, reading one from a file, and drawing one up from any strategy's play."""
