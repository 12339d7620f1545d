"""What users type and save: paths, grids, rosters, experiment files and plugin files."""
