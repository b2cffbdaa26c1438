"""Which problems `--lessons` means."""

import re
import unicodedata
from pathlib import Path

from metricslib.course import Lesson, notebooks_in
from metricslib.locale import refusal, tr
from metricslib.problems.topics import Topic, assessed_lessons, topics_of
from metricslib.report.wording import quoted

_WORD = re.compile(r"(\d{1,3})(?:[-~〜ー−](\d{1,3})|[./:](\w+))?")


def course_in(folder: Path | None) -> list[Lesson]:
    """The lessons with problems. Unless a folder is named, the course's own may stand in."""
    lessons = assessed_lessons(folder or Path())
    if folder and not (lessons and notebooks_in(folder)):
        raise refusal("There is no lesson with problems in {folder}.", folder=folder)
    return lessons or assessed_lessons()


def chosen(words: str, lessons: list[Lesson], *, core: bool = False) -> list[Topic]:
    """In the course's order, and each once."""
    wanted = set()
    for word in re.split("[,、 ]+", unicodedata.normalize("NFKC", words).strip(", ")):
        wanted |= {topic.id for topic in _meant(word, lessons, core)}
    return [topic for lesson in lessons for topic in topics_of(lesson) if topic.id in wanted]


def listing(lessons: list[Lesson]) -> str:
    lines = []
    for lesson in lessons:
        lines.append(lesson.label)
        for i, topic in enumerate(topics_of(lesson), 1):
            title = (
                tr("{title} (Going further)", title=topic.title) if topic.further else topic.title
            )
            lines.append(f"{f'{lesson.number}.{i}':>7}  {topic.name:<28}  {title}")
    return "\n".join(lines)


def _meant(word: str, lessons: list[Lesson], core: bool) -> list[Topic]:
    numbers, found = [lesson.number for lesson in lessons], _WORD.fullmatch(word)
    first, last = (int(found[1]), int(found[2] or found[1])) if found else (1, 0)
    if not found or first > last or first not in numbers or last not in numbers:
        raise refusal(
            "There are no problems for lesson {word}. Choose among {numbers}, as in "
            "--lessons 3,5 or 3-6, or 5.2 for a single problem.",
            word=quoted(word),
            numbers=", ".join(map(str, numbers)),
        )
    lessons = [lesson for lesson in lessons if lesson.number in range(first, last + 1)]
    topics = [
        topic
        for lesson in lessons
        for i, topic in enumerate(topics_of(lesson), 1)
        if (found[3] in (str(i), topic.name) if found[3] else not (core and topic.further))
    ]
    if not topics:
        raise refusal(
            "{word} picks none of these problems:\n{listing}",
            word=quoted(word),
            listing=listing(lessons),
        )
    return topics
