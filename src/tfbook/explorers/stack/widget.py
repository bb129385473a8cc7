"""The explorer of a stack of Keras image layers."""

import math
from typing import Any

from tfbook.explorers.kit import settings
from tfbook.explorers.kit.base import Explorer
from tfbook.explorers.kit.settings import LIMITS, Setting, SettingError

_CLASSES = {
    "conv": "Conv2D",
    "max_pool": "MaxPooling2D",
    "avg_pool": "AveragePooling2D",
    "conv_transpose": "Conv2DTranspose",
}
_KEYS = ["op", "filters", "kernel", "stride", "padding", "dilation"]


def _image_shape(name: str, value: Any) -> list[int]:
    shape = settings.per_axis(name, value, 1, LIMITS["image_side"])
    if not isinstance(shape, list) or len(shape) != 3:
        raise SettingError(f"`{name}` must be (height, width, channels), not {value!r}.")
    settings.whole("channels", shape[2], 1, LIMITS["channels"])
    return shape


def _layer(given: Any) -> dict[str, Any]:
    if not isinstance(given, dict) or not set(given) <= set(_KEYS):
        raise SettingError(f"A layer is a dict with some of the keys {_KEYS}, not {given!r}.")
    op = settings.choice("op", given.get("op", "conv"), list(_CLASSES))
    pooling = op.endswith("pool")

    def number(key: str, default: int, most: int) -> int:
        return settings.whole(key, given.get(key, default), 1, most)

    kernel = number("kernel", 2 if pooling else 3, LIMITS["layer_kernel"])
    return {
        "op": op,
        "filters": number("filters", 8, LIMITS["channels"]),
        "kernel": kernel,
        "stride": number("stride", kernel if pooling else 1, LIMITS["layer_kernel"]),
        "padding": settings.choice("padding", given.get("padding", "VALID"), ["VALID", "SAME"]),
        "dilation": number("dilation", 1, LIMITS["layer_dilation"] if op == "conv" else 1),
    }


def _layers(name: str, value: Any) -> list[dict[str, Any]]:
    if not isinstance(value, list | tuple) or not 1 <= len(value) <= LIMITS["layers"]:
        raise SettingError(f"`{name}` must be a list of 1 to {LIMITS['layers']} layers.")
    return [_layer(given) for given in value]


def _layer_code(layer: dict[str, Any]) -> str:
    op, filters, kernel, stride, padding, dilation = (layer[key] for key in _KEYS)
    sizes = f"{filters}, {kernel}" if op.startswith("conv") else kernel
    last = f", dilation_rate={dilation}" if dilation > 1 else ""
    return (
        f'    layers.{_CLASSES[op]}({sizes}, strides={stride}, padding="{padding.lower()}"{last}),'
    )


class StackExplorer(Explorer):
    """Draws the shapes, parameters and receptive fields through a stack of Keras layers.

    Each layer is a dict. `op` is "conv", "max_pool", "avg_pool" or "conv_transpose"; `filters`,
    `kernel`, `stride`, `padding` and `dilation` may be left out. `result` holds each layer's shape.

    >>> StackExplorer((28, 28, 1), [{"filters": 4}, {"op": "max_pool"}]).result.numpy().tolist()
    [[26, 26, 4], [13, 13, 4]]
    """

    kind = "stack"
    input_shape = Setting([28, 28, 1], _image_shape)
    layers = Setting(_layers("layers", [{}, {"op": "max_pool"}, {"filters": 16}]), _layers)

    def __init__(self, input_shape: Any = None, layers: Any = None, **others: Any) -> None:
        given = {"input_shape": input_shape, "layers": layers}
        super().__init__(**{k: v for k, v in given.items() if v is not None}, **others)

    def _check(self) -> None:
        strides = [layer["stride"] for layer in self.layers if layer["op"] == "conv_transpose"]
        if math.prod(strides) > LIMITS["upsampling"]:
            raise SettingError(
                f"The limit on the product of the transposed strides is {LIMITS['upsampling']}."
            )
        # `result` builds the model, and Keras allocates every weight.
        parameters, channels = 0, self.input_shape[2]
        for layer in self.layers:
            if layer["op"].startswith("conv"):
                parameters += (layer["kernel"] ** 2 * channels + 1) * layer["filters"]
                channels = layer["filters"]
        if parameters > LIMITS["parameters"]:
            raise SettingError(
                f"The stack has {parameters:,} parameters: the limit is {LIMITS['parameters']:,}."
            )

    @property
    def code(self) -> str:
        lines = [
            "layers = tf.keras.layers",
            "model = tf.keras.Sequential([",
            f"    layers.Input({tuple(self.input_shape)}),",
            *map(_layer_code, self.layers),
            "])",
            "y = tf.constant([layer.output.shape[1:] for layer in model.layers])  # the shapes",
        ]
        return "\n".join(lines)
