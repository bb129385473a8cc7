from tfbook.explorers.trace.widget import Trace

__all__ = ["Trace"]
