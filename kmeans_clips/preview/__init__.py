"""A local page that follows a course as it is edited.

The `previewer` waits for a saved file (`watching`) and starts an `update`, which draws the chosen
clip or lecture onto the `board`. The `server` shows the board to the page in `assets`.
"""
