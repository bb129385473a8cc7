"""Expressions from across TensorFlow, whose inputs include coordinates and masks.

Each is source text, so that a failure reads as the reader would have typed it. The names in it
are its inputs, from `INPUTS`.
"""

import numpy as np

_rng = np.random.default_rng(7)


def _floats(*shape, low=0.15, high=0.85):
    return _rng.uniform(low, high, shape).astype(np.float32)


INPUTS = {
    "v": _floats(5),
    "w": _floats(5, low=-1, high=1),
    "m": _floats(3, 3, low=-1, high=1),
    "n": _floats(3, 3),
    "spd": np.float32([[4, 2, 0.5], [2, 3, 1], [0.5, 1, 2]]),
    "s": _floats(8, low=-1, high=1),
    "img": _floats(1, 4, 4, 1),
    "rgb": _floats(2, 2, 3),
    "k": _floats(2, 2, 1, 1, low=-1, high=1),
    "box": np.float32([[0.1, 0.15, 0.6, 0.7]]),
    "boxes": np.float32([[0.1, 0.1, 0.5, 0.6], [0.2, 0.15, 0.55, 0.7], [0.6, 0.7, 0.9, 0.95]]),
    "point": np.float32([[0.2, -0.3]]),
    "keep": np.array([True, False, True, True, False]),
    "gate": np.float32([1, 0, 1, 1, 0]),
    "ids": np.int32([2, 0, 2, 1, 0]),
    "where": np.int32([[0, 1], [2, 2]]),
}

_UNARY = """abs acos asinh atan ceil cos erf exp expm1 floor lgamma log log1p log_sigmoid reciprocal
round rsqrt sigmoid sign softplus sqrt square tanh cumsum cumprod cumulative_logsumexp reduce_sum
reduce_prod reduce_max reduce_min reduce_std reduce_logsumexp reduce_euclidean_norm l2_normalize
argmax"""
_BINARY = "atan2 divide_no_nan floormod maximum minimum squared_difference xlogy greater"

