"""The marks as people read them: the sheet, the pages and the terminal."""
