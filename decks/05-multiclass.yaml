format: 1
title: More than two classes
description: Per-class metrics, and their macro, micro and weighted averages.
tags: [classification, multiclass]
cards:
  - id: reading-a-large-matrix
    front: >-
      A classifier has K classes. What size is its confusion matrix, and where are the correct
      predictions?
    back: >-
      K × K, with the correct predictions on the **diagonal** when both axes list the classes in the same
      order. Each other cell counts one particular mix-up. Accuracy is the diagonal's sum over the total.

  - id: one-vs-rest
    front: >-
      Precision, recall and specificity need a positive class. How do you get them when there are three or
      more classes?
    back: >-
      **One-vs-rest**: take each class in turn as positive, and pool all the others as negative. That
      gives one value of each metric for every class.

  - id: precision-from-a-column
    front: >-
      A confusion matrix has actual classes as rows and predicted classes as columns. You divide a class's
      diagonal cell by its column total. What do you get for that class?
    options:
      - right: Precision
      - wrong: Recall
        why: Recall divides by the cases that truly are in the class, which is the row total here.
      - wrong: Specificity
        why: Specificity is about the other classes' cases, and does not use this diagonal cell.
      - wrong: Accuracy
        why: Accuracy is the whole diagonal over the whole table.
    back: >-
      The column holds everything predicted as that class. The rest of the column is its FP, and the rest
      of its row is its FN.

  - id: true-negatives-of-one-class
    front: >-
      A model sorts photos into cat, dog and fox. It labels a dog as a fox. In the one-vs-rest counts with
      **cat** as positive, what is this photo?
    options:
      - right: A true negative
      - wrong: A false negative
        why: It is a false negative for dog. For cat, the photo would have to be a cat.
      - wrong: A false positive
        why: It is a false positive for fox. For cat, the model would have to say "cat".
      - wrong: Not counted at all
        why: Every case lands in one of the four cells, for every class.
    back: >-
      It is not a cat and was not called one. A class's TN is every cell outside its row and column, not
      just the rest of the diagonal.

  - id: one_class_against_the_rest
    draw: one_class
    prompt: '{story} Take **{positive}** as the positive class, and the other two as negative.'
    ask: [precision, recall, specificity]
    back: >-
      The model finds {recall:%} of the "{positive}" {cases}, and is right {precision:%} of the time when it
      says "{positive}". Mix-ups between the other two classes count as true negatives.

  - id: three-ways-to-average
    cloze: >-
      The {{c1::macro}} average of a metric is the plain mean of its per-class values. Weighting each
      class by its {{c2::number of actual cases (its support)}} gives the weighted average.
    back: >-
      In the macro average every class counts equally. In the weighted average, large classes count for
      more.

  - id: what-micro-averaging-does
    front: How is a micro average, such as micro precision, computed?
    back: Add up TP, FP and FN over all the classes first, then apply the formula once to those totals.

  - id: macro-recall-by-hand
    front: >-
      Three classes have 80, 10 and 10 actual cases, and recalls of 0.90, 0.50 and 0.40. What is the macro
      recall?
    number: 0.60
    mistakes:
      - formula: 0.81
        name: weighted the classes by size
        feedback: That is the weighted recall. The macro average ignores class sizes.
      - formula: 1.8
        name: did not divide by the number of classes
        feedback: The macro average is the mean of the three recalls, not their sum.
      - formula: 0.5
        name: took the median
        feedback: The macro average is the mean of the per-class values.
    back: >-
      (0.90 + 0.50 + 0.40) / 3 = 0.60. Macro recall is the balanced accuracy. The weighted recall, 0.81,
      hides the two weak classes.

  - id: three_averages
    draw: multiclass
    prompt: '{story} Average the F1 scores of the three classes in three ways.'
    ask: [macro_f1, weighted_f1, micro_f1]
    back: >-
      Macro counts each class equally, and weighted counts it by its size. Micro pools the counts, and equals
      the accuracy: {correct} of the {n} {cases} are right.

  - id: macro_precision
    draw: multiclass
    prompt: '{story} What is the macro precision?'
    ask: macro_precision
    back: >-
      Averaged over "{first}", "{second}" and "{third}", a prediction is right {macro_precision:%} of the time.
      Each class counts equally, however rare.

  - id: averages-that-equal-accuracy
    front: >-
      Every case has one actual class and one predicted class. Which of these, taken over all classes,
      always equal accuracy?
    options:
      - right: Micro F1
      - right: Weighted recall
      - wrong: Macro recall
        why: >-
          That is balanced accuracy. It is sure to match accuracy only when the classes are the same size.
      - wrong: Weighted precision
        why: Its weights are actual counts but its denominators are predicted counts, so they do not cancel.
    back: >-
      Each error is one FP and one FN, so micro precision, recall and F1 are all correct / total. In
      weighted recall the class sizes cancel, leaving the same ratio.

  - id: low-macro-high-micro
    front: >-
      A classifier for ten kinds of support ticket has micro F1 0.92 and macro F1 0.55. What is the
      likeliest reason?
    options:
      - right: It does badly on several rare classes
      - wrong: It does badly on the commonest classes
        why: Common classes dominate the micro average, which would then be the low one.
      - wrong: It does about equally badly on every class
        why: If every class had the same F1, the two averages would agree.
      - wrong: Its precision is far above its recall
        why: Micro precision and micro recall are equal here. The gap is between classes.
    back: >-
      Micro counts every case equally and macro counts every class equally. The per-class table shows
      which classes fail.

  - id: macro-f1-convention
    front: You know each class's precision and recall. How does scikit-learn get macro F1 from them?
    options:
      - right: It finds each class's F1, then their plain mean
      - wrong: It finds the F1 of the mean precision and the mean recall
        why: Some papers do define it that way, but it usually gives a different, higher number.
      - wrong: It finds each class's F1, then their harmonic mean
        why: The harmonic mean is used inside each F1. Across classes the mean is the plain one.
      - wrong: It pools the counts of all classes, then finds one F1
        why: That is micro F1.
    back: Two definitions are in use, so say which one you report.

  - id: mcc-for-many-classes
    front: >-
      Is the Matthews correlation coefficient (MCC) for three or more classes an average of per-class
      MCCs?
    back: |-
      No. It has its own formula over the whole matrix:
      (c·n − Σpt) / √((n² − Σp²)(n² − Σt²))
      Here c of the n cases are correct, and p and t are each class's predicted and actual totals.

  - id: multiclass_mcc
    draw: multiclass
    prompt: >-
      {story} With c of n cases correct, and each class's predicted total p and actual total t,
      MCC = (c·n − Σpt) / √((n² − Σp²)(n² − Σt²)).
    ask: [accuracy, mcc]
    back: >-
      Always naming the commonest class would be right about {baseline:%} of the {cases} without any
      skill. MCC gives no such credit: guessing scores 0, and this model {mcc}.
