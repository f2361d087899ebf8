"""An add-on to copy. docs/tools.md shows how a project switches it on.

A tool is a function. Its docstring and type hints are what a model is told. It returns a text, any JSON value, a
dict with both a "text" and data, or None if it has found nothing.
"""

from typing import Any

CENTIMETRES_PER_INCH = 2.54


def to_centimetres(feet: float, inches: float = 0, language: str = "en") -> dict[str, Any]:
    """Converts a height in feet and inches to centimetres."""
    if feet < 0 or inches < 0:
        raise ValueError("a height cannot be negative")
    centimetres = round((feet * 12 + inches) * CENTIMETRES_PER_INCH, 1)
    texts = {
        "zh": f"{feet:g} 英尺 {inches:g} 英寸是 {centimetres} 厘米。",
        "en": f"{feet:g} ft {inches:g} in is {centimetres} cm.",
    }
    return {"text": texts[language], "centimetres": centimetres}
