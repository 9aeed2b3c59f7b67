import numpy as np
import pytest

from harness import (
    SHAPES,
    narrated,
    narration_faults,
    scene_class,
    story_of,
    tell,
    timeline,
    visible_text,
    walk,
    walk_scene,
)
from kmeans_clips.notes import notes_of
from kmeans_core.algorithm.lloyd import kmeans
from kmeans_core.errors import NothingToShow
from kmeans_core.stories.quiz.questions import Border, LikeliestPick, NextRound
from kmeans_scenes.direction import Direction
from kmeans_scenes.timeline import THINKING_TIME


def theory(shape):
    values, settings = SHAPES[shape]
    truth = {"truth": "group"} if values else {}
    return tell("quiz", values, questions="theory", **settings, **truth)


def test_only_the_right_ring_is_the_mean_of_the_centroids_points():
    question = story_of("quiz").next_round
    points, start = question.data.points, question.run.start
    own = np.linalg.norm(points[:, None] - start, axis=2).argmin(1) == question.cluster
    misses = np.linalg.norm(question.marks - points[own].mean(0), axis=1)
    assert len(misses) == 3
    assert misses[question.answer] == pytest.approx(0)
    assert np.delete(misses, question.answer).min() > 10


def test_the_first_answer_is_not_always_the_same_letter():
    data = story_of("quiz").data
    runs = [kmeans(data.points, 5, "random", seed, 1) for seed in range(12)]
    assert {NextRound.about(data, run).answer for run in runs} == {0, 1, 2}
    assert len({Border.on_a_grid(run).answer for run in runs}) > 2


def test_six_by_hand():
    question = story_of("quiz", "six").next_round
    assert (question.cluster, question.marks[question.answer].tolist()) == (1, [9])


def test_a_centroid_on_its_mean_goes_nowhere():
    story = tell("quiz", data="six", start="2;9")
    assert story.next_round.answer == len(story.next_round.marks)
    assert "already" in timeline("quiz", story).beats[3].caption


def test_more_rounds_really_leave_the_trapped_run_as_it_is():
    story = story_of("quiz")
    stuck = story.stuck
    assert stuck.data is story.data
    assert stuck.further.inertia == stuck.trap.unlucky.inertia >= 1.25 * stuck.trap.good.inertia


def test_data_without_a_trap_borrows_one_and_says_so():
    story = story_of("quiz", "six")
    assert story.stuck.data.name == "customers"
    assert len(story.runs) == 1
    assert any("built-in" in note for note in notes_of(story))
    assert any(words.startswith("Built-in data") for words in walk("quiz", story)[2])


def test_a_lucky_seed_still_leaves_the_trap_on_this_data():
    story = tell("quiz", seed=0)
    assert story.stuck.data is story.data


def test_chances_go_by_squared_distance():
    data = tell("quiz", np.array([[0.0], [1], [3]]), k=2).data
    picks = (LikeliestPick.about(data, 2, seed) for seed in range(20))
    pick = next(each for each in picks if each.placed.tolist() == [[0]])
    assert pick.chances.tolist() == pytest.approx([0.1, 0.9])
    assert pick.answer == 1


def test_two_distinct_points_are_enough():
    story = tell("quiz", np.array([[1.0], [1], [1], [5], [5], [5]]), k=2)
    assert story.pick.data.name == "customers"
    assert walk("quiz", story)[1] == []


def test_one_cluster_is_refused():
    with pytest.raises(NothingToShow, match="-k 2"):
        tell("quiz", k=1)


def test_the_border_is_the_line_of_ties():
    border = theory("six").border
    choices = [line.text() for line in border.lines]
    assert (choices[border.answer], len(set(choices))) == ("2x − y = 3", 4)
    assert border.data.points[border.nearer == -1].tolist() == [[2, 1], [3, 3], [4, 5]]
    assert border.slopes == (-0.5, 2)


@pytest.mark.parametrize("shape", ["customers", "six", "five columns", "awkward numbers and names"])
def test_the_theory_questions_are_laid_out_and_take_terms(shape):
    direction = Direction(terms={"centroid": "mean", "inertia": "cost"})
    played, faults, words = walk("quiz", theory(shape), direction)
    assert faults == []
    assert not any("centroid" in each.lower() or "inertia" in each.lower() for each in words)
    assert sum(beat.name.endswith("-think") for beat in played.beats) == 3
    assert ("31" in words) == (shape == "six")


def test_the_answer_about_more_rounds_is_gone_when_a_new_start_mends_the_trap():
    story, seen = story_of("quiz"), []

    class Watched(scene_class("quiz", story)):
        def play(self, *animations, **options):
            super().play(*animations, **options)
            seen.append({text[0] for text in visible_text(self)})

    walk_scene(Watched, story)
    cured = [words for words in seen if "A new start" in words]
    assert cured
    assert any("No, never" in words for words in seen)
    assert not any("No, never" in words for words in cured)


@pytest.mark.parametrize("pace", [1, 2])
def test_a_spoken_question_gets_ten_seconds_after_the_voice_has_ended(pace):
    story, plain = story_of("quiz"), Direction(pace=pace)
    silent = timeline("quiz", story, plain)
    direction = narrated(silent, plain)
    for brisk, beat in zip(silent.beats, timeline("quiz", story, direction).beats, strict=True):
        if beat.name.endswith("-think"):
            speech = sum(direction.voiceovers[beat.name].seconds)
            assert THINKING_TIME < beat.end - beat.start - speech < THINKING_TIME + 1
            assert brisk.end - brisk.start < 6


def test_the_ring_said_to_be_reached_later_is_where_the_centroid_ends():
    question = story_of("quiz").next_round
    own = question.data.points[question.run.labels == question.cluster]
    assert question.reached_later != question.answer
    assert question.marks[question.reached_later] == pytest.approx(own.mean(0))
    assert story_of("quiz", "six").next_round.reached_later is None


def test_borrowed_rows_do_not_take_the_lecturers_noun():
    story = tell("quiz", np.array([[1.0], [1], [1], [5], [5], [5]]), k=2, noun="penguin")
    silent = timeline("quiz", story)
    assert [fault for beat in silent.beats for fault in narration_faults(beat)] == []
    played, faults, words = walk("quiz", story, narrated(silent))
    assert faults == []
    with_penguins = [
        beat.name for beat in played.beats if "penguin" in beat.caption + beat.narration
    ]
    assert with_penguins == ["round-assign", "round-answer"]
    assert {"Points that switched", "Point A"} <= words
