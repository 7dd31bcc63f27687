"""Squares the camera's plays with what the table does next: who takes the pile, leads, pays, is skipped or stops.

    reports ─ evidence ─▶ stories (a beam search over `position`s, by `costs`) ─ retelling ─▶ plays for the exact rules

`square.Square` keeps the ledger to the likeliest story, and `ending` says when that story is over.
"""
