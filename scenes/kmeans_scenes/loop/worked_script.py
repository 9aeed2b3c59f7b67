"""The sentences of a worked example that depend on its data, with the figures of its sheet."""

from typing import Any, NamedTuple

import numpy as np

from kmeans_core.stories.worked import Ties, row_names
from kmeans_scenes.loop.worked_solution import Solution
from kmeans_scenes.subtitle import spoken_name
from kmeans_scenes.words import _, ngettext

_LONGEST_COMPARED = 6  # characters; the ear cannot compare two figures that are longer


class Line(NamedTuple):
    """A sentence, and what fills its placeholders."""

    words: str
    facts: dict[str, Any]


def _line(words: str, **facts: object) -> Line:
    return Line(words, facts)


def _can_be_compared(first: str, second: str) -> bool:
    return first != second and max(len(first), len(second)) <= _LONGEST_COMPARED


class Script:
    """Rounds are given by index, counted from 0."""

    def __init__(self, solution: Solution) -> None:
        self._solution, self._story = solution, solution.story
        self._data, self._run = solution.story.data, solution.story.run
        # A name that the stage has shortened is said in full.
        is_lettered = solution.names != solution.row_heads
        self.names = list(
            map(spoken_name, solution.names if is_lettered else row_names(self._data))
        )

    def logarithms(self) -> str:
        if self._data.log_of_one_plus.any():
            return _("We take logarithms first, adding one to any column that has a zero in it.")
        return _("We take logarithms first, so that it is ratios that count.")

    def how_to_measure(self) -> str:
        if self._data.dimensions == 1:
            return _("Subtracting gives each distance, and we square it: we multiply it by itself.")
        return _(
            "Take the difference in each column, multiply it by itself, and add up: "
            "that’s the squared distance."
        )

    def first_entry(self) -> Line:
        least = self._story.table(self._run.start)[self._story.example].min()
        words = _("That distance times itself is {least}, and we keep such squares in a table.")
        return _line(words, least=self._figure(least))

    def who_is_tied(self, ties: Ties) -> Line:
        words = ngettext(
            "For {name}, there is a tie for the nearest centroid.",
            "For {count} points, such as {name}, there is a tie for the nearest centroid.",
            len(ties.rows),
        )
        return _line(words, name=self.names[ties.rows[0]], count=len(ties.rows))

    def what_settles(self, ties: Ties) -> str:
        if ties.rule == "stays":
            return _("A point switches only if it gains by it, so a tie leaves it where it is.")
        if ties.rule == "lowest":
            return _("No choice is better than another, so we simply take the lowest number.")
        return _("No choice is better than another, so follow the one that the table shows.")

    def first_total(self, has_squares: bool) -> Line:
        if has_squares:
            words = _("Add up their areas, and the total, {total}, is called the inertia.")
        else:
            words = _(
                "Add up the squares of those distances, and the total, {total}, "
                "is called the inertia."
            )
        return _line(words, total=self._figure(self._run.half_steps[0]))

    @property
    def largest_at_first(self) -> int:
        """The cluster whose mean serves as the example."""
        return int(np.bincount(self._run.rounds[0].labels).argmax())

    def what_a_mean_is(self) -> Line:
        j, first, write = self.largest_at_first, self._run.rounds[0], self._solution.place
        members, mean = self._data.points[first.labels == j], first.centroids[j]
        is_exact = write.sign([*members[:, 0], mean[0]], [0] * (len(members) + 1)) == "="
        total = write(members.sum(0))
        is_easy = is_exact and _can_be_compared(total, write(mean))
        if self._data.dimensions == 1 and is_easy:
            words = _(
                "Next we need each cluster’s average, called its mean: "
                "in cluster {cluster}, that’s {total} divided by {count}, which is {mean}."
            )
            return _line(words, cluster=j + 1, total=total, count=len(members), mean=write(mean))
        return _line(
            _(
                "Next we need each cluster’s average, called its mean: "
                "add up each column, and divide by the number of points."
            )
        )

    def why_new_means(self, index: int) -> Line:
        row = self.switching(index)[0]
        words = _("With {name} now in cluster {cluster}, we work out the means again.")
        cluster = int(self._run.rounds[index].labels[row])
        return _line(words, name=self.names[row], cluster=cluster + 1)

    def after_update(self, index: int) -> Line:
        each = self._run.rounds[index]
        before, after = self._figure(each.inertia_assigned), self._figure(each.inertia)
        old, new = map(self._solution.distance, (each.inertia_assigned, each.inertia))
        falls = old != new
        if index and falls:
            words = _("The centroids move there, and inertia falls to {after}.")
        elif index:
            words = _("The centroids move there, which leaves inertia at {after}.")
        elif not falls:
            words = _("Inertia stays at {after}, since the centroids had next to nothing to gain.")
        elif each.rescues:  # Part of the fall is the rescue's.
            words = _("All told, inertia falls to {after}.")
        elif not _can_be_compared(old, new):
            words = _(
                "Inertia falls, because the mean is where a cluster’s squares add up to the least."
            )
        else:
            words = _(
                "Inertia falls from {before} to {after}, "
                "because the mean is where a cluster’s squares add up to the least."
            )
        return _line(words, before=before, after=after)

    def new_round(self, index: int) -> Line:
        if index == 1:
            words = _(
                "One assign and one update are called a round, "
                "and now the loop begins again, with fresh distances."
            )
        elif index == len(self._run.rounds) - 1:
            words = _("Round {number}: check each row of the table for a nearer centroid.")
        else:
            words = _("In round {number}, we measure from where the centroids are now.")
        return _line(words, number=index + 1)

    def switching(self, index: int) -> list[int]:
        """The rows that switch in this round, which is not the first."""
        before, each = self._run.rounds[index - 1 : index + 1]
        return [int(row) for row in np.flatnonzero(each.assigned != before.labels)]

    def who_switches(self, index: int) -> Line:
        rows = self.switching(index)
        if not rows:
            return _line(_("No point switches, because none has a nearer centroid than its own."))
        row, (before, each) = rows[0], self._run.rounds[index - 1 : index + 1]
        squares = self._story.table(each.before)[row, [each.assigned[row], before.labels[row]]]
        new, old = map(self._solution.distance, squares)
        if not _can_be_compared(new, old):
            words = ngettext(
                "{name} switches to centroid {cluster}, because that is now nearer.",
                "{count} points switch: {name} goes to centroid {cluster}, which is now nearer.",
                len(rows),
            )
        else:
            words = ngettext(
                "{name} switches to centroid {cluster}, because {new} is less than {old}.",
                "{count} points switch: {name} goes to centroid {cluster}, "
                "because {new} is less than {old}.",
                len(rows),
            )
        cluster = int(each.assigned[row]) + 1
        return _line(
            words, name=self.names[row], cluster=cluster, count=len(rows), new=new, old=old
        )

    def after_switching(self, index: int) -> Line:
        if index == 1:
            words = _("A switch always shortens a distance, so inertia falls to {after}.")
        else:
            words = _("That brings inertia down to {after}.")
        return _line(words, after=self._figure(self._run.rounds[index].inertia_assigned))

    def why_it_ends(self) -> str:
        if self._run.converged:
            return _("The same members would give the same means again, so we can stop.")
        return _("It would settle in the end, but this is as long as we let it go on.")

    def answer(self) -> Line:
        words = ngettext(
            "So here is our answer: one cluster, with an inertia of {total}.",
            "So here is our answer: {k} clusters, with an inertia of {total}.",
            self._run.k,
        )
        return _line(words, total=self._figure(self._run.inertia))

    def last_word(self) -> str:
        if self._solution.unit:
            return _("To report the centroids, we turn them back into the original units.")
        return _("And all it took was distances and averages.")

    def _figure(self, squares: float) -> str:
        """As the sheet has it, and owning up to any rounding."""
        write = self._solution.distance
        if write.sign(squares) == "=":
            return write(squares)
        return _("about {count}").format(count=write(squares))
