import pytest

from kreo.places.gazetteer import Gazetteer


@pytest.fixture(scope="session")
def towns_folder(tmp_path_factory):
    """The table of towns takes a second or two to build, so the tests share one."""
    folder = tmp_path_factory.mktemp("towns")
    Gazetteer(folder, "GB").find("Leeds")
    return folder
