NUMBER = 17
PART = "wild"
TITLE = "Tuning and folds"
QUESTION = "You tried forty settings, and the best scored 0.84. What will it score next month?"
