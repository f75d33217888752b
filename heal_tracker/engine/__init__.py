"""The rules that concern a whole party. `perform` is the one way to change it."""
