"""The line that says what data a picture shows. Imports no Manim."""

from kmeans_core.data.dataset import Dataset

MOST_POINTS = 5000  # Of more, a picture draws a sample.


def describe(data: Dataset, k: int | None = None) -> str:
    """The size of the data, and whatever was done to it that changes how the picture reads."""
    data = data.original or data
    size = f"{data.n:,} {data.noun}" if data.n > 1 else "1 point"
    facts = [f"{size} ({MOST_POINTS:,} drawn)" if data.n > MOST_POINTS else size]
    if k is not None:
        facts.append(f"k = {k}")
    if data.log:
        facts.append("logarithms")
    if data.scaled:
        facts.append("standardised")
    elif data.show_axes and data.dimensions > 1:
        facts.append("not scaled")
    return " · ".join(facts)
