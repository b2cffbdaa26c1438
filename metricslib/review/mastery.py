"""What the kept progress says of each topic and lesson, and so what is due for review."""

from dataclasses import dataclass
from datetime import datetime
from itertools import count, takewhile
from pathlib import Path
from typing import Literal

from metricslib.course import Lesson, taught_in
from metricslib.material import blaming
from metricslib.practice.items import items_of
from metricslib.practice.progress import HELP, RIGHT, WRONG, Entry, Progress
from metricslib.problems import Problem
from metricslib.problems.topics import Topic, topics_of

Grasp = Literal["sure", "shaky", "open"]
Stage = Literal["mastered", "shaky", "begun", "new"]


@dataclass(frozen=True)
class TopicRecord:
    """`tries` are at the topic's problems. `due` is the time of the miss that review must mend."""

    topic: Topic
    tries: list[Entry]
    due: datetime | None
    grasp: Grasp

    def fresh_problem(self) -> tuple[str, Problem]:
        """A seed and its problem: the same until it is answered, and never the last one again."""
        last = [self.topic.problem(entry.data.get("seed")) for entry in self.tries[-1:]]
        drawn = ((seed, self.topic.problem(seed)) for n in count() for seed in [f"{self.due} {n}"])
        return next((seed, new) for seed, new in drawn if not any(map(new.asks_the_same, last)))


@dataclass(frozen=True)
class LessonRecord:
    """`solved` and `items` count the core's practice. `practised`: any practice was tried."""

    lesson: Lesson
    topics: list[TopicRecord]
    practised: bool
    solved: int
    items: int
    # Practice that no topic follows up, as a lecturer's may be, need only be solved.
    unrevised: list[Grasp]

    @property
    def grasps(self) -> list[Grasp]:
        """Of all that the core holds."""
        grasps = [record.grasp for record in self.topics if not record.topic.further]
        return grasps + self.unrevised

    @property
    def stage(self) -> Stage:
        """What goes further is reviewed too, but never stands between a learner and mastery."""
        if "shaky" in self.grasps:
            return "shaky"
        if "open" not in self.grasps:
            return "mastered"
        return "begun" if self.practised or "sure" in self.grasps else "new"


def survey(progress: Progress, folder: Path | None = None) -> list[LessonRecord]:
    """Each lesson of the course in `folder` whose core has any practice or problems."""
    entries = [entry for entry in progress.entries() if entry.event in (RIGHT, WRONG, HELP)]
    records = (
        _lesson_record(lesson, [entry for entry in entries if entry.lesson == lesson.id])
        for lesson in taught_in(folder)
    )
    return [record for record in records if record.grasps]


def due_for_review(lessons: list[LessonRecord]) -> list[TopicRecord]:
    """Oldest first. A topic that is missed again goes to the back."""
    due = [(record.due, record) for lesson in lessons for record in lesson.topics if record.due]
    return [record for _, record in sorted(due, key=lambda pair: pair[0])]


def record_try(progress: Progress, topic: Topic, event: str, seed: str) -> None:
    progress.record(topic.lesson.id, _item(topic), event, seed=seed)


def _item(topic: Topic) -> str:
    return f"problem:{topic.name}"


def _lesson_record(lesson: Lesson, entries: list[Entry]) -> LessonRecord:
    items, topics = items_of(lesson), topics_of(lesson)
    practice = {item.name: [e for e in entries if e.item == item.name] for item in items}
    solved = {name for name, own in practice.items() if any(e.event == RIGHT for e in own)}
    core = {item.name for item in items if not item.further}
    records = []
    for topic in topics:
        own = set(topic.revises)
        if unknown := own - practice.keys():
            with blaming(topic.file, topic.name):
                raise ValueError(
                    f"it revises {min(unknown)!r}, which is not in the lesson's ITEMS."
                )
        # The wrong options are worth a click after the right one, and those clicks are no misses.
        stumbles = [
            e for name in own for e in takewhile(lambda e: e.event != RIGHT, practice[name])
        ]
        tries = [entry for entry in entries if entry.item == _item(topic)]
        due = _due(tries, stumbles)
        needed = own or (set(practice) - core if topic.further else core)
        shown = bool(tries) or (bool(needed) and solved >= needed)
        records.append(
            TopicRecord(topic, tries, due, "shaky" if due else "sure" if shown else "open")
        )
    alone = core.difference(*(topic.revises for topic in topics))
    unrevised: list[Grasp] = ["sure" if name in solved else "open" for name in alone]
    practised = any(practice.values())
    return LessonRecord(lesson, records, practised, len(solved & core), len(core), unrevised)


def _due(tries: list[Entry], stumbles: list[Entry]) -> datetime | None:
    if tries and tries[-1].event != RIGHT:
        return tries[-1].time
    return min((e.time for e in stumbles if not tries or e.time > tries[-1].time), default=None)
