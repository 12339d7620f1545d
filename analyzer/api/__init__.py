"""The public functions, their result, and the files that users keep."""
