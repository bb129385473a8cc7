import base64
import io
import re

import numpy as np
import pytest
import tensorflow as tf
from PIL import Image

from tfbook.pictures import images


def test_the_picture_holds_the_pixels_and_the_caption_stays_text(monkeypatch):
    shown = []
    monkeypatch.setattr(images, "display", shown.append)
    images.show_images(
        {"<b>": np.float32([[[[-9], [0], [0.6], [1]]]])}, black=0, white=1, alt='"q"'
    )
    page = shown[0].html
    png = base64.b64decode(re.search(r'base64,([^"]+)', page)[1])
    assert np.asarray(Image.open(io.BytesIO(png))).tolist() == [[0, 0, 153, 255]]
    assert 'alt="&lt;b&gt;. &quot;q&quot;"' in page and "<b>" not in page


@pytest.mark.parametrize(
    ("shape", "cause"),
    [((3,), "an image is"), ((2,) * 5, "an image is"), ((10**5, 10**5), "limit")],
)
def test_what_is_no_image_is_refused(shape, cause):
    with pytest.raises(ValueError, match=cause):
        images.show_images({"it": np.broadcast_to(0, shape)})


RNG = np.random.default_rng(0)


@pytest.mark.parametrize(
    ("value", "count", "words"),
    [
        (RNG.integers(256, size=(480, 640, 3)), 1, "480×640"),
        (RNG.random((1826, 1826, 3)), 1, "Black is 0 and white is 1."),
        (tf.random.stateless_normal([64, 224, 224, 3], [1, 2]), 32, "Only the first 32"),
        (np.zeros((5, 28, 28)), 5, "[4]: 28×28"),
        ({"x": tf.zeros([2, 28, 28, 1])}, 2, "x[1]: 28×28"),
        (np.zeros((1, 26, 26, 8)), 8, "[..., 7]: 26×26"),
        ([np.zeros((4, 5)), Image.new("P", (7, 6)), np.ones((2, 2, 4))], 3, "[1]: 6×7"),
        (np.eye(9) > 0, 1, "white is 1"),
    ],
)
def test_a_batch_or_a_photograph_as_it_comes(monkeypatch, value, count, words):
    shown = []
    monkeypatch.setattr(images, "display", shown.append)
    images.show_images(value)
    assert shown[0].html.count("<img") == count and words in shown[0].text
    assert len(shown[0]._repr_html_()) < 200_000
