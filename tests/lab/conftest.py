from functools import cache

import pytest
from click.testing import CliRunner

from kmeans_clips.cli import main


@pytest.fixture(scope="session")
def lab_file(tmp_path_factory):
    """A function from the command's arguments to the page that it writes."""

    @cache
    def write(*arguments):
        path = tmp_path_factory.mktemp("lab") / "lab.html"
        result = CliRunner().invoke(main, ["lab", *arguments, "-o", str(path)])
        assert result.exit_code == 0, result.output
        return path

    return write
