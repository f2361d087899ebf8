"""Who takes part."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Entrant:
    title: str
    module: str
    is_ours: bool = False
    # The ways in which it can take many questions at once. Its best counts.
    burst_ways: tuple[str, ...] = ("in_threads",)


ENTRANTS = {
    "ours": Entrant("Ours", "ours", is_ours=True),
    "ours-http": Entrant("Ours over HTTP", "ours_http", is_ours=True),
    "vanna": Entrant("Vanna", "vanna_agent", burst_ways=("in_threads", "gathered")),
    "qwen-agent": Entrant("Stock qwen-agent", "stock_qwen_agent"),
}
