"""Builds the examples outside the checkout, against an installed copy of the library, and uses them."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
import sluice

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="module")
def outside(build, tmp_path_factory):
    """Both examples in one project, so that CMake tries out the compiler once."""
    folder = tmp_path_factory.mktemp("outside")
    for name in "plugin", "embedding":
        shutil.copytree(EXAMPLES / name, folder / name)
    (folder / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.25)\nproject(Both CXX)\nadd_subdirectory(plugin)\nadd_subdirectory(embedding)"
    )
    for command in [
        ["cmake", "--install", build, "--prefix", "prefix", "--component", "library"],
        ["cmake", "-G", "Ninja", "-B", "made", f"-DCMAKE_PREFIX_PATH={folder}/prefix"],
        ["cmake", "--build", "made", "--parallel", "2"],
    ]:
        subprocess.run(command, cwd=folder, check=True)
    return folder / "made"


@pytest.fixture
def plugins(outside, shell):
    shutil.copy(EXAMPLES / "plugin/pottery.yaml", ".")
    return outside / "plugin"


def test_a_program_runs_a_model_with_no_file(outside, shell):
    assert shell(f"{outside}/embedding/toll_road").stdout == "takings 75\ncars at 40: 10\n"


def test_a_plug_in_runs_resets_and_resumes(plugins, shell):
    # Loads are full at 120, 240, 360, 480 and 600, and each is out 90 later.
    results = sluice.load("pottery.yaml", plugins=plugins).run(reps=3, threads=1)
    assert (results["kiln.firings"], results["shop.entered"]) == ((4, 0), (24, 0))
    whole = shell(f"sluice run pottery.yaml --plugins {plugins} --json --save-at 300 --save hot.snap").stdout
    assert shell(f"SLUICE_PLUGIN_PATH=/nowhere:{plugins} sluice run --resume hot.snap --json").stdout == whole
    assert "may not load by itself" in shell("sluice run --resume hot.snap", status=2).stderr


def test_a_stop_shifts_its_timer(plugins):
    run = sluice.load("pottery.yaml", plugins=plugins).start()
    run.advance(130)
    run.stop("kiln")
    run.advance(145)
    run.resume("kiln")
    while run["shop.entered"] == 0:
        run.step()
    assert run.now == 120 + 90 + 15


def test_its_properties_are_checked_and_in_the_schema(plugins, shell):
    shell("sed -i s/load:/laod:/ pottery.yaml")
    assert "did you mean 'load'" in shell(f"sluice check pottery.yaml --plugins {plugins}", status=2).stderr
    schema = json.loads(shell(f"sluice schema --with kilns --plugins {plugins}").stdout)
    assert schema["definitions"]["type.kilns.kiln"]["properties"]["load"]["default"] == 4


def test_a_model_cannot_load_one_by_itself(plugins, shell):
    shutil.copy(plugins / "libkilns.so", ".")
    message = shell("SLUICE_PLUGIN_PATH=: sluice run pottery.yaml", status=2).stderr
    assert re.search(r"pottery.yaml:4:11.*may not load by itself.*--plugins", message, re.DOTALL)
    shell("mkdir trusted; sed -i 's|.kilns.$|[../libkilns]|' pottery.yaml")
    assert "cannot be the name" in shell("sluice run pottery.yaml --plugins trusted", status=2).stderr


def test_another_version_or_another_kind_of_file_is_refused(plugins, shell):
    version = sluice.__version__.encode()
    Path("kilns.so").write_bytes(
        (plugins / "libkilns.so").read_bytes().replace(version + b"\0", b"9" + version[1:] + b"\0")
    )
    assert "was built for Sluice 9" in shell("sluice run pottery.yaml --plugins .", status=2).stderr
    Path("kilns.so").write_text("not a library")
    assert "cannot load the plug-in" in shell("sluice run pottery.yaml --plugins .", status=2).stderr
