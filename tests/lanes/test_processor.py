import pytest

from analyzer.lanes.processor import Processor


@pytest.mark.parametrize(
    ("machine", "name", "features", "bits", "lanes"),
    [
        ("x86_64", "znver5", "+avx2,+avx512bw,+sse4.1", 512, 64),
        ("AMD64", "znver3", "+avx2,-avx512bw,+sse4.1", 256, 16),
        ("x86_64", "x86-64-v3", "", 256, 16),
        ("x86_64", "x86-64-v2", "", 128, 8),
        ("x86_64", "generic", "", 128, 8),
        ("arm64", "apple-m1", "", 128, 16),
        ("aarch64", "neoverse-n1", "+neon", 128, 16),
    ],
)
def test_the_lanes_follow_the_processor(machine, name, features, bits, lanes):
    processor = Processor.named(machine, name, features)
    assert (processor.vector_bits, processor.lanes) == (bits, lanes)
