format: 1
title: Sensitivity and specificity
description: How well a classifier treats each actual class, and when each matters more.
tags: [classification]
cards:
  - id: what-sensitivity-measures
    front: What does sensitivity measure?
    back: >-
      The share of **actual positives** that the model flags. It is also called recall, or the true
      positive rate (TPR).

  - id: sensitivity-formula
    front: Type the formula for sensitivity (recall).
    formula: recall
    using: [tp, fp, fn, tn]
    back: The positives that were caught, over all the cases that truly are positive.

  - id: recall
    draw: confusion_matrix
    prompt: '{story} What is the recall (sensitivity)?'
    ask: recall
    back: The model finds {recall:%} of the {positive_cases}, and misses the other {fn}.

  - id: what-specificity-measures
    front: What does specificity measure?
    back: >-
      The share of **actual negatives** that the model leaves unflagged. It is also called the true
      negative rate (TNR).

  - id: specificity-formula
    front: Type the formula for specificity.
    formula: specificity
    using: [tp, fp, fn, tn]
    back: The negatives that were cleared, over all the cases that truly are negative.

  - id: specificity
    draw: confusion_matrix
    prompt: '{story} What is the specificity?'
    ask: specificity
    back: The model clears {specificity:%} of the {negative_cases}, and wrongly flags the other {fp}.

  - id: reading-a-sensitivity
    front: A test for a disease (positive) has a sensitivity of 90%. What does that say?
    options:
      - right: 90% of the people with the disease test positive
      - wrong: 90% of the people who test positive have the disease
        why: That reverses the condition. Sensitivity starts from who is ill, not from who tested positive.
      - wrong: 90% of the test's correct results are positive results
        why: That is TP / (TP + TN). Sensitivity divides by the actual positives, TP + FN.
      - wrong: 90% of the people without the disease test negative
        why: That is specificity. Sensitivity says nothing about healthy people.
    back: Sensitivity looks only at the people who truly have the disease.

  - id: error-rates-are-complements
    cloze: The false positive rate (FPR) is 1 − {{c1::specificity::which rate?}}.
    back: >-
      Both are shares of the actual negatives: FPR = FP / (FP + TN). Likewise the false negative rate
      (FNR), or miss rate, is 1 − sensitivity.

  - id: fpr
    draw: confusion_matrix
    prompt: '{story} What is the false positive rate?'
    ask: fpr
    back: The model raises a false alarm for {fpr:%} of the {negative_cases}.

  - id: miss-rate-formula
    front: Type the formula for the false negative rate (miss rate).
    formula: fnr
    using: [tp, fp, fn, tn]
    back: A false negative is an actual positive, so the rate is a share of the actual positives.

  - id: false-alarms-from-rates
    front: >-
      Of 1,000 people, 100 have a disease (positive). A test has sensitivity 0.80 and specificity 0.95 on
      this group. How many false positives does it give?
    number: 45
    places: 0
    mistakes:
      - formula: 50
        name: applied the false positive rate to everyone
        feedback: Only the 900 healthy people can be false positives.
      - formula: 20
        name: counted the false negatives
        feedback: Those 20 are ill people whom the test misses.
      - formula: 180
        name: used sensitivity for the healthy group
        feedback: What happens to healthy people is set by specificity.
      - formula: 855
        name: counted the true negatives
        feedback: Those are the healthy people who are rightly cleared. The rest are the false positives.
    back: >-
      900 people are healthy, and 1 − 0.95 = 5% of them are flagged: 0.05 × 900 = 45.

  - id: counts_from_rates
    given:
      positives: 40 to 200 step 20
      negatives: 300 to 900 step 100
      recall: 0.60 to 0.95 step 0.05
      specificity: 0.80 to 0.98
    scenarios:
      - {cases: patients, state: have glaucoma}
      - {cases: batteries, state: are faulty}
      - {cases: water samples, state: are contaminated}
      - {cases: logins, state: are attacks}
    let:
      n: positives + negatives
      tp: recall * positives
      fp: (1 - specificity) * negatives
      fn: positives - tp
      tn: negatives - fp
    prompt: >-
      In a trial, {positives} {cases} {state} (the positive class) and {negatives} others are negative. On these,
      a test has sensitivity {recall:2} and specificity {specificity:2}.
    ask:
      - quantity: tp
        prompt: How many true positives are there?
        mistakes:
          - formula: recall * n
            name: applied sensitivity to every case
            feedback: Sensitivity is a share of the {positives} actual positives only.
          - formula: positives - tp
            name: took FN for TP
            feedback: Those are the misses. Sensitivity is the share that is caught.
      - quantity: fp
        prompt: How many false positives?
        mistakes:
          - formula: tn
            name: took TN for FP
            feedback: Those are the true negatives. The other 1 − specificity are the false alarms.
          - formula: (1 - specificity) * n
            name: applied the FPR to every case
            feedback: Only the {negatives} actual negatives can be false positives.
          - formula: (1 - recall) * negatives
            name: used sensitivity for the negatives
            feedback: What happens to the actual negatives is set by specificity.
      - accuracy
    back: Accuracy lies between the two rates, nearer the specificity, because most of the {cases} are negative.

  - id: perfect-sensitivity-alone
    front: >-
      A fraud detector (fraud is positive) has a sensitivity of 100% on a test set. What can you conclude
      about that set?
    options:
      - right: It missed no fraud, but it may flag every honest payment too
      - wrong: It raised no false alarms, but it may miss some fraud
        why: That describes 100% specificity. Sensitivity counts misses.
      - wrong: It classified every payment correctly, honest or not
        why: Sensitivity ignores the honest payments altogether.
      - wrong: It beats any detector that has a lower sensitivity
        why: That depends on their false alarms too. Flagging everything also scores 100%.
    back: >-
      Flagging everything gives sensitivity 1 and specificity 0. "Closer to 1 is better" holds for one
      rate only while the other stays fixed.

  - id: when-sensitivity-matters-more
    front: When should you favour sensitivity over specificity?
    back: >-
      When a **miss** costs much more than a false alarm. With fraud as positive, a missed fraud loses the
      money, while a false alarm costs one text message. False alarms still have a cost; it is just
      smaller.

  - id: when-specificity-matters-more
    front: When should you favour specificity over sensitivity?
    back: >-
      When a **false alarm** costs much more than a miss. With spam as positive, deleting a job offer is
      far worse than showing one more advert.

  - id: sensitivity_or_specificity
    scenarios:
      - task: A cheap test picks newborns for a closer check of a treatable disorder.
        positive: has the disorder
        worse: sending an ill baby home
        miss: 1
      - task: A model picks tumours for a risky operation, with no second opinion. The rest are safely monitored.
        positive: needs the operation
        worse: operating for nothing
        miss: 0
      - task: A filter deletes spam before anyone sees it.
        positive: spam
        worse: deleting a real message
        miss: 0
      - task: A filter keeps wanted mail and deletes the rest before anyone sees it.
        positive: wanted
        worse: deleting a real message
        miss: 1
      - task: A filter decides which images young children may see.
        positive: unsuitable
        worse: showing a child an unsuitable image
        miss: 1
      - task: A filter decides which images young children may see.
        positive: suitable
        worse: showing a child an unsuitable image
        miss: 0
      - task: An app tells foragers whether a wild mushroom can be eaten.
        positive: edible
        worse: calling a poisonous mushroom edible
        miss: 0
      - task: An app tells foragers whether a wild mushroom can be eaten.
        positive: poisonous
        worse: calling a poisonous mushroom edible
        miss: 1
      - task: A face scanner opens a bank vault. Staff who are refused can simply try again.
        positive: authorised
        worse: letting a stranger in
        miss: 0
      - task: A model picks jet engine blades for a second inspection.
        positive: cracked
        worse: flying with a cracked blade
        miss: 1
      - task: A detector fails students for cheating, with no appeal.
        positive: cheated
        worse: failing an honest student
        miss: 0
      - task: A bank texts customers to confirm payments that look suspicious.
        positive: fraud
        worse: letting a fraud through
        miss: 1
    prompt: '{task} The positive class is **{positive}**. Which rate matters more?'
    ask:
      options:
        - text: Sensitivity
          when: miss == 1
          why: Sensitivity comes first when the costlier error is a false negative.
        - text: Specificity
          when: miss == 0
          why: Specificity comes first when the costlier error is a false positive.
    back: Here the costlier error is {worse}, and the positive class is "{positive}".

  - id: screening-then-confirming
    front: >-
      A cheap test screens people for a cancer (positive). Those flagged get a second test, which decides
      on risky surgery. Which rate should each test favour?
    options:
      - right: First sensitivity, then specificity
      - wrong: First specificity, then sensitivity
        why: Anyone the first test misses never reaches the second, so misses cost most at the start.
      - wrong: Sensitivity at both stages
        why: >-
          Medicine does not always favour sensitivity. A false alarm at the second stage means needless
          surgery.
      - wrong: Specificity at both stages
        why: The second test can undo a false alarm from the first, but it cannot undo a miss.
    back: Screening must miss few cases. Confirmation must raise few false alarms.

  - id: child-filter-positive-class
    front: >-
      An image filter for children must almost never let an unsuitable image through. Which rate must be
      high?
    options:
      - right: Sensitivity if "unsuitable" is positive; specificity if "suitable" is
      - wrong: Specificity if "unsuitable" is positive; sensitivity if "suitable" is
        why: >-
          With "unsuitable" positive, an image that slips through is a false negative, which lowers
          sensitivity.
      - wrong: Specificity, whichever class is chosen as the positive one
        why: Only with "suitable" as positive is a bad image that slips through a false positive.
      - wrong: Sensitivity, whichever class is chosen as the positive one
        why: With "suitable" as positive, sensitivity only counts how many good images get through.
    back: >-
      One class's sensitivity is the other's specificity. Name the positive class before you name the
      metric.

  - id: scenarios-for-sensitivity
    front: In which of these does a miss cost far more than a false alarm, so that sensitivity comes first?
    options:
      - right: Picking bags for a hand search (a weapon is positive)
      - right: Screening donated blood (infected is positive)
      - right: Choosing forests for a drone to check (fire is positive)
      - wrong: Closing accounts with no appeal (a bot is positive)
        why: A false alarm locks out a real customer for good, while a missed bot can be caught later.
      - wrong: Deleting mail unseen (spam is positive)
        why: A false alarm destroys a real message; a miss is a small nuisance.
    back: >-
      Compare what the two errors cost. A needless search or a discarded bag of blood is cheap beside a
      miss.
