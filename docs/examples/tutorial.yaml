title: Week 3
cards:
  - id: lift
    given:
      customers: 2000 to 8000 step 1000
      buyers: 200 to 400 step 20
      mailed: 200 to 500 step 100
      responded: 60 to 150
    let:
      base_share: buyers / customers
      mailed_share: responded / mailed
      lift: mailed_share / base_share
    require: 2 < lift < 10
    prompt: >-
      Of {customers} customers, {buyers} would buy. A model picks {mailed} to mail, and {responded} of
      those buy. What is the lift?
    ask: lift
    places: 2
    mistakes:
      - formula: mailed_share - base_share
        name: subtracted the shares
        feedback: That is the difference between the two shares. Lift is their ratio.
    back: Mailing the model's choice finds {lift} times as many buyers as mailing at random.

  - id: jaccard
    draw: confusion_matrix
    let:
      jaccard: tp / (tp + fp + fn)
    prompt: '{story}'
    ask:
      - f1
      - quantity: jaccard
        prompt: Find the Jaccard index.
        mistakes:
          - formula: tp / n
            feedback: The true negatives play no part in the Jaccard index.

  - id: purer-node
    given: {a: 2 of 2 to 20, b: 2 of 2 to 20}
    let:
      gini_a: {formula: gini(counts=a), symbol: Gini of A}
      gini_b: {formula: gini(counts=b), symbol: Gini of B}
    table:
      - ['', Spam, Wanted]
      - [Node A, '{a}']
      - [Node B, '{b}']
    prompt: Two nodes of a decision tree hold these emails.
    ask:
      - gini_a
      - gini_b
      - prompt: Which node is purer?
        options:
          - {text: Node A, when: gini_a < gini_b, why: The purer node has the lower impurity.}
          - {text: Node B, when: gini_b < gini_a, why: The purer node has the lower impurity.}
