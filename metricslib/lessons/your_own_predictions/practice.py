from metricslib.practice import Right, question

ITEMS = [
    question(
        "the bakery",
        "A bakery bakes as many loaves as its model forecasts. A loaf left over costs it £1, and "
        "a loaf too few costs it £4. Which metric should choose the model?",
        {
            "MAE, since every loaf counts": (
                "MAE charges the same for a loaf too many and a loaf too few. It favours "
                "forecasting the median, and the bakery would run out on half of its days."
            ),
            "RMSE, since running out is so costly": (
                "RMSE makes *large* misses dear, in either direction. Here it is one *direction* "
                "that is dear, at any size."
            ),
            Right("Pinball loss, for the 0.8 quantile"): (
                "It charges 0.8 for each loaf too few and 0.2 for each loaf too many. That is the "
                "bakery's own bill, divided by five."
            ),
            "Pinball loss, for the 0.2 quantile": (
                "The right loss, the wrong way round. This one charges more for a loaf too many, "
                "and so rewards baking too little."
            ),
        },
    ),
    question(
        "the inspectors",
        "About one restaurant in a hundred has a serious fault. Inspectors work down a model's "
        "list from the top, and stop when the year's money runs out. Which metric should choose "
        "the model?",
        {
            Right("Average precision"): (
                "What is acted on is the order, and only its top. Average precision is high only "
                "when the rare positives come first, wherever the inspectors happen to stop."
            ),
            "AUC": (
                "It does judge an order, but all of it. Lifting a faulty restaurant from place "
                "900 to place 800 earns about as much as lifting it from 101 to 1, and only the "
                "second gets it inspected."
            ),
            "F1, at a threshold of 0.5": (
                "Nobody here uses a threshold of 0.5. A model could put every faulty restaurant "
                "first, give none of them more than 0.4, and have an F1 of 0."
            ),
            "Accuracy": (
                "Calling every restaurant sound is 99% accurate, and gives the inspectors no list."
            ),
        },
    ),
    question(
        "the insurer",
        "An insurer sets each premium by multiplying a model's probability of a claim by the "
        "size of a typical claim. Which metric should choose the model?",
        {
            "AUC, since riskier customers must pay more": (
                "Halve every probability, and AUC does not move. But every premium is halved."
            ),
            Right("Log loss or the Brier score"): (
                "The probability is taken at face value, so its size matters as well as its "
                "order. On average, both of these are lowest for the true probabilities."
            ),
            "Recall, since a missed claim is expensive": (
                "Recall judges a yes or a no, and the insurer makes no such decision. It is also "
                "perfect for a model that expects a claim from everyone."
            ),
        },
    ),
    question(
        "the welds",
        "A model gives each weld a probability of being cracked, and the factory redoes those "
        "above a threshold. Redoing a sound weld wastes £20, and passing a cracked one costs "
        "£980. Which metric should choose the model?",
        {
            "Recall, since a missed crack is by far the dearer mistake": (
                "Redoing every weld has a recall of 1, and needs no model. The £20 must count too."
            ),
            "F1, since it balances the two kinds of mistake": (
                "F1 counts a false alarm and a miss alike, and here one costs 49 times the other."
            ),
            "AUC, since it covers every threshold": (
                "The factory will use one threshold. A model can have the higher AUC, and still "
                "be the dearer one there."
            ),
            Right("The cost per weld"): (
                "Both mistakes have a price, so add up the bill. If the probabilities are "
                "calibrated, the threshold to use is 20 / (20 + 980) = 0.02."
            ),
        },
    ),
    question(
        "the help desk",
        "A model sends each request to one of twelve teams. Nine requests in ten belong to just "
        "two of them, but the help desk has promised to serve every kind of request equally well. "
        "Which metric should choose the model?",
        {
            "Accuracy": (
                "A model that knows only the two large teams can be 90% accurate, while the other "
                "ten never get a request."
            ),
            Right("Macro F1"): (
                "Each team gets its own F1 and an equal say. A model that neglects ten of the "
                "twelve cannot score more than 2/12."
            ),
            "Micro F1": (
                "With one label for each request, micro F1 is the accuracy, and the two large "
                "teams decide it."
            ),
            "Quadratic weighted kappa": (
                "That is for grades, where some wrong answers are nearer than others. Teams have "
                "no order, so its value would depend on how you happened to number them."
            ),
        },
    ),
]
