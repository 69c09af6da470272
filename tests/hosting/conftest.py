import pytest

from tests.server import Server


@pytest.fixture
def new_site(tmp_path_factory):
    """Makes a server, not yet started, with an empty data folder of its own."""

    def make(**options):
        folder = str(tmp_path_factory.mktemp("site"))
        return Server(**{"DATABASE_URL": "", "SPIDER_DATA_DIR": folder, **options})

    return make
