"""Cuts jobs into chunks, plays them on threads or a cluster, and merges their totals."""
