"""What the explorers share, in Python and in JavaScript."""
