"""The Diplomacy example reports what it should on the made-up map in docs/examples, however the files are saved.

usage: diplomacy_test.py PROGRAM FOLDER [--outside-data]

With --outside-data, every case in FOLDER must pass, and the test is skipped if there is no such folder.
"""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

SKIPPED = 77  # As Meson understands it.
ALL_PASS = "9 of 9 cases pass\n"

Edit = Callable[[str], str]


def replacing(old: str, new: str) -> Edit:
    return lambda text: text.replace(old, new, 1)


# Which files to edit, how, and then the exit status and a part of the output.
CASES: list[tuple[str, Edit, int, str]] = [
    ("*", str, 0, ALL_PASS),
    ("*", lambda text: "\ufeff" + text.replace("\n", " \r\n\r\n"), 0, ALL_PASS),
    ("*", lambda text: text.replace("\n", "\r").rstrip(), 0, ALL_PASS),
    ("*.csv", lambda text: text.upper().replace(",", "; "), 0, ALL_PASS),
    ("*.csv", lambda text: "".join('"' + line.replace(",", '","') + '"\n' for line in text.splitlines()), 0, ALL_PASS),
    ("datc.json", lambda text: text.lower().replace(" -> ", "->"), 0, ALL_PASS),
    (
        "datc.json",
        replacing('holds": "Fails"', 'holds": "Succeeds"'),
        1,
        'a support dislodges: "BLUE: A dun holds" fails, but should succeed; that rests on the orders in ash\n'
        "8 of 9 cases pass\n",
    ),
    ("datc.json", replacing("A fen", "A fin"), 2, 'case 1: "BLUE: A fin -> dun": regions.csv has no "fin"'),
    ("datc.json", replacing("A fen", "A ash"), 2, 'case 1: two units stand in "ash"'),
    ("datc.json", replacing("A fen", "A bay"), 2, 'an army cannot stand in "bay"'),
    ("datc.json", replacing("BLUE: A fen", "RED: A ash"), 2, '"RED: A ash -> dun" is in one object twice'),
    ("datc.json", replacing("dun holds", "dun naps"), 2, '"supports" or "convoys", found "naps"'),
    ("datc.json", replacing('"Fails"', '"Flails"'), 2, 'the result must be "Succeeds", "Fails" or null'),
    ("datc.json", replacing('"orders"', '"order"'), 2, "case 1: a case needs"),
    ("datc.json", lambda text: text[:200], 2, "parse error at line 4"),
    ("datc.json", lambda _: "[]", 2, "at least one case"),
    ("borders.csv", replacing("ash,dun,land", "ash,dun"), 2, "borders.csv:3: the terrain must be"),
    ("borders.csv", replacing("ash,dun", "ash,dune"), 2, 'borders.csv:3: regions.csv has no "dune"'),
    ("regions.csv", replacing("province,coast,terrain\n", ""), 2, 'regions.csv:1: no column is headed "province"'),
    ("regions.csv", lambda text: "\0".join(text), 2, "must be saved as UTF-8"),
    ("provinces.csv", lambda _: "", 2, "is empty"),
]


def run(program: str, folder: Path) -> tuple[int, str]:
    done = subprocess.run([program, folder], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")
    return done.returncode, done.stdout


def faults(program: str, sample: Path) -> Iterator[str]:
    for pattern, edit, status, part in CASES:
        with tempfile.TemporaryDirectory() as temporary:
            folder = Path(shutil.copytree(sample, Path(temporary) / "map", copy_function=shutil.copyfile))
            for file in folder.glob(pattern):
                file.write_bytes(edit(file.read_text("utf-8")).encode())
            got, said = run(program, folder)
        if got != status or part not in said:
            yield f"expected status {status} and {part!r}, got {got} and {said!r}"


def main(program: str, folder: str, *options: str) -> int | str:
    if "--outside-data" not in options:
        return "\n".join(faults(program, Path(folder))) or 0
    if not Path(folder).is_dir():
        print(f"SKIPPED: there is no {folder}")
        return SKIPPED
    status, said = run(program, Path(folder))
    print(said)
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
