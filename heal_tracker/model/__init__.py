"""Immutable data, and the protocol that a game fulfils."""
