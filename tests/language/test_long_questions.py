"""The work of reading a long question stays small. It is counted in calls, not timed."""

import cProfile
import pstats
from contextlib import closing

from qwen_assistant.project.project import Project
from tests.support.projects import TODAY


def test_a_run_of_synonyms_is_not_tried_in_every_combination(highway):
    with closing(Project("highway", model="none", today=TODAY)) as project:
        project.tables.read("revenue")
        profile = cProfile.Profile()
        reading = profile.runcall(project.tables.read, "revenue " * 8)
    assert reading.terms
    assert pstats.Stats(profile).total_calls < 100_000
