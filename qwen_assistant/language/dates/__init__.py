"""The parts of `language.periods`: rules for each language, festivals, ranges and comparisons."""
