format: 1
title: Scoring probabilities
description: Calibration, the Brier score and log loss.
tags: [classification, probabilities]
cards:
  - id: what-a-confusion-matrix-leaves-out
    front: You know every count in a model's confusion matrix. What about its quality do you still not know?
    back: >-
      The matrix describes **one threshold** on one sample. It omits how well the scores rank the cases,
      whether they can be trusted as probabilities, what the errors cost, and how much is sampling luck.

  - id: what-calibration-means
    front: What does it mean for a model's probabilities to be calibrated?
    back: >-
      They match how often things happen. Of the cases given a probability near 0.7, about 70% are
      positive, and likewise at every other level.

  - id: reading-a-reliability-diagram
    front: >-
      A reliability diagram groups cases by predicted probability (x) and plots the share that were
      positive (y). A large group sits at x = 0.9, y = 0.6. What does that show?
    options:
      - right: The model overstates these cases' chance of being positive
      - wrong: The model understates these cases' chance of being positive
        why: It said 90% and only 60% were positive. Points below the diagonal are overestimates.
      - wrong: The model finds 60% of the positives at a threshold of 0.9
        why: The y axis is the share of this group that is positive, not recall.
      - wrong: The model is calibrated, since most of them were positive
        why: Calibration needs the share to match the stated 90%, not just to pass one half.
    back: A calibrated model's points lie near the diagonal y = x.

  - id: calibration_check
    given:
      stated: 0.25 to 0.75 step 0.05
      n: 400 to 1000 step 100
      drift: [-0.20 to -0.11, -0.01 to 0.01, 0.11 to 0.20]
    scenarios:
      - {cases: days, event: rain, outcome: were rainy}
      - {cases: loans, event: default, outcome: defaulted}
      - {cases: flights, event: delay, outcome: were late}
    let:
      happened: round((stated + drift) * n)
      observed: {formula: happened / n, symbol: observed share}
      luck: 2 * sqrt(stated * (1 - stated) / n)
    prompt: >-
      A model gave each of {n} {cases} a {stated:%} chance of {event} (positive). In the end, {happened} of them
      {outcome}.
    ask:
      - quantity: observed
        prompt: At what height does this group lie on a reliability diagram?
        places: 2
        mistakes:
          - formula: happened / (stated * n)
            name: divided by the expected count
            feedback: That is observed over expected. The height is the share of the group that was positive.
      - prompt: Luck alone could move that by about {luck:2}. What do you conclude for this group?
        options:
          - text: The model overstates the chance
            when: observed < stated - luck
            why: A model that overstates the chance has its point well below the diagonal.
          - text: The model understates the chance
            when: observed > stated + luck
            why: A model that understates the chance has its point well above the diagonal.
          - text: The model's chance fits the data
            when: abs(observed - stated) <= luck
            why: A calibrated model has its point within luck's reach of the diagonal.
    back: The model said {stated:%}, and {observed:0%} of the {cases} {outcome}.

  - id: calibrated-but-useless
    front: >-
      10% of customers leave (positive). A model gives every customer a probability of 0.10. How does it
      do?
    options:
      - right: Calibrated, with an AUC of 0.5
      - wrong: Calibrated, with an AUC of 0.9
        why: 0.9 is the accuracy of predicting that nobody leaves. Every pair is tied, so AUC is 0.5.
      - wrong: Not calibrated, with an AUC of 0.5
        why: Of the customers given 0.10, 10% do leave. That is all calibration asks.
      - wrong: Not calibrated, with an AUC of 0.1
        why: Tied pairs count half, and the stated 0.10 matches the real rate.
    back: Calibration and ranking are separate virtues. A model can have either without the other.

  - id: what-the-brier-score-is
    front: What is the Brier score of a set of predicted probabilities, with two classes?
    back: >-
      The mean of (p − y)², where p is the predicted probability of the positive class and y is 1 for a
      positive and 0 for a negative. **Lower** is better: 0 is perfect and 1 is the worst.

  - id: brier-score-of-a-coin
    front: A model gives every case a probability of 0.5 of being positive. What is its Brier score?
    number: 0.25
    mistakes:
      - formula: 0.5
        name: did not square the error
        feedback: Each prediction is off by 0.5, and the Brier score squares that.
    back: >-
      (0.5 − 1)² and (0.5 − 0)² are both 0.25. Always predicting the prevalence v scores v(1 − v), which
      is the baseline to beat.

  - id: brier
    draw: forecasts
    prompt: >-
      {story} These are the predicted probabilities of that class for {n} {cases}, with 1 for positive. What is
      the Brier score?
    ask: brier
    back: Lower is better. Saying 0.5 for all of these {cases} would score 0.250, and certainty in the truth 0.

  - id: what-log-loss-is
    cloze: >-
      Log loss is the mean of −ln(q), where q is the probability that the model gave to
      {{c1::the class that actually occurred}}.
    back: >-
      For a negative case, q is 1 minus the predicted probability of positive. Lower is better, and 0 is
      perfect. It is also called cross-entropy.

  - id: log-loss-of-one-negative
    front: >-
      A model gives a payment a probability of 0.8 of being fraud (positive). The payment is honest. What
      is the log loss of this one case, using natural logs?
    number: 1.61
    mistakes:
      - formula: 0.223
        name: used the probability of the wrong class
        feedback: The payment was honest, and the model gave that outcome 1 − 0.8 = 0.2.
      - formula: 0.699
        name: used base-10 logs
        feedback: Use the natural log, ln.
      - formula: -1.609
        name: lost the minus sign
        feedback: The log of a probability is never positive, so the loss is minus that log.
      - formula: 0.64
        name: gave the Brier score
        feedback: (0.8 − 0)² is the squared error. Log loss takes −ln of the probability given to the truth.
    back: −ln(1 − 0.8) = −ln 0.2 = 1.61. Saying 0.5 would have cost ln 2 = 0.69.

  - id: log_loss
    draw: forecasts
    let: {least: min(true_probability), worst_share: -ln(least) / (n * log_loss)}
    prompt: >-
      {story} These are the predicted probabilities of that class for {n} {cases}, with 1 for positive. What is
      the log loss, using natural logs (ln)?
    ask: log_loss
    back: >-
      Saying 0.5 every time would score 0.693. The worst case, in which the truth was given {least:2}, makes up
      {worst_share:0%} of this loss.

  - id: certain-and-wrong
    front: >-
      A model gives a probability of exactly 0 to a case that turns out positive. By their definitions,
      what do the two scores charge for that case?
    options:
      - right: Brier 1, log loss infinite
      - wrong: Brier infinite, log loss 1
        why: A squared gap between two numbers in 0 to 1 is at most 1. It is −ln(q) that has no limit.
      - wrong: Brier 1, log loss 1
        why: Log loss is not confined to 0 to 1. It grows without limit as q nears 0.
      - wrong: Brier 1, log loss 0
        why: It is ln 1 that equals 0, for a certain and correct prediction.
    back: Log loss punishes confident errors far harder. Software clips the probabilities to keep it finite.

  - id: proper-scoring-rules
    front: Log loss and the Brier score are strictly proper scoring rules. What does that mean?
    back: >-
      The expected score is best only when you report the **true probability**. Exaggerating or hedging
      makes it worse. Accuracy lacks this: it cannot tell 0.51 from 0.99.

  - id: what-recalibration-changes
    front: >-
      You recalibrate a model by passing its probabilities through a strictly increasing curve (as in
      Platt scaling). Which of these cannot change?
    options:
      - right: AUC
      - right: Average precision
      - wrong: Brier score
        why: It uses the values of the probabilities, and those have moved.
      - wrong: Log loss
        why: It uses the values of the probabilities. Lowering it is the point of recalibrating.
      - wrong: Accuracy at threshold 0.5
        why: The curve can carry a case across 0.5.
    back: >-
      The order of the cases is kept, so metrics of the ranking stay put. That is why a high AUC says
      nothing about calibration.
