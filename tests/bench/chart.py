"""Draws the rows of docs/performance.md that have a target and a size of 2,000 or 100,000: chart.py PAGE > SVG."""
import html
import math
import re
import sys

LEFT, DECADE, LINE = 430, 110, 17


def rows(page):
    for line in page.splitlines():
        cells = [cell.strip() for cell in line.split("|")[1:-1]]
        if len(cells) == 7 and cells[5][:1].isdigit() and re.search(r"[ /](2000|100000)$", cells[0]):
            if "string" not in cells[0] and "integer" not in cells[0]:
                yield f"{cells[0].replace(' struct,', '')} · {cells[1]}", float(cells[4]), float(cells[5])


def x_of(ratio):
    return round(LEFT + DECADE * (math.log10(max(ratio, 0.1)) + 1))


def chart(found):
    height = LINE * len(found) + 50
    yield f'<svg xmlns="http://www.w3.org/2000/svg" width="960" height="{height}" font-family="sans-serif" font-size="11">'
    yield f'<rect width="960" height="{height}" fill="white"/>'
    yield '<text x="10" y="16">How many times as fast as the peer. A tick is the target; orange misses it.</text>'
    for ratio in (0.1, 1, 10, 100, 1000):
        colour = "#333" if ratio == 1 else "#ddd"
        yield f'<path d="M{x_of(ratio)} 24V{height - 22}" stroke="{colour}"/>'
        yield f'<text x="{x_of(ratio)}" y="{height - 8}" text-anchor="middle">{ratio}×</text>'
    for n, (name, ratio, target) in enumerate(found):
        y = 28 + LINE * n
        start, end = sorted((x_of(1), x_of(ratio)))
        colour = "#2a7ab0" if ratio >= target else "#e08a1e"
        yield f'<text x="{LEFT - 8}" y="{y + 10}" text-anchor="end">{html.escape(name)}</text>'
        yield f'<rect x="{start}" y="{y}" width="{max(end - start, 1)}" height="12" fill="{colour}"/>'
        yield f'<path d="M{x_of(target)} {y - 1}v14" stroke="black" stroke-width="2"/>'
        yield f'<text x="{max(end, x_of(target)) + 5}" y="{y + 10}">{ratio:.{0 if ratio >= 100 else 1 if ratio >= 10 else 2}f}</text>'
    yield "</svg>"


with open(sys.argv[1], encoding="utf-8") as page:
    print("\n".join(chart(list(rows(page.read())))))
