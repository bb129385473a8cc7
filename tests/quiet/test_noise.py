import pytest

from tfbook.quiet.noise import without_noise

HEADERS = [
    "E0000 00:00:1798261960.201185    4323 util.cc:131] ",
    "2026-01-31 09:00:00.009969: E tensorflow/core/util/util.cc:131] ",
]


@pytest.mark.parametrize("header", HEADERS)
@pytest.mark.parametrize("dtype", ["DT_HALF", "DT_BFLOAT16", "DT_BOOL", "DT_INT32"])
def test_a_dtype_that_onednn_leaves_to_tensorflow_is_no_error(header, dtype):
    # Which dtypes these are depends on the processor, so no real run shows them all.
    notice = f"oneDNN supports {dtype} only on platforms with AVX-512. Falling back to the default."
    assert without_noise(f"{header}{notice}\n") == ""


@pytest.mark.parametrize("header", HEADERS)
def test_a_failure_of_onednn_arrives(header):
    failure = "oneDNN could not create a primitive\n"
    assert without_noise(header + failure) == f"TensorFlow error: {failure}"


def test_tuning_that_ends_with_its_iterator_is_no_warning():
    record = (
        "W0000 00:00:1.5 7 root_dataset.cc:364] Optimization loop failed: {}\n"
        "=== Source Location Trace: ===\ntensorflow/core/framework/model.cc:2553\n\n"
    )
    assert without_noise(record.format("CANCELLED: Operation was cancelled")) == ""
    assert "INTERNAL: No model" in without_noise(record.format("INTERNAL: No model"))


@pytest.mark.parametrize(
    "message",
    [
        "Filling up shuffle buffer (this may take a while): 10 of 99",
        "Error raised with error message OP_REQUIRES failed at reader.cc:3",
        "Something that no release has logged yet",
    ],
)
def test_a_line_not_known_to_be_noise_arrives_whatever_its_level(message):
    logged = f"I0000 00:00:1.5 7 a.cc:1] {message}\n"
    assert without_noise(logged) == f"TensorFlow note: {message}\n"
