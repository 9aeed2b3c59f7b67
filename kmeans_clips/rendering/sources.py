"""What stories are told from, and their tables, each read once."""

from collections.abc import Callable
from dataclasses import dataclass

from kmeans_clips.catalogue import Clip
from kmeans_clips.settings import DataSettings, LookSettings
from kmeans_core.arrays import Floats
from kmeans_core.data.dataset import Dataset
from kmeans_core.errors import InputError


@dataclass(frozen=True, eq=False)
class Source:
    """A clip of a course or a chapter of a lecture, before its story is told.

    `settings` leave out the look that a chapter inherits from its lecture.
    """

    name: str  # of the chapter, or of the entry in a course's lock
    clip: Clip
    settings: LookSettings
    palette: Floats | None = None  # as in a Request

    @property
    def starts_by_hand(self) -> bool:
        return self.clip.shows_one_run and bool(getattr(self.settings, "start", None))

    def read_table(self) -> Dataset | None:
        return self.clip.load(self.settings)

    def table_options(self) -> str:
        return repr([getattr(self.settings, name, None) for name in DataSettings.model_fields])


class TableCache:
    """Sources with the same `key` get the same data set, or the same error."""

    def __init__(
        self,
        key: Callable[[Source], str] = Source.table_options,
        read: Callable[[Source], Dataset | None] = Source.read_table,
    ) -> None:
        self._key, self._read = key, read
        self._results: dict[str, Dataset | InputError | None] = {}

    def data(self, source: Source) -> Dataset | None:
        key = self._key(source)
        if key not in self._results:
            try:
                self._results[key] = self._read(source)
            except InputError as error:
                self._results[key] = error
        if isinstance(result := self._results[key], InputError):
            raise result
        return result
