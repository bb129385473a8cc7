"""Runs a student's code and the hidden tests in a process of their own, within limits."""
