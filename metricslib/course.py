"""Which notebooks are the lessons, where they are kept, and how a learner gets a copy."""

from pathlib import Path

LESSONS = (
    "00_start_here.ipynb",
    "01_loss_cost_objective.ipynb",
    "02_regression_errors.ipynb",
    "03_confusion_matrix.ipynb",
    "04_harmonic_mean.ipynb",
    "05_roc_auc.ipynb",
    "06_classification_losses.ipynb",
    "07_multilabel_f1.ipynb",
    "08_quadratic_weighted_kappa.ipynb",
    "09_thresholds_and_costs.ipynb",
    "10_calibration.ipynb",
    "11_is_the_gain_real.ipynb",
    "12_your_own_predictions.ipynb",
)

# A wheel carries the lessons inside the package; a checkout has them beside it.
_PACKAGE = Path(__file__).resolve().parent
IN_CHECKOUT = not (_PACKAGE / "notebooks").is_dir()
ORIGINALS = (_PACKAGE.parent if IN_CHECKOUT else _PACKAGE) / "notebooks"


def copy_lessons(folder: Path) -> list[str]:
    """Give `folder` the lessons that it lacks, and return their names."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except FileExistsError as error:
        raise ValueError(f"{error.filename} is not a folder. Name one for the lessons.") from None
    originals = [ORIGINALS / name for name in LESSONS if (ORIGINALS / name).is_file()]
    return [path.name for path in originals if _create(folder / path.name, path.read_bytes())]


def _create(path: Path, content: bytes) -> bool:
    try:
        # Exclusive creation refuses whatever has this name, even a link that leads nowhere.
        file = path.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except BaseException:
        # Half a lesson would pass for the learner's work, and never be replaced.
        path.unlink()
        raise
    return True
