import pytest

from tests.support.heroes import document_with


@pytest.fixture
def window(table):
    """The yard, with Wandu selected and a kulu beside him."""
    window = table(document_with("wandu", "kulu"))
    window.seat.select("wandu")
    return window