_OTHERS = """
math.pow(v, w)
math.cumsum(v, exclusive=True, reverse=True)
math.top_k(w, 2).values
math.segment_sum(v, [0, 0, 1, 2, 2])
math.segment_max(w, [0, 0, 1, 2, 2])
math.unsorted_segment_mean(v, ids, 3)
math.unsorted_segment_prod(v, ids, 3)
math.bincount(ids, v, minlength=3, maxlength=3)
math.polyval([v[0], v[1], 0.0], w)
math.imag(tf.complex(v, w))
math.real(tf.complex(v, w))
math.angle(tf.complex(v, w))
math.imag(tf.math.conj(tf.complex(v, w)) * 1j)
math.reduce_sum(v * gate) / tf.reduce_sum(gate)
math.multiply(v, [1, 0, 1, 0, 0])
math.multiply(v, [1, 1e-9, 1, 1e9, 0]) + 0
math.add(v - v, w)
math.reduce_mean(tf.boolean_mask(v, keep))
math.abs(tf.where(keep, v, w))
math.reduce_any(keep & (w > 0))
math.confusion_matrix(ids, ids[::-1], 3)
math.square(tf.gather_nd(m, where))
math.negative(tf.tensor_scatter_nd_update(m, where, v[:2]))
math.multiply(tf.sequence_mask(ids, 3, tf.float32), v[:3])
math.exp(tf.clip_by_value(w, -0.2, 0.4))
math.abs(tf.clip_by_norm(w, 0.5))
linalg.cholesky(spd)
linalg.cholesky_solve(tf.linalg.cholesky(spd), n)
linalg.det(m)
linalg.logdet(spd)
linalg.inv(spd)
linalg.solve(spd, n)
linalg.triangular_solve(spd, n)
linalg.eigvalsh(spd)
linalg.svd(m, compute_uv=False)
linalg.qr(spd)[1]
linalg.lu(spd)[0]
linalg.band_part(m, 1, 0)
linalg.diag(v[:3])
linalg.diag_part(m)
linalg.set_diag(m, v[:3])
linalg.trace(m)
linalg.cross(m, n)
linalg.matvec(m, v[:3])
linalg.matmul(m, tf.eye(3))
linalg.matmul(m, tf.linalg.band_part(tf.ones([3, 3]), 0, -1))
linalg.matmul(m, n, transpose_a=True)
linalg.tensordot(v, w, 0)
linalg.einsum("ij,ji->i", m, n)
linalg.norm(m, axis=0)
linalg.normalize(m, axis=1)[0]
linalg.adjoint(m)
linalg.global_norm([v, w])
image.flip_left_right(rgb)
image.rot90(rgb)
image.transpose(rgb)
image.central_crop(img, 0.5)
image.crop_to_bounding_box(img, 1, 1, 2, 2)
image.pad_to_bounding_box(rgb, 1, 0, 3, 3)
image.resize_with_crop_or_pad(img, 2, 5)
image.resize(img, [2, 2])
image.resize(img, [3, 5], "nearest")
image.resize(img, [5, 3], "bicubic")
image.resize(img, [2, 3], "area")
image.resize(img, [3, 3], "lanczos3", antialias=True)
image.crop_and_resize(img, box, [0], [2, 2])
image.crop_and_resize(img, box, [0], [2, 2], "nearest")
image.extract_glimpse(img, [2, 2], point, noise="zero")
image.extract_patches(img, [1, 2, 2, 1], [1, 2, 2, 1], [1, 1, 1, 1], "VALID")
image.non_max_suppression(boxes, v[:3], 1)
image.rgb_to_grayscale(rgb)
image.grayscale_to_rgb(img[:, :2, :2])
image.rgb_to_hsv(rgb)
image.hsv_to_rgb(rgb)
image.rgb_to_yuv(rgb)
image.adjust_brightness(rgb, 0.1)
image.adjust_contrast(rgb, 2)
image.adjust_contrast(rgb, 1)
image.adjust_gamma(rgb, 2)
image.adjust_saturation(rgb, 0.5)
image.per_image_standardization(rgb)
image.image_gradients(img)[0]
image.sobel_edges(img)
image.total_variation(img)
image.convert_image_dtype(rgb, tf.uint8)
signal.fft(tf.complex(v, w))
signal.rfft(s)
signal.irfft(tf.signal.rfft(s))
signal.ifft(tf.signal.fft(tf.complex(s, 0.0)))
signal.rfft2d(img[0, :, :, 0])
signal.dct(s)
signal.idct(s, norm="ortho")
signal.fftshift(s)
signal.frame(s, 3, 2)
signal.frame(s, 3, 3, pad_end=True)
signal.overlap_and_add(m, 2)
signal.stft(s, 4, 2)
signal.hann_window(8) * s
nn.relu(w)
nn.relu6(w * 10)
nn.leaky_relu(w)
nn.elu(w)
nn.gelu(w)
nn.silu(w)
nn.softmax(m)
nn.log_softmax(m, axis=0)
nn.softmax(w + [0, 0, -1e9, 0, -1e9])
nn.softmax(tf.where(keep, w, -1e9))
nn.softmax(m @ tf.transpose(m) + np.triu(np.full([3, 3], -1e9, "f"), 1)) @ m
nn.bias_add(m, v[:3])
nn.conv1d(s[None, :, None], k[0], 2, "SAME")
nn.conv2d(img, k, 1, "VALID")
nn.conv2d(img, np.float32([[1, 0], [0, -1]])[..., None, None], 1, "SAME")
nn.conv2d(img, k, 1, "VALID", dilations=2)
nn.depthwise_conv2d(img, k, [1, 2, 2, 1], "VALID")
nn.conv2d_transpose(img[:, :2, :2], k, [1, 4, 4, 1], 2)
nn.max_pool2d(img, 2, 2, "VALID")
nn.avg_pool2d(img, 3, 2, "SAME")
nn.dilation2d(img, k[..., 0], [1, 1, 1, 1], "VALID", "NHWC", [1, 1, 1, 1])
nn.space_to_depth(img, 2)
nn.moments(m, [0])[1]
nn.batch_normalization(m, *tf.nn.moments(m, [0]), None, None, 1e-3)
nn.local_response_normalization(rgb[None], 1)
nn.embedding_lookup(m, ids)
nn.l2_loss(w)
nn.sigmoid_cross_entropy_with_logits(gate, w)
nn.softmax_cross_entropy_with_logits(n, m)
nn.sparse_softmax_cross_entropy_with_logits(ids[:3], m)
nn.in_top_k(ids[:3], m, 1)
"""

EXPRESSIONS = [
    *(f"tf.math.{name}(v)" for name in _UNARY.split()),
    *(f"tf.math.{name}(w, v)" for name in _BINARY.split()),
    *(f"tf.{line}" for line in _OTHERS.strip().splitlines()),
]
