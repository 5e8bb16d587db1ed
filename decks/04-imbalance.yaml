format: 1
title: Imbalance and baselines
description: Baselines, balanced accuracy, MCC, kappa, and what rare positives do to precision.
tags: [classification, imbalance]
cards:
  - id: majority-class-baseline
    front: What is the first baseline to compare a classifier's accuracy with?
    back: >-
      The **majority-class baseline**: always predict the commonest class. Its accuracy is that class's
      share of the cases, and it has learned nothing from the features.

  - id: accuracy-below-the-baseline
    front: >-
      In a test set, 2% of payments are fraud (positive). A model is 97% accurate. What can you conclude?
    options:
      - right: It makes more errors than never flagging anything would
      - wrong: It catches about 97% of the fraudulent payments
        why: That would be recall. A model can be 97% accurate here and catch no fraud at all.
      - wrong: It is useless, since it falls below the baseline
        why: It might catch every fraud at the price of some false alarms. Accuracy cannot tell you.
      - wrong: It is right in about 97% of the alerts that it raises
        why: That would be precision, which cannot exceed 40% with these figures.
    back: >-
      Never flagging is 98% accurate, with recall 0. When one class is rare, accuracy mostly reflects the
      other, so look at each class's rates.

  - id: beats_the_baseline
    given: {tp: 6 to 30, fn: 4 to 24, fp: 3 to 40, tn: 250 to 450}
    scenarios:
      - {story: A model checks card payments for fraud., positive: fraud, negative: genuine}
      - {story: A camera looks for cracked tiles., positive: cracked, negative: whole}
      - {story: A model screens scans for a rare tumour., positive: tumour, negative: clear}
    let: {errors: fp + fn}
    require: abs(tp - fp) > 3
    table:
      - ['', 'Predicted {positive}', 'Predicted {negative}']
      - ['Actual {positive}', '{tp}', '{fn}']
      - ['Actual {negative}', '{fp}', '{tn}']
    prompt: '{story} The positive class is **{positive}**.'
    ask:
      - accuracy
      - {quantity: baseline, prompt: 'What accuracy does always predicting the commoner class give?'}
      - prompt: Which makes fewer errors?
        options:
          - text: The model
            when: accuracy > baseline
            why: The model makes {errors} errors, and the baseline {positives}.
          - text: The baseline
            when: accuracy < baseline
            why: The baseline makes {positives} errors, and the model {errors}.
    back: >-
      The count of errors is not the whole story. The baseline finds no positives at all, and the model
      finds {recall:0%} of them.

  - id: what-balanced-accuracy-is
    cloze: >-
      With two classes, balanced accuracy is the plain mean of
      {{c1::sensitivity and specificity::which two rates?}}.
    back: Each class counts equally, however rare it is.

  - id: balanced-accuracy-of-the-baseline
    front: >-
      A test set has 5 positives and 95 negatives. A model always predicts "negative". What is its
      balanced accuracy?
    number: 0.50
    mistakes:
      - formula: 0.95
        name: gave plain accuracy
        feedback: Plain accuracy weights each class by its size. Balanced accuracy weights them equally.
      - formula: 0
        name: gave sensitivity alone
        feedback: Sensitivity is 0, but specificity is 1, and balanced accuracy averages the two.
    back: (0 + 1) / 2 = 0.50. With two classes, any constant prediction scores 0.50, whatever the imbalance.

  - id: balanced_accuracy
    draw: confusion_matrix
    prompt: '{story} What is the balanced accuracy?'
    ask: balanced_accuracy
    back: >-
      This counts the {positives} {positive_cases} as heavily as the {negatives} {negative_cases}. Plain
      accuracy, {accuracy:3}, leans towards the larger class.

  - id: f1-is-no-cure-for-imbalance
    front: >-
      A test set has 95 positives and 5 negatives. A model that always predicts "positive" gets an F1 of
      0.97. What does this show?
    options:
      - right: F1 can flatter a model when the positive class is the common one
      - wrong: F1 was miscalculated, as a constant prediction scores 0.50
        why: That holds for balanced accuracy. Here F1 = 190 / 195.
      - wrong: The model is good, since F1 corrects for uneven class sizes
        why: F1 has no such guarantee. This model never recognises a negative.
      - wrong: The model would get 0.97 with the other class as positive too
        why: F1 is not symmetric. With the classes swapped, this model scores 0.
    back: >-
      F1 is informative when the rare class is the positive one. It is not "better for imbalanced data" in
      general.

  - id: what-mcc-measures
    front: What does the Matthews correlation coefficient (MCC) measure for two classes, and on what scale?
    back: >-
      The correlation between the actual and the predicted labels, using all four cells. **1** is perfect,
      **0** is no better than chance, and **−1** is wrong every time.

  - id: mcc-formula
    front: Type the formula for the Matthews correlation coefficient (MCC).
    formula: mcc
    using: [tp, fp, fn, tn]
    back: >-
      The product of the correct cells minus the product of the errors, over the root of the product of
      the four row and column totals. If a total is 0, MCC is undefined; software often reports 0.

  - id: mcc
    draw: confusion_matrix
    prompt: '{story} What is the Matthews correlation coefficient (MCC)?'
    ask: mcc
    back: >-
      The predictions for these {cases} have a correlation of {mcc} with the truth, where guessing gives 0
      and a perfect model 1.

  - id: metrics-that-ignore-the-naming
    front: Which of these never change when you swap which class is called positive?
    options:
      - right: MCC
      - right: Balanced accuracy
      - right: Plain accuracy
      - wrong: F1
        why: F1 uses TP but not TN, and the swap exchanges those two.
      - wrong: Precision
        why: After the swap, precision is what NPV was before.
    back: MCC and both kinds of accuracy use all four cells, and treat the two classes alike.

  - id: what-kappa-measures
    front: What does Cohen's kappa (κ) measure for a classifier?
    back: >-
      How much of the gap between **chance agreement** and perfect agreement it closes: 1 is all, 0 is none
      and below 0 is worse than chance. Chance agreement is the accuracy expected if the same predictions
      were dealt out to the cases at random.

  - id: chance-agreement-by-hand
    front: >-
      In a test set, 20% of cases are positive. A model predicts positive for 10% of cases. What is the
      chance agreement used in Cohen's kappa?
    number: 0.74
    mistakes:
      - formula: 0.5
        name: assumed a coin toss
        feedback: Chance agreement depends on how often each class occurs and is predicted.
      - formula: 0.02
        name: counted chance agreement on positives only
        feedback: The labels also agree when both are negative, which adds 0.80 × 0.90.
      - formula: 0.8
        name: gave the majority-class baseline
        feedback: Kappa's baseline keeps the model's own share of positive predictions.
    back: >-
      Both positive or both negative: 0.20 × 0.10 + 0.80 × 0.90 = 0.74.

  - id: kappa-formula
    front: >-
      Type the formula for Cohen's kappa, from the observed agreement po (accuracy) and the chance
      agreement pe.
    formula: (po - pe) / (1 - pe)
    using: [po, pe]
    mistakes:
      - formula: po - pe
        name: did not rescale
        feedback: Divide by 1 − pe, the most that any model could gain over chance.
      - formula: (po - pe) / pe
        name: divided by chance agreement
        feedback: Divide by the room above chance, 1 − pe, so that a perfect model scores 1.
      - formula: (po - pe) / (1 - po)
        name: divided by the error rate
        feedback: The denominator is the disagreement expected by chance, 1 − pe.
    back: The gain over chance, as a share of the largest gain possible.

  - id: kappa_in_steps
    draw: confusion_matrix
    prompt: "{story} Work out Cohen's kappa."
    ask: [accuracy, chance_agreement, kappa]
    back: >-
      Dealing the same predictions out at random would be right {chance_agreement:%} of the time. The model
      closes {kappa:%} of the gap between that and perfection.

  - id: what-prevalence-changes
    front: >-
      Prevalence is the share of cases that are positive. A test moves to a place where the disease
      (positive) is much rarer, and keeps its 90% sensitivity and specificity. What changes?
    options:
      - right: Precision falls and NPV rises
      - wrong: Precision rises and NPV falls
        why: With fewer ill people there are fewer true alarms and more false ones.
      - wrong: Precision and NPV both fall
        why: An all-clear becomes safer, since there are fewer ill people to miss.
      - wrong: Precision and NPV both stay put
        why: Each mixes cases from both classes, so each depends on the class sizes.
    back: >-
      Sensitivity and specificity are each measured within one class. Precision and NPV also depend on the
      mix of classes.

  - id: alarms-for-a-rare-disease
    front: >-
      A disease (positive) affects 1% of people. A test has sensitivity 0.90 and specificity 0.90. What
      share of those who test positive have the disease?
    number: 0.083
    mistakes:
      - formula: 0.9
        name: ignored the prevalence
        feedback: 0.90 is the share of ill people who test positive. The question runs the other way.
      - formula: 0.009
        name: gave the share who are both ill and positive
        feedback: Divide by everyone who tests positive, not by everyone.
      - formula: 0.091
        name: gave the odds
        feedback: 9 / 99 compares true alarms with false ones. Divide by all 108 alarms.
    back: >-
      Of 1,000 people, 10 are ill and 9 of them test positive. So do 99 of the 990 healthy people.
      Precision is 9 / 108 = 0.083.

  - id: predictive_values
    given:
      prevalence: [0.01, 0.02, 0.03, 0.04, 0.05, 0.08, 0.10]
      recall: 0.70 to 0.95 step 0.05
      specificity: 0.85 to 0.98
    scenarios:
      - {cases: people screened, state: have a disease}
      - {cases: athletes tested, state: have used a banned drug}
      - {cases: circuit boards, state: are faulty}
      - {cases: insurance claims, state: are fraudulent}
    let: {caught: 10000 * true_alarms, mistaken: 10000 * false_alarms}
    prompt: >-
      Of all {cases}, {prevalence:%} {state} (the positive class). A test has sensitivity {recall:2} and
      specificity {specificity:2}. Round only at the end.
    ask:
      - {quantity: precision, prompt: 'What share of its positive results are right (the PPV, or precision)?'}
      - {quantity: npv, prompt: 'What share of its negative results are right (the NPV)?'}
    back: >-
      Among 10,000 {cases}, expect {caught:0} true alarms and {mistaken:0} false ones. Negatives are so common that
      even a small share of them makes many alarms.

  - id: precision-on-a-balanced-test-set
    front: >-
      Fraud (positive) is 1% of payments. A team drops honest payments at random until the test set is
      half fraud, and measures precision 0.90 and recall 0.80. What should they expect in real use?
    options:
      - right: Similar recall, much lower precision
      - wrong: Similar precision, much lower recall
        why: Recall uses only the frauds, and none of those were dropped.
      - wrong: Similar precision and similar recall
        why: Real use has 99 times as many honest payments for each fraud, so 99 times the false alarms.
      - wrong: Much lower precision and recall alike
        why: Adding honest payments back does not change how many frauds are caught.
    back: >-
      Precision would be about 0.08. Test on data with the real mix of classes, even if you rebalance the
      training data.
