"""JSON schemas of a tool's arguments: the simplified one that a model is shown, and validation before a call."""

from collections.abc import Container
from typing import Any

from qwen_assistant.add_ons.faults import McpServerFault
from qwen_assistant.add_ons.wordings import WordingPattern, WordingSlot
from qwen_assistant.errors import one_line

MAX_DESCRIPTION = 600
_MAX_DEPTH = 8
_OF_KIND: dict[str, dict[str, Any]] = {
    "number": {"type": "number"},
    "date": {"type": "string", "description": "YYYY-MM-DD"},
}
_KEPT = ("type", "enum", "const", "default", "required", "minimum", "maximum", "minItems", "maxItems", "format")


def from_wordings(wordings: list[WordingPattern]) -> dict[str, Any]:
    def described(slot: WordingSlot) -> dict[str, Any]:
        one = _OF_KIND.get(slot.kind, {"type": "string"})
        return {"type": "array", "items": one} if slot.is_list else one

    properties = {slot.name: described(slot) for wording in wordings for slot in wording.slots}
    needed = [{slot.name for slot in wording.slots if not slot.is_optional} for wording in wordings]
    required = [name for name in properties if all(name in names for names in needed)]
    return {"type": "object", "properties": properties, "required": required}


def for_a_model(schema: dict[str, Any], hidden: Container[str]) -> dict[str, Any]:
    """The schema with `$ref`s inlined, since qwen-agent accepts only type, properties and required."""
    plain = _plain(schema, schema, 0)
    properties = {name: entry for name, entry in plain.get("properties", {}).items() if name not in hidden}
    required = plain.get("required")
    needed = [name for name in properties if isinstance(required, list) and name in required]
    return {"type": "object", "properties": properties, "required": needed}


def validated_arguments(arguments: dict[str, Any], schema: dict[str, Any]) -> dict[str, Any]:
    """The arguments, tidied and validated against the server's schema. Raises McpServerFault."""
    from jsonschema import Draft202012Validator, exceptions, validators
    from referencing import Registry

    required = for_a_model(schema, ())["required"]
    # Models write null for what they mean to leave out.
    given = {name: value for name, value in arguments.items() if value is not None or name in required}
    known = _plain(schema, schema, 0).get("properties")
    # A server would pass over a misnamed argument, and answer another question than was asked.
    if known and not schema.get("additionalProperties") and (unknown := sorted(set(given) - set(known))):
        raise McpServerFault("bad_arguments", f"{unknown[0]!r} is not one of {', '.join(known)}")
    for name, value in given.items():
        if known and known.get(name, {}).get("type") == "array" and not isinstance(value, list):
            given[name] = [value]
    try:
        # With an empty registry, a reference to a URL is never fetched.
        validator = validators.validator_for(schema, Draft202012Validator)(schema, registry=Registry())
        problem = exceptions.best_match(validator.iter_errors(given))
    except Exception:  # the schema is the server's, and may be anything
        raise McpServerFault("bad_reply") from None
    if problem:
        raise McpServerFault("bad_arguments", ": ".join([*map(str, problem.absolute_path), problem.message]))
    return given


def _plain(part: object, whole: dict[str, Any], depth: int) -> dict[str, Any]:
    if not isinstance(part, dict) or depth > _MAX_DEPTH:
        return {}
    plain = _plain(_referred(part["$ref"], whole), whole, depth + 2) if "$ref" in part else {}
    plain |= {key: part[key] for key in _KEPT if part.get(key) is not None}
    if part.get("description"):
        plain["description"] = one_line(part["description"], limit=MAX_DESCRIPTION)
    if "items" in part:
        plain["items"] = _plain(part["items"], whole, depth + 1)
    if isinstance(part.get("properties"), dict):
        plain["properties"] = {name: _plain(entry, whole, depth + 1) for name, entry in part["properties"].items()}
    if isinstance(choices := part.get("anyOf") or part.get("oneOf"), list):
        kept = [_plain(choice, whole, depth + 1) for choice in choices if choice != {"type": "null"}]
        plain = (kept[0] if len(kept) == 1 else {"anyOf": kept}) | plain
    return plain


def _referred(reference: object, whole: dict[str, Any]) -> object:
    found: object = whole
    for step in str(reference).removeprefix("#/").split("/"):
        found = found.get(step) if isinstance(found, dict) else None
    return found
