format: 1
title: Decision tree splits
description: Gini impurity, entropy, and how a tree chooses a split.
tags: [trees]
cards:
  - id: what-gini-impurity-measures
    front: What does Gini impurity measure in a decision tree?
    back: >-
      How **mixed** the classes are in one node; 0 means that it holds one class only. It is used to
      choose splits during training. It is not a measure of the tree's accuracy.

  - id: gini-impurity-formula
    front: >-
      A tree node holds two classes. The first makes up a proportion p of its rows. Type the node's Gini
      impurity.
    formula: 1 - p^2 - (1 - p)^2
    using: [p]
    mistakes:
      - formula: p^2 + (1 - p)^2
        name: forgot to subtract from 1
        feedback: That is the purity. It equals 1 for a node with one class.
      - formula: p * (1 - p)
        name: lost the factor of 2
        feedback: With two classes the impurity is 2p(1 − p), which reaches 0.5 for an even mix.
      - formula: 1 - p^2
        name: subtracted only one class
        feedback: Subtract the squared proportion of every class.
    back: >-
      In general it is 1 − Σp² over all the classes: the chance that two rows drawn with replacement
      differ in class.

  - id: gini
    draw: node
    prompt: '{story} What is the Gini impurity of this node?'
    ask: gini
    back: >-
      Two rows drawn from this node, with replacement, differ in class {gini:%} of the time. A pure node
      gives 0 and an even mix of two classes 0.5.

  - id: largest-gini-impurity
    front: What is the largest Gini impurity that a node can have when there are four classes?
    number: 0.75
    mistakes:
      - formula: 0.5
        name: gave the maximum for two classes
        feedback: The maximum grows with the number of classes.
      - formula: 1
        name: assumed that the scale ends at 1
        feedback: The sum of squared proportions is never 0, so Gini impurity never reaches 1.
      - formula: 0.25
        name: forgot to subtract from 1
        feedback: That is Σp². Gini impurity is 1 − Σp².
    back: >-
      An even mix gives 1 − 4 × (1/4)² = 0.75. With K classes the sum has K terms, and the maximum is 1 −
      1/K.

  - id: how-a-split-is-scored
    front: A candidate split makes two child nodes. How are their Gini impurities combined to score it?
    options:
      - right: Their mean, weighted by each child's share of the rows
      - wrong: Their plain mean, so that both count equally
        why: Then peeling off one row, which is always pure, would look like a great split.
      - wrong: The lower of the two, since one pure child is enough
        why: The rows in the other child still have to be classified.
      - wrong: Their sum, since both children add to the impurity
        why: A sum ignores the children's sizes, just as a plain mean does.
    back: >-
      Children with class counts (1, 0) and (9, 10) score 0.474 weighted, barely below the parent's 0.5.
      The plain mean would be 0.249.

  - id: gini_weighted
    draw: split
    prompt: '{story} What is the weighted Gini impurity of this split?'
    ask: gini_weighted
    back: Asking "{test}" brings the impurity down from {parent_gini:3} to {gini_weighted}.

  - id: how-a-tree-picks-a-split
    front: How does a decision tree use Gini impurity to pick the split at its root, and at later nodes?
    back: >-
      At **every** node it tries each feature and cut point on the rows there, and takes the split with
      the **lowest** weighted impurity. The choice is greedy, so the whole tree need not be the best
      possible.

  - id: root_split
    given: {firsts: 13 to 18, seconds: 13 to 18, a1: 6 to 11, a2: 1 to 4, b1: 1 to 4, b2: 6 to 11}
    scenarios:
      - {target: loans default, first: default, second: repaid, a: Missed a payment, b: Owns a home}
      - {target: customers leave, first: leave, second: stay, a: Has complained, b: Yearly contract}
      - {target: flights are late, first: late, second: on time, a: Storm forecast, b: Early flight}
    let:
      split_a: '[[a1, a2], [firsts - a1, seconds - a2]]'
      split_b: '[[b1, b2], [firsts - b1, seconds - b2]]'
      gini_a: {formula: gini_weighted(children=split_a), symbol: weighted Gini of A}
      gini_b: {formula: gini_weighted(children=split_b), symbol: weighted Gini of B}
    require: abs(gini_a - gini_b) > 0.01
    table:
      - ['', 'Yes: {first}', 'Yes: {second}', 'No: {first}', 'No: {second}']
      - [Split A, '{split_a}']
      - [Split B, '{split_b}']
    prompt: A decision tree learns which {target}. Split A asks "{a}?" and split B asks "{b}?"
    ask:
      - {quantity: gini_a, prompt: 'What is the weighted Gini impurity of split A?'}
      - {quantity: gini_b, prompt: 'And of split B?'}
      - prompt: Which split goes at the root?
        options:
          - {text: Split A, when: gini_a < gini_b, why: 'Split A leaves an impurity of {gini_a}, and B {gini_b}.'}
          - {text: Split B, when: gini_b < gini_a, why: 'Split B leaves an impurity of {gini_b}, and A {gini_a}.'}
    back: The tree takes the split that leaves the lower impurity, as that separates the classes better.

  - id: impurity-is-not-accuracy
    front: >-
      Split A gives children with class counts (30, 10) and (10, 30). Split B gives (20, 40) and (20, 0).
      Each classifies 75% of the rows correctly. Which does Gini impurity prefer?
    options:
      - right: B, helped by its one pure child
      - wrong: A, helped by its equal-sized children
        why: Equal sizes earn nothing. A scores 0.375 and B scores 0.333.
      - wrong: Neither, as their accuracy is equal
        why: Impurity is not the error rate. It also rewards making a node purer.
      - wrong: A, for its higher weighted impurity
        why: A's is higher, but the tree wants the lower impurity.
    back: A scores 0.375. B scores (60/80) × 0.444 + (20/80) × 0 = 0.333.

  - id: what-entropy-is
    cloze: The entropy of a tree node with class proportions p is {{c1::−Σ p·log₂(p)::formula}} bits.
    back: >-
      Like Gini impurity, it is 0 for a pure node and largest for an even mix. A class with p = 0 adds
      nothing.

  - id: entropy-of-an-even-mix
    front: A tree node holds four classes in equal numbers. What is its entropy, in bits?
    number: 2.00
    mistakes:
      - formula: 1
        name: assumed that the scale ends at 1
        feedback: 1 bit is the maximum for two classes only.
      - formula: 0.75
        name: gave the Gini impurity
        feedback: That is 1 − Σp². Entropy is −Σ p·log₂(p).
      - formula: 1.386
        name: used natural logs
        feedback: Bits need logs to base 2.
    back: −4 × (1/4) × log₂(1/4) = 2 bits. With K classes the maximum is log₂(K).

  - id: entropy
    draw: node
    prompt: '{story} What is the entropy of this node, in bits?'
    ask: entropy
    back: >-
      Learning the class of one of these rows tells you {entropy} bits on average. A pure node gives 0, and an
      even mix of two classes 1.

  - id: what-information-gain-is
    front: What is the information gain of a split?
    back: >-
      The parent's entropy minus the size-weighted mean of its children's entropies. The tree takes the
      split with the **highest** gain. It is never negative.

  - id: information_gain
    draw: split
    prompt: '{story} What is the information gain of this split, in bits?'
    ask: information_gain
    back: Asking "{test}" removes {information_gain} of the {parent_entropy:3} bits of doubt about a row's class.

  - id: splitting-on-an-identifier
    front: >-
      A tree may make one branch for each value of a feature. What happens if it is offered a unique
      customer number as a feature?
    options:
      - right: It has the highest possible gain, yet is useless on new rows
      - wrong: It has a gain near zero, as it is unrelated to the class
        why: On the training rows, each child holds one row and so is perfectly pure.
      - wrong: It has a negative gain, as it creates so many branches
        why: Information gain is never negative, and it does not charge for branches.
      - wrong: It has the highest possible gain, so it predicts best
        why: New customers have new numbers. The split has only memorised the training rows.
    back: >-
      Impurity measures favour features with many values. The gain ratio and a minimum leaf size are
      defences.

  - id: two-things-called-gini
    front: >-
      A credit-scoring report says that a model has a "Gini" of 0.60, and that higher is better. What is
      this number?
    options:
      - right: 2 × AUC − 1, so the AUC is 0.80
      - wrong: The mean Gini impurity of its leaves
        why: Lower impurity is better, and with two classes it cannot exceed 0.5.
      - wrong: 1 − AUC, so the AUC is 0.40
        why: Then a higher value would be worse. The coefficient rescales AUC so that chance is 0.
      - wrong: Another name for an AUC of 0.60
        why: They differ in scale. Chance is 0.5 for AUC and 0 for the Gini coefficient.
    back: >-
      The Gini **coefficient** scores a ranking. Gini **impurity** describes a tree node. They share only
      the name.
