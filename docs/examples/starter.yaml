title: Starter
tags: [week1]
cards:
  - front: What does recall measure?
    back: The share of **actual** positives that the model finds.

  - front: TPR
    back: True positive rate
    reverse: true

  - cloze: Specificity is {{c1::TN::which cell?}} over all the {{c2::actual negatives}}.

  - front: Which metric ignores true negatives?
    options:
      - right: F1
      - wrong: Accuracy
        why: True negatives are in its numerator.
      - wrong: Specificity
        why: It is the share of negatives that are true negatives.

  - front: A test finds 45 of 50 sick patients. What share does it miss?
    number: 0.10
    mistakes:
      - formula: 45/50
        feedback: That is the share that it finds.

  - id: type-fpr
    front: Type the formula for the false positive rate.
    formula: fpr
