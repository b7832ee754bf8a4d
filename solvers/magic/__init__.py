"""Methods for magic squares."""

from .methods import Anneal, Balance, Beam, Construction, Lifting

METHODS = (Balance(), Anneal(), Beam(), Construction(), Lifting())
