"""What a data set knows of the table that it was taken from."""

from abc import ABC, abstractmethod

from kmeans_core.arrays import Floats


class Table(ABC):
    @abstractmethod
    def other_columns(self) -> dict[str, Floats]:
        """The columns of numbers that are not clustered, for the rows that are."""

    def __reduce__(self) -> tuple[type[None], tuple[()]]:
        """Unpickles as None, because a worker only draws a story and the table may be huge."""
        return type(None), ()
