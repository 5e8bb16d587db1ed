format: 1
title: Precision and F-scores
description: How far to trust a prediction, and how F1 and F-beta blend precision with recall.
tags: [classification]
cards:
  - id: what-precision-measures
    front: What does precision measure?
    back: >-
      The share of **predicted positives** that really are positive: how far an alarm can be trusted. It
      is also called the positive predictive value (PPV).

  - id: precision-formula
    front: Type the formula for precision.
    formula: precision
    using: [tp, fp, fn, tn]
    back: The alarms that were right, over all the alarms.

  - id: precision
    draw: confusion_matrix
    prompt: '{story} What is the precision?'
    ask: precision
    back: When the model predicts "{positive}", it is right {precision:%} of the time.

  - id: high-precision-low-recall
    front: >-
      A search tool (a relevant document is positive) has precision 0.95 and recall 0.20. What is it like
      to use?
    options:
      - right: Its results are nearly all relevant, but it misses most relevant documents
      - wrong: It finds nearly all relevant documents, but most results are irrelevant
        why: That is high recall with low precision. Precision is about the results returned.
      - wrong: Its results are nearly all relevant, but it returns most irrelevant documents
        why: >-
          Returning most of the irrelevant documents is low specificity. Low recall means missing relevant
          ones.
      - wrong: It is right about nearly all documents, but it returns just a fifth of them
        why: Precision is not accuracy, and recall is a share of the relevant documents only.
    back: Precision divides TP by what was returned. Recall divides TP by what should have been returned.

  - id: share-of-alarms-that-are-false
    front: >-
      An analyst complains that 30% of a fraud model's alerts (fraud is positive) turn out to be honest
      payments. What does that tell you?
    options:
      - right: Its precision is 0.70
      - wrong: Its specificity is 0.70
        why: Specificity is a share of all honest payments. The analyst sees only the alerts.
      - wrong: Its recall is 0.70
        why: Recall needs the frauds that raised no alert, and the analyst has not counted those.
      - wrong: Its FPR is 0.30
        why: The false positive rate divides FP by all honest payments, not by the alerts.
    back: >-
      FP / (TP + FP) is the false discovery rate, which is 1 − precision. It is often confused with the
      false positive rate.

  - id: what-npv-measures
    front: What does the negative predictive value (NPV) measure?
    back: >-
      The share of **predicted negatives** that really are negative, TN / (TN + FN): how far an all-clear
      can be trusted.

  - id: npv
    draw: confusion_matrix
    prompt: '{story} What is the negative predictive value (NPV)?'
    ask: npv
    back: When the model predicts "{negative}", it is right {npv:%} of the time.

  - id: f1-is-a-harmonic-mean
    cloze: F1 is the {{c1::harmonic::kind of mean}} mean of precision and {{c2::recall}}.
    back: >-
      F1 = 2 / (1/P + 1/R) = 2PR / (P + R), for precision P and recall R. Like them, it runs from 0 to 1.

  - id: f1-of-a-lopsided-model
    front: A model has precision 0.90 and recall 0.10. What is its F1?
    number: 0.18
    mistakes:
      - formula: 0.5
        name: took the arithmetic mean
        feedback: F1 is the harmonic mean, which stays near the smaller of the two.
      - formula: 0.3
        name: took the geometric mean
        feedback: √(PR) is the geometric mean. F1 is 2PR / (P + R).
      - formula: 0.09
        name: lost the factor of 2
        feedback: F1 is 2PR / (P + R), with a 2 on top.
    back: >-
      2 × 0.90 × 0.10 / (0.90 + 0.10) = 0.18. The harmonic mean stays near the smaller value, so one
      strong rate cannot hide a weak one.

  - id: f1-formula
    front: Type the formula for F1, from precision and recall or from the counts.
    formula: f1
    using: [precision, recall, tp, fp, fn, tn]
    back: In counts it is 2TP / (2TP + FP + FN), which shows that both kinds of error count equally.

  - id: f1
    draw: confusion_matrix
    prompt: '{story} What is the F1 score?'
    ask: f1
    back: >-
      The model finds {recall:%} of the {positive_cases}, and {precision:%} of its alarms are right. F1 lies
      between the two, nearer the lower.

  - id: precision_recall_f1
    draw: confusion_matrix
    prompt: '{story}'
    ask: [precision, recall, f1]
    back: >-
      {precision:%} of the alarms are right, and {recall:%} of the {positive_cases} are found. The {tn} true
      negatives play no part in any of the three.

  - id: f1-ignores-true-negatives
    front: >-
      You add 10,000 negative cases to a test set, and the model gets every one right. What happens to F1?
    options:
      - right: It stays the same, as precision does
      - wrong: It rises, as accuracy does
        why: Accuracy counts true negatives. Neither precision nor recall does.
      - wrong: It rises, as precision does
        why: Precision is TP / (TP + FP). It is specificity that rises.
      - wrong: It falls, as positives are rarer
        why: It would fall only if some of the new negatives were flagged.
    back: >-
      F1 = 2TP / (2TP + FP + FN) has no TN in it. That suits search and detection, where true negatives
      are countless and uninteresting.

  - id: f1-at-equal-accuracy
    front: >-
      Two imperfect models have the same accuracy on one test set, but A has the higher F1. What must be
      true?
    options:
      - right: A has more true positives, and more false positives
      - wrong: A makes fewer errors in total on that test set
        why: Equal accuracy on one test set means the same number of errors.
      - wrong: A has more true negatives, and fewer false positives
        why: With the errors equal, F1 rises only with TP, so A has fewer true negatives.
      - wrong: A is the better model, whatever the errors cost
        why: A trades misses for false alarms one for one. That helps only if misses cost more.
    back: >-
      With FP + FN fixed, F1 simply prefers more TP. Each miss avoided is paid for with a false alarm, so
      F1 is a good tie-breaker only if the positive class matters more.

  - id: what-beta-does
    front: The F-beta score tilts F1 towards precision or towards recall. Which way does β tilt it?
    back: β > 1 favours **recall**, and β < 1 favours **precision**. β = 1 gives F1.

  - id: f-beta-formula
    front: Type the formula for the F-beta score.
    formula: fbeta
    using: [precision, recall, beta]
    back: In the denominator β² multiplies **precision**. That makes the score approach recall as β grows.

  - id: fbeta
    draw: confusion_matrix
    scenarios:
      - {beta: 2, favoured: recall}
      - {beta: 3, favoured: recall}
      - {beta: 0.5, favoured: precision}
    prompt: '{story} What is the F-beta score with β = {beta}?'
    ask: fbeta
    back: β = {beta} favours {favoured}, so the score lies nearer the {favoured} than F1 ({f1:3}) does.

  - id: choosing-an-f-score
    front: >-
      A model flags cracked aircraft parts (positive) for a second look. A miss is far worse than a false
      alarm, but false alarms are not free. Which score fits best?
    options:
      - right: F-beta with β = 2
      - wrong: F-beta with β = 0.5
        why: β below 1 favours precision, so it punishes false alarms more than misses.
      - wrong: F-beta with β = 1
        why: That is F1, which counts a miss and a false alarm equally.
      - wrong: Recall by itself
        why: Recall ignores false alarms, so flagging every part would score perfectly.
    back: F2 = 5TP / (5TP + 4FN + FP), so a miss weighs four times as much as a false alarm.

  - id: precision-with-no-alarms
    front: >-
      A model predicts "negative" for every case in a test set that holds some positives. What is its
      precision?
    options:
      - right: Undefined, as it raised no alarms
      - wrong: 1, as none of its alarms was false
        why: FP is 0, but so is TP, and 0 / 0 is not 1.
      - wrong: 0, as it found none of the positives
        why: That is its recall. Some software reports 0 for precision here, but only as a convention.
      - wrong: The share of the cases that are negative
        why: That is its accuracy, and also its NPV.
    back: TP / (TP + FP) = 0 / 0. Its recall is 0, and so is its F1 in the form 2TP / (2TP + FP + FN).
