"""The course as three railway lines, with a stop for each lesson and a mark for each topic."""

from itertools import groupby
from urllib.parse import quote

from metricslib.course import PARTS
from metricslib.locale import later, now, tr, trc
from metricslib.problems.markup import score, tag, text
from metricslib.review.exam import sittings
from metricslib.review.mastery import LessonRecord, TopicRecord, due_for_review, survey
from metricslib.review.pane import Pane

_GRASPS = {
    "sure": later("Right unaided"),
    "shaky": later("To review"),
    "open": later("Still to do"),
}


class MapPane(Pane):
    name = "map"

    def html(self) -> str:
        lessons = survey(self.progress, self.folder)
        ahead = _next_lesson(lessons)
        mastered = sum(record.stage == "mastered" for record in lessons)
        headline = tr("{n} of {total} lessons mastered", n=mastered, total=len(lessons))
        labelled = self._steps(lessons, ahead).items()
        steps = (tag("li", text("span", label), " ", html) for label, html in labelled)
        head = text("p", headline, class_="ml-headline"), tag("ul", *steps, class_="ml-next")
        lines = (
            tag(
                "div",
                text("p", now(PARTS[part]), class_="ml-kicker"),
                tag("ul", *(_stop(record, record is ahead) for record in records)),
                class_="ml-line",
            )
            for part, records in groupby(lessons, lambda record: record.lesson.part)
        )
        legend = (
            tag("span", " ", tag("i", class_=f"ml-pip ml-{grasp}"), text("span", now(words)))
            for grasp, words in _GRASPS.items()
        )
        small = tag("i", class_="ml-pip ml-open"), text("span", tr("Small marks go further"))
        further = tag("span", " ", *small, class_="ml-further")
        lead = text("span", tr("One mark for each topic:"))
        key = tag("p", lead, *legend, further, class_="ml-legend")
        return tag("div", *head, class_="ml-overview") + tag("div", *lines, class_="ml-lines") + key

    def _steps(self, lessons: list[LessonRecord], ahead: LessonRecord | None) -> dict[str, str]:
        steps = {}
        if due := len(due_for_review(lessons)):
            steps[tr("Topics to review, below")] = text("b", due)
        if ahead:
            link = text("a", ahead.lesson.label, href=quote(ahead.lesson.notebook))
            steps[trc("review", "Next lesson")] = tag("b", link, class_="ml-written")
        match sittings(self.progress, self.folder)[-1:]:
            case [exam] if exam.finished:
                steps[tr("Last test")] = text("b", score(exam.score, len(exam.topics)))
            case [exam]:
                answered = sum(map(bool, exam.answers))
                count = tr("{n} of {total} answered", n=answered, total=len(exam.topics))
                steps[tr("Test under way")] = text("b", count)
            case _ if not ahead:
                steps[trc("review", "Next")] = text("b", tr("The final test, below"))
        return steps


def _next_lesson(lessons: list[LessonRecord]) -> LessonRecord | None:
    """The first whose core has something still to do, from the last that was practised onwards."""
    reached = max((i for i, record in enumerate(lessons) if record.practised), default=0)
    in_turn = lessons[reached:] + lessons[:reached]
    return next((r for r in in_turn if "open" in r.grasps), None)


def _stop(record: LessonRecord, is_next: bool) -> str:
    lesson = record.lesson
    sure, total = record.grasps.count("sure"), len(record.grasps)
    shaky = [r.topic for r in record.topics if r.grasp == "shaky" and not r.topic.further]
    done = sure / total
    if shaky:
        links = " · ".join(text("a", topic.title, href=topic.link) for topic in shaky)
        status = f"{text('b', trc('review', 'Shaky'))} {links}"
    elif record.stage == "mastered":
        status = text("b", trc("review", "Mastered"))
    elif record.stage == "begun":
        count = tr("{n} of {total} topics right in tests", n=sure, total=total)
        if record.solved or not sure:
            count = tr("{n} of {total} solved in the lesson", n=record.solved, total=record.items)
            done = max(done, record.solved / max(record.items, 1))
        status = f"{text('b', trc('review', 'Begun'))} {text('span', count)}"
    else:
        status = text("span", lesson.question, class_="ml-written")
    pips = map(_pip, sorted(record.topics, key=lambda r: r.topic.further))
    return tag(
        "li",
        text("span", lesson.number, class_="ml-node", style=f"--ml-done: {done:.0%}"),
        " ",
        text("a", lesson.title, href=quote(lesson.notebook), class_="ml-title ml-written"),
        tag("span", *pips, class_="ml-pips"),
        tag("p", status),
        class_=f"ml-stop ml-stage-{record.stage}",
        aria_current="step" if is_next else False,
    )


def _pip(record: TopicRecord) -> str:
    words = tr("{topic}: {grasp}", topic=record.topic.title, grasp=now(_GRASPS[record.grasp]))
    pip = tag("i", class_=f"ml-pip ml-{record.grasp}")
    further = record.topic.further and "ml-further"
    return tag(
        "a", pip, href=record.topic.link, title=words, aria_label=words, tabindex=-1, class_=further
    )
