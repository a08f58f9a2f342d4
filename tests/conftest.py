import logging

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def errors(caplog):
    """An ERROR log fails the test. One that expects an error takes it with `errors()`."""
    taken = []

    def take():
        logged = [record for when in ("setup", "call", "teardown") for record in caplog.get_records(when)]
        new = [record for record in logged if record.levelno >= logging.ERROR and record not in taken]
        taken.extend(new)
        return [record.getMessage() for record in new]

    yield take
    assert take() == []
