import pytest

from kmeans_clips.voice.words import spoken


@pytest.mark.parametrize(
    ("caption", "words"),
    [
        ("That is k-means++.", "That is k-means plus plus."),
        ("Each area is D².", "Each area is D squared."),
        ("Inertia is 23,879.", "Inertia is 23,879."),
        ("About 8.9×10¹² ways", "About 8.9 times 10 to the power 12 ways"),
        ("2×10⁻⁵", "2 times 10 to the power minus 5"),
        ("85% match, with k = 5.", "85 percent match, with k equals 5."),
        ("2x + y ≤ −5", "2 x plus y is at most minus 5"),
        ("From -3 to 4–6", "From minus 3 to 4 to 6"),
        ("μ₂ − μ₁", "mu 2 minus mu 1"),
        ("n(n − 1)/2 pairs", "n times n minus 1 over 2 pairs"),
        ("…and joins the nearest…", "and joins the nearest,"),
        ("bill_length_mm, body_mass_g.", "bill length in millimetres, body mass in grams."),
        ("More Annual Income (k$).", "More Annual Income in thousands of dollars."),
        ("Spending Score (1-100)", "Spending Score 1 to 100"),
        ("age_group, x_g and Sepal.Length", "age group, x g and Sepal Length"),
        ("Row [[7]] is well-known", "Row 7 is well-known"),
    ],
)
def test_symbols_become_words(caption, words):
    assert spoken(caption) == words
