"""Which of CLINC150's utterances reach WeatherTool with no model: python -m benchmarks.weather_routing FOLDER"""

import argparse
import os
from collections import Counter
from pathlib import Path

from benchmarks.common import read_json
from qwen_assistant import QwenAssistant


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds clinc150.json")
    parser.add_argument("--split", choices=["train", "val", "test"], default="test")
    parser.add_argument("--weather-only", action="store_true", help="skip the other intents, which take minutes")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="ask only every Nth of the other intents")
    parser.add_argument("--show", action="store_true", help="print each utterance that went the wrong way")
    options = parser.parse_args()
    utterances = read_json(options.folder / "clinc150.json")[options.split]
    os.environ["QWEN_ASSISTANT_WEATHER"] = "offline"
    asked: Counter[bool] = Counter()
    reached: Counter[bool] = Counter()
    with QwenAssistant.open("park", model="none", today="2026-03-31") as assistant:
        for number, (text, intent) in enumerate(utterances):
            is_weather = intent == "weather"
            if is_weather or not (options.weather_only or number % options.every):
                has_reached = any(item.tool == "weather_tool" for item in assistant.ask(text).evidence)
                asked[is_weather] += 1
                reached[is_weather] += has_reached
                if options.show and has_reached != is_weather:
                    print(f"{intent}: {text}")
    for is_weather in sorted(asked, reverse=True):
        share = f"{reached[is_weather]} of {asked[is_weather]} ({reached[is_weather] / asked[is_weather]:.1%})"
        print(f"{'weather' if is_weather else 'other intents'}: {share} reach WeatherTool")


if __name__ == "__main__":
    main()
