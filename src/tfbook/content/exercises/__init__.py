"""The exercises and questions of each chapter, in the module that `Chapter.module` names."""
