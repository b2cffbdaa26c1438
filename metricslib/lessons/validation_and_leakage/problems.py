from statistics import fmean

from metricslib.problems import Draw, Problem, by_case, calculation, judgement, topic


@topic("Three jobs for a row", "Three jobs for a row", ["a second look"])
def score_to_report(draw: Draw) -> Problem:
    tries, score = draw.whole(20, 60, 5), draw.hundredths(68, 80)
    trained, chosen = score + draw.hundredths(12, 18), score + draw.hundredths(3, 5)
    peeked = score + draw.hundredths(7, 9)
    return judgement(
        locals(),
        "Of {tries} settings, a team keeps the best on the validation rows. It scores "
        "{trained:.2f} on the training rows, {chosen:.2f} on the validation rows and {score:.2f} "
        "on the test rows. Disappointed, they try the other settings on the test rows too, and one "
        "scores {peeked:.2f}.",
        "Which figure is an honest forecast of a model's score in use?",
        right="{score:.2f}",
        solution="Only the {score:.2f} was measured on rows that had played no part in fitting or "
        "choosing that model. Once the test rows are used to choose, they are validation rows.",
        wrong={
            "{trained:.2f}": "The model was fitted to those rows, and may only remember them.",
            "{chosen:.2f}": "The setting was chosen on those rows, as the best of {tries}.",
            "{peeked:.2f}": "That setting was chosen by its test score, which flatters it.",
        },
    )


@topic(
    "Which split", "The split must imitate the use", ["whole days", "group_folds", "a new hospital"]
)
def which_split(draw: Draw) -> Problem:
    count, each, sites = draw.whole(200, 900, 50), draw.whole(4, 12), draw.whole(5, 9)
    wrong = {
        "Rows at random.": "Then nearly every held-out row has a twin in training, which it will "
        "not have in use.",
        "Whole patients.": "That imitates new patients at the same clinics, and this model will "
        "meet something else that is new.",
        "Whole clinics.": "That imitates a new clinic. This model will stay in the clinics that it "
        "was trained on.",
        "The latest months.": "That imitates the future of the same patients and clinics, whose "
        "earlier rows stay in training.",
    }
    situations = [
        "You have {each} scans of each of {count} patients, taken over a year at {sites} clinics. "
        "The model will read the first scan of each new patient at those clinics.",
        "You have {each} scans of each of {count} patients, taken over a year at {sites} clinics. "
        "The model will be sold to other clinics, which have other scanners.",
        "You have {each} monthly readings for each of {count} patients, at {sites} clinics. The "
        "model will forecast next month's reading for those same patients.",
    ]
    solutions = [
        "Hold out what will be new in use. Here that is the patient, so all of a patient's scans "
        "go into one fold, as GroupKFold puts them.",
        "Hold out what will be new in use. Here that is the clinic with its scanner, and to hold "
        "out a clinic holds out its patients too.",
        "Hold out what will be new in use. The patients and clinics will be the same, and only the "
        "month is new, so train on the past and score on what follows.",
    ]
    case = draw.whole(0, 2)
    return judgement(
        locals(),
        situations[case],
        "What should each fold hold out, to imitate that use?",
        right=list(wrong)[case + 1],
        solution=solutions[case],
        wrong=wrong,
    )


@topic(
    "Name the leak",
    "Enough noise can predict anything",
    ["mean_so_far", "pure noise"],
    further=True,
)
def name_the_leak(draw: Draw) -> Problem:
    rows, auc = draw.whole(60, 300, 20), draw.hundredths(88, 97)
    columns, kept, frames = draw.whole(4000, 9000, 1000), draw.whole(10, 30, 5), draw.whole(5, 9)
    wrong = {
        "A column known only afterwards.": "Every column here would be known at the moment of "
        "the prediction.",
        "A step fitted before the split.": "Nothing here learns from the data before it is split.",
        "Twins on both sides of the split.": "Each row here is a different person.",
        "Nothing: the score can be believed.": "Ask what the held-out rows gave the model that "
        "new ones will not.",
    }
    case, situation, solution = draw.pick(
        [
            (
                0,
                "On the day that a loan is made, a model must say whether it will be repaid. It is "
                "given the income, age and number of reminder letters of each of {rows} borrowers.",
                "Reminders are sent after a payment is missed, so they give the answer away, and "
                "there will be none on the day of the loan. No way of splitting reveals that.",
            ),
            (
                0,
                "On the day of admission, a model must say whether a stay will be long. It is "
                "given the age, pulse and final bill of each of {rows} patients.",
                "The final bill is written when the stay is over, and grows with its length. It is "
                "there in every fold, so no way of splitting reveals the leak.",
            ),
            (
                1,
                "From {columns} measurements of {rows} patients, a laboratory keeps the {kept} "
                "that best tell the ill from the healthy. A model is then given those.",
                "The held-out patients helped to pick the columns, so columns that match the "
                "labels by luck match theirs too. Choose inside each fold, with a pipeline.",
            ),
            (
                2,
                "A model must recognise a rash on people that it has never seen. It is given "
                "{frames} photographs of each of {rows} people, one photograph to a row.",
                "A held-out photograph nearly always has others of the same person in training, so "
                "the model need only recognise the person. Hold out whole people.",
            ),
        ]
    )
    question = "Cross-validation on shuffled rows gives an AUC of {auc:.2f}. What is wrong?"
    return by_case(locals(), case, situation, question, wrong, solution)


