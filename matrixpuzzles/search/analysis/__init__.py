"""What a setter asks of a puzzle in the making. Each answer is true after every slice."""

from .candidates import TrueCandidates
from .prospects import Prospect, Prospects
from .redundancy import Redundancy
from .survey import SolutionSurvey, SurveyFindings, Uniqueness

__all__ = [
    "Prospect",
    "Prospects",
    "Redundancy",
    "SolutionSurvey",
    "SurveyFindings",
    "TrueCandidates",
    "Uniqueness",
]
