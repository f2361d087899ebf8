"""The scripted model of benchmarks/peers knows our prompts by their wording, so a reworded prompt could break it."""

import sys
from pathlib import Path

import pytest

from benchmarks.peers.arena import open_arena
from benchmarks.peers.entrants import ENTRANTS


@pytest.mark.slow
def test_our_contender_takes_the_route_that_is_timed():
    ours = ENTRANTS["ours"]
    with open_arena({ours: Path(sys.executable)}, vanna_streams=True) as arena:
        for is_verified, calls in ((False, 14), (True, 7)):
            _, requests = arena.play(ours, "in_turn", arena.questions.deal(7, is_verified), delay=0)
            assert len(requests) == calls
