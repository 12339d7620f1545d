"""The public functions and their result types: one module for each."""
