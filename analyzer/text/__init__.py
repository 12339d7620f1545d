"""Text files and spreadsheets, however they were saved."""
