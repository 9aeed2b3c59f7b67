"""Which columns would cluster better as logarithms."""

import numpy as np

from kmeans_core.arrays import Floats, sample_rows
from kmeans_core.data.dataset import Dataset

_FEWEST_ROWS, _MOST_ROWS = 20, 5000
_FEWEST_VALUES = 10  # With fewer, a column is a rating or a code.


def skewed_columns(data: Dataset) -> list[str]:
    """Those with a long upper tail that a logarithm shortens. There are none unless every column
    has a logarithm, since `log` takes that of all."""
    if data.log or data.n < _FEWEST_ROWS or data.values.min() < 0:
        return []
    sample = data.values[sample_rows(data.n, _MOST_ROWS)]
    columns = zip(data.columns, sample.T, data.log_of_one_plus, strict=True)
    return [
        name for name, values, has_zero in columns if _is_skewed(values, np.log(values + has_zero))
    ]


def _is_skewed(values: Floats, logarithms: Floats) -> bool:
    low, median, high = np.quantile(values, [0.05, 0.5, 0.95])
    # Quantiles come first, because one mistyped value is enough to raise the skewness.
    if high - median <= 3 * (median - low) or len(np.unique(logarithms)) < _FEWEST_VALUES:
        return False
    return _skewness(values) > max(1.5, 1.5 * abs(_skewness(logarithms)))


def _skewness(values: Floats) -> float:
    scaled = (values - values.mean()) / np.ptp(values)
    return float((scaled**3).mean() / scaled.std() ** 3)
