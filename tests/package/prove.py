"""Builds the .deb and the wheel into dist/, and proves that each works with the checkout out of reach.

`./dev package` calls it with a preset and the folder in which that is built.
"""

import contextlib
import http.cookiejar
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import urllib.parse
import urllib.request
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).parents[2]
DIST = ROOT / "dist"
CLEAN = {"PATH": "/usr/bin:/bin"}
RIVER = """
sluice: 1
time_unit: h
run: {until: 1}
elements:
  up: {type: stepper, step: 1, outputs: {level: {unit: ft}}, on_step: 'send(level, 10)'}
  down: {type: stepper, step: 1, inputs: {level: {unit: m}}, on_step: 'record("metres", level)'}
connect: [up.level -> down.level]
"""


def call(*command: object, cwd: Path, env: dict[str, str] | None = None) -> str:
    done = subprocess.run([str(word) for word in command], cwd=cwd, env=env, capture_output=True, text=True)
    expect(done.returncode == 0, f"{' '.join(map(str, command))}\n{done.stdout}{done.stderr}")
    return done.stdout


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise SystemExit(f"failed: {otherwise}")


@contextlib.contextmanager
def out_of_reach(*folders: Path) -> Iterator[None]:
    with contextlib.ExitStack() as stack:
        for folder in folders:
            stack.callback(folder.rename(f"{folder}-away").rename, folder)
        yield


def prove_command(program: Path, folder: Path) -> None:
    call(program, "new", "--example", "bank", cwd=folder, env=CLEAN)
    (folder / "river.yaml").write_text(RIVER)
    for model, result, least, most in ("bank", "served.entered", 100, 300), ("river", "metres.mean", 3.047, 3.049):
        results = json.loads(call(program, "run", f"{model}.yaml", "--json", cwd=folder, env=CLEAN))["results"]
        expect(least < results[result]["mean"] < most, f"{model} gives {results[result]}")

    command = [str(program), "studio", "bank.yaml", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, env=CLEAN, stdout=subprocess.PIPE, text=True) as studio:
        try:
            address = re.findall(r"http://\S+", studio.stdout.readline() if studio.stdout else "")
            expect(address, "the studio gives no address")
            cookies = urllib.request.HTTPCookieProcessor(http.cookiejar.CookieJar())
            browser = urllib.request.build_opener(urllib.request.ProxyHandler({}), cookies)
            scripts = re.findall(r'<script[^>]* src="([^"]+)"', browser.open(address[0]).read().decode())
            expect(scripts and browser.open(urllib.parse.urljoin(address[0], scripts[0])).read(), "the studio is empty")
        finally:
            studio.terminate()


def new_environment(folder: Path, *wanted: object) -> Path:
    folder.mkdir()
    call(sys.executable, "-m", "venv", "venv", cwd=folder)
    call("venv/bin/pip", "install", *wanted, cwd=folder)
    return folder


def prove_environment(folder: Path) -> None:
    prove_command(folder / "venv/bin/sluice", folder)
    script = "import sluice; print(len(sluice.load('bank.yaml').run(reps=2, records=True).records) > 100)"
    expect(call("venv/bin/python", "-c", script, cwd=folder, env=CLEAN) == "True\n", "the module gives no records")
    package = next(folder.glob("venv/lib/*/site-packages/sluice"))
    expect((package / "share/sluice/udunits/udunits2.xml").exists(), "the wheel lacks the database of units")
    for binary in [*package.glob("bin/*"), *package.glob("_core*.so")]:
        for name, place in re.findall(r"(\S+) => (\S+)", call("ldd", binary, cwd=folder, env=CLEAN)):
            everywhere = re.match(r"lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc\+\+)\.", name)
            expect(everywhere or place.startswith(str(package)), f"the wheel does not carry {name}")


def prove_deb(deb: Path, folder: Path) -> None:
    call("dpkg-deb", "--extract", deb, folder, cwd=ROOT)
    prove_command(folder / "usr/bin/sluice", folder)
    depends = call("dpkg-deb", "--field", deb, "Depends", cwd=folder)
    for name in "libyaml", "libzstd", "libudunits2-0", "libcpp-httplib":
        expect(name in depends, f"the .deb does not depend on {name}")
    expect((folder / "usr/lib/cmake/Sluice/SluiceConfig.cmake").exists(), "the .deb lacks the CMake package")


def main(preset: str, build: Path) -> None:
    shutil.rmtree(DIST, ignore_errors=True)
    kind = re.findall(r"CMAKE_BUILD_TYPE:\w+=(\w+)", (build / "CMakeCache.txt").read_text())[0]
    os.environ |= {"SKBUILD_CMAKE_ARGS": f"--preset={preset}", "SKBUILD_CMAKE_BUILD_TYPE": kind}
    print("Building the .deb and the wheel", flush=True)
    call("cpack", "-B", build / "packages", cwd=build)
    call(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", DIST, ROOT, cwd=ROOT)
    deb = Path(shutil.move(next((build / "packages").glob("*.deb")), DIST))
    wheel = next(DIST.glob("*.whl"))

    with tempfile.TemporaryDirectory() as name, out_of_reach(build, ROOT / "build-wheel"):
        prove_deb(deb, Path(name, "deb"))
        print(f"{deb.relative_to(ROOT)} works", flush=True)
        prove_environment(new_environment(Path(name, "wheel"), wheel))
        print(f"{wheel.relative_to(ROOT)} works", flush=True)
        prove_environment(new_environment(Path(name, "git"), f"git+{ROOT.as_uri()}"))
        print("pip install git+file://... works, for the last commit", flush=True)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]).absolute())
