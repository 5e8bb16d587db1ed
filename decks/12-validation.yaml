format: 1
title: Validation and overfitting
description: Held-out data, cross-validation, leakage, bias and variance.
tags: [validation]
cards:
  - id: why-hold-data-out
    front: Why is a model's score on its training data a poor guide to how it will do in use?
    back: >-
      The model was fitted to those very cases, noise included, so the score is **optimistic**. Only cases
      held out from training show how well it generalises.

  - id: validation-and-test-sets
    cloze: Choose between models, settings and thresholds on the {{c1::validation}} set.
    back: >-
      Fit on the training set, choose on the validation set, and score the final choice once on the test
      set. Data that guided a choice gives an optimistic score for it.

  - id: what-overfitting-is
    front: What is overfitting, and how does it show in a model's scores?
    back: >-
      The model has learned quirks of its training cases that do not carry over. It shows as a **gap**:
      much better on the training data than on held-out data.

  - id: perfect-training-score
    front: >-
      A model is 100% accurate on its training data. You know nothing else. What can you say about its
      accuracy on new data?
    options:
      - right: Very little until it is scored on held-out cases
      - wrong: It will be poor, as a perfect fit is always overfitted
        why: The task may be easy. Random forests often fit the training data perfectly and still do well.
      - wrong: It will be high, though probably a little below 100%
        why: A model that memorises random labels also scores 100% in training.
      - wrong: It will beat any model with a lower training score
        why: Training scores reward flexibility. A simpler model often does better on new data.
    back: No training metric reveals overfitting by itself. Only the comparison with held-out results does.

  - id: recognising-underfitting
    front: >-
      A model's error rate is 24% on training data and 25% on validation data. Other models reach 5% on
      that validation data. What is most likely to help?
    options:
      - right: A more flexible model, or better features
      - wrong: Many more training cases of the same kind
        why: More data narrows the gap between the two scores, and that gap is already tiny.
      - wrong: A simpler model, or stronger regularisation
        why: Those treat overfitting. This model cannot even fit its training data.
      - wrong: A larger share of the data for validation
        why: That measures the error more precisely, but does not reduce it.
    back: >-
      Poor and similar scores on both sets mean **underfitting**: the model is too simple for the pattern.

  - id: overfit_or_underfit
    given:
      train_cases: 2000 to 5000 step 1000
      valid_cases: [500, 800, 1000]
      best: 0.04 to 0.08
      task: [sorts photos, routes support tickets, reads handwritten digits, labels reviews]
    scenarios:
      - {excess: -0.03 to 0.00, drop: 0.12 to 0.22}
      - {excess: 0.12 to 0.22, drop: 0.00 to 0.02}
      - {excess: -0.01 to 0.00, drop: 0.01}
    let:
      train_wrong: round((best + excess) * train_cases)
      valid_wrong: round((best + excess + drop) * valid_cases)
      training_error: train_wrong / train_cases
      validation_error: valid_wrong / valid_cases
    table:
      - ['', Cases, Wrong]
      - [Training, '{train_cases}', '{train_wrong}']
      - [Validation, '{valid_cases}', '{valid_wrong}']
    prompt: A model {task}. The best models for this task get about {best:%} of new cases wrong.
    ask:
      - {quantity: training_error, prompt: 'What is its error rate on the training data?'}
      - {quantity: validation_error, prompt: 'And on the validation data?'}
      - prompt: What is the diagnosis?
        options:
          - text: It overfits
            when: validation_error - training_error > 0.05
            why: A model that overfits does far worse on validation data than on training data.
          - text: It underfits
            when: validation_error - training_error <= 0.05 and training_error > best + 0.05
            why: A model that underfits is far from the best even on its own training data.
          - text: It fits well
            when: validation_error - training_error <= 0.05 and training_error <= best + 0.05
            why: A model that fits well is near the best on both sets.
    back: It gets {training_error:%} wrong in training and {validation_error:%} in validation, against {best:%} for the best.

  - id: bias-and-variance
    cloze: >-
      Imagine refitting a model on many training sets. The gap between its average prediction and the
      truth is its {{c1::bias}}. How much its predictions differ from one training set to another is its
      {{c2::variance}}.
    back: High bias goes with underfitting, and high variance with overfitting.

  - id: expected-squared-error-formula
    front: >-
      At some input, a model's predictions have a given bias and variance, and the target has irreducible
      noise of variance `noise`. Type the expected squared error on a new case.
    formula: bias^2 + variance + noise
    using: [bias, variance, noise]
    mistakes:
      - formula: bias + variance + noise
        name: did not square the bias
        feedback: Bias is in the target's units and has a sign. It enters squared.
      - formula: bias^2 + variance
        name: left out the noise
        feedback: Even a perfect model cannot predict the noise in a new case.
      - formula: bias^2 + variance^2 + noise^2
        name: squared the variances
        feedback: A variance is already in squared units.
    back: No model can get below the noise term.

  - id: bias_and_variance
    given: {truth: 20 to 40, offset: [-5 to -2, 2 to 5], near: 1 to 2, far: 3 to 6, noise: 2 to 9}
    let:
      predictions: {formula: 'truth + offset + [near, -far, far, -near]', symbol: ŷ}
      average: mean(predictions)
      bias: average - truth
      variance: mean((predictions - average)^2)
      expected_error: bias^2 + variance + noise
    prompt: >-
      Deliveries on one route take {truth} minutes on average, with a noise variance of {noise}. Depending on its
      training set, a model predicts one of these, each equally often: {predictions}.
    places: 1
    ask:
      - quantity: bias
        prompt: What is its bias, the average prediction minus the truth?
      - quantity: variance
        prompt: What is its variance?
        mistakes:
          - formula: mean((predictions - truth)^2)
            name: measured variance from the truth
            feedback: Variance is measured from the average prediction. From the truth, it includes the bias.
          - formula: variance * 4 / 3
            name: divided a population's variance by n − 1
            feedback: These four are all the possibilities, not a sample of them, so divide by 4.
      - quantity: expected_error
        prompt: What is its expected squared error on a new delivery?
        mistakes:
          - {formula: bias + variance + noise, name: did not square the bias, feedback: The bias enters squared.}
          - formula: bias^2 + variance
            name: left out the noise
            feedback: Even a perfect model cannot predict the noise in a new case.
    back: A better model could cut the bias and the variance, but no model gets below the noise of {noise}.

  - id: growing-a-deeper-tree
    front: You let a decision tree grow much deeper on the same noisy training data. What usually happens?
    options:
      - right: Bias falls and variance rises
      - wrong: Bias rises and variance falls
        why: That is what pruning does. A deeper tree can follow the data more closely.
      - wrong: Bias and variance both fall
        why: Training error falls, but small leaves depend heavily on which rows were sampled.
      - wrong: Bias and variance both rise
        why: Extra depth lets the tree capture more of the real pattern, so bias falls.
    back: >-
      This is the bias-variance trade-off. Held-out error typically falls with depth at first, then rises.

  - id: how-cross-validation-works
    front: How does k-fold cross-validation work?
    back: >-
      Split the data into k folds. Fit a fresh model on all but one fold and score it on that one, k times
      over, then average. Every case is held out exactly once, so less depends on one lucky split.

  - id: cross_validation
    given: {fold: 100 to 400 step 20, level_of_skill: 0.70 to 0.88, luck: 5 of -0.05 to 0.05}
    let:
      rows: 5 * fold
      fold_scores: {formula: level_of_skill + luck, symbol: accuracy}
      training_rows: rows - rows / 5
      estimate: mean(fold_scores)
      lowest: min(fold_scores)
      highest: max(fold_scores)
    table:
      - [Fold, '1', '2', '3', '4', '5']
      - [Accuracy, '{fold_scores:2}']
    prompt: You run 5-fold cross-validation on {rows} rows, and get these accuracies on the held-out folds.
    ask:
      - quantity: training_rows
        prompt: On how many rows is each of the five models trained?
        places: 0
        mistakes:
          - {formula: rows / 5, name: trained on one fold, feedback: One fold is held out. The other four train.}
          - {formula: rows, name: trained on every row, feedback: A model must not see the fold that scores it.}
      - quantity: estimate
        prompt: What accuracy should you report?
        mistakes:
          - formula: highest
            name: reported the best fold
            feedback: The best fold was partly lucky. Report the mean of all five.
    back: A single split could have told you anything from {lowest:2} to {highest:2}. The mean is steadier.

  - id: fits-in-a-grid-search
    front: >-
      You try 4 tree depths with each of 3 leaf sizes, using 5-fold cross-validation. Then you refit the
      best setting once on all the data. How many models are fitted in all?
    number: 61
    places: 0
    mistakes:
      - formula: 60
        name: left out the final refit
        feedback: Those are the cross-validation fits. The best setting is then fitted once more.
      - formula: 13
        name: fitted each setting only once
        feedback: Cross-validation fits each setting once for every fold.
      - formula: 36
        name: added the settings
        feedback: Every depth is tried with every leaf size, which makes 4 × 3 settings.
      - formula: 49
        name: counted the training folds
        feedback: Each fit trains on 4 folds, but there are 5 fits, one for each fold held out.
    back: >-
      4 × 3 = 12 settings, each fitted 5 times, and the final refit: 60 + 1 = 61.

  - id: why-stratify-folds
    front: What are stratified folds, and when do they matter most?
    back: >-
      Folds that each keep the class proportions of the whole data. They matter most when a class is
      **rare**: a plain random fold might hold none of it, leaving recall and AUC undefined.

  - id: best-of-many-is-optimistic
    front: >-
      You try 200 settings and report the best one's cross-validation score. How does that score tend to
      compare with its performance on new data?
    options:
      - right: Too good, since the winner was partly lucky
      - wrong: Fair, since every case was held out when scored
        why: Each score is fair alone, but picking the highest of 200 also picks favourable noise.
      - wrong: Too poor, since each fit saw only part of the data
        why: That effect is real, but usually small beside picking the best of 200.
      - wrong: Fair, since the noise averages out over 200 tries
        why: It would if you averaged the scores. You took the maximum.
    back: >-
      Score the winner on an untouched test set, or use nested cross-validation, which repeats the whole
      search inside each fold.

  - id: what-leakage-is
    front: What is data leakage?
    back: >-
      Building a model with information that it would not have when it predicts for real, such as the test
      cases or a feature recorded after the outcome. Held-out scores then look better than the model is.

  - id: spotting-leakage
    front: >-
      You are predicting, at admission, which patients have an infection (positive). Which of these leak?
    options:
      - right: Picking features on all rows, then cross-validating
      - right: Using "antibiotics given during the stay" as a feature
      - right: Filling gaps with the mean of all rows, then splitting
      - wrong: Scaling the test rows with the training rows' mean and SD
        why: That is the right way. Nothing is learned from the test rows.
      - wrong: Oversampling positives within each training fold
        why: The held-out fold is untouched. Oversampling before the split would leak copies into it.
    back: >-
      Every step that learns from data belongs inside the training fold, and every feature must be known
      at the moment of prediction.

  - id: splitting-grouped-data
    front: >-
      You have 10 scans from each of 100 patients. The model will be used on new patients. How should you
      split the data?
    options:
      - right: Keep all of each patient's scans on the same side
      - wrong: Shuffle the 1,000 scans and split at random
        why: The model could score well by recognising patients whom it saw in training.
      - wrong: Hold out two scans from every patient
        why: Then every test patient is also a training patient, unlike in real use.
      - wrong: Split at random, stratified by diagnosis
        why: That keeps the class proportions, but still puts one patient on both sides.
    back: The split should mimic real use. If the model will meet new patients, hold out whole patients.

  - id: splitting-a-time-series
    front: >-
      Why is shuffled cross-validation misleading for a model that forecasts next month's sales, and what
      should you do instead?
    back: >-
      Shuffling lets it train on the **future** of the days that it is tested on. Always train on earlier
      data and test on later data, moving the cut forward for each fold.
