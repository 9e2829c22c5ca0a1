"""Events into sentences, for the page, the log export and the command line."""

from sfcore.wording.lines import Line, RollLine, line_for, prompt_name, span, tell

__all__ = ["Line", "RollLine", "line_for", "prompt_name", "span", "tell"]
