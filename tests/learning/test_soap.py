"""The SOAP optimizer, and the matrix kernels that it rests on."""

import numpy as np
import pytest

from analyzer.learning.soap import Axes, Soap, product
from analyzer.network.shape import Shape

RANDOM = np.random.default_rng


@pytest.mark.parametrize(
    ("rows", "terms", "columns"), [(64, 64, 64), (128, 192, 64), (64, 128, 256)]
)
def test_a_product_is_numpy_s(rows, terms, columns):
    left = RANDOM(1).integers(-9, 9, (rows, terms)).astype(np.float32)
    right = RANDOM(2).integers(-9, 9, (columns, terms)).astype(np.float32).T
    assert np.array_equal(product(left, right), left @ right)


def test_the_axes_become_the_eigenvectors_and_stay_at_right_angles():
    # Most directions have no variance at all, as with inputs that always come together.
    true = np.linalg.qr(RANDOM(1).normal(size=(128, 128)))[0]
    axes, turned = Axes(128), np.eye(128)
    axes.see((true[:, :64] * np.where(np.arange(64) < 5, 0.5 ** np.arange(64), 0)).astype("f4"))
    for _ in range(12):
        turned = axes.improve() @ turned
        assert axes.basis @ axes.inverse == pytest.approx(np.eye(128), abs=2e-3)
    assert np.abs(axes.basis[:5] @ true[:, :5]) == pytest.approx(np.eye(5), abs=1e-3)
    assert turned == pytest.approx(axes.basis, abs=2e-2)


def test_a_weight_that_is_frozen_or_has_no_gradient_stays():
    shape = Shape((3, 4, 5))
    scales, start = shape.rate_scales(), shape.initial(RANDOM(1))
    shape.layers(scales).first[:3] = 0
    soap, weights = Soap(shape, scales), start.copy()
    for seed in range(10):
        gradient = RANDOM(seed).normal(size=shape.size).astype(np.float32)
        shape.layers(gradient).first[7:] = 0
        soap.step(weights, gradient, 1e-3, 0)
    moved = shape.layers(weights != start)
    assert moved.first.any(axis=1).tolist() == [False] * 3 + [True] * 4 + [False] * 5
    assert all(layer.mean() > 0.99 for layer in moved[:-1])


def test_with_no_gradient_at_all_the_weights_only_decay():
    shape = Shape((1, 1))
    soap, weights = Soap(shape, shape.rate_scales()), np.ones(shape.size, np.float32)
    for _ in range(5):
        soap.step(weights, np.zeros_like(weights), 0.1, 1)
    assert weights == pytest.approx(0.9**5)
