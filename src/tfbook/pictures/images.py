"""Small images side by side, each with its caption."""

import base64
import io
from collections.abc import Mapping
from html import escape
from typing import Any

import numpy as np
from IPython.display import display

from tfbook.messages import gettext
from tfbook.pictures.still import Still
from tfbook.pictures.tables import side_by_side

_MOST_PIXELS = 512 * 512


def _pixels(caption: str, image: Any) -> Any:
    shape = tuple(np.shape(image))
    if np.prod(shape[-3:-1] if len(shape) > 2 else shape) > _MOST_PIXELS:
        raise ValueError(
            gettext(
                "{caption!r} is too large to show: the limit is {limit:,} pixels.",
                caption=caption,
                limit=_MOST_PIXELS,
            )
        )
    pixels = np.asarray(image, dtype=np.float64)
    if pixels.ndim == 4 and len(pixels) == 1:
        pixels = pixels[0]
    if pixels.ndim == 3 and pixels.shape[2] == 1:
        pixels = pixels[:, :, 0]
    if pixels.ndim < 2 or pixels.shape[2:] not in [(), (3,)] or not pixels.size:
        raise ValueError(
            gettext(
                "{caption!r} has shape {shape}; an image is (height, width, 1 or 3).",
                caption=caption,
                shape=shape,
            )
        )
    return pixels


def _png(pixels: Any, black: float, white: float) -> str:
    from PIL import Image

    levels = np.nan_to_num(np.clip((pixels - float(black)) / (float(white) - float(black)), 0, 1))
    file = io.BytesIO()
    # Uncompressed, so that the bytes are the same everywhere and nbval can compare the picture.
    Image.fromarray(np.rint(levels * 255).astype(np.uint8)).save(file, "png", compress_level=0)
    return base64.b64encode(file.getvalue()).decode()


def show_images(
    images: Mapping[str, Any], *, alt: str = "", black: float = 0, white: float = 255
) -> None:
    """Show grey or RGB images, by caption, all at one magnification.

    Values from `black` to `white` span the brightness. `alt` says in words what there is to see.

    >>> show_images({"ramp": [[0, 100, 200]]})
    ramp: 1×3
    """
    if not images:
        raise ValueError(gettext("There are no images to show."))
    if black == white:
        raise ValueError(gettext("`black` and `white` must differ."))
    arrays = {str(caption): _pixels(caption, image) for caption, image in images.items()}
    widest = max(pixels.shape[1] for pixels in arrays.values())
    zoom = max(1, round(150 / widest))
    figures, captions = [], []
    for caption, pixels in arrays.items():
        height, width = pixels.shape[:2]
        captions.append(f"{caption}: {height}×{width}")
        description = escape(f"{caption}. {alt}".strip())
        figures.append(
            f'<div><img alt="{description}" width="{width * zoom}" '
            f'src="data:image/png;base64,{_png(pixels, black, white)}">'
            f'<div class="tfb-head">{escape(captions[-1])}</div></div>'
        )
    display(Still("\n".join([*captions, alt]).strip(), side_by_side(figures)))
