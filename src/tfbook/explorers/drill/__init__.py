from tfbook.explorers.drill.widget import Drill

__all__ = ["Drill"]
