"""The map, the review and the final test. Only `widget` needs Jupyter, so a page can run them."""

from pathlib import Path

from metricslib.practice.progress import learner_progress
from metricslib.review.exam_pane import ExamPane
from metricslib.review.map_pane import MapPane
from metricslib.review.review_pane import ReviewPane


def course_map() -> MapPane:
    """Show what is mastered, what is shaky, and where to go next."""
    return MapPane(learner_progress(), Path.cwd())


def missed() -> ReviewPane:
    """Bring back what was missed or needed help, with new numbers, oldest first."""
    return ReviewPane(learner_progress(), Path.cwd())


def final_test() -> ExamPane:
    """Start the test, go on with it, or show its results."""
    return ExamPane(learner_progress(), Path.cwd())
