from tfbook.explorers.conv_transpose.widget import ConvTransposeExplorer

__all__ = ["ConvTransposeExplorer"]
