"""Review: one problem at a time, on whatever has waited longest since it was missed."""

from metricslib.locale import tr, trc
from metricslib.practice.progress import HELP, RIGHT, WRONG
from metricslib.problems import markup
from metricslib.problems.answers import mark
from metricslib.problems.markup import tag, text
from metricslib.problems.topics import Topic
from metricslib.review.look import answer_form, button, notice, section_link
from metricslib.review.mastery import due_for_review, record_try, survey
from metricslib.review.pane import Message, Pane


class ReviewPane(Pane):
    name = "review"
    _answered: tuple[Topic, str] | None = None
    _typed = _advice = ""

    def html(self) -> str:
        due = due_for_review(survey(self.progress, self.folder))
        if self._answered:
            topic, shown = self._answered
            label = trc("review", "Next problem") if due else trc("review", "Finish")
            onward = button(label, "next", main=True)
            return _head(topic, len(due)) + shown + tag("form", onward, class_="ml-buttons")
        if not due:
            return text("p", tr("Nothing to review"), class_="ml-headline") + text(
                "p",
                tr("Whatever you miss or need help with, in a lesson or the test, will wait here."),
            )
        seed, problem = due[0].fresh_problem()
        buttons = (
            button(trc("review", "Check"), "check", main=True),
            button(tr("Show me how"), "help"),
        )
        rest = notice(self._advice), tag("div", *buttons, class_="ml-buttons")
        form = answer_form(problem, self._typed, *rest, topic=due[0].topic.id, seed=seed)
        return _head(due[0].topic, len(due)) + form

    def at_rest(self) -> str:
        return text("p", tr("Review needs Python. Run this cell in the notebook to start it."))

    def act(self, message: Message) -> None:
        self._answered, self._typed, self._advice = None, "", ""
        for record in due_for_review(survey(self.progress, self.folder)):
            if record.topic.id != message.get("topic"):
                continue
            seed, problem = record.fresh_problem()
            # Another window may have answered this problem since it was shown here.
            if seed != message.get("seed"):
                return
            typed = str(message.get("answer", ""))
            verdict = mark(problem, typed)
            if message["do"] == "help":
                event, shown = HELP, markup.working(problem)
            elif verdict.outcome in ("right", "wrong"):
                event = RIGHT if verdict.outcome == "right" else WRONG
                shown = markup.feedback(problem, typed, verdict)
            else:
                self._typed, self._advice = typed, verdict.diagnosis
                return
            if event != RIGHT:
                again = tr("This will come back with new numbers, after the others.")
                shown += section_link(record.topic) + text("p", again, class_="ml-quiet")
            self._answered = record.topic, markup.printed(problem) + shown
            record_try(self.progress, record.topic, event, seed)


def _head(topic: Topic, left: int) -> str:
    lesson = text("span", topic.lesson.label, class_="ml-written")
    return tag("p", lesson, text("span", tr("{n} to review", n=left)), class_="ml-kicker")
