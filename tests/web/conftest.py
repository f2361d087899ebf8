import pytest

from tests.support.browser import Visitor, chromium


@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        yield opened


@pytest.fixture
def visit(browser):
    visitors = []

    def visit(address, **options):
        visitors.append(Visitor(browser, address, **options))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.close()
    assert [url for visitor in visitors for url in visitor.elsewhere] == []
