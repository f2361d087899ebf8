"""Every benchmark, with the arguments behind the figures in docs/benchmarks.md."""

from dataclasses import dataclass, field
from pathlib import Path

from benchmarks import needs
from benchmarks.needs import Need
from qwen_assistant.models.downloads import STAND_BY
from qwen_assistant.models.embeddings import DEFAULT_EMBEDDING

TRADES = Path(__file__).resolve().with_name("trades")
_EMBEDDING = needs.embedding(DEFAULT_EMBEDDING)
_SETS = ("shops", "cosql", "chase", "business")
_KEYWORDS_ONLY = {"QWEN_ASSISTANT_EMBEDDING": "none"}
_DATE_READERS = {
    "recognizers": needs.package("recognizers_date_time", "recognizers-text-date-time==1.0.2a2 emoji==1.1.0"),
    "jionlp": needs.package("jionlp"),
    "dateparser": needs.package("dateparser"),
}
_ENGLISH_EMBEDDINGS = {"e5": "intfloat/e5-small-v2", "minilm": "sentence-transformers/all-MiniLM-L6-v2"}


@dataclass(frozen=True)
class Benchmark:
    name: str
    module: str
    arguments: list[Path | str] = field(default_factory=list)
    needs: list[Need] = field(default_factory=list)
    variables: dict[str, str] = field(default_factory=dict)

    @property
    def missing(self) -> list[Need]:
        return [need for need in self.needs if not need.is_met()]


def suite(data: Path) -> dict[str, list[Benchmark]]:
    """Accuracy comes out the same on a busy machine. Speed does not."""
    accuracy = [*_tables(data), *_files(data), *_documents(data), *_dates(data), *_forecasts(data), *_tools(data)]
    return {"accuracy": accuracy, "speed": _speed(data)}


def _on(folder: Path, name: str, module: str, *flags: str, need: Need | None = None) -> Benchmark:
    return Benchmark(name, module, [folder, *flags], [needs.data(folder), *filter(None, [need])])


def _tables(data: Path) -> list[Benchmark]:
    shops, spider = data / "shops", data / "spider"
    trades = sorted(file.parent for file in TRADES.glob("*/questions.jsonl"))
    in_conversations = [needs.data(data / name) for name in _SETS]
    with_a_model = [data, *(trade.name for trade in trades), "--model", f"local:{STAND_BY.name}"]
    return [
        _on(shops, "shops", "shop_talk", "--today", "2026-03-31"),
        *(Benchmark(f"trade-{trade.name}", "shop_talk", [trade]) for trade in trades),
        *(
            Benchmark(f"conversations-{model}", "conversations", [data, *_SETS, "--model", model], in_conversations)
            for model in ("none", "gold")
        ),
        Benchmark("small-model", "conversations", with_a_model, [needs.LANGUAGE_MODEL]),
        Benchmark("ollama", "ollama", needs=[needs.LANGUAGE_MODEL, needs.OLLAMA]),
        _on(spider, "spider", "spider"),
        _on(data / "defog", "unanswerable", "unanswerable"),
        Benchmark(
            "engines",
            "engines",
            [shops, TRADES / "florist", TRADES / "driving", spider],
            [needs.data(shops), needs.data(spider), needs.SERVER],
        ),
    ]


def _files(data: Path) -> list[Benchmark]:
    return [
        _on(data / "games", "batch", "games"),
        _on(data / "shops", "saved-files", "saved_files"),
        _on(data / "cases", "cases", "cases"),
    ]


def _documents(data: Path) -> list[Benchmark]:
    routing = data / "routing"
    return [
        _on(data / "retrieval", "retrieval", "retrieval", need=_EMBEDDING),
        _on(routing, "citing", "citing", need=_EMBEDDING),
        *(
            Benchmark(
                f"citing-{label}",
                "citing",
                [routing],
                [needs.data(routing), needs.embedding(model)],
                {"QWEN_ASSISTANT_EMBEDDING": model},
            )
            for label, model in _ENGLISH_EMBEDDINGS.items()
        ),
    ]


def _dates(data: Path) -> list[Benchmark]:
    specs = data / "dates"
    peers = [_on(specs, f"dates-{name}", "dates", "--reader", name, need=need) for name, need in _DATE_READERS.items()]
    return [_on(specs, "dates", "dates"), *peers]


def _forecasts(data: Path) -> list[Benchmark]:
    visitors, recordings = data / "visitors", data / "analysis_recordings"
    return [
        _on(visitors, "forecast", "forecast", "--park"),
        _on(visitors, "analysis", "analysis"),
        Benchmark("analysis-replies", "analysis_replies", ["--recordings", recordings], [needs.data(recordings)]),
        _on(visitors, "forecast-prophet", "forecast", "--peer", "prophet", need=needs.package("prophet")),
        _on(visitors, "forecast-mstl", "forecast", "--peer", "mstl", need=needs.package("statsforecast")),
    ]


def _tools(data: Path) -> list[Benchmark]:
    routing = data / "routing"
    return [
        _on(data / "weather", "weather-replies", "weather_replies"),
        _on(routing, "weather-routing", "weather_routing", "--every", "5", need=_EMBEDDING),
        Benchmark("weather-routing-keywords", "weather_routing", [routing], [needs.data(routing)], _KEYWORDS_ONLY),
        Benchmark("routing", "routing", needs=[_EMBEDDING]),
        Benchmark("routing-keywords", "routing", variables=_KEYWORDS_ONLY),
        Benchmark("figure-check", "figure_check"),
        Benchmark("replies", "replies", needs=[_EMBEDDING]),
    ]


def _speed(data: Path) -> list[Benchmark]:
    def indexing(what: str, size: int) -> Benchmark:
        return _on(data / "retrieval", f"{what}-{size}", "index_speed", what, str(size), need=_EMBEDDING)

    return [
        Benchmark("planner-speed", "planner_speed"),
        Benchmark("totals-speed", "totals_speed"),
        Benchmark("analysis-speed", "analysis_speed"),
        Benchmark("import-speed", "import_speed", ["--untidy"]),
        Benchmark("update-speed", "update_speed"),
        # The last commit at which run.py installed everything with pip.
        Benchmark("install-speed", "install_speed", ["cf4d287"]),
        Benchmark("embedded-speed", "embedded_speed", [TRADES / "florist"], [needs.LANGUAGE_MODEL]),
        *(indexing("reindex", characters) for characters in (300, 80)),
        *(indexing("search", passages) for passages in (10_000, 100_000)),
        Benchmark("peers", "peers"),
        Benchmark("peers-unstreamed", "peers", ["--vanna-unstreamed", "--scenarios", "instant"]),
        Benchmark("service-load", "service_load", ["--requests", "15000", "--seed", "2"]),
        Benchmark("long-page", "long_page", needs=[needs.BROWSER]),
    ]
