from tfbook.explorers.slice.widget import SliceExplorer

__all__ = ["SliceExplorer"]
