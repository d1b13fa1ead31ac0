"""The comparison with llvmpipe as an SVG bar chart."""
from collections.abc import Sequence
from html import escape

from llvmpipe import Result, headline

# There is no background. Each colour has a contrast of at least 3:1 with white and with near-black.
INK, OURS, THEIRS = "#747c86", "#2f81f7", "#8b929b"
WIDTH, TOP, ROW, BAR, LEFT, LONGEST = 720, 64, 50, 17, 96, 470


def label(x: float, y: float, text: str, style: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y}" {style}>{escape(text)}</text>'


def bar(x: float, y: float, length: float, color: str, text: str) -> str:
    return (f'<rect x="{x}" y="{y}" width="{length:.1f}" height="{BAR}" rx="2" fill="{color}"/>'
            + label(x + length + 6, y + BAR - 4, text))


def bar_chart(results: Sequence[Result]) -> str:
    scale = LONGEST / max(max(result.our_ms, result.their_ms) for result in results)
    bottom = TOP + ROW * len(results)
    parts = [label(LEFT, 18, "Time for one frame: shorter is faster", 'font-size="16" font-weight="bold"'),
             bar(LEFT, 30, BAR, OURS, "tessera"), bar(LEFT + 100, 30, BAR, THEIRS, "the fastest llvmpipe")]
    for row, result in enumerate(results):
        y = TOP + ROW * row
        parts += [label(LEFT - 10, y + BAR + 6, result.scene, 'text-anchor="end"'),
                  bar(LEFT, y, result.our_ms * scale, OURS, f"{result.our_ms:.0f} ms"),
                  bar(LEFT, y + BAR + 2, result.their_ms * scale, THEIRS, f"{result.their_ms:.0f} ms"),
                  label(WIDTH - 8, y + BAR + 7, f"{result.speedup:.1f}×",
                        f'text-anchor="end" font-size="18" font-weight="bold" fill="{OURS}"')]
    parts.append(label(LEFT, bottom + 10, headline(results)))
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" viewBox="0 0 {WIDTH} {bottom + 20}" '
                      f'role="img" font-family="sans-serif" font-size="14" fill="{INK}">',
                      f"<title>tessera beside llvmpipe. {escape(headline(results))}</title>", *parts, "</svg>\n"])
