"""Two strategies: the paired difference, and each one's own score."""

from analyzer.report.plots.canvas import Canvas, Plot
from analyzer.report.plots.colours import NEUTRAL, strategy_colours
from analyzer.report.plots.labels import brief
from analyzer.report.plots.ranked import draw_estimates, ranked_plot, whiskers_note
from analyzer.report.words import field_name, names, with_interval
from analyzer.schema.compare import CompareAnswer


def plots(result: CompareAnswer) -> list[Plot]:
    title = f"Each against {brief(field_name(result.field), 4)}"
    rows = [result.a, result.b]
    return [_difference(result), ranked_plot(result, "scores", title, rows, names(rows))]


def _difference(result: CompareAnswer) -> Plot:
    metrics, difference = result.rules.objectives, result.difference
    a, b = map(brief, names([result.a, result.b]))
    palette, canvas = strategy_colours(result), Canvas.of(1.05 * len(metrics))
    for axes, metric in zip(canvas.panels(len(metrics), 1, grid="x"), metrics, strict=True):
        low, high = difference[metric].ends or (0, 0)
        colour = NEUTRAL
        if not low <= 0 <= high:
            colour = palette[(result.a if (low > 0) != metric.less_is_better else result.b).name]
        draw_estimates(axes, metric, [difference[metric]], [colour], 0, signed=True)
        reach = max(map(abs, axes.get_xlim()))
        axes.set(xlim=(-reach, reach), ylim=(0.6, -0.6), yticks=[])
        unit = "percentage points" if metric.is_rate else metric.unit
        better = "left" if metric.less_is_better else "right"
        axes.set_xlabel(f"{metric.label} ({unit}); {better} of 0 favours {brief(a, 1.8)}")
    gaps = (f"{f.label} {with_interval(f, difference[f], signed=True)}" for f in metrics)
    note = (
        f"Both played the same deals. {whiskers_note([difference[metrics[0]]])} A bar has the "
        "colour of the better strategy, or is grey if these games cannot tell."
    )
    alt = f"{a} less {b}: {'; '.join(gaps)}."
    return canvas.finish(result, "difference", f"The difference: {a} less {b}", alt, note)
