"""Every word on the page. Its scripts only choose a message and fill in the {placeholders}."""

from collections.abc import Callable

from babel import Locale

from kmeans_core.numbers import percent, whole
from kmeans_core.stories.lab import LabStory
from kmeans_scenes.direction import direction
from kmeans_scenes.start_names import start_heading
from kmeans_scenes.subtitle import describe, noun
from kmeans_scenes.words import _, ngettext, pgettext

# One text, or one for each of the language's plural categories, which {count} then chooses among.
Message = str | dict[str, str]


def messages() -> dict[str, Message]:
    """The message table, in the current language and the course's terms."""
    table = _labels() | _start_names() | _steps() | _endings() | _placing() | _challenges()
    swap = direction().in_course_terms
    return {
        key: swap(text) if isinstance(text, str) else {form: swap(text[form]) for form in text}
        for key, text in table.items()
    }


def subtitle(story: LabStory) -> str:
    """Without k, which is the student's to change."""
    data, size = story.data, None
    if story.sampled:
        size = _("{n} {noun} ({drawn} drawn)").format(
            n=whole(data.n), noun=noun(data), drawn=whole(len(story.rows))
        )
    return direction().in_course_terms(describe(data, size=size))


def notes(story: LabStory) -> list[str]:
    """What a student must know to read this table's picture and figures."""
    data, found = story.data, []
    if story.counts is not None:
        found.append(_("area shows the number of rows"))
    if story.beyond:
        note = ngettext("{count} lies beyond the edge", "{count} lie beyond the edge", story.beyond)
        found.append(note.format(count=whole(story.beyond)))
    if not data.view.exact:
        note = ngettext(
            "PCA view of {columns} column: {share} of the variance. Borders would mislead here.",
            "PCA view of {columns} columns: {share} of the variance. Borders would mislead here.",
            data.dimensions,
        )
        found.append(note.format(columns=whole(data.dimensions), share=percent(data.view.share)))
    if story.sampled:
        note = ngettext(
            "Your own starts use a sample of {count} row: ≈ marks what is estimated from it.",
            "Your own starts use a sample of {count} rows: ≈ marks what is estimated from it.",
            len(story.rows),
        )
        found.append(direction().in_course_terms(note).format(count=whole(len(story.rows))))
    return found


def _plural(text_for: Callable[[int], str]) -> Message:
    category = Locale.parse(direction().language.locale).plural_form
    examples = {category(count): count for count in (1_000_000, *range(101, -1, -1))}
    # Browsers fall back on "other", which some languages keep for fractions.
    return {form: text_for(count) for form, count in ({"other": 5} | examples).items()}


def _labels() -> dict[str, Message]:
    return {
        "title": _("Drive Lloyd’s loop"),
        "needsScript": _("This page needs JavaScript."),
        "picture": _("The points, coloured by cluster, and the numbered centroids"),
        "drive": _("Drive the loop"),
        "back": pgettext("go one step back", "Back"),
        "step": pgettext("go one step on", "Step"),
        "leftArrow": _("Left arrow"),
        "rightArrow": _("Right arrow"),
        "play": _("Play"),
        "pause": _("Pause"),
        "reset": _("Reset"),
        "anotherStart": _("Try another start"),
        "spreadStart": _("Greedy k-means++ start"),
        "randomStart": _("Random start"),
        "thisRun": _("This run"),
        "assign": _("Assign"),
        "update": _("Update"),
        "inertia": _("Inertia"),
        "curve": _("Inertia after each half of a round"),
        "bestFound": _("Best found for k = {k}"),
        "pointsSwitched": _("Points that switched"),
        "matchesGroups": _("Matches the true groups"),
        "endings": _("Where each start ended"),
        "startsTried": _("Starts tried"),
        "rounds": _("Rounds"),
        "match": pgettext("with the true groups", "Match"),
        "isBest": pgettext("of the starts tried", "best"),
        "isWorse": pgettext("than the best start", "worse"),
        "above": _("+{share}"),
        "justAbove": _("< +{share}"),
        "estimate": _("≈{figure}"),
    }


