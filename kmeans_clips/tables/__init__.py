"""Tables as people keep them, read into a `Dataset`.

There is one rule: where two readings would give different numbers and the file does not settle
which is meant, stop, name the row, and show the option that settles it.
"""

from kmeans_clips.tables.files import read_file
from kmeans_clips.tables.objects import read_object

__all__ = ["read_file", "read_object"]
