format: 1
title: Regression errors
description: Residuals, SSE, MSE, RMSE, MAE and MAPE.
tags: [regression]
cards:
  - id: what-a-residual-is
    front: >-
      A regression model predicts ŷ for a case whose actual value is y. What is the residual, and what
      does its sign say?
    back: y − ŷ, actual minus predicted. A **positive** residual means that the model predicted too **low**.

  - id: mean-residual-of-zero
    front: A house-price model's residuals have a mean of zero. What does that show?
    options:
      - right: Its overestimates and underestimates cancel out
      - wrong: Its predictions are all close to the actual prices
        why: Errors of +100,000 and −100,000 also have a mean of zero.
      - wrong: It overestimates the prices of exactly half the houses
        why: One large underestimate can balance many small overestimates.
      - wrong: It is unbiased for cheap and costly houses alike
        why: It could run high at one end and low at the other.
    back: Signs cancel, so measures of error size square the residuals or take their absolute values.

  - id: reading_residuals
    draw: regression
    let:
      first: {formula: 'actual[1] - predicted[1]', symbol: first residual}
      bias: {formula: mean(residuals), symbol: mean residual}
    require: abs(bias) >= 1
    prompt: '{story} A residual is actual minus predicted.'
    ask:
      - quantity: first
        prompt: What is the residual of the first case?
        places: 0
        mistakes:
          - {formula: -first, name: reversed a residual, feedback: That is predicted minus actual.}
      - quantity: bias
        prompt: What is the mean residual?
        places: 2
        mistakes:
          - {formula: mae, name: dropped the residuals' signs, feedback: That is the MAE. Here the signs matter.}
          - {formula: -bias, name: reversed a residual, feedback: That is the mean of predicted minus actual.}
          - {formula: sum(residuals), name: did not average the residuals, feedback: 'Divide the sum by {n}.'}
      - prompt: On average, how do these predictions err?
        options:
          - {text: They are too low, when: bias > 0, why: Predictions that are too low leave positive residuals.}
          - {text: They are too high, when: bias < 0, why: Predictions that are too high leave negative residuals.}
    back: The mean residual, {bias} {unit}, shows which way the errors lean. Their mean size is {mae:2}.

  - id: sse-and-mse
    cloze: >-
      The sum of squared errors is SSE = {{c1::Σ(y − ŷ)²::formula}}. As a score for n predictions, the
      mean squared error (MSE) is SSE divided by {{c2::n}}.
    back: >-
      SSE is also called RSS. It grows with the number of cases, and MSE does not. The "residual mean
      square" of an ANOVA table uses a smaller divisor.

  - id: sse
    draw: regression
    prompt: '{story} What is the sum of squared errors (SSE)?'
    ask: sse
    places: 1
    let: {worst: max(abs(residuals)), worst_share: worst^2 / sse}
    back: Squaring magnifies large errors. One miss of {worst} {unit} makes up {worst_share:0%} of the total.

  - id: mse
    draw: regression
    prompt: '{story} What is the mean squared error (MSE)?'
    ask: mse
    places: 2
    back: MSE is in squared units. Its root, {rmse:2} {unit}, is the size of a typical error.

  - id: what-least-squares-is
    front: What is a least-squares linear fit?
    back: >-
      It predicts ŷ = a + b₁x₁ + b₂x₂ + …, from columns x called **predictors** and a constant a called the
      **intercept**. The numbers a and b are those that give the lowest SSE on the training data.

  - id: root-mean-squared-error-formula
    front: >-
      Type the formula for the root mean squared error (RMSE), from the sum of squared errors sse of n
      predictions.
    formula: sqrt(sse / n)
    using: [sse, n]
    mistakes:
      - formula: sse / n
        name: left out the root
        feedback: That is the MSE. RMSE is its square root.
      - formula: sqrt(sse) / n
        name: took the root before dividing
        feedback: Take the mean first, so that n is under the root too.
      - formula: sqrt(sse)
        name: left out the mean
        feedback: Divide by n before you take the root.
    back: >-
      Read the name backwards: square the errors, take their mean, then take the root.

  - id: rmse
    draw: regression
    prompt: '{story} What is the root mean squared error (RMSE)?'
    ask: rmse
    places: 2
    back: A typical prediction is off by about {rmse} {unit}, with large errors counting extra.

  - id: what-mae-is
    front: What is the mean absolute error (MAE)?
    back: >-
      The mean of |y − ŷ|: how far the predictions miss on average, whichever the direction.

  - id: mae
    draw: regression
    prompt: '{story} What is the mean absolute error (MAE)?'
    ask: mae
    places: 2
    back: On average, a prediction is off by {mae} {unit}.

  - id: units-of-error-metrics
    front: A model predicts delivery times in minutes. Which of these are measured in minutes?
    options:
      - right: RMSE
      - right: MAE
      - right: The mean residual
      - wrong: MSE
        why: It is a mean of squared errors, so it is in minutes squared.
      - wrong: SSE
        why: It is a sum of squared errors, so it is in minutes squared.
    back: >-
      The root brings RMSE back to the target's units. All of these depend on the scale, so none can compare
      models of different targets.

  - id: one-large-error
    front: Four predictions miss by 0, 0, 0 and 8, so the MAE is 2. What is the RMSE?
    number: 4.0
    mistakes:
      - formula: 16
        name: left out the root
        feedback: 16 is the MSE. RMSE is its square root.
      - formula: 2
        name: took the root before dividing
        feedback: Divide 64 by 4 first, then take the root.
      - formula: 8
        name: left out the mean
        feedback: Divide the sum of squares by 4 before you take the root.
    back: >-
      √(64 / 4) = 4. Four misses of 2 would give the same MAE but an RMSE of 2. Squaring makes large
      errors count for more.

  - id: rmse-far-above-mae
    front: On one test set, a model has MAE 3 and RMSE 12. What does the gap suggest?
    options:
      - right: A few errors are far larger than the rest
      - wrong: The errors are all about the same size
        why: Errors of equal size make RMSE equal to MAE.
      - wrong: The model predicts too high on average
        why: Both metrics discard the signs, so neither shows a direction.
      - wrong: A slip, as RMSE cannot exceed MAE
        why: It is the other way round. RMSE is never below MAE.
    back: RMSE ≥ MAE always, and the gap widens as the errors vary more in size. Look at the worst cases.

  - id: best-constant-prediction
    front: >-
      You must predict one number for every case. Which number gives the lowest MSE, and which the lowest
      MAE?
    options:
      - right: The mean for MSE, and the median for MAE
      - wrong: The median for MSE, and the mean for MAE
        why: Squaring pulls the best guess towards outliers, which is how the mean behaves.
      - wrong: The mean, for both MSE and MAE
        why: >-
          The "mean" in MAE averages the errors. For 0, 0, 9, guessing 0 gives MAE 3 and guessing 3 gives
          4.
      - wrong: The mean for MSE, and the mode for MAE
        why: The mode gives the most exact hits, but takes no account of how far the misses are.
    back: These are the baselines to beat. On skewed data, the two metrics reward different predictions.

  - id: what-mape-is
    front: What is the mean absolute percentage error (MAPE)?
    back: >-
      The mean of |y − ŷ| / |y|, usually given as a percentage. Each error is measured against the
      **actual** value, so MAPE has no units.

  - id: mape
    given:
      actual: 4 of 20 to 80 step 10
      errors: 4 of -9 to 9
      target: [weekly sales of a bicycle, daily visitors to a gallery, parcels on a van's round]
    let: {predicted: actual - errors}
    require: min(errors) < 0 < max(errors)
    table:
      - [Actual, '{actual}']
      - [Predicted, '{predicted}']
    prompt: >-
      A model forecasts the {target}. What is the mean absolute percentage error (MAPE)? Type a decimal, or a
      percentage with its % sign.
    ask: mape
    back: On average, a forecast is off by {mape:%} of the actual value.

  - id: where-mape-fails
    front: For which of these targets is the mean absolute percentage error (MAPE) a poor choice?
    options:
      - right: Daily sales of an item that often sells none
      - right: Winter temperatures in °C
      - wrong: House prices, from small flats to large villas
        why: Prices are far from zero and relative error is what matters, so MAPE suits them.
      - wrong: A city's daily electricity use
        why: It is always well above zero, so percentages are stable and meaningful.
    back: >-
      MAPE divides by the actual value. It is undefined at 0, explodes near 0, and means little on a scale
      whose zero is arbitrary.

  - id: curved-residual-plot
    front: >-
      You fit a straight line and plot the residuals against the predictions. They form a clear U shape.
      What does that suggest?
    options:
      - right: The true relationship is not a straight line
      - wrong: The noise grows as the predictions get larger
        why: That shows as a funnel, which widens while staying centred on zero.
      - wrong: The fit is good, since the residuals balance around zero
        why: They balance for any least-squares line with an intercept. A good fit leaves no pattern.
      - wrong: The line is too flexible and has fitted the noise
        why: A pattern left over means that the model captures too little, not too much.
    back: >-
      A pattern in the residuals is something the model could still learn. Try a squared term or a
      transformation.

  - id: funnel-residual-plot
    front: >-
      A plot of residuals against predictions is centred on zero but fans out to the right. What does that
      show?
    back: >-
      The errors' spread grows with the prediction (**heteroscedasticity**). One overall RMSE then
      overstates the error for small predictions and understates it for large ones.
