from tfbook.explorers.initializer.widget import InitializerExplorer

__all__ = ["InitializerExplorer"]
