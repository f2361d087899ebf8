"""The checks of benchmarks/service_load, with fewer requests and no timing."""

import pytest

from benchmarks.service_load.stage import staged
from benchmarks.service_load.trials import crowd, hang

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def stage():
    with staged(model_seconds=0.02) as stage:
        yield stage


def test_users_at_once_get_right_figures_and_nothing_that_is_not_theirs(stage):
    tally = crowd(stage, user_count=12, requests=240, seed=1).tally
    assert tally.violations == {}
    assert tally.statuses.total() == 240 and set(tally.statuses) == {200, 403, 404}
    # Without these, a leak would have had no chance to show.
    chances = ("from cache", "streamed", "summaries that repeat an earlier turn", "visitors' questions on money")
    assert [chance for chance in chances if not tally.counts[chance]] == []
    assert {"follow-up", "list", "messages", "delete", "feedback", "try at another's"} <= set(tally.seconds)


def test_a_model_that_hangs_stops_only_the_questions_that_need_it(stage):
    # More than the 32 calls that may run at once, and than the 40 threads of Starlette's own pool.
    result = hang(stage, questions=48, rounds=2, seed=1)
    assert [tally.violations for tally in (result.before, result.during, result.stuck, result.after)] == [{}] * 4
    assert result.during.counts["answers with figures"] == 4
    assert min(result.under_way.values()) > 0
    assert result.after.counts["written by the model"] > result.during.counts["written by the model"]
