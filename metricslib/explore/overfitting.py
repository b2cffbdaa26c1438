"""An explorer of a flexible model, whose training and test errors part as its penalty changes."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from metricslib import mean_squared_error
from metricslib.explore import Drag, Explorer, Slider, responsive
from metricslib.locale import tr
from metricslib.metrics.helpers import as_pair, finite, numeric
from metricslib.numerals import amount, decimals, exact
from metricslib.plots import draw, dress, style
from metricslib.plots.inputs import as_points, as_two_names, must_vary
from metricslib.plots.layout import either, side_by_side
from metricslib.plots.parts import dots, padded, some_rows

Features = Callable[[np.ndarray], ArrayLike]
DECADES = 8


def _table(features: Features, x: np.ndarray) -> np.ndarray:
    name = "features(x)"
    table = finite(numeric(as_pair(x, features(x), ("x", name))[1], name), name)
    return table.astype(float, copy=False).reshape(len(x), -1)


def _two_figures(lam: float) -> str:
    return exact(round(lam, decimals(lam, 2)))


@responsive
def explore_overfitting(
    x_train: ArrayLike,
    y_train: ArrayLike,
    x_test: ArrayLike,
    y_test: ArrayLike,
    features: Features,
    *,
    names: tuple[str, str] = ("x", "y"),
) -> Explorer:
    """Fit an intercept and a weight for each column of `features(x)`, by MSE + λ·Σw²."""
    x_train, y_train = as_points(x_train, y_train, ("x_train", "y_train"))
    x_test, y_test = as_points(x_test, y_test, ("x_test", "y_test"))
    must_vary(y_train, "y_train")
    names = as_two_names(names)
    every_x = np.append(x_train, x_test)
    along = np.linspace(every_x.min(), every_x.max(), 120)
    train, test, curve_table = (_table(features, x) for x in (x_train, x_test, along))
    must_vary(np.append(np.ptp(train, axis=0), 0), "features(x_train)")
    centre, level = train.mean(axis=0), y_train.mean()
    train, test, curve_table = train - centre, test - centre, curve_table - centre
    spread, pull = train.T @ train / len(train), train.T @ (y_train - level) / len(train)

    def weights(lam: float) -> np.ndarray:
        return np.linalg.solve(spread + lam * np.eye(len(spread)), pull)

    def errors(lam: float) -> tuple[float, float]:
        w = weights(lam)
        return (
            mean_squared_error(y_train, level + train @ w),
            mean_squared_error(y_test, level + test @ w),
        )

    # Past the features' total variance, a penalty leaves little but the intercept.
    last = round(np.log10(np.trace(spread)))
    lams = 10 ** (last - DECADES + np.arange(10 * DECADES + 1) / 10)
    curves = np.array([errors(lam) for lam in lams])
    top = min(curves.max(), 6 * curves[:, 1].min()) or curves.max()

    figure, (left, right) = side_by_side(2, 4.3, 6.4, widths=(1.15, 1))
    faint = dots(len(x_test), style.BLUE) | {"alpha": 0.33, "mew": 0, "marker": "D", "ms": 4}
    solid = dots(len(x_train)) | {"zorder": 4}
    for label, x, y, look in (
        (tr("{n:,} training rows", n=len(x_train)), x_train, y_train, solid),
        (tr("{n:,} test rows", n=len(x_test)), x_test, y_test, faint),
    ):
        rows = some_rows(len(x))
        left.plot(x[rows], y[rows], label=label, **look)
    dress.legend(left, loc="upper left", handletextpad=0, borderaxespad=0)
    left.set(title=tr("The curve of lowest cost"), xlim=padded(every_x, 0.03, 0.03))
    left.set_ylim(padded(np.concatenate([drawn.get_ydata() for drawn in left.lines]), 0.2, 0.1))
    dress.scales(left, *names)
    curve = draw.line(left)

    colours = style.SLATE, style.BLUE
    for error, colour, dashes in zip(curves.T, colours, style.DASHES[1::-1], strict=True):
        right.plot(lams, np.where(error <= 1.02 * top, error, np.nan), color=colour, ls=dashes)
    right.set(title=tr("Drag the penalty"), ylim=(-0.03 * top, either(1.36, 1.5) * top))
    dress.scales(right, tr("penalty λ"), "MSE")
    dress.log_scale(right, lams[::20], _two_figures, xlim=(lams[0] / 1.5, lams[-1] * 1.5))
    shown = [
        draw.readout(right, 0.06, 0.93, tr("training MSE"), style.SLATE, room=90),
        draw.readout(right, 0.5, 0.93, tr("test MSE"), style.BLUE, room=90),
    ]
    rule = draw.line(right, lw=1)
    riders = draw.dot(right, ms=9, mew=1)

    def update(lam: float) -> str:
        now = np.array(errors(lam))
        curve.set_data(along, level + curve_table @ weights(lam))
        rule.set_data([lam, lam], [0, top])
        riders.set_data([lam, lam], np.where(now <= 1.02 * top, now, np.nan))
        for text, error in zip(shown, now, strict=True):
            text.set_text(amount(error, top))
        return tr(
            "A fitted curve, beside its errors against the penalty. With λ = {lam}, "
            "training MSE is {training} and test MSE is {test}.",
            lam=_two_figures(lam),
            training=shown[0].get_text(),
            test=shown[1].get_text(),
        )

    strength = Slider(tr("penalty λ"), lams, start=lams[0], shown_as=_two_figures)
    training_dots = left.lines[0]  # Only moving artists can be drawn above the curve.
    moving = [curve, training_dots, rule, riders, shown]
    return Explorer(figure, moving, update, strength, drag=[Drag(right, x=strength)])
