"""Putting right what undo is too late for: one old step, and a deleted hero."""
