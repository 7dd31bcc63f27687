"""Reconciles the camera's plays with what the table does next: who takes the pile, leads, pays, is skipped or stops.

    reports ─ evidence ─▶ hypotheses (a beam search over positions, by `costs`) ─ retelling ─▶ plays for the rules

`reconciler.Reconciler` keeps the ledger to the likeliest hypothesis, and `ending` says when the game is over in that.
Its corrections are recorded as `by: "squaring"`, which is part of the record's format.
"""
