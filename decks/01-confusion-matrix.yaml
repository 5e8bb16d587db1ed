format: 1
title: The confusion matrix
description: The four outcomes of a yes-or-no prediction, and accuracy.
tags: [classification]
cards:
  - id: what-a-confusion-matrix-is
    front: What is a confusion matrix?
    back: >-
      A table that counts a classifier's cases by **actual** class and **predicted** class. With two
      classes it has four cells: two ways to be right and two ways to be wrong.

  - id: what-positive-means
    front: In a two-class problem, which class is called "positive"?
    back: >-
      The one you choose to look for, such as disease, fraud or spam. It need not be good news. Most
      metrics depend on this choice, so always state it.

  - id: reading-outcome-names
    front: In names such as "true positive" and "false negative", what does each of the two words tell you?
    back: >-
      The second word is what the model **predicted**; the first says whether it was **right**. So a false
      negative was predicted negative, wrongly: it is an actual positive.

  - id: false-alarm-and-miss
    cloze: >-
      When a classifier raises a false alarm, the case is a {{c1::false positive (FP)::which outcome?}}.
      When it rightly stays silent, the case is a {{c2::true negative (TN)::which outcome?}}.
    back: Both are actual negatives. An actual positive is either caught (TP) or missed (FN).

  - id: name-the-outcome
    front: >-
      A filter treats spam as the positive class. It lets a spam message through to the inbox. Which
      outcome is this?
    options:
      - right: False negative
      - wrong: False positive
        why: The second word is the prediction, not the truth. The filter predicted "not spam".
      - wrong: True negative
        why: The filter did predict negative, but it was wrong, so the first word is "false".
      - wrong: True positive
        why: The message is an actual positive, but a true positive must also be flagged.
    back: It predicted negative and was wrong. A false negative is a miss.

  - id: cells-of-the-actual-positives
    front: Which sum counts all the cases that truly are positive, whatever the model said?
    options:
      - right: TP + FN
      - wrong: TP + FP
        why: Those are the cases **predicted** positive. A false positive is really negative.
      - wrong: TP + TN
        why: Those are the correct predictions. "True" means the model was right.
      - wrong: FP + FN
        why: Those are the errors, drawn from both classes.
    back: Each actual positive is either caught (TP) or missed (FN).

  - id: counts_from_labels
    draw: labels
    prompt: '{story} Build the confusion matrix of these {n} {cases}, where 1 is positive.'
    ask:
      - {quantity: tp, prompt: 'How many true positives (TP) are there?'}
      - {quantity: fp, prompt: 'How many false positives (FP)?'}
      - {quantity: fn, prompt: 'How many false negatives (FN)?'}
      - {quantity: tn, prompt: 'How many true negatives (TN)?'}
    back: >-
      The model catches {tp} of the {positives} {positive_cases}, and wrongly flags {fp} of the {negatives}
      {negative_cases}. As a check, the four counts add up to {n}.

  - id: true-negatives-from-a-story
    front: >-
      Of 200 parts, 30 are faulty (positive). An inspection camera flags 40 parts, and 24 of those are
      faulty. How many true negatives are there?
    number: 154
    places: 0
    mistakes:
      - formula: 160
        name: counted every unflagged part
        feedback: 160 parts were not flagged, but 6 of them are faulty. Those are false negatives.
      - formula: 170
        name: counted every sound part
        feedback: 170 parts are sound, but 16 of them were flagged. Those are false positives.
      - formula: 130
        name: subtracted the true positives twice
        feedback: >-
          The 30 faulty parts and the 40 flagged parts share 24, so 200 − 30 − 40 removes those twice.
    back: TP = 24, FP = 40 − 24 = 16 and FN = 30 − 24 = 6. So TN = 200 − 24 − 16 − 6 = 154.

  - id: scikit-learn-layout
    front: >-
      scikit-learn prints a confusion matrix with actual classes as rows and labels in sorted order. With
      labels 0 and 1 (positive) it prints [[140, 10], [20, 30]]. Which count is TP?
    options:
      - right: 30
      - wrong: 140
        why: Many books put TP at the top left. Here label 0 comes first, so that cell is TN.
      - wrong: 20
        why: That cell is actual 1, predicted 0, so it is FN.
      - wrong: 10
        why: That cell is actual 0, predicted 1, so it is FP.
    back: >-
      The layout is [[TN, FP], [FN, TP]]. Other sources put predictions in the rows, or positives first,
      so always read the axis labels.

  - id: swapping-the-positive-class
    front: >-
      You keep every prediction but call the other class "positive". What happens to the four counts of
      the confusion matrix?
    options:
      - right: TP swaps with TN, and FP swaps with FN
      - wrong: FP swaps with FN, and the other two stay put
        why: That happens when you mix up actual and predicted. Renaming also turns each TP into a TN.
      - wrong: TP swaps with FP, and TN swaps with FN
        why: That would turn right answers into wrong ones. Renaming cannot do that.
      - wrong: TP swaps with TN, and the other two stay put
        why: The errors are renamed too. A miss of one class is a false alarm for the other.
    back: Right stays right and wrong stays wrong; only the words "positive" and "negative" trade places.

  - id: what-accuracy-measures
    front: What does a classifier's accuracy measure?
    back: >-
      The share of **all** cases that it classifies correctly; the rest is its error rate. The word
      belongs to classification: a regression model is judged by the size of its errors.

  - id: accuracy-formula
    front: Type the formula for accuracy.
    formula: accuracy
    using: [tp, fp, fn, tn]
    back: The two correct cells over all four.

  - id: accuracy
    draw: confusion_matrix
    prompt: '{story} What is the accuracy?'
    ask: accuracy
    back: The model is right about {accuracy:%} of the {n} {cases}.

  - id: counts_from_story
    given: {n: 200 to 600 step 50, positives: 50 to 80, flagged: 50 to 90, tp: 35 to 60}
    scenarios:
      - {cases: parcels, state: damaged, model: A scanner}
      - {cases: X-rays, state: abnormal, model: A model}
      - {cases: reviews, state: fake, model: A filter}
      - {cases: insurance claims, state: fraudulent, model: A model}
    let:
      fp: flagged - tp
      fn: positives - tp
      tn: n - tp - fp - fn
    require: [fp > 3, fn > 3, tp > fn, tp > fp]
    prompt: >-
      Of {n} {cases}, {positives} are {state} (the positive class). {model} flags {flagged} of the {n},
      and {tp} of those really are {state}.
    ask:
      - quantity: fp
        prompt: How many false positives are there?
        mistakes:
          - {formula: fn, name: took FN for FP, feedback: Those are the misses. A false positive is flagged.}
      - quantity: fn
        prompt: How many false negatives?
        mistakes:
          - {formula: fp, name: took FP for FN, feedback: Those are the false alarms. A false negative is missed.}
          - formula: positives - flagged
            name: took every alarm for a catch
            feedback: Only {tp} of the {flagged} alarms caught a positive.
      - quantity: tn
        prompt: How many true negatives?
        mistakes:
          - formula: n - flagged
            name: counted all unflagged cases as TN
            feedback: That is everything left unflagged, which includes the misses.
          - formula: n - positives
            name: counted all negatives as TN
            feedback: That is every actual negative, which includes the false alarms.
          - formula: n - positives - flagged
            name: subtracted the true positives twice
            feedback: The {tp} true positives are both {state} and flagged, so subtract them only once.
      - accuracy
    back: It raises {fp} false alarms, misses {fn} positives, and is right about the other {accuracy:%} of the {cases}.

  - id: what-a-test-set-is
    front: What is a test set?
    back: >-
      Cases with known answers that were **kept out** of the data from which the model learned, its
      training set. Metrics measured on them estimate how it will do on new cases.

  - id: probabilities-need-a-threshold
    front: >-
      Logistic regression outputs a probability for each case. What must you choose before you can build
      its confusion matrix?
    back: >-
      A **threshold**: cases at or above it are predicted positive. Another threshold can give another
      matrix, so a matrix describes a model and a threshold together.
