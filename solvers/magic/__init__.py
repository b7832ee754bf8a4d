"""Methods for magic squares."""

from .methods import Anneal, Balance, Construction

METHODS = (Balance(), Anneal(), Construction())