def _start_names() -> dict[str, Message]:
    return {
        "random": start_heading("random"),
        "d2": start_heading("d2"),
        "k-means++": start_heading("k-means++"),
        "seeded": _("{method}, seed {seed}"),
        "restarted": _("{method}, seed {seed}, best of {restarts}"),
        "seededOnSample": _("{method}, seed {seed}, on the sample"),
        "givenStart": _("Given start"),
        "unluckyStart": _("Unlucky start"),
        "unluckySeeded": _("Unlucky start ({start})"),
        "ownStart": _("Your start {number}"),
        "noTrap": _("No start that we tried with k = {k} ends in a trap."),
        "allTried": _plural(
            lambda n: ngettext("{count} has been tried.", "All {count} have been tried.", n)
        ),
    }


def _steps() -> dict[str, Message]:
    return {
        "start": pgettext("before round 1", "Start"),
        "round": _("Round {number}"),
        "settled": _("Settled in round {number}"),
        "stopped": _("Stopped in round {number}"),
        "noGroupsYet": _plural(
            lambda n: ngettext(
                "{start}: {count} centroid, and no groups yet.",
                "{start}: {count} centroids, and no groups yet.",
                n,
            )
        ),
        "joins": _("Every point joins its nearest centroid."),
        "switches": _plural(
            lambda n: ngettext(
                "{count} point switches to a nearer centroid.",
                "{count} points switch to a nearer centroid.",
                n,
            )
        ),
        "switchesInSample": _plural(
            lambda n: ngettext(
                "In the sample, {count} point switches to a nearer centroid.",
                "In the sample, {count} points switch to a nearer centroid.",
                n,
            )
        ),
        "noneSwitches": _("No point is nearer to another centroid, so none switches."),
        "moves": _("Each centroid moves to the mean of its points."),
        "rescues": _("An empty cluster takes the farthest point. Centroids move to the means."),
    }


def _endings() -> dict[str, Message]:
    return {
        "endsEarly": _("We stop here, though points still switch."),
        "endsNewBest": _("Nothing moves. This is a new best for k = {k}."),
        "endsBest": _("Nothing moves. This is the best answer found for k = {k}."),
        "endsNear": _("Nothing moves. This is within {share} of the best found for k = {k}."),
        "endsAbove": _("Nothing moves: inertia stays {share} above the best found for k = {k}."),
        "endsTrapped": _("Trapped: inertia stays {share} above the best found for k = {k}."),
        "endsAboveZero": _("Trapped: inertia stays above the best found for k = {k}."),
    }


def _placing() -> dict[str, Message]:
    return {
        "centroids": _("Centroids"),
        "centroid": _("Centroid {number}: {across} across, {up} up"),
        "centroidOnLine": _("Centroid {number}: {across} across"),
        "hint": _("Drag a centroid, or tap the picture to add one."),
        "hintOnPoints": _("Drag a centroid, or tap a point to add one."),
        "keys": _("Arrows move it, Delete removes it, + adds one."),
        "changeK": _("Change the centroids"),
        "kIs": _("k = {k}"),
        "add": _("Add a centroid"),
        "remove": _("Remove centroid {number}"),
        "removeNone": _("Remove a centroid"),
        "clear": _("Place your own"),
        "empty": _("Tap the picture to place each centroid, then press Step."),
        "dragging": _("Every point follows its nearest centroid."),
        "placed": _("Centroid {number} is placed. Inertia is now {inertia}."),
        "removed": _("Centroid {number} is removed. Inertia is now {inertia}."),
        "tooMany": _plural(
            lambda n: ngettext(
                "This page takes {count} centroid at most.",
                "This page takes {count} centroids at most.",
                n,
            )
        ),
    }


def _challenges() -> dict[str, Message]:
    return {
        "challenges": _("Challenges"),
        "trap": _("Get trapped"),
        "free": _("Free a trapped run"),
        "solved": pgettext("of a challenge", "Solved"),
        "trapTask": _plural(
            lambda n: ngettext(
                "Place {count} centroid so that the loop ends {share} or more above the best.",
                "Place {count} centroids so that the loop ends {share} or more above the best.",
                n,
            )
        ),
        "trapUnknown": _("We found no such start, so you may need another k."),
        "trapSolved": _("Challenge solved: you made a trap."),
        "trapMissed": _("A trap is {share} or more above the best. Try again."),
        "trapNotOwn": _("For the challenge, place every centroid yourself."),
        "freeTask": _("This run is trapped. Move one centroid to free it, then press Play."),
        "freeSolved": _("Challenge solved: one move freed it."),
        "freeMissed": _("That move did not free it. Try again."),
        "freeNotOne": _("For the challenge, move just one centroid and keep k."),
    }
