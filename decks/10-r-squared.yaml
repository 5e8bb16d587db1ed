format: 1
title: R² and adjusted R²
description: What R² compares, when it misleads, and how it differs from squared correlation.
tags: [regression]
cards:
  - id: what-sst-is
    cloze: >-
      The total sum of squares, SST = Σ(y − ȳ)², is the SSE of a model that always predicts
      {{c1::the mean of the actual values, ȳ}}.
    back: It is the baseline against which R² judges a model.

  - id: what-r-squared-measures
    front: What does R², the coefficient of determination, measure?
    back: >-
      The share by which a model cuts the squared error, compared with always predicting the **mean** of
      the actual values. 1 is a perfect fit, and 0 is no better than the mean.

  - id: r-squared-formula
    front: Type the formula for R², from the sum of squared errors and the total sum of squares.
    formula: r2
    using: [sse, sst]
    back: If all the actual values are equal, SST is 0 and R² is undefined.

  - id: r2
    draw: regression
    require: r2 > 0.2
    prompt: '{story} What is R², the coefficient of determination?'
    ask: r2
    back: >-
      The model's squared error is {r2:%} less than that of predicting the mean, {actual_mean} {unit}, for
      all {n} {cases}.

  - id: r-squared-from-variance
    front: >-
      On 50 cases a model has an SSE of 200. The variance of the actual values (dividing by n) is 16. What
      is R²?
    number: 0.75
    mistakes:
      - formula: -11.5
        name: divided SSE by the variance
        feedback: SSE is a sum and the variance is a mean. Compare SSE with SST, or MSE with the variance.
      - formula: 0.25
        name: forgot to subtract from 1
        feedback: That is the share of the squared error that remains.
    back: SST = 50 × 16 = 800, so R² = 1 − 200 / 800 = 0.75. Equally, 1 − MSE / variance = 1 − 4 / 16.

  - id: negative-r-squared
    front: A model scores R² = −0.4 on a test set. What does that mean?
    options:
      - right: It does worse than predicting the test set's mean
      - wrong: There is a bug, since a square cannot be negative
        why: Despite its name, R² is 1 − SSE / SST. It is negative whenever SSE exceeds SST.
      - wrong: Its predictions must fall as the actual values rise
        why: They might, but predictions that rise in step and are all too high can score below 0 too.
      - wrong: Its predictions are about 40% too low on average
        why: R² is built from squared errors, so it shows no direction.
    back: Its SSE is 1.4 times SST. R² is at most 1, but it has no lower limit.

  - id: when-r-squared-is-variance-explained
    front: >-
      In which standard setting is R² sure to lie between 0 and 1, and to be the "share of variance
      explained"?
    back: >-
      A linear **least-squares** fit with an **intercept**, scored on the **data it was fitted to**.
      There SST splits cleanly into an explained part and SSE.

  - id: two-meanings-of-r-squared
    front: >-
      Some software reports "R²" as the squared correlation of y and ŷ. How does that relate to 1 − SSE /
      SST?
    back: >-
      They agree for a least-squares fit with an intercept, on its training data. Otherwise the squared
      correlation can be higher, and is never lower: it forgives predictions with the wrong **offset,
      scale or sign**.

  - id: r2_corr
    draw: regression
    require: 2 * predicted_mean == round(2 * predicted_mean)  # keeps the working short
    prompt: '{story} What is the squared correlation of the actual and the predicted values?'
    ask: r2_corr
    back: >-
      This is the R² that the predictions would reach after the best shift and rescaling. As they stand,
      1 − SSE / SST is {r2:3}.

  - id: shifted-predictions
    front: >-
      The actual values are 1, 2, 3, 4, 5. Every prediction is exactly 10 too high. What are the squared
      correlation and R² = 1 − SSE / SST?
    options:
      - right: Squared correlation 1; R² = −49
      - wrong: Squared correlation 1; R² = 1
        why: R² counts the errors themselves, and each of them is 10.
      - wrong: Squared correlation 1; R² = 0
        why: R² does not stop at 0. Here SSE is 50 times SST.
      - wrong: Squared correlation 0; R² = −49
        why: Adding a constant leaves a correlation unchanged. The points lie on a perfect line.
    back: >-
      SSE = 500 and SST = 10, so R² = 1 − 50 = −49. Correlation asks only whether the points lie on some
      line.

  - id: r2_against_correlation
    given:
      centre: 14 to 24
      spread: 2 to 4
      shift: [-6 to -2, 2 to 6]
      wobble: 2 of -1 to 1
    let:
      actual: centre + spread * [0, -2, 1, 2, -1]
      predicted: 'actual + shift + [wobble[1], wobble[2], 0, -wobble[1], -wobble[2]]'
      offset: abs(shift)
    require: max(abs(wobble)) > 0
    table:
      - [Actual, '{actual}']
      - [Predicted, '{predicted}']
    prompt: A model predicts a greenhouse's temperature, in °C, from a sensor that has drifted.
    ask:
      - {quantity: r2, prompt: 'What is R², as 1 − SSE / SST?'}
      - {quantity: r2_corr, prompt: 'What is the squared correlation of actual and predicted?'}
    back: >-
      The predictions follow the ups and downs closely, but are off by {offset} °C on average. The correlation
      forgives that offset, and R² does not.

  - id: high-r-squared-proves-little
    front: A straight-line fit has R² = 0.95 on its training data. What follows from that?
    options:
      - right: Its squared error there is 5% of that of predicting the mean
      - wrong: The true relationship is close to a straight line
        why: A line through y = x² for x = 1 to 10 has R² = 0.95. Only a plot shows the shape.
      - wrong: About 95% of its predictions there are close to correct
        why: R² is a ratio of squared errors, not a share of the cases.
      - wrong: Its predictions there are off by about 5% on average
        why: That would be MAPE. R² compares the errors with the spread of y, not with its size.
    back: >-
      R² says nothing about shape or cause. Anscombe's four very different data sets all have R² near
      0.67.

  - id: r-squared-depends-on-the-spread
    front: >-
      A house-price model has the same RMSE in two towns. Prices vary far more in town A than in town B.
      Where is its R² higher?
    options:
      - right: In A, where SST per house is larger
      - wrong: In B, where prices are more predictable
        why: In B the mean is already a good guess, so the model improves on it less.
      - wrong: In neither, as the errors are the same
        why: R² also depends on the spread of the actual values.
      - wrong: In whichever town has the most houses
        why: The number of houses cancels out of SSE / SST.
    back: R² = 1 − MSE / variance. Compare R² values only on the same data.

  - id: adding-a-noise-predictor
    front: >-
      You add a column of random numbers to a least-squares regression and refit. What happens to R² on
      the training data?
    options:
      - right: It rises a little, or at worst stays level
      - wrong: It falls a little, as noise harms the fit
        why: The fit could give the column a weight of 0, so it never does worse on these rows.
      - wrong: It stays level, as the column is unrelated
        why: In a finite sample, noise nearly always lines up with the residuals a little.
      - wrong: It is about as likely to rise as it is to fall
        why: R² on new data can go either way. On the training data it cannot fall.
    back: So training R² cannot tell you whether a predictor is worth adding. R² on new data may well fall.

  - id: what-adjusted-r-squared-is-for
    front: What is adjusted R² for?
    back: >-
      Comparing least-squares fits that use different numbers of predictors on the same data. It charges
      for each predictor, so it rises only when one cuts SSE by more than noise would on average. It does
      not replace testing on new data.

  - id: adjusted-r-squared-formula
    front: Type the formula for adjusted R², for n cases and k predictors (not counting the intercept).
    formula: adj_r2
    using: [r2, n, k]
    back: The unexplained share, 1 − R², is scaled up by (n − 1) / (n − k − 1). This needs n > k + 1.

  - id: adj_r2
    given:
      r2: 0.45 to 0.92
      n: 12 to 40
      k: 2 to 6
      target: [house prices, crop yields, exam marks, delivery times, fuel use]
    require: adj_r2 > 0
    prompt: >-
      A least-squares regression for {target} has an intercept and {k} predictors. On its {n} training cases,
      R² is {r2:2}. What is the adjusted R²?
    ask: adj_r2
    back: >-
      Some of the fit is what any {k} columns would achieve by luck on {n} cases. Allowing for that lowers
      {r2:2} to {adj_r2}.

  - id: residuals_to_adjusted_r2
    draw: least_squares
    given: {k: 2 to 3}
    let:
      first: {formula: 'actual[1] - predicted[1]', symbol: first residual}
    prompt: '{story} It is a least-squares fit to these {n} {cases}, with an intercept and {k} predictors.'
    ask:
      - quantity: first
        prompt: What is the residual of the first case?
        places: 0
        mistakes:
          - {formula: -first, name: reversed a residual, feedback: A residual is actual minus predicted.}
      - {quantity: sse, places: 1}
      - {quantity: sst, places: 1}
      - quantity: r2
        ignore: &same-for-least-squares [took the squared correlation for R², took explained over total for R²]
      - {quantity: adj_r2, ignore: *same-for-least-squares}
    back: >-
      The fit explains {r2:%} of the variation, but {k} predictors can fit {n} cases quite well by luck. Allowing
      for that leaves {adj_r2:%}.

  - id: better_adjusted_r2
    given:
      n: 15 to 40
      k_small: 2 to 3
      k_large: 5 to 9
      r2_small: 0.55 to 0.80
      rise: 0.02 to 0.12
      target: [house prices, crop yields, exam marks, delivery times, fuel use]
    let:
      r2_large: r2_small + rise
      small: {formula: 'adj_r2(r2=r2_small, k=k_small)', symbol: adjusted R² of A}
      large: {formula: 'adj_r2(r2=r2_large, k=k_large)', symbol: adjusted R² of B}
    require: abs(small - large) > 0.01
    table:
      - ['', Predictors, R²]
      - [Model A, '{k_small}', '{r2_small:2}']
      - [Model B, '{k_large}', '{r2_large:2}']
    prompt: Two least-squares models of {target}, each with an intercept, are fitted to the same {n} cases.
    ask:
      - {quantity: small, prompt: 'What is the adjusted R² of model A?'}
      - {quantity: large, prompt: 'And of model B?'}
      - prompt: Which model does adjusted R² prefer?
        options:
          - {text: Model A, when: small > large, why: 'A scores {small} after the adjustment, and B {large}.'}
          - {text: Model B, when: large > small, why: 'B scores {large} after the adjustment, and A {small}.'}
    back: Extra predictors are worth keeping only if they raise R² by more than noise would.

  - id: adjusted-r-squared-below-zero
    front: >-
      A table has 10 rows and 4 columns, one of which is the target. A regression on the other columns,
      with an intercept, has R² = 0.10. What is its adjusted R²?
    number: -0.35
    mistakes:
      - formula: -0.62
        name: counted the target or the intercept as a predictor
        feedback: k counts only the predictor columns, so it is 3.
      - formula: 1 - 0.9 * 9 / 7
        name: divided by n − k
        feedback: The intercept uses a degree of freedom too, so divide by n − k − 1.
      - formula: 0.4
        name: inverted the ratio
        feedback: The ratio is (n − 1) / (n − k − 1), which is above 1.
    back: >-
      k = 3, so 1 − 0.90 × 9 / 6 = −0.35. Adjusted R² can be negative: three columns of pure noise would
      on average fit better than this.
