"""The `completion` command, and answering a shell that asks how a line may go on."""

import argparse
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from mazesmith.cli.command import Call, Command
from mazesmith.cli.console import print_json, write
from mazesmith.cli.parsing import parser_for
from mazesmith.core.errors import OptionError
from mazesmith.core.options import Options, OptionSet, kinds, option

_SHELLS = ("bash", "zsh", "fish")


@dataclass(frozen=True)
class _CompletionOptions(Options):
    heading = "Completion"

    shell: str | None = option(
        None,
        kinds.choice(_SHELLS),
        'The shell. In ~/.bashrc, for one, write: eval "$(mazesmith completion bash)"',
    )


def complete(names: Sequence[str], command_named: Callable[[str], Command]) -> None:
    """Tell the shell what may come next, and exit. Only the command that is typed is loaded."""
    import argcomplete

    parser = argparse.ArgumentParser("mazesmith")
    subparsers = parser.add_subparsers()
    typed = os.environ.get("COMP_LINE", "").split()[1:2]
    for name in names:
        if name not in typed:
            subparsers.add_parser(name)
            continue
        command = command_named(name)
        own = subparsers.add_parser(name, parents=[parser_for(command)], add_help=False)
        for action in own._actions:
            key = command.argument if action.dest == "first" else action.dest
            declared = command.options.options.get(key or "")
            if declared:
                choices = list(command.options.choices(declared.name))
                vars(action)["completer"] = partial(_values, choices, declared.kind.is_file)
    argcomplete.autocomplete(parser, always_complete_options=False)


def _values(choices: list[str], takes_file: bool, **asked: Any) -> list[str]:
    from argcomplete.completers import FilesCompleter

    files = FilesCompleter()(**asked) if takes_file else []
    return [*choices, *files]


def _run(call: Call) -> int:
    import argcomplete

    shell = _CompletionOptions.of(COMMAND.options.read(call.typed)).shell
    if shell is None:
        raise OptionError(f"Name a shell: {', '.join(_SHELLS)}.")
    script = argcomplete.shellcode(["mazesmith"], shell=shell)
    if call.as_json:
        print_json({"script": script})
    else:
        write(script)
    return 0


COMMAND = Command(
    "completion",
    "Print a script for a shell's start-up file, so that Tab completes options.",
    ("bash", "fish"),
    _run,
    OptionSet(_CompletionOptions),
    argument="shell",
)
