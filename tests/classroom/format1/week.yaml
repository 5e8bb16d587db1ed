format: 1
title: Old
variants: 3
minutes: 30
seed: 1
questions:
  - ask: own-precision
  - ask: own-steps
  - ask: own-choice
  - ask: own-several
  - ask: own-formula
  - ask: own-number
