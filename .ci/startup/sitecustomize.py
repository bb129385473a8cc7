"""Python runs this as it starts. CI starts hundreds, and most of them import TensorFlow.

At the usual threshold, about a tenth of that import goes on looking for garbage among its objects.
"""

import gc

gc.set_threshold(50_000)
