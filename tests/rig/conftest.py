import pytest

from tests.rig.standin import StandIn


@pytest.fixture
async def discord():
    async with StandIn(seed=1) as standin:
        yield standin
