from tfbook.explorers.stack.widget import StackExplorer

__all__ = ["StackExplorer"]
