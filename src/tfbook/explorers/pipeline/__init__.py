from tfbook.explorers.pipeline.widget import PipelineExplorer

__all__ = ["PipelineExplorer"]
