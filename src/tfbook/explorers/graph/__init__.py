from tfbook.explorers.graph.widget import GraphPicture, Node, Panel

__all__ = ["GraphPicture", "Node", "Panel"]
