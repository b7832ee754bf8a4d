"""A player's switches, which are kept among the session's preferences."""

from matrixpuzzles.session.session import Session

SAME_VALUE, PEERS, AUTOMATIC_MARKS = "same_value", "peers", "automatic_marks"


def is_on(session: Session, option: str) -> bool:
    """Automatic marks do some of the solving, so they wait to be asked for."""
    return bool(session.preferences.get(option, option != AUTOMATIC_MARKS))
