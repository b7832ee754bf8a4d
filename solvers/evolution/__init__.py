"""Evolution: a population of boards that breed, mutate and learn which rules are hard."""

from .method import Evolution

METHODS = (Evolution(),)
