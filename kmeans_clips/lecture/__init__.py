"""Clips joined into one video, with an opening, a lead into each, and a recap."""
