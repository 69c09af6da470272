"""Why a body or a message is not valid, in the reader's language. Pydantic says it in English."""

import re
from collections.abc import Mapping
from typing import Any

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

_OBJECT = gettext_noop("it must be a JSON object")
_WHOLE_NUMBER = gettext_noop("it must be a whole number")
_FLAG = gettext_noop("it must be true or false")
_ONE_OF = gettext_noop("it must be one of %(allowed)s")
_CAUSES = {
    "missing": gettext_noop("it is missing"),
    "union_tag_not_found": gettext_noop("it has no “type”"),
    **dict.fromkeys(("model_type", "model_attributes_type", "dict_type"), _OBJECT),
    **dict.fromkeys(("int_type", "int_parsing", "int_parsing_size"), _WHOLE_NUMBER),
    **dict.fromkeys(("bool_type", "bool_parsing"), _FLAG),
    **dict.fromkeys(("literal_error", "one_of"), _ONE_OF),
    "union_tag_invalid": gettext_noop("its “type” is “%(tag)s”, and must be %(allowed)s"),
    "string_type": gettext_noop("it must be text"),
    "list_type": gettext_noop("it must be a list"),
    "greater_than_equal": gettext_noop("it must be at least %(ge)s"),
    "less_than_equal": gettext_noop("it must be at most %(le)s"),
    **dict.fromkeys(
        ("string_too_long", "too_long"), gettext_noop("its length must be at most %(max_length)s")
    ),
    **dict.fromkeys(
        ("string_too_short", "too_short"),
        gettext_noop("its length must be at least %(min_length)s"),
    ),
}
_OTHER = gettext_noop("it does not have the expected form")


def cause(fault: Mapping[str, Any]) -> str:
    context = fault.get("ctx", {})
    allowed = context.get("expected") or context.get("expected_tags", "")
    values = {**context, "allowed": get_text_list(re.split(", | or ", allowed))}
    return _(_CAUSES.get(fault["type"], _OTHER)) % values


def with_field(fault: Mapping[str, Any]) -> str:
    return f"{fault['loc'][-1]}: {cause(fault)}" if fault["loc"] else cause(fault)
