"""Turns the benchmark's output into the tables of docs/performance.md and its chart: report.py OUTPUT."""
import html
import math
import re
import sys
from collections import namedtuple
from pathlib import Path

DOCS = Path(__file__).resolve().parents[2] / "docs"
SHAPES = [f"{size}{churn}" for churn in ("", " churned") for size in (100, 2000, 100000, 1000000)]
HEADINGS = ["100", "2k", "100k", "1M", "100 c", "2k c", "100k c", "1M c"]
TYPES = ["struct", "integer", "string", ""]
SECTIONS = {
    "Reading": "read",
    "Scanning": "scan",
    "Writing": "write|spawn|fork",
    "Saving": "save|load",
    "Turns": "",
}
IN_A_WORLD = re.compile(r"(?P<work>.*?)(?:, (?P<type>struct|integer|string))?, (?P<shape>\d+(?: churned)?)")
LEFT, DECADE, LINE = 400, 110, 17

Row = namedtuple("Row", "name peer ours theirs ratio target missed")
Figure = namedtuple("Figure", "name measured at_most missed")


def parse(output):
    lines = [[cell.strip() for cell in line.split("|")[1:-1]] for line in output.splitlines()]
    for cells in lines:
        if any(re.match("RESULTS DIFFER|-?nan|inf", cell) for cell in cells[1:]):
            sys.exit(f"report.py: {cells[0]} has no result")
    rows = [Row(*cells) for cells in lines if len(cells) == 7 and cells[4][:1].isdigit()]
    return rows, [Figure(*cells) for cells in lines if len(cells) == 4 and cells[1][:1].isdigit()]


def short(number):
    value = float(number)
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 10 else f"{value:.2f}"


def marked(number, missed):
    return f"**{short(number)}**" if missed else short(number)


def table(headings, lines, words):
    """The first `words` columns are text, and the rest numbers."""
    rule = ["---"] * words + ["--:"] * (len(headings) - words)
    return "\n".join("| " + " | ".join(line) + " |" for line in [headings, rule, *lines]) + "\n"


def by_world(entries, key):
    """Those whose name ends in a shape, as {(work, key, type): {shape: entry}}, and the rest."""
    grouped, rest = {}, []
    for entry in entries:
        found = IN_A_WORLD.fullmatch(entry.name)
        if found and found["shape"] in SHAPES:
            grouped.setdefault((found["work"], key(entry), found["type"] or ""), {})[found["shape"]] = entry
        else:
            rest.append(entry)
    works = list(dict.fromkeys(name[:2] for name in grouped))
    return dict(sorted(grouped.items(), key=lambda item: (works.index(item[0][:2]), TYPES.index(item[0][2])))), rest


def across(cells, number):
    return [marked(number(cells[shape]), cells[shape].missed) if shape in cells else "" for shape in SHAPES]


def bounds(cells, bound):
    """The different targets along one line, from the smallest world on."""
    return ", ".join(dict.fromkeys(filter(None, (bound(cells[shape]) for shape in SHAPES if shape in cells))))


def tables(rows, figures):
    grouped, other_rows = by_world(rows, lambda row: row.peer)
    lines = {section: [] for section in SECTIONS}
    for (work, peer, kind), cells in grouped.items():
        section = next(name for name, words in SECTIONS.items() if re.search(words, work))
        target = bounds(cells, lambda row: row.target)
        usual = cells.get("2000")
        lines[section].append([work, peer, kind, target, short(usual.ours) if usual else "", *across(cells, lambda row: row.ratio)])
    for section, found in lines.items():
        yield f"### {section}\n\n" + table(["work", "peer", "values", "target", "ns at 2k", *HEADINGS], found, 3)
    yield "### Growth, and other rows\n\n" + table(
        ["work", "peer", "target", "yore, ns", "peer, ns", "ratio"],
        [[row.name, row.peer, row.target, short(row.ours), short(row.theirs), marked(row.ratio, row.missed)] for row in other_rows], 2)

    number = lambda figure: figure.measured.split()[0]
    unit = lambda figure: figure.measured.partition(" ")[2]
    grouped, other_figures = by_world(figures, unit)
    yield "### Memory, and other figures\n\n" + table(
        ["figure", "unit", "values", "at most", *HEADINGS],
        [[*name, bounds(cells, lambda figure: figure.at_most), *across(cells, number)] for name, cells in grouped.items()], 3)
    yield table(["figure", "unit", "at most", "measured"],
                [[figure.name, unit(figure), figure.at_most, marked(number(figure), figure.missed)] for figure in other_figures], 2)


def x_of(ratio):
    return round(LEFT + DECADE * (math.log10(max(ratio, 0.1)) + 1))


def chart(rows):
    """The rows that have a target, for structs in fresh worlds of 2,000 and 100,000 entities."""
    bars = [(f"{work} · {peer}" if shape == "2000" or "2000" not in cells else "", size, cells[shape])
            for (work, peer, kind), cells in by_world(rows, lambda row: row.peer)[0].items() if kind in ("struct", "")
            for shape, size in (("2000", "2k"), ("100000", "100k")) if shape in cells and cells[shape].target]
    height = LINE * len(bars) + 50
    yield f'<svg xmlns="http://www.w3.org/2000/svg" width="960" height="{height}" font-family="sans-serif" font-size="11">'
    yield f'<rect width="960" height="{height}" fill="white"/>'
    yield '<text x="10" y="16">How many times as fast as the peer. A tick is the target; orange misses it.</text>'
    for ratio in (0.1, 1, 10, 100, 1000):
        colour = "#333" if ratio == 1 else "#ddd"
        yield f'<path d="M{x_of(ratio)} 24V{height - 22}" stroke="{colour}"/>'
        yield f'<text x="{x_of(ratio)}" y="{height - 8}" text-anchor="middle">{ratio}×</text>'
    for n, (name, size, row) in enumerate(bars):
        y, ratio, target = 28 + LINE * n, float(row.ratio), float(row.target)
        start, end = sorted((x_of(1), x_of(ratio)))
        yield f'<text x="{LEFT - 44}" y="{y + 10}" text-anchor="end">{html.escape(name)}</text>'
        yield f'<text x="{LEFT - 8}" y="{y + 10}" text-anchor="end" fill="#666">{size}</text>'
        yield f'<rect x="{start}" y="{y}" width="{max(end - start, 1)}" height="12" fill="{"#e08a1e" if row.missed else "#2a7ab0"}"/>'
        yield f'<path d="M{x_of(target)} {y - 1}v14" stroke="black" stroke-width="2"/>'
        yield f'<text x="{max(end, x_of(target)) + 5}" y="{y + 10}">{short(ratio)}</text>'
    yield "</svg>"


def main():
    rows, figures = parse(Path(sys.argv[1]).read_text(encoding="utf-8"))
    page = DOCS / "performance.md"
    before, start, rest = page.read_text(encoding="utf-8").partition("<!-- tables -->\n")
    _, end, after = rest.partition("<!-- end of tables -->\n")
    page.write_text(before + start + "\n" + "\n".join(tables(rows, figures)) + "\n" + end + after, encoding="utf-8")
    (DOCS / "images/performance.svg").write_text("\n".join(chart(rows)) + "\n", encoding="utf-8")


main()
