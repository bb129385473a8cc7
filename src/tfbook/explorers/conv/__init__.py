from tfbook.explorers.conv.widget import ConvExplorer

__all__ = ["ConvExplorer"]
