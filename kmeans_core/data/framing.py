"""The scale and the centre at which a picture of a given size shows a table."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from kmeans_core.arrays import Bools, Floats
from kmeans_core.data.bulk import bulk_of, joined, least_zoom, zoom_for
from kmeans_core.data.dataset import Dataset

_LEAST_MARGIN = 22  # pixels
_NONE = np.empty((0, 2))


@dataclass(frozen=True, eq=False)
class Framing:
    centre: Floats  # (2,) in the view
    zoom: float  # pixels per unit of distance

    @classmethod
    def of(
        cls,
        data: Dataset,
        size: Floats,
        room: Floats,
        include: Floats = _NONE,
        keep: Floats = _NONE,
        most_zoom: float = np.inf,
    ) -> Framing:
        """For a picture of this (2,) `size` in pixels, of which its margins leave `room`.

        The middle of the data spans over half of the picture. As far as that allows, it shows all
        the data and the (m, 2) points in `include`, and keeps under `most_zoom`. The points in
        `keep` are shown whatever that costs.
        """
        shown, least = data.corners, least_zoom(data.middle, size)
        if data.is_built_in:
            least = min(least, zoom_for(shown, room))
        if least == np.inf:
            least = 0  # A single point cannot be squashed.
        # The margins give way before any point is left out.
        if least > zoom_for(shown, np.maximum(room, size - 2 * _LEAST_MARGIN)):
            shown = bulk_of(data.seen, data.middle, shown, room / least)
        if len(keep):
            shown = joined(shown, keep)
            least = min(least, zoom_for(shown, room), most_zoom)
        for extra in include[np.argsort(np.abs(include - shown.mean(0)).max(1))]:
            if zoom_for(wider := joined(shown, extra), room) >= least:
                shown = wider
        zoom = max(least, min(zoom_for(shown, room), most_zoom))
        if zoom == np.inf:
            zoom = float(room[1])
        # Along an axis with room to spare, more of the far points fit.
        fits = np.maximum(room / zoom, shown[1] - shown[0])
        shown = bulk_of(data.seen, shown, joined(shown, data.corners), fits)
        return cls(shown.mean(0), zoom)

    def beyond(self, seen: Floats, size: Floats) -> Bools:
        """Which of (n, 2) points lie outside a picture of this size."""
        half = (size / 2 + 1e-6) / self.zoom
        across, up = (np.abs(seen[:, i] - self.centre[i]) > half[i] for i in range(2))
        return np.asarray(across | up)
