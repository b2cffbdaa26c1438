"""The final test. All of it is in the progress file, so it goes on wherever that is opened."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from pathlib import Path

from metricslib.course import REVIEW
from metricslib.practice.progress import RIGHT, WRONG, Entry, Progress
from metricslib.problems import Draw, Problem
from metricslib.problems.answers import Verdict, mark
from metricslib.problems.topics import Topic, assessed_lessons, topics_of
from metricslib.review.mastery import LessonRecord, TopicRecord, record_try

LENGTH = 20
_START, _ANSWER, _TURN, _FINISH, _ABANDON = "start", "answer", "turn", "finish", "abandon"


@dataclass(frozen=True)
class Exam:
    """One sitting. `answers` has what was last typed for each of `topics`, or an empty text."""

    seed: str
    topics: list[Topic]
    answers: list[str]
    finished: bool
    turned_to: int | None

    @cached_property
    def problems(self) -> list[Problem]:
        return [topic.problem(self.seed) for topic in self.topics]

    @cached_property
    def verdicts(self) -> list[Verdict]:
        return list(map(mark, self.problems, self.answers))

    @property
    def unanswered(self) -> list[int]:
        return [i for i, v in enumerate(self.verdicts) if v.outcome in ("blank", "unreadable")]

    @property
    def position(self) -> int:
        """The problem on show, or one past the last for handing in."""
        first_gap = [*self.unanswered, len(self.topics)][0]
        return min(first_gap if self.turned_to is None else self.turned_to, len(self.topics))

    @property
    def score(self) -> int:
        return sum(verdict.outcome == "right" for verdict in self.verdicts)


def sittings(progress: Progress, folder: Path | None = None) -> list[Exam]:
    """Those that were not abandoned, oldest first."""
    entries = progress.entries(REVIEW)
    # A test keeps the problems of a lesson that was dropped since.
    lessons = [*assessed_lessons(), *assessed_lessons(folder)]
    known = {topic.id: topic for lesson in lessons for topic in topics_of(lesson)}
    exams = (_read(start, entries, known) for start in entries if start.event == _START)
    return [exam for exam in exams if exam]


def testable(lesson: LessonRecord) -> list[TopicRecord]:
    """The core's topics, and those further ones that the learner has taken up."""
    return [r for r in lesson.topics if not r.topic.further or r.grasp != "open"]


def start(progress: Progress, lessons: Collection[LessonRecord]) -> None:
    """Go round the lessons, taking first the topics that were asked least."""
    seed = secrets.token_hex(6)
    draw = Draw(seed)
    by_lesson = [
        sorted(draw.shuffled(testable(record)), key=lambda topic: len(topic.tries))
        for record in draw.shuffled(list(lessons))
    ]
    # The last round is cut short, so it goes to the lessons with the most that was never asked.
    by_lesson.sort(key=lambda topics: -sum(not topic.tries for topic in topics))
    in_turn = [record.topic.id for turn in zip_longest(*by_lesson) for record in turn if record]
    progress.record(REVIEW, seed, _START, topics=draw.shuffled(in_turn[:LENGTH]))


def answer(progress: Progress, exam: Exam, position: int, typed: str) -> None:
    if typed != exam.answers[position]:
        progress.record(REVIEW, exam.seed, _ANSWER, topic=exam.topics[position].id, typed=typed)


def turn(progress: Progress, exam: Exam, position: int) -> None:
    progress.record(REVIEW, exam.seed, _TURN, position=position)


def finish(progress: Progress, exam: Exam) -> None:
    for topic, verdict in zip(exam.topics, exam.verdicts, strict=True):
        record_try(progress, topic, RIGHT if verdict.outcome == "right" else WRONG, exam.seed)
    progress.record(REVIEW, exam.seed, _FINISH)


def abandon(progress: Progress, exam: Exam) -> None:
    progress.record(REVIEW, exam.seed, _ABANDON)


def _read(start: Entry, entries: list[Entry], known: dict[str, Topic]) -> Exam | None:
    own = [entry for entry in entries if entry.item == start.item]
    events = {entry.event for entry in own}
    topics = [known[name] for name in start.data.get("topics", []) if name in known]
    if _ABANDON in events or not topics:
        return None
    typed = {entry.data.get("topic"): str(entry.data.get("typed")) for entry in own}
    answers = [typed.get(topic.id, "") for topic in topics]
    turns = (entry.data.get("position") for entry in reversed(own))
    turned_to = next((turn for turn in turns if isinstance(turn, int) and turn >= 0), None)
    return Exam(start.item, topics, answers, _FINISH in events, turned_to)
