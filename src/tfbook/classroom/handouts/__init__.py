"""The making of a handout, from the choice of exercises to its release."""
