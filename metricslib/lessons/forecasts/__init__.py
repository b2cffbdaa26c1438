NUMBER = 18
PART = "wild"
TITLE = "Forecasts"
QUESTION = "The forecast has an R² of 0.90. So has “the same as yesterday”. What is it worth?"
