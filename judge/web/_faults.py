"""What a page is told about a message or a request that cannot be read."""

from pydantic import ValidationError

_MOST_NAME_CHARACTERS = 40  # of a field, which the sender may have made up


def explained(error: ValidationError, what: str) -> str:
    fault = error.errors(include_input=False)[0]
    field = "".join(str(part)[:_MOST_NAME_CHARACTERS] for part in fault["loc"][-1:])
    if fault["type"] == "string_too_long":
        return f"That is too long: give at most {fault['ctx']['max_length']:,} characters of “{field}”."
    why = "unknown type" if fault["type"] == "union_tag_invalid" else fault["msg"]
    return f"That {what} makes no sense ({field and f'{field}: '}{why}), so it changed nothing."
