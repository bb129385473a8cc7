"""What authors write: exercises and questions, the clinic's entries, and advice on TensorFlow 1."""
