"""An image as HTML that carries its own bytes."""

import base64
import io
from html import escape
from typing import Any


def image_tag(image: Any, alt: str, size: str, *, lossless: bool = True) -> str:
    """`image` is Pillow's. `size` is the attributes that say how large it is shown."""
    file = io.BytesIO()
    if lossless:
        # Uncompressed, so that the bytes are the same everywhere and nbval can compare the picture.
        image.save(file, "png", compress_level=0)
    else:
        image.save(file, "jpeg", quality=80)
    data = base64.b64encode(file.getvalue()).decode()
    kind = "png" if lossless else "jpeg"
    return f'<img alt="{escape(alt)}" {size} src="data:image/{kind};base64,{data}">'
