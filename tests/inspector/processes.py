"""A running game, and the server that follows it. Each ends with its `with` block."""

import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

# Does some of "step", "undo", "redo", "rest" and "new". Gives the turn, once it is in the autosave.
Game = Callable[..., int]


@contextmanager
def running_game(saves: Path, file: Path, entities: int = 20, changes: int = 8) -> Iterator[Game]:
    command: list[Path | str] = [saves, "play", file, str(entities), str(changes)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def play(*commands: str) -> int:
            assert process.stdin and process.stdout
            print(*commands, sep="\n", file=process.stdin, flush=True)
            return [int(process.stdout.readline()) for _ in commands][-1]

        yield play


@contextmanager
def running_server(yore: Path, *arguments: Path | str) -> Iterator[tuple[str, int]]:
    """Gives its address and its process id."""
    command: list[Path | str] = [yore, "view", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            assert process.stdout
            yield next(line.strip() for line in process.stdout if line.startswith("http")), process.pid
        finally:
            process.terminate()
