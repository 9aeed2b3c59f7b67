"""Finding the messages in the source and its templates."""

from importlib.util import find_spec
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir

_METHODS = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]


def messages_in_source() -> Catalog:
    """Each with the files that hold it, but no line numbers, which change with every edit."""
    found = Catalog()
    for package in ("kmeans_scenes", "kmeans_clips"):
        spec = find_spec(package)
        assert spec and spec.origin
        messages = extract_from_dir(Path(spec.origin).parent, _METHODS, comment_tags=["Note:"])
        for file, _line, message, comments, sense in messages:
            where = [(f"{package}/{Path(file).as_posix()}", 0)]
            found.add(message, locations=where, auto_comments=comments, context=sense)
    return found
