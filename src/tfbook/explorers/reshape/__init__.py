from tfbook.explorers.reshape.widget import ReshapeExplorer

__all__ = ["ReshapeExplorer"]
