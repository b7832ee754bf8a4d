"""Methods for Cryptosum."""

from .permutations import Permutations

METHODS = (Permutations(),)
