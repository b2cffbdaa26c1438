from metricslib.problems import Draw, Problem, by_case, calculation, judgement, topic


@topic("From the decision to the metric", "From the decision to the metric", ["the insurer"])
def choose_the_metric(draw: Draw) -> Problem:
    count, cheap, dear = draw.whole(200, 900, 50), draw.whole(10, 40, 5), draw.whole(100, 400, 50)
    wrong = {
        "The cost per case.": "That suits a yes or a no whose two mistakes have prices.",
        "AUC.": "That suits a ranking. It sees neither a threshold nor what a probability means.",
        "The Brier score.": "That suits probabilities that people will take at their word.",
        "Accuracy.": "That suits a yes or a no whose two mistakes are equally bad.",
    }
    case, situation = draw.pick(
        [
            (
                0,
                "A model decides which of {count} pumps to service. A needless visit costs "
                "£{cheap}, and a breakdown £{dear}.",
            ),
            (
                0,
                "A model decides which of {count} parcels to inspect. A needless inspection costs "
                "£{cheap}, and a damaged parcel that slips through £{dear}.",
            ),
            (
                1,
                "A model puts a waiting list of {count} patients in order, the likeliest to be ill "
                "first. Everyone will be seen in the end, and nobody is shown a number.",
            ),
            (
                2,
                "A model tells each of {count} patients their chance of a relapse. They will "
                "believe it, and each will make their own plans.",
            ),
            (
                2,
                "A model shows {count} travellers a day the chance that their train will be "
                "cancelled. Each weighs that against their own reasons for going.",
            ),
        ]
    )
    solutions = [
        "The use is a yes or a no, and both mistakes have a price, so add up the pounds.",
        "The use is a ranking, with no threshold, and AUC judges the order alone.",
        "The probability itself is the product, so it needs the Brier score or log loss, with a "
        "reliability diagram beside it.",
    ]
    question = "Which one metric should choose between models?"
    return by_case(locals(), case, situation, question, wrong, solutions)


@topic(
    "What the usual metric misses",
    "From the decision to the metric",
    ["the bakery", "the inspectors", "the help desk"],
)
def beyond_the_usual(draw: Draw) -> Problem:
    cheap, dear, rarity = draw.whole(1, 3), draw.whole(5, 12), draw.whole(100, 500, 50)
    kinds, common = draw.whole(8, 20), draw.hundredths(80, 95, 5)
    alpha = dear / (cheap + dear)
    situation, right, solution, wrong = draw.pick(
        [
            (
                "A florist stocks as many bouquets as a model forecasts. One left over costs "
                "£{cheap}, and one too few costs £{dear}.",
                "Pinball loss.",
                "The forecast is a quantity whose two directions have different prices. That is "
                "pinball loss, with α = {dear} / ({cheap} + {dear}) = {alpha}.",
                {
                    "Mean absolute error.": "MAE charges too many and too few alike.",
                    "Root mean squared error.": "RMSE charges both directions alike, and makes "
                    "each bouquet dearer than the last.",
                    "MAPE.": "MAPE favours low forecasts, and here a low one is the dearer.",
                },
            ),
            (
                "One tax return in {rarity} is fraudulent. Auditors work down a model's list from "
                "the top, and never get far before the year ends.",
                "Average precision.",
                "The use is a ranking, the positives are rare, and only the top is ever read. "
                "Average precision is ruled by the top of the list.",
                {
                    "Area under the ROC curve.": "AUC counts the pairs far down the list as much "
                    "as those at the top, and nobody reads that far.",
                    "Accuracy.": "Calling every return honest would be nearly always right.",
                    "The Brier score.": "Nobody acts on the probabilities, but only on the order.",
                },
            ),
            (
                "A model sorts letters into {kinds} departments. Two of them get {common:%} of the "
                "post, but every department must be served equally well.",
                "Macro-F1.",
                "Each class matters alike, however rare, so take an F1 for each and then the mean.",
                {
                    "Accuracy.": "A model that knew only two departments could reach {common:%}.",
                    "Micro-F1.": "With one class for each letter, micro-F1 is accuracy.",
                    "Quadratic weighted kappa.": "Departments have no order, so no mistake is "
                    "nearer than another.",
                },
            ),
        ]
    )
    return judgement(
        locals(),
        situation,
        "Which one metric should choose between models?",
        right=right,
        solution=solution,
        wrong=wrong,
    )


@topic("The cost per case", "What the report cannot know", ["the welds"])
def cost_per_case(draw: Draw) -> Problem:
    rows, price = draw.pick([100, 200]), draw.whole(4, 12)
    fp, fn = draw.wholes(2, 2, 30), draw.wholes(2, 1, 12)
    bills = [a + price * m for a, m in zip(fp, fn, strict=True)]
    mistakes = [a + m for a, m in zip(fp, fn, strict=True)]
    lowest = min(bills)
    draw.require((bills[0] - bills[1]) * (mistakes[0] - mistakes[1]) < 0)
    return calculation(
        locals(),
        "Two models decide which of {rows} tumours get a biopsy. A needless biopsy costs 1, and a "
        "missed cancer {price}.",
        "What is the cost per case of the model that the hospital should use?",
        table={"Model": ["Oak", "Elm"], "Needless biopsies": fp, "Missed cancers": fn},
        answer=lowest / rows,
        solution="Oak's bill is {fp[0]} + {price} × {fn[0]} = {bills[0]}, and Elm's is {fp[1]} + "
        "{price} × {fn[1]} = {bills[1]}. The cheaper costs {lowest} / {rows} = {answer} a case, "
        "though it is the less accurate.",
        slips={
            "{given} belongs to the more accurate model, which is the dearer.": max(bills) / rows,
            "{given} is the whole bill. Divide by the number of cases.": lowest,
            "{given} is the lower share of mistakes, which prices both kinds alike.": (
                min(mistakes) / rows
            ),
        },
    )


@topic("What a report takes on trust", "What the report cannot know")
def taken_on_trust(draw: Draw) -> Problem:
    patients, scans, tries = draw.whole(40, 90, 5), draw.whole(6, 12), draw.whole(20, 80, 10)
    rows, half, rarity = 2 * patients * scans, patients * scans, draw.whole(50, 200, 50)
    people = 2 * patients
    wrong = {
        "The scores, which are flattered by choosing.": "That happens when a model is trained or "
        "chosen on the rows of the file. This one was not.",
        "The intervals, which are far too narrow.": "That happens when many rows come from one "
        "patient. Here each has one.",
        "The precision, which will be lower in use.": "That happens when positives are commoner "
        "in the file than in life. Nothing says so here.",
    }
    situations = [
        "A file holds one scan from each of {rows} ordinary patients. Of {tries} models, the one "
        "in the file did best on those scans.",
        "A file holds {scans} scans from each of {people} ordinary patients, and nothing says "
        "whose each is. One model was tried, and had never seen these patients.",
        "A file holds one scan from each of {half} ill and {half} healthy patients, none seen by "
        "the one model tried. It will screen people of whom 1 in {rarity} is ill.",
    ]
    solutions = [
        "The rows were not held out: the model was chosen by them. The best of {tries} is partly "
        "lucky, so measure it again on fresh rows.",
        "The rows are not independent. The evidence is nearer {people} patients than {rows} rows, "
        "so whole patients must be resampled.",
        "The rows do not resemble the future. With the classes evened up, precision and "
        "calibration describe a world that does not exist.",
    ]
    case = draw.whole(0, 2)
    question = "What should you distrust in a report on this file?"
    return by_case(locals(), case, situations, question, wrong, solutions)
