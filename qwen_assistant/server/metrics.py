"""Prometheus metrics. No label holds a user's name or words."""

from collections.abc import Callable

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from qwen_assistant.answer import TableEvidence
from qwen_assistant.service.service import QuestionResult

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 180)


class PrometheusMetrics:
    def __init__(self, under_way: Callable[[], int]) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)

        def counter(name: str, meaning: str, *labels: str) -> Counter:
            return Counter(f"qwen_assistant_{name}", meaning, labels, registry=registry)

        self._requests = counter("requests", "HTTP requests", "route", "status")
        self._seconds = Histogram(
            "qwen_assistant_request_seconds", "Time to the last byte", ["route"], buckets=_SECONDS, registry=registry
        )
        self._answers = counter("answers", "Answers", "status", "written_by", "from_cache")
        self._queries = counter("queries", "Queries behind answers that were computed", "method")
        self._model_calls = counter("model_calls", "Model calls behind answers")
        self._tokens = counter("model_tokens", "Tokens behind answers", "kind")
        Gauge("qwen_assistant_questions_under_way", "Questions under way", registry=registry).set_function(under_way)

    def count_request(self, route: str, status: int, seconds: float) -> None:
        self._requests.labels(route, status).inc()
        self._seconds.labels(route).observe(seconds)

    def count_answer(self, question_result: QuestionResult) -> None:
        answer = question_result.answer
        self._answers.labels(answer.status, answer.written_by, str(question_result.from_cache).lower()).inc()
        self._model_calls.inc(answer.usage.model_calls)
        self._tokens.labels("prompt").inc(answer.usage.prompt_tokens)
        self._tokens.labels("completion").inc(answer.usage.completion_tokens)
        for item in answer.evidence:
            if isinstance(item, TableEvidence) and not question_result.from_cache:
                self._queries.labels(item.method).inc()
