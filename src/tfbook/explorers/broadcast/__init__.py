from tfbook.explorers.broadcast.widget import BroadcastExplorer

__all__ = ["BroadcastExplorer"]
