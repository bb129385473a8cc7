from tfbook.explorers.descent.widget import DescentExplorer

__all__ = ["DescentExplorer"]
