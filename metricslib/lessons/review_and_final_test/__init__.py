PART = "review"
TITLE = "Review and final test"
QUESTION = "What have you mastered, and what needs another look?"
