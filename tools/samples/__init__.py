"""Makes the sample files of `tfbook.data`."""
