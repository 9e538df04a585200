"""Sluice, from Python: load a model, run it, and get its results as pandas tables."""

from sluice._core import version as __version__
from sluice.errors import Mistake, ModelError, ModelWarning, RunError
from sluice.fitting import Fit, fit, fit_arrivals
from sluice.live import LiveRun, Snapshot
from sluice.model import Model, Optimum, from_dict, load, load_snapshot, loads
from sluice.results import Chart, Estimate, Results, Sweep

__all__ = [
    "Chart",
    "Estimate",
    "Fit",
    "LiveRun",
    "Mistake",
    "Model",
    "ModelError",
    "ModelWarning",
    "Optimum",
    "Results",
    "RunError",
    "Snapshot",
    "Sweep",
    "__version__",
    "fit",
    "fit_arrivals",
    "from_dict",
    "load",
    "load_snapshot",
    "loads",
]
