"""Tables as people keep them, read into a `Dataset`.

bytes (source) -> rows of cells (delimited, workbook) -> header and body (layout, body)
-> chosen columns (columns) -> numbers (cells, decimal_mark) -> Dataset (assemble)
"""

from kmeans_clips.tables.files import read_file
from kmeans_clips.tables.objects import read_object

__all__ = ["read_file", "read_object"]
