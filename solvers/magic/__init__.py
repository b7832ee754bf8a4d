"""Methods for magic squares."""

from .methods import Anneal, Balancing, Beam, Construction, Forcing, Lifting, Tabu

METHODS = (Balancing(), Anneal(), Beam(), Construction(), Forcing(), Lifting(), Tabu())
