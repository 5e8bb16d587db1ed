format: 1
title: Confidence intervals
description: Standard errors, the central limit theorem, and intervals for means and proportions.
tags: [intervals]
cards:
  - id: normal-distribution-rule
    cloze: >-
      A normal distribution has about {{c1::68%}} of its probability within 1 standard deviation of the
      mean, {{c2::95%}} within 2, and {{c3::99.7%}} within 3.
    back: The rule is for normal distributions. Skewed or heavy-tailed data can be quite different.

  - id: normal_rule
    draw: measurements
    scenarios:
      - {down: 1, up: 2, rule_below: 0.68, rule_above: 0.95}
      - {down: 2, up: 1, rule_below: 0.95, rule_above: 0.68}
      - {down: 1, up: 3, rule_below: 0.68, rule_above: 0.997}
      - {down: 2, up: 3, rule_below: 0.95, rule_above: 0.997}
    let:
      μ: mean
      low: mean - down * sd
      high: mean + up * sd
      below: {formula: (μ - low) / sd, symbol: SDs below}
      above: {formula: (high - μ) / sd, symbol: SDs above}
      share: rule_below / 2 + rule_above / 2
    require: mean > 3 * sd
    prompt: >-
      {story} Suppose that {measure} is normal, with mean {mean} {unit} and SD {sd} {unit}. Use the 68–95–99.7
      rule for the range from {low} to {high} {unit}.
    ask:
      - {quantity: below, prompt: 'How many SDs below the mean does it start?', places: 0}
      - {quantity: above, prompt: 'How many SDs above the mean does it end?', places: 0}
      - quantity: share
        prompt: What share of all {cases} lie in it?
        places: 2
        mistakes:
          - formula: max(rule_below, rule_above)
            name: took the wider side for both
            feedback: That range reaches equally far on both sides. Take half of each side's share.
          - formula: min(rule_below, rule_above)
            name: took the narrower side for both
            feedback: That range reaches equally far on both sides. Take half of each side's share.
          - formula: rule_below + rule_above
            name: did not halve the rule's shares
            feedback: The rule's shares cover both sides of the mean, so halve each.
    back: >-
      {rule_below:%} lie within {down} SD of the mean and {rule_above:%} within {up}. The curve is symmetric, so
      half of each share lies on the side that you need.

  - id: what-a-standard-error-is
    front: >-
      How does the standard error of a sample mean x̄ ("x bar") differ from the standard deviation (SD) of
      the data?
    back: >-
      The SD says how much **single values** vary. The standard error says how much **x̄** would vary from
      sample to sample. More data shrinks the standard error, but not the SD.

  - id: standard-error-formula
    front: >-
      Type the formula for the standard error of the mean of n independent values with standard deviation
      sd.
    formula: se
    using: [sd, n]
    back: When sd is estimated from the sample, it is computed with the divisor n − 1.

  - id: central-limit-theorem
    front: >-
      You draw a large sample of independent values from one skewed distribution with finite variance.
      What does the central limit theorem say?
    options:
      - right: Over repeated samples, the mean x̄ is roughly normal
      - wrong: As it grows, the values in the sample become roughly normal
        why: A larger sample shows the skew more clearly. The theorem is about the mean.
      - wrong: Over repeated samples, the mean x̄ is precisely normal
        why: It is an approximation, which improves as n grows.
      - wrong: Over repeated samples, the mean x̄ is as skewed as the data
        why: Averaging washes the skew out, which is the point of the theorem.
    back: >-
      x̄ is approximately normal around the true mean, with standard deviation σ/√n, where σ is that of
      single values.

  - id: surprising_mean
    given: {n: [100, 144, 225, 400], away: [-3.8 to -2.8, -1.3 to -0.5, 0.5 to 1.3, 2.8 to 3.8]}
    scenarios:
      - {measure: Calls to a help desk last, cases: calls, unit: seconds, μ: 240 to 320 step 10, sd: 120 to 200 step 20}
      - {measure: A shop's orders are worth, cases: orders, unit: pounds, μ: 60 to 90 step 5, sd: 30 to 50 step 5}
    let:
      observed: {formula: 'round(μ + away * se, 1)', symbol: x̄}
      distance: {formula: (observed - μ) / se, symbol: z}
    prompt: >-
      {measure} {μ} {unit} on average, with an SD of {sd} and a moderate skew. A random sample of {n} {cases}
      has a mean of {observed}.
    places: 2
    ask:
      - {quantity: se, prompt: 'What is the standard error of such a mean?'}
      - quantity: distance
        prompt: How many standard errors is this one above the true mean (negative if below)?
      - prompt: Is this sample mean unusual?
        options:
          - text: Yes, it lies outside the middle 95% of sample means
            when: abs(distance) > 2
            why: A mean is unusual when it lies more than about 2 standard errors away.
          - text: No, it lies inside the middle 95% of sample means
            when: abs(distance) <= 2
            why: About 95% of sample means lie within 2 standard errors.
          - text: There is no telling, as the values are not normal
            when: n < 30
            why: The mean of {n} values is close to normal, even though single values are skewed.
    ignore: worked the SD with n
    back: Single values are skewed, but by the central limit theorem the mean of {n} is close to normal.

  - id: limits-of-the-central-limit-theorem
    front: Is a sample mean always close to normally distributed once n reaches 30?
    back: >-
      No. 30 is a rule of thumb, and strongly skewed data can need hundreds of values or more. The usual
      theorem also assumes **independent** draws with **finite variance**: means of Cauchy data never
      become normal.

  - id: what-a-confidence-interval-is-for
    front: What is a confidence interval for?
    back: >-
      It gives a range of plausible values for an unknown true quantity, allowing for the luck of
      **sampling**. Any estimate can have one: a mean, an accuracy, an AUC. It does not reveal how far off
      this estimate actually is.

  - id: what-the-confidence-level-means
    front: A 90% confidence interval for a mean runs from 12 to 16. What does the "90%" mean?
    options:
      - right: About 90% of intervals made this way hold the true mean
      - wrong: About 90% of new observations will fall between 12 and 16
        why: That describes a prediction interval. A confidence interval is about the mean.
      - wrong: The true mean has a 90% probability of lying between 12 and 16
        why: >-
          The true mean is fixed, and this interval either holds it or not. The 90% belongs to the method.
      - wrong: About 90% of repeat samples will have a mean between 12 and 16
        why: This interval is centred on one sample's mean, not on the truth. On average it catches fewer.
    back: The interval changes from sample to sample, and the true value stays where it is.

  - id: interval-for-a-mean
    cloze: >-
      A confidence interval for a mean is x̄ ± a margin of error. That margin is a critical value times
      {{c1::the standard error}}.
    back: >-
      With a known σ it is z·σ/√n, where z is 1.645 for 90%, 1.96 for 95% and 2.576 for 99%. More
      confidence costs a wider interval.

  - id: z_interval
    draw: measurements
    given:
      n: [16, 25, 36, 49, 64, 100]
      level: [0.90, 0.95, 0.99]
    prompt: >-
      {story} A random sample of {n} {cases} has a mean {measure} of {mean} {unit}. The population is roughly
      normal, with a known SD of {sd} {unit}. Find the {level:%} confidence interval for its mean
      (z = {z_critical}). Round only at the end.
    ask: [z_low, z_high]
    ignore: worked the SD with n
    places: 2
    back: >-
      Plausible values for the true mean {measure} run from {z_low} to {z_high} {unit}. Of intervals made this
      way, about {level:%} hold the true mean.

  - id: when-to-use-t
    front: >-
      When does a confidence interval for a mean take its critical value from Student's t rather than the
      normal z?
    back: >-
      Whenever the standard deviation is **estimated from the sample**. Use n − 1 degrees of freedom. t is
      larger than z, to allow for the extra uncertainty, and approaches z as n grows.

  - id: t_interval
    draw: measurements
    given:
      n: 6 to 16
      level: [0.90, 0.95, 0.99]
    prompt: >-
      {story} A random sample of {n} {cases} has a mean {measure} of {mean} {unit} and a sample SD of {sd}
      {unit}. The population is roughly normal. Find the {level:%} t interval for its mean (t = {t_critical}).
      Round only at the end.
    ask: [t_low, t_high]
    places: 2
    back: >-
      Plausible values for the true mean {measure} run from {t_low} to {t_high} {unit}. The SD was estimated,
      so the interval is wider than z = {z_critical} would make it.

  - id: prediction-interval-does-not-vanish
    front: >-
      A prediction interval is meant to hold one new observation. As the sample grows huge, what happens
      to it and to the confidence interval for the mean?
    options:
      - right: Only the confidence interval shrinks towards zero width
      - wrong: Only the prediction interval shrinks towards zero width
        why: However well you know the mean, single observations still scatter around it.
      - wrong: Both of the intervals shrink towards zero width
        why: More data removes doubt about the mean, but not the spread of single values.
      - wrong: Both of the intervals settle at about 2 SD on either side
        why: A 95% prediction interval does, for normal data. The confidence interval uses SD / √n.
    back: For normal data the margins are t·s/√n for the mean, and t·s·√(1 + 1/n) for a new observation.

  - id: cases-for-a-smaller-margin
    front: >-
      With 200 test cases, an estimate has a margin of error of 6 points. About how many cases would bring
      that down to 2 points, at the same confidence level?
    number: 1800
    places: 0
    mistakes:
      - formula: 600
        name: scaled n in proportion to the margin
        feedback: The margin shrinks with √n, so a third of the margin takes 3² times the cases.
      - formula: 1600
        name: gave only the extra cases
        feedback: That is how many to add. The question asks for the total.
    back: >-
      The margin is proportional to 1/√n, so dividing it by 3 takes 9 times the data: 9 × 200 = 1800.

  - id: sample_size_mean
    draw: measurements
    given: {margin: [1.5, 2, 2.5, 3, 4], level: [0.90, 0.95, 0.99]}
    require:
      - sd >= 4 * margin
      - ceil((round(z_critical, 3) * sd / margin)^2) == sample_size_mean  # the printed z gives the same size
    prompt: >-
      {story} The SD of {measure} is about {sd} {unit}. How many {cases} are needed to estimate the mean to
      within ±{margin} {unit}, at {level:%} confidence (z = {z_critical})?
    ask: sample_size_mean
    back: Round up, since fewer than {sample_size_mean} {cases} would leave the margin above {margin} {unit}.

  - id: wald-margin-formula
    front: >-
      A proportion p, such as a test accuracy, is measured on n independent cases. Type the margin of
      error of its simple (Wald) interval, with critical value z.
    formula: z * sqrt(p * (1 - p) / n)
    using: [z, p, n]
    mistakes:
      - formula: z * p * (1 - p) / n
        name: left out the root
        feedback: p(1 − p) / n is the variance. The standard error is its square root.
      - formula: z * sqrt(p * (1 - p)) / n
        name: left n outside the root
        feedback: The standard error shrinks with √n, not with n.
      - formula: sqrt(p * (1 - p) / n)
        name: left out the critical value
        feedback: That is the standard error. Multiply it by z.
      - formula: z * sqrt(p / n)
        name: left out 1 − p
        feedback: One yes-or-no outcome has variance p(1 − p).
    back: The interval is p ± this margin. It needs at least 10 or so successes, and as many failures.

  - id: wald_interval
    draw: survey
    given:
      level: [0.90, 0.95, 0.99]
    prompt: >-
      {story} Of {n} {cases}, {successes} {outcome}. Find the {level:%} Wald interval for the {measure}
      (z = {z_critical}). Round only at the end.
    ask: [wald_low, wald_high]
    back: Plausible values for the {measure} run from {wald_low:%} to {wald_high:%}.

  - id: accuracy_interval
    given:
      n: 200 to 800 step 100
      rate: 0.78 to 0.92
      lead: -0.01 to 0.06
      level: 0.95
      cases: [emails, X-rays, reviews, photos]
    let:
      successes: round(rate * n)
      claim: rate + lead
    require: abs(claim - wald_high) > 0.005
    prompt: >-
      A vendor says that its classifier is {claim:0%} accurate. On a random test set of {n} {cases}, it gets
      {successes} right. Find the 95% Wald interval for its true accuracy (z = 1.96). Round only at the end.
    ask:
      - wald_low
      - wald_high
      - prompt: What does the interval say about the claim?
        options:
          - text: The test is consistent with it
            when: wald_low <= claim <= wald_high
            why: Values inside the interval, {wald_low:%} to {wald_high:%}, are consistent with the test.
          - text: The test is evidence against it
            when: claim < wald_low or claim > wald_high
            why: The test is evidence against values outside {wald_low:%} to {wald_high:%}.
    back: The claim is {claim:0%}. An interval can cast doubt on a value, but cannot prove one.

  - id: sample_size_proportion
    given: {proportion: 0.70 to 0.95 step 0.05, margin: [0.01, 0.02, 0.03, 0.04], level: [0.90, 0.95, 0.99]}
    require:
      - (1 - proportion) * sample_size_proportion >= 10
      - ceil((round(z_critical, 3) / margin)^2 * proportion * (1 - proportion)) == sample_size_proportion
    prompt: >-
      You expect a classifier to be about {proportion:%} accurate. How many test cases do you need for its
      {level:%} Wald interval to have a margin of ±{margin} (z = {z_critical})?
    ask: sample_size_proportion
    back: Halving the margin would take about four times as many as these {sample_size_proportion} cases.

  - id: wald-fails-at-the-edge
    front: >-
      A model gets all 20 test cases right. The 95% Wald interval for its accuracy runs from 1 to 1. What
      should you do?
    options:
      - right: Use the Wilson interval, which runs from 0.84 to 1
      - wrong: Report it, since no errors means no sampling uncertainty
        why: A model that is 90% accurate gets 20 out of 20 about 12% of the time.
      - wrong: Use a 99% Wald interval, which will be wider
        why: The estimated standard error is 0, so the width is 0 at every level.
      - wrong: Use t in place of z, since the sample is small
        why: Any critical value times a standard error of 0 is still 0.
    back: >-
      Wald fails with small counts or a proportion near 0 or 1, and can even leave the range 0 to 1.
      Wilson stays inside it and comes much closer to its stated level.

  - id: wilson_interval
    draw: survey
    given:
      level: [0.90, 0.95, 0.99]
    prompt: >-
      {story} Of {n} {cases}, {successes} {outcome}. Find the {level:%} Wilson interval for the {measure}
      (z = {z_critical}). Its limits are (p + z²/(2n) ± z√(p(1 − p)/n + z²/(4n²))) / (1 + z²/n).
    ask: [wilson_low, wilson_high]
    back: >-
      Plausible values for the {measure} run from {wilson_low:%} to {wilson_high:%}. The interval is not
      centred on the observed {proportion:%}, but a little nearer 50%.

  - id: sample-size-behind-recall
    front: >-
      A test set has 10,000 cases, of which 50 are positive. The model flags 80 cases and catches 40 of
      the positives. What is n in the confidence interval for its recall?
    number: 50
    places: 0
    mistakes:
      - formula: 10000
        name: used the whole test set
        feedback: Recall is a proportion of the actual positives. The negatives add nothing to it.
      - formula: 80
        name: used the predicted positives
        feedback: That is n for precision.
      - formula: 40
        name: used the successes
        feedback: n is the number of trials, which includes the positives that were missed.
    back: >-
      Recall is 40 out of 50, and its 95% Wilson interval runs from 0.67 to 0.89. A large test set with
      few positives says little about recall.

  - id: what-an-interval-leaves-out
    front: >-
      You report a model's test accuracy with a 95% confidence interval. Which risk does the interval
      allow for?
    options:
      - right: The random test sample happened to be easy
      - wrong: The test cases came from an untypical source
        why: That is bias. More data from the same source only narrows the interval around the wrong value.
      - wrong: The data will change after the model goes into use
        why: The interval describes the population that was sampled, not a future one.
      - wrong: Some of the test cases were also used in training
        why: That inflates the estimate, and the interval moves up with it.
    back: An interval covers sampling luck only. A narrow one can still be far from the truth.

  - id: bootstrap-interval
    front: How can you get a confidence interval for a metric with no handy formula for one, such as F1?
    back: >-
      **Bootstrap** it. Draw n of the n test cases with replacement, recompute the metric, and repeat a
      few thousand times. The middle 95% of the results is an approximate 95% interval.
