title: Week 3
instructions: Use a calculator, and keep spare digits until the last step.
variants: 120
questions:
  - ask: precision
  - ask: precision_recall_f1
    points: 3
  - ask: high-precision-low-recall
  - ask: auc
    points: 2
  - ask: adj_r2
    points: 2
