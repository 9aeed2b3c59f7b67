"""The only code that relies on Manim's internals, through its hooks for subclasses."""
