from tfbook.explorers.pad.widget import PadExplorer

__all__ = ["PadExplorer"]
