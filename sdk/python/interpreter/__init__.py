"""The program that all scripts share. `arena` builds it once, with no contestant's code in it."""
