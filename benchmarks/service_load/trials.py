"""The two trials: a crowd of users, and a model that hangs."""

import itertools
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from random import Random

from benchmarks.service_load.model import code_word
from benchmarks.service_load.questions import any_question
from benchmarks.service_load.stage import Line, Stage, Tally
from benchmarks.service_load.user import User, check_figures
from tests.support.commands import wait_for

_WEIGH_EVERY = 500


@dataclass
class Crowd:
    tally: Tally = field(default_factory=Tally)
    # After so many requests: the server's megabytes, and its children's.
    memory: dict[int, tuple[float, float]] = field(default_factory=dict)
    seconds: float = 0


@dataclass
class Hang:
    before: Tally = field(default_factory=Tally)
    during: Tally = field(default_factory=Tally)
    stuck: Tally = field(default_factory=Tally)
    after: Tally = field(default_factory=Tally)
    # How many questions the server still held after each kind of probe.
    under_way: dict[str, int] = field(default_factory=dict)


def crowd(stage: Stage, user_count: int, requests: int, seed: int) -> Crowd:
    """Each user sends the next request as soon as the last is answered."""
    result, finished = Crowd(memory={0: stage.megabytes()}), itertools.count(1)
    users: list[User] = []
    users += [User(number, seed, stage, result.tally, users) for number in range(user_count)]

    def visit(number: int) -> None:
        with closing(users[number].line):
            for _ in range(number, requests, user_count):
                users[number].act()
                if (count := next(finished)) % _WEIGH_EVERY == 0:
                    result.memory[count] = stage.megabytes()

    started = time.perf_counter()
    with ThreadPoolExecutor(user_count) as threads:
        list(threads.map(visit, range(user_count)))
    result.seconds = time.perf_counter() - started
    return result


def hang(stage: Stage, questions: int, rounds: int, seed: int) -> Hang:
    result, draw = Hang(), Random(seed)

    def get_stuck(number: int) -> None:
        with closing(Line(stage, f"stuck{number}", "staff", result.stuck)) as line:
            body = {"question": f"Tell me a joke about {code_word(number, 0)}"}
            # The service may turn away those for whom there is no call left.
            line.send("needs the model", "POST", "ask_agent", body, expected=(200, 503))

    _probe(stage, result.before, rounds, draw)
    with ThreadPoolExecutor(questions) as threads, ExitStack() as stack:
        stage.model.awake.clear()
        stack.callback(stage.model.awake.set)
        waiting = [threads.submit(get_stuck, number) for number in range(questions)]
        wait_for(lambda: _under_way(stage) + sum(future.done() for future in waiting) >= questions)
        result.under_way = _probe(stage, result.during, rounds, draw)
    for future in waiting:
        future.result()
    _probe(stage, result.after, rounds, draw)
    return result


def _probe(stage: Stage, tally: Tally, rounds: int, draw: Random) -> dict[str, int]:
    """Code answers these questions. A model only words the reply, if it is there to."""
    # The quickest come first: once the service finds the model silent, it turns away those who queue for it.
    probes = {
        "/health": [None] * rounds,
        "repeated question": [any_question(Random(0), "visitors")] * rounds,
        "new question": [any_question(draw) for _ in range(rounds)],
    }
    under_way = {}
    with closing(Line(stage, "prober", "staff", tally)) as line:
        for kind, questions in probes.items():
            for question in questions:
                if question is None:
                    line.send(kind, "GET", "/health")
                elif data := line.send(kind, "POST", "ask_agent", {"question": question.text}):
                    check_figures(tally, stage.truth, question, data)
                    tally.count("written by the model", data["written_by"] == "model")
            under_way[kind] = _under_way(stage)
    return under_way


def _under_way(stage: Stage) -> int:
    return int(stage.server.metric("questions_under_way"))
