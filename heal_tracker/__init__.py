"""Heal Tracker: the health of a party, in three games, on one clock."""
