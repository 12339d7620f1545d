"""Two strategies: the paired difference, and each one's own score."""

from analyzer.report.plots.canvas import Canvas, Plot
from analyzer.report.plots.colours import NEUTRAL, strategy_colours
from analyzer.report.plots.labels import brief
from analyzer.report.plots.ranked import draw_estimates, ranked_plot, whiskers_note
from analyzer.report.words import Json, field_name, names, rules_of, with_interval


def plots(result: Json) -> list[Plot]:
    title = f"Each against {brief(field_name(result['field']), 4)}"
    return [_difference(result), ranked_plot(result, "scores", title, [result["a"], result["b"]])]


def _difference(result: Json) -> Plot:
    figures, difference = rules_of(result).objectives, result["difference"]
    a, b = map(brief, names([result["a"], result["b"]]))
    palette, canvas = strategy_colours(result), Canvas.of(1.05 * len(figures))
    for axes, figure in zip(canvas.panels(len(figures), 1, grid="x"), figures, strict=True):
        low, high = (difference[f"{figure.name}_{end}"] for end in ("low", "high"))
        colour = NEUTRAL
        if low is not None and not low <= 0 <= high:
            colour = palette[result["a" if (low > 0) != figure.less_is_better else "b"]["name"]]
        draw_estimates(axes, figure, [difference], [colour], 0, signed=True)
        reach = max(map(abs, axes.get_xlim()))
        axes.set(xlim=(-reach, reach), ylim=(0.6, -0.6), yticks=[])
        unit = "percentage points" if figure.is_rate else figure.unit
        better = "left" if figure.less_is_better else "right"
        axes.set_xlabel(f"{figure.label} ({unit}); {better} of 0 favours {brief(a, 1.8)}")
    gaps = (f"{f.label} {with_interval(f, difference, signed=True)}" for f in figures)
    note = (
        f"Both played the same deals. {whiskers_note([difference], figures[0].name)} A bar has the "
        "colour of the better strategy, or is grey if these games cannot tell."
    )
    alt = f"{a} less {b}: {'; '.join(gaps)}."
    return canvas.finish(result, "difference", f"The difference: {a} less {b}", alt, note)
