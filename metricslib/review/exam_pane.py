"""The final test: choosing its lessons, sitting it, and reading the results."""

from itertools import groupby

from metricslib.locale import listed, tr, trc
from metricslib.problems import markup
from metricslib.problems.answers import mark
from metricslib.problems.markup import tag, text
from metricslib.review import exam as exams
from metricslib.review.exam import Exam
from metricslib.review.look import answer_form, button, notice, section_link
from metricslib.review.mastery import LessonRecord, survey
from metricslib.review.pane import Message, Pane


class ExamPane(Pane):
    name = "test"
    _advice = ""
    # What was last typed for which problem, when the test would not go on without a word.
    _queried: tuple[int, str] | None = None

    def html(self) -> str:
        sittings = exams.sittings(self.progress, self.folder)
        if not sittings:
            return self._choice(tr("Take the test"))
        if sittings[-1].finished:
            here = {record.lesson.id for record in self._lessons()}
            return _results(sittings, here) + self._choice(tr("Take it again, with new numbers"))
        return self._sitting(sittings[-1])

    def at_rest(self) -> str:
        return text(
            "p", tr("The test needs Python. Run this cell in the notebook to start or go on.")
        )

    def act(self, message: Message) -> None:
        self._advice, do = "", message["do"]
        match exams.sittings(self.progress, self.folder)[-1:]:
            case [exam] if not exam.finished:
                # A form from another sitting, in another window, changes nothing.
                if message.get("seed") == exam.seed:
                    self._go_on(exam, do, message)
            case _ if do in ("whole", "ticked"):
                lessons = self._lessons()
                if chosen := [r for r in lessons if do == "whole" or _tick(r) in message]:
                    exams.start(self.progress, chosen)
                else:
                    self._advice = tr("Tick at least one lesson.")

    def _go_on(self, exam: Exam, do: str, message: Message) -> None:
        if do in ("finish", "abandon"):
            (exams.finish if do == "finish" else exams.abandon)(self.progress, exam)
            return
        wanted = int(message["position"]) + 1 if do == "next" else int(do)
        if "position" in message:
            position, typed = int(message["position"]), str(message.get("answer", "")).strip()
            exams.answer(self.progress, exam, position, typed)
            verdict = mark(exam.problems[position], typed)
            skips = verdict.outcome == "blank" and do == "next"
            # Once is enough to say so: a second press goes on.
            if (skips or verdict.outcome == "unreadable") and self._queried != (position, typed):
                again = tr("This problem has no answer yet. Press again to leave it for later.")
                wanted, self._advice = position, again if skips else verdict.diagnosis
                self._queried = position, typed
        exams.turn(self.progress, exam, wanted)

    def _lessons(self) -> list[LessonRecord]:
        return [record for record in survey(self.progress, self.folder) if exams.testable(record)]

    def _choice(self, heading: str) -> str:
        if not self._lessons():
            return text("p", tr("These lessons have no problems to make a test from."))
        ticks = (
            tag(
                "label",
                tag("input", type="checkbox", name=_tick(record), checked=record.practised),
                text("span", record.lesson.label, class_="ml-written"),
            )
            for record in self._lessons()
        )
        limited = tag(
            "details",
            text("summary", tr("Limit it to the lessons that I have done")),
            text("p", tr("Those that you have worked on are ticked."), class_="ml-quiet"),
            tag("div", *ticks, class_="ml-ticks"),
            notice(self._advice),
            tag("div", button(tr("Start on the ticked lessons"), "ticked"), class_="ml-buttons"),
            open=bool(self._advice),
        )
        about = tr("Up to {n} problems, in any order, with the marks at the end.", n=exams.LENGTH)
        return tag(
            "form",
            text("p", heading, class_="ml-heading"),
            text("p", about),
            tag("div", button(tr("Start on the whole course"), "whole", True), class_="ml-buttons"),
            limited,
            class_="ml-start",
        )

    def _sitting(self, exam: Exam) -> str:
        total, left, position = len(exam.topics), exam.unanswered, exam.position
        steps = (
            text(
                "button",
                i + 1,
                name="do",
                value=i,
                class_="ml-left" if i in left else "ml-saved",
                title=trc("review", "Not answered") if i in left else trc("review", "Answered"),
                aria_current="step" if i == position else False,
            )
            for i in range(total)
        )
        strip = tag("div", *steps, class_="ml-steps")
        where = (
            tr("Problem {number} of {total}", number=position + 1, total=total)
            if position < total
            else trc("review", "Handing in")
        )
        count = tr("{n} answered", n=total - len(left))
        head = tag("p", text("span", where), text("span", count), class_="ml-kicker")
        if position == total:
            return head + _handing_in(exam, strip)
        buttons = [button(tr("Save and go on"), "next", main=True)]
        if position:
            buttons.append(button(trc("review", "Back"), str(position - 1)))
        buttons.append(button(tr("End the test…"), str(total)))
        rest = notice(self._advice), tag("div", *buttons, class_="ml-buttons"), strip
        problem, typed = exam.problems[position], exam.answers[position]
        return head + answer_form(problem, typed, *rest, seed=exam.seed, position=position)


