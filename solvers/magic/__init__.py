"""Methods for magic squares."""

from .methods import Anneal, Balance, Beam, Construction

METHODS = (Balance(), Anneal(), Beam(), Construction())
