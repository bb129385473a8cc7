"""Finds things for a reader: the clinic entry of an error, and what became of an old name."""
