"""A table of numbers, the built-in ones, and their flat view."""