@topic("Scaling without a leak", "A step fitted before the split", ["standardised"])
def standardised(draw: Draw) -> Problem:
    mean, spread, value = draw.whole(30, 60, 5), draw.pick([4, 5, 8, 10]), draw.whole(20, 80)
    test_mean, test_spread = mean + draw.pick([-6, -4, 4, 6]), draw.pick([4, 5, 8, 10])
    draw.require(0 < abs(value - mean) < 2.5 * spread)
    return calculation(
        locals(),
        "A model takes age after it is standardised, by subtracting a mean and dividing by a "
        "standard deviation. One test patient is {value} years old.",
        "What number should the model be given for her?",
        table={
            "Age": ["Training rows", "Test rows"],
            "Mean": [mean, test_mean],
            "Standard deviation": [spread, test_spread],
        },
        answer=(value - mean) / spread,
        solution="Scaling is part of the model, so it is fitted on the training rows alone: "
        "({value} − {mean}) / {spread} = {answer}. In use there will be one patient at a time, and "
        "no test set to take a mean of.",
        slips={
            "{given} uses the test rows' own mean and spread, which the model cannot know.": (
                (value - test_mean) / test_spread
            ),
            "{given} has only subtracted the mean. Divide by the standard deviation.": value - mean,
        },
    )


@topic("Folds, averaged or pooled", "What the folds can tell you", ["held_out_means"], further=True)
def folds(draw: Draw) -> Problem:
    tp, fp, fn = [draw.whole(1, 2), draw.whole(4, 9)], draw.wholes(2, 0, 6), draw.wholes(2, 0, 6)
    by_fold = [2 * t / (2 * t + p + n) for t, p, n in zip(tp, fp, fn, strict=True)]
    draw.require(all(round(100 * f1, 6) % 1 == 0 for f1 in by_fold))
    found, mistakes = sum(tp), sum(fp + fn)
    mean, pooled = fmean(by_fold), 2 * found / (2 * found + mistakes)
    question, answer, solution, slips = draw.pick(
        [
            (
                "What is the mean of the folds' F1 scores?",
                mean,
                "Each fold has its own F1, 2TP / (2TP + FP + FN), and their mean is ({by_fold:+}) "
                "/ 2 = {answer}. The fold with few positives has as much say as the other.",
                {"{given} is the F1 of the pooled predictions. For F1 the two differ.": pooled},
            ),
            (
                "What is the F1 of the pooled held-out predictions?",
                pooled,
                "Pooled, there are {found} true positives and {mistakes} mistakes, so F1 is 2 × "
                "{found} / (2 × {found} + {mistakes}) = {answer}. Pooling suits F1 when a fold has "
                "few positives.",
                {"{given} is the mean of the folds' scores. For F1 the two differ.": mean},
            ),
        ]
    )
    return calculation(
        locals(),
        "A model is cross-validated in two folds. Here are its counts on each held-out fold.",
        question,
        table={"Fold": [1, 2], "TP": tp, "FP": fp, "FN": fn},
        answer=answer,
        solution=solution,
        slips=slips | {"{given} is the better fold alone. Every fold counts.": max(by_fold)},
    )


@topic("Twins in the test set", "Twins in the test set", ["asked eight times"], further=True)
def twins_in_an_interval(draw: Draw) -> Problem:
    questions, root, width = draw.whole(40, 150, 5), draw.whole(2, 5), draw.hundredths(3, 12)
    times = root**2
    draw.require(1.5 < (width * root) ** 2 * questions < 3.8)  # As an accuracy's interval can be.
    answers = questions * times
    return calculation(
        locals(),
        "A chatbot is asked {questions} questions, {times} times each, and always gives a question "
        "the same answer. Taking the {answers} answers for independent rows gives its accuracy an "
        "interval {width} wide.",
        "About how wide is the honest interval?",
        answer=width * root,
        solution="The repeats add nothing, so there are {times} times fewer rows than it seemed. "
        "Width goes as 1/√n, so it is √{times} × {width} = {answer}. Resample whole questions.",
        slips={
            "{given} believes the {answers} rows. They hold only {questions} questions.": width,
            "{given} takes the width to go as 1/n. It goes as 1/√n.": width * times,
        },
    )
