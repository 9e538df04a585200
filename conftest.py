"""What the Python tests share. They use the build that PYTHONPATH names: `PYTHONPATH=build/python pytest`."""

import os
import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest
import sluice

Shell = Callable[..., subprocess.CompletedProcess[str]]


@pytest.fixture(scope="session")
def build() -> Path:
    return Path(sluice.__file__).absolute().parents[2]


@pytest.fixture
def shell(build: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Shell:
    """Runs bash in a scratch folder, which is also the test's, with the programs on its path."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{build}:{os.environ['PATH']}")
    monkeypatch.setenv("PYTHONPATH", str(build / "python"))
    monkeypatch.delenv("SLUICE_PLUGIN_PATH", raising=False)

    def run(script: str, status: int = 0) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(["bash", "-eo", "pipefail", "-c", script], capture_output=True, text=True, timeout=300)
        assert done.returncode == status, f"{script}\n{done.stdout}{done.stderr}"
        return done

    return run