def _tick(record: LessonRecord) -> str:
    return f"lesson:{record.lesson.id}"


def _handing_in(exam: Exam, strip: str) -> str:
    """Neither way out has the focus, so that no key pressed once too often can end the test."""
    left = exam.unanswered
    words = (
        tr("Problems with no answer: {n}. If you hand in now, they count as missed.", n=len(left))
        if left
        else tr("Every problem has an answer. You can still go back to any of them.")
    )
    back = button(tr("Go to the first of them"), str(left[0]), main=True) if left else ""
    hand_in = button(trc("review", "Hand in"), "finish", main=not left)
    discard = tag(
        "details",
        text("summary", tr("Throw this test away…")),
        tag("div", button(tr("Throw away all my answers"), "abandon"), class_="ml-buttons"),
        class_="ml-discard",
    )
    return tag(
        "form",
        text("p", words, class_="ml-pause", tabindex=-1),
        tag("input", type="hidden", name="seed", value=exam.seed),
        tag("div", back, hand_in, class_="ml-buttons"),
        strip,
        discard,
    )


def _results(sittings: list[Exam], here: set[str]) -> str:
    *earlier, exam = sittings
    scores = listed(f"{old.score}/{len(old.topics)}" for old in earlier[-5:] if old.finished)
    advice = (
        tr("Open a row to see the working.")
        if exam.score == len(exam.topics)
        else tr("Open a row to see what went wrong. What you missed now waits in the review.")
    )
    in_order = sorted(range(len(exam.topics)), key=lambda i: exam.topics[i].lesson)
    rows = (
        _lesson_result(exam, list(positions), linked=lesson.id in here)
        for lesson, positions in groupby(in_order, lambda i: exam.topics[i].lesson)
    )
    head = text("p", markup.score(exam.score, len(exam.topics)), class_="ml-headline")
    past = scores and text("p", tr("Earlier tests: {scores}", scores=scores), class_="ml-quiet")
    return head + text("p", advice) + past + tag("div", *rows, class_="ml-results")


def _lesson_result(exam: Exam, positions: list[int], linked: bool) -> str:
    lesson = exam.topics[positions[0]].lesson
    right = [exam.verdicts[i].outcome == "right" for i in positions]
    pips = (tag("i", class_="ml-pip ml-sure" if good else "ml-pip ml-shaky") for good in right)
    summary = tag(
        "summary",
        text("span", lesson.label, class_="ml-written"),
        tag("span", *pips, class_="ml-pips"),
        text("b", trc("review", "{right} of {total}", right=sum(right), total=len(right))),
    )
    problems = (
        tag(
            "div",
            text("p", markup.heading(i + 1, exam.topics[i].title), class_="ml-kicker"),
            markup.statement(exam.problems[i]),
            markup.feedback(exam.problems[i], exam.answers[i], exam.verdicts[i]),
            section_link(exam.topics[i]) if linked else "",
        )
        for _, i in sorted(zip(right, positions, strict=True))
    )
    return tag("details", summary, *problems)
