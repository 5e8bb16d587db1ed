format: 1
title: ROC curves and thresholds
description: Judging a ranking with ROC and precision-recall curves, and choosing where to cut it.
tags: [classification, thresholds]
cards:
  - id: lowering-the-threshold
    front: >-
      A model predicts positive when its score is at or above a threshold. You lower the threshold, on the
      same test set. Which of these can never fall?
    options:
      - right: Sensitivity
      - right: False positive rate
      - wrong: Specificity
        why: More negatives get flagged, so specificity falls or stays level.
      - wrong: Precision
        why: Precision can move either way, and it tends to fall.
    back: >-
      A lower threshold only adds alarms, so TP and FP can only grow. You buy sensitivity with
      specificity.

  - id: what-a-roc-curve-is
    front: What does a ROC (receiver operating characteristic) curve show?
    back: >-
      The trade-off between catching positives and raising false alarms, over **every threshold**. Each
      threshold gives one confusion matrix, and so one point on the curve.

  - id: roc-axes
    cloze: >-
      A ROC curve has the {{c1::false positive rate (1 − specificity)}} on its x axis and the
      {{c2::true positive rate (sensitivity)}} on its y axis.
    back: >-
      It runs from (0, 0), where nothing is flagged, to (1, 1), where everything is. A perfect classifier
      reaches (0, 1), and random scores follow the diagonal.

  - id: roc_point
    draw: cutoff
    require: recall > fpr
    prompt: >-
      {story} These are the scores of {n} {cases}, by actual class. Find the ROC point for flagging every
      score of {threshold:2} or more.
    ask:
      - {quantity: fpr, prompt: 'What is its x, the false positive rate?'}
      - {quantity: recall, prompt: 'What is its y, the true positive rate?'}
    places: 2
    back: >-
      This threshold catches {tp} of the {positives} {positive_cases} and flags {fp} of the {negatives}
      {negative_cases}. A lower one can only move the point up or to the right.

  - id: what-auc-means
    front: AUC is the area under the ROC curve. Which probability does it equal?
    back: >-
      The chance that a random **positive** gets a higher score than a random **negative**, with a tie
      counting half. 1 is a perfect ranking and 0.5 is chance.

  - id: auc-from-pairs
    front: Two positives score 0.9 and 0.5. Three negatives score 0.7, 0.5 and 0.2. What is the AUC?
    number: 0.75
    mistakes:
      - formula: 4/6
        name: counted the tie as a loss
        feedback: A positive and a negative with the same score count as half a win.
      - formula: 5/6
        name: counted the tie as a win
        feedback: A positive and a negative with the same score count as only half a win.
      - formula: 0.45
        name: divided by all pairs of cases
        feedback: Only the 2 × 3 pairs of a positive with a negative count.
      - formula: 0.25
        name: reversed the ranking
        feedback: Count the pairs in which the positive has the higher score.
    back: There are 2 × 3 = 6 pairs. 0.9 wins three; 0.5 wins one and ties one. AUC = 4.5 / 6 = 0.75.

  - id: auc
    draw: ranking
    prompt: '{story} These are the scores of {n} {cases}, with 1 for positive. What is the AUC?'
    ask: auc
    back: >-
      Pick one of the {positive_cases} and one of the {negative_cases} at random. The model ranks the pair
      correctly {auc:%} of the time, with a tie counting half.

  - id: auc-far-below-half
    front: A model has an AUC of 0.10 on a large test set. What does that tell you?
    options:
      - right: Its scores separate the classes well, but backwards
      - wrong: Its scores say almost nothing about the class
        why: Uninformative scores give an AUC near 0.5, not near 0.
      - wrong: It classifies about 10% of the cases correctly
        why: AUC is not accuracy. It is a share of pairs, and uses no threshold.
      - wrong: Its threshold has been set much too high
        why: AUC covers every threshold, so the one in use plays no part.
    back: Reversing the scores would give 0.90. Check whether the labels or the score columns were swapped.

  - id: auc-depends-only-on-order
    front: >-
      A model's AUC is 0.80. You divide every score by 10, so that none reaches 0.5. What is the AUC now?
    options:
      - right: 0.80, as the order is the same
      - wrong: 0.08, as the area shrinks tenfold
        why: The ROC axes are rates, not scores. The same points arise at other thresholds.
      - wrong: 0.50, as nothing is flagged
        why: That comes from computing AUC on yes-or-no labels. AUC needs the scores.
      - wrong: Undefined, as TP is now 0
        why: TP is 0 only at high thresholds. The curve sweeps through all of them.
    back: AUC depends only on the ranking. Scores need not be probabilities, or even lie between 0 and 1.

  - id: better_auc
    given:
      a_positives: 3 of 0.35 to 0.95 step 0.05
      a_negatives: 3 of 0.05 to 0.75 step 0.05
      b_positives: 3 of 0.35 to 0.95 step 0.05
      b_negatives: 3 of 0.05 to 0.75 step 0.05
      cases: [emails for spam, payments for fraud, scans for a tumour, welds for cracks]
    let:
      auc_a: {formula: 'auc(positive_scores=a_positives, negative_scores=a_negatives)', symbol: AUC of A}
      auc_b: {formula: 'auc(positive_scores=b_positives, negative_scores=b_negatives)', symbol: AUC of B}
    require: [auc_a > 0.5, auc_b > 0.5, auc_a != auc_b]
    table:
      - [Model A on the positives, '{a_positives:2}']
      - [Model A on the negatives, '{a_negatives:2}']
      - [Model B on the positives, '{b_positives:2}']
      - [Model B on the negatives, '{b_negatives:2}']
    prompt: Two models check the same six {cases}. Three of the six are positive, and these are the scores.
    places: 2
    ask:
      - {quantity: auc_a, prompt: 'What is the AUC of model A?'}
      - {quantity: auc_b, prompt: 'And of model B?'}
      - prompt: Which ranks these cases better?
        options:
          - {text: Model A, when: auc_a > auc_b, why: 'A orders {auc_a:0%} of the pairs correctly, and B {auc_b:0%}.'}
          - {text: Model B, when: auc_b > auc_a, why: 'B orders {auc_b:0%} of the pairs correctly, and A {auc_a:0%}.'}
    back: Only the order of the scores counts. Six cases are far too few to say which model is better in general.

  - id: larger-auc-is-not-always-better
    front: >-
      Model A has AUC 0.85 and model B has 0.80. You can afford a false positive rate of at most 1%. Which
      model should you use?
    options:
      - right: Whichever has the higher sensitivity within that limit
      - wrong: A, since a larger area means a higher curve throughout
        why: ROC curves can cross. A may gain all its area at false positive rates you cannot use.
      - wrong: B, since a smaller area means fewer false alarms
        why: The threshold sets the number of alarms. AUC does not.
      - wrong: Neither, since the limit needs an AUC of 0.99 or more
        why: Any model meets the limit at a high enough threshold. The question is what it still catches.
    back: >-
      AUC averages over all false positive rates. Compare models where you will use them, and remember
      that a small gap may be noise.

  - id: what-youdens-j-is
    cloze: >-
      Youden's J at a threshold is {{c1::sensitivity + specificity − 1::formula}}, the height of that ROC
      point above the diagonal.
    back: Equally, J = TPR − FPR. It is 0 for guessing and 1 for a perfect classifier.

  - id: youden_j
    draw: confusion_matrix
    prompt: "{story} What is Youden's J at the threshold that gave this matrix?"
    ask: youden_j
    back: >-
      The model flags {recall:%} of the {positive_cases} and {fpr:%} of the {negative_cases}. J is the gap
      between the two, which guessing would make 0.

  - id: the-knee-is-not-the-optimum
    front: >-
      Why is the "knee" of a ROC curve, or the point with the largest Youden's J, not always the best
      threshold?
    back: >-
      J weights the two error **rates** equally. The best threshold depends on what each error **costs**
      and on how **common** positives are, and the curve shows neither.

  - id: cheapest_threshold
    given:
      fp_low: 50 to 90
      fp_middle: 20 to 36
      fp_high: 3 to 12
      fn_low: 2 to 6
      fn_middle: 9 to 15
      fn_high: 24 to 40
    scenarios:
      - {story: A model flags fraudulent orders, cost_fp: 2 to 5, cost_fn: 30 to 60 step 10}
      - {story: A camera rejects faulty parts, cost_fp: 4 to 8, cost_fn: 10 to 20 step 5}
      - {story: A model flags customers who are about to leave, cost_fp: 20 to 30 step 5, cost_fn: 40 to 60 step 10}
      - {story: A filter removes adverts that break the rules, cost_fp: 10 to 20 step 5, cost_fn: 2 to 6}
    let:
      low: {formula: 'total_cost(fp=fp_low, fn=fn_low)', symbol: cost at 0.2}
      middle: {formula: 'total_cost(fp=fp_middle, fn=fn_middle)', symbol: cost at 0.5}
      high: {formula: 'total_cost(fp=fp_high, fn=fn_high)', symbol: cost at 0.8}
    table:
      - [Threshold, False positives, False negatives]
      - ['0.2', '{fp_low}', '{fn_low}']
      - ['0.5', '{fp_middle}', '{fn_middle}']
      - ['0.8', '{fp_high}', '{fn_high}']
    prompt: >-
      {story} (the positive class). A false alarm costs £{cost_fp} and a miss costs £{cost_fn}. These are
      its errors on past cases that it did not learn from.
    places: 0
    ask:
      - {quantity: low, prompt: 'What do the errors cost at threshold 0.2, in pounds?'}
      - {quantity: middle, prompt: 'And at 0.5?'}
      - {quantity: high, prompt: 'And at 0.8?'}
      - prompt: Which threshold should you use?
        options:
          - {text: '0.2', when: 'low < min(middle, high)', why: 'At 0.2 the errors cost £{low}.'}
          - {text: '0.5', when: 'middle < min(low, high)', why: 'At 0.5 the errors cost £{middle}.'}
          - {text: '0.8', when: 'high < min(low, middle)', why: 'At 0.8 the errors cost £{high}.'}
    back: Take the lowest cost, which need not be the fewest errors. Dear misses pull the threshold down.

  - id: cost-threshold-formula
    front: >-
      A false positive costs cfp, a false negative costs cfn, and correct decisions cost nothing. You know
      each case's true probability of being positive. Type the threshold that gives the lowest expected
      cost.
    formula: cfp / (cfp + cfn)
    using: [cfp, cfn]
    mistakes:
      - formula: cfn / (cfp + cfn)
        name: swapped the costs
        feedback: Costly misses should lower the threshold, so that more cases are flagged.
      - formula: cfp / cfn
        name: gave the odds
        feedback: That is the threshold on the odds p / (1 − p), not on the probability p.
    back: >-
      At probability p, flagging costs (1 − p)·cfp on average and not flagging costs p·cfn. The threshold
      is where they are equal. It is 0.5 only for equal costs.

  - id: cost_threshold
    scenarios:
      - {event: a payment is fraud, act: block it, cost_fp: 5 to 30 step 5, cost_fn: 80 to 300 step 20}
      - {event: a pump is about to fail, act: service it, cost_fp: 100 to 400 step 50, cost_fn: 900 to 3000 step 100}
      - {event: an advert breaks the rules, act: remove it, cost_fp: 40 to 90 step 10, cost_fn: 5 to 30 step 5}
    prompt: >-
      A model gives the true probability that {event} (positive). A false alarm costs £{cost_fp}, a miss
      costs £{cost_fn}, and right decisions cost nothing. From what probability upwards should you {act}?
    ask: cost_threshold
    back: At {cost_threshold:%}, acting and not acting cost the same on average. Above it, acting is cheaper.

  - id: what-a-precision-recall-curve-is
    front: What does a precision-recall curve plot?
    back: >-
      Precision (y) against recall (x), with one point for each threshold. The ideal is the top **right**
      corner. Unlike a ROC curve, it can go both down and up.

  - id: precision_recall_point
    draw: cutoff
    require: recall > fpr
    prompt: >-
      {story} These are the scores of {n} {cases}, by actual class. Find the point of the precision-recall
      curve for flagging every score of {threshold:2} or more.
    ask: [recall, precision]
    places: 2
    back: This threshold catches {tp} of the {positives} {positive_cases}, and {precision:0%} of its alarms are right.

  - id: precision-recall-baseline
    front: >-
      In a large test set, 4% of cases are positive. A model gives purely random scores. At about what
      precision does its precision-recall curve run?
    number: 0.040
    mistakes:
      - formula: 0.5
        name: used the ROC baseline
        feedback: 0.5 is the AUC of random scores. Their precision depends on how common positives are.
      - formula: 0.96
        name: gave the share of negatives
        feedback: Precision is the share of flagged cases that are positive.
    back: >-
      Cases flagged at random are positive as often as any others. The baseline of a precision-recall
      curve is the prevalence, 0.04.

  - id: what-average-precision-is
    front: How is average precision (AP) computed from a ranking with no tied scores?
    back: >-
      Go down the ranking, note the precision at **each actual positive**, and take the mean. With
      positives at ranks 1 and 4 only, AP = (1/1 + 2/4) / 2 = 0.75. It summarises the precision-recall
      curve.

  - id: average_precision
    draw: untied_ranking
    prompt: '{story} These are the scores of {n} {cases}, with 1 for positive. What is the average precision?'
    ask: average_precision
    back: >-
      Go down the list and stop at each of the {positive_cases}. On average, {average_precision:%} of the {cases}
      flagged so far are positive.

  - id: good-roc-poor-precision
    front: >-
      One payment in 1,000 is fraud (positive). A model's ROC curve passes through TPR 0.90 at FPR 0.01,
      yet most alerts at that threshold are false. Why?
    options:
      - right: 1% of the many honest payments outnumbers all the frauds
      - wrong: The 10% of frauds that are missed count as false alerts
        why: Missed frauds raise no alert. They lower recall.
      - wrong: The FPR, the share of alerts that are false, was misread
        why: FPR is a share of the honest payments, not of the alerts.
      - wrong: Rare positives push a ROC curve up and to the left
        why: TPR and FPR are each measured within one class, so prevalence does not shift the curve.
    back: >-
      There are about 11 false alerts for each true one. A ROC curve ignores prevalence; a
      precision-recall curve shows its effect.
