"""The sizes past which the app refuses. The manual states them."""

CHARACTERS = 2_000
FILE_BYTES = 50_000_000
DICE = 100
ADVANCE_YEARS = 100
NAME_LETTERS = 100
NOTE_LETTERS = 2_000
HIT = 9_999
SUPPLY = 9_999
