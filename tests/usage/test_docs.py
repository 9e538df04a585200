"""Follows each page from top to bottom in a scratch folder that has the examples, as a reader would.

A whole model or a CSV block is saved under the name by which the page goes on to use it. A command must succeed, unless
the text block after it shows an error. Commands that build or install are left to `./dev package` and test_plugins.py.
"""

import random
import re
import shlex
import shutil
import subprocess
import textwrap
from pathlib import Path

import pandas as pd
import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```$|(?<=\n\n)((?:    [^\n]*\n)+)", re.M | re.S)
CALL = re.compile(r"(?:^|[ (])(?:build/)?sluice(?:-mpi)? [a-z-]")
BUILDS = re.compile(r"^(\./dev|cmake|ninja|sudo|pip|sbatch|srun|#)|> docs/|--plugins|SLUICE_PLUGIN_PATH")


def blocks_of(page):
    """Each block's language and text, and the page before and after it."""
    text = page.read_text()
    for found in BLOCK.finditer(text):
        body = textwrap.dedent(found[2] or found[3] or "")
        yield found[1] or "sh", body, text[: found.start()], text[found.end() :]


def name_for(suffix, before, after):
    """The first name after the block that is not an example's; failing that, the last before it."""
    pattern = rf"(?<![\w/.-])[\w-]+\.{suffix}\b"
    introduced = re.findall(pattern, before.rstrip().rpartition("\n\n")[2])
    names = introduced[::-1] + re.findall(pattern, after) + re.findall(pattern, before)[::-1]
    return names[0] if names else f"model.{suffix}"


def is_model(language, body):
    return language == "yaml" and re.search(r"^sluice: 1", body, re.M) and "plugins:" not in body


def check_fragment(shell, body):
    """Part of a model cannot run, but it must be YAML, and any element in it must have real properties."""
    if not re.match(r"(#.*\n)*(\w+:\s*(#.*)?\n +type:|\w+: +{type:)", body):
        whole = body if body.startswith("elements:") else None
    else:
        whole = "elements:\n" + textwrap.indent(body, "  ")
    if whole:
        Path("fragment.yaml").write_text("sluice: 1\n" + whole)
        assert "has no property" not in shell("sluice check fragment.yaml 2>&1 || true").stdout


def write_the_readers_own_data():
    dice = random.Random(1)
    gaps = pd.Series([dice.expovariate(1 / 6) for _ in range(500)])
    gaps.rename("minutes").to_csv("visits.csv", index=False)
    arrived = pd.Timestamp("2024-03-04") + pd.to_timedelta(gaps.cumsum(), "min").dt.round("s")
    arrived.rename("arrived").to_csv("door_log.csv", index=False)


def serve_studio(line):
    words = [*shlex.split(line.replace("[MODEL]", "examples/bank.yaml"), comments=True), "--no-browser", "--port", "0"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert "http://" in server.stdout.readline()
        finally:
            server.terminate()


def run_commands(shell, body, after):
    shown = re.match(r"\s*```text\n(.*?)```", after, re.S)
    for line in body.replace("\\\n", " ").splitlines():
        line = line.removeprefix("$ ").replace("build/sluice", "sluice")
        if not CALL.search(line) or BUILDS.search(line):
            continue
        if line.startswith("sluice studio"):
            serve_studio(line)
        elif shown and "error:" in shown[1]:
            shell(f"{line} || test $? = 2")
        else:
            shell(line)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_page_works(page, shell, monkeypatch):
    for name in "ALLOW_RUN_AS_ROOT", "ALLOW_RUN_AS_ROOT_CONFIRM", "MCA_rmaps_base_oversubscribe":
        monkeypatch.setenv(f"OMPI_{name}", "1")
    monkeypatch.setenv("SLURM_CPUS_PER_TASK", "2")
    write_the_readers_own_data()
    shutil.copytree(ROOT / "examples", "examples")
    shutil.copytree(ROOT / "examples", ".", dirs_exist_ok=True)
    blocks = list(blocks_of(page))
    for language, body, before, after in blocks:
        if language == "csv":
            Path(name_for("csv", before, after)).write_text(body)
    names = {}
    for language, body, before, after in blocks:
        if is_model(language, body):
            Path(name := name_for("yaml", before, after)).write_text(body)
            shell(f"sluice run {name} --reps 2")
        elif language == "yaml":
            check_fragment(shell, body)
        elif language == "python":
            exec(compile("\n" * before.count("\n") + "\n" + body, page, "exec"), names)
        elif language in ("sh", "bash", "console"):
            run_commands(shell, body, after)


def test_the_plug_in_page_quotes_the_examples_that_are_built():
    sources = [file.read_text() for name in ("plugin", "embedding") for file in (ROOT / "examples" / name).iterdir()]
    for language, body, _, _ in blocks_of(ROOT / "docs/plugins.md"):
        if language in ("cpp", "cmake", "yaml"):
            assert any(" ".join(body.split()) in " ".join(source.split()) for source in sources), body
