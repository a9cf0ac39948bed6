"""A function's docstring, even when the function is compiled and so has lost it."""

import ast
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any


def docstring_of(function: Callable[..., Any]) -> str:
    if function.__doc__:
        return function.__doc__
    compiled = Path(sys.modules[function.__module__].__file__ or "")
    source = compiled.with_name(compiled.name.partition(".")[0] + ".py")
    for node in ast.parse(source.read_text(encoding="utf-8")).body:
        if isinstance(node, ast.FunctionDef) and node.name == function.__name__:
            return ast.get_docstring(node) or ""
    return ""
