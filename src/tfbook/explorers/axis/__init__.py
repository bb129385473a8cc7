from tfbook.explorers.axis.widget import AxisExplorer

__all__ = ["AxisExplorer"]
