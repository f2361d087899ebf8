"""How long a question takes in the app, in real Chromium, on an empty page and on one with many turns."""

import argparse
import tempfile
from itertools import count
from statistics import median

from tests.support.browser import Visitor, chromium, running_app

# The question, and what shows that it has been answered.
_SHAPES = {
    "line": ("Visitors by day in {month}", ".mark-line path"),
    "bar": ("Ticket revenue by channel in {month}", ".mark-rect path"),
    "figure": ("How many visitors came in {month}?", ".qa-figures"),
}
# From the key press to the frame in which the chart or figure, and the thumbs after it, are there.
_STOPWATCH = """([selector, turn]) => {
  const whole = () => {
    const reply = document.querySelectorAll('[class*="st-key-turn_"], .qa-earlier')[turn];
    return reply?.querySelector(selector) && reply.querySelector('[data-testid="stFeedback"]');
  };
  window.elapsed = new Promise((done) => document.addEventListener("keydown", () => {
    const start = performance.now();
    const look = () => requestAnimationFrame(() => whole() ? done(performance.now() - start) : look());
    look();
  }, {once: true, capture: true}));
}"""


def timed(visitor: Visitor, shape: str, number: int) -> float:
    question, selector = _SHAPES[shape]
    visitor.page.evaluate(_STOPWATCH, [selector, visitor.turns.count()])
    visitor.send(question.format(month=f"{2023 + number // 12 % 3}-{number % 12 + 1:02}"))
    milliseconds = visitor.page.evaluate("window.elapsed")
    visitor.settle()
    # A person reads the reply before asking again.
    visitor.page.wait_for_timeout(500)
    return milliseconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=50)
    parser.add_argument("--repeats", type=int, default=5)
    options, numbers = parser.parse_args(), count()
    variables = {"QWEN_ASSISTANT_CACHE_SECONDS": "0", "QWEN_ASSISTANT_EMBEDDING": "none"}
    with (
        tempfile.TemporaryDirectory() as home,
        running_app("--model=none", "--today=2026-03-31", QWEN_ASSISTANT_HOME=home, **variables) as address,
        chromium() as browser,
    ):
        visitor = Visitor(browser, address)
        cold = timed(visitor, "line", next(numbers))
        first = {shape: [] for shape in _SHAPES}
        for shape in [*_SHAPES] * options.repeats:
            visitor.click("New conversation")
            visitor.page.locator(".qa-heading").wait_for()
            visitor.settle()
            first[shape].append(timed(visitor, shape, next(numbers)))
        while (turns := visitor.turns.count()) < options.turns:
            timed(visitor, [*_SHAPES][turns % len(_SHAPES)], next(numbers))
        later = {shape: [] for shape in _SHAPES}
        for shape in [*_SHAPES] * options.repeats:
            later[shape].append(timed(visitor, shape, next(numbers)))
    print(f"The very first question, with nothing loaded: {cold:.0f} ms")
    print(f"| Answer | First on the page | After {options.turns} turns or more | Ratio |\n|---|---|---|---|")
    for shape in _SHAPES:
        before, after = median(first[shape]), median(later[shape])
        print(f"| {shape} | {before:.0f} ms | {after:.0f} ms | {after / before:.2f} |")


if __name__ == "__main__":
    main()
