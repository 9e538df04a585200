"""Help and shell completion."""

import re

import pytest


def completions(shell, line):
    words = " ".join(f"'{word}'" for word in line.split(" "))
    script = f"COMP_WORDS=({words}); COMP_CWORD={line.count(' ')}; _sluice_complete || true"
    return shell(f'source <(sluice completion bash); {script}; echo "${{COMPREPLY[@]}}"').stdout.split()


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("sluice ch", ["check"]),
        ("sluice run m.yaml --sav", ["--save-at", "--save"]),
        ("sluice new --example ban", ["bank"]),
        ("sluice run ", []),
    ],
)
def test_bash_completes(shell, line, wanted):
    assert completions(shell, line) == wanted


def test_each_command_has_an_example_and_completes_the_options_in_its_help(shell):
    for command in (word for word in completions(shell, "sluice ") if not word.startswith("-")):
        shown = shell(f"sluice {command} --help").stdout
        assert re.search(rf"Example:\s+.*sluice {command}", shown)
        assert set(completions(shell, f"sluice {command} --")) == set(re.findall(r"^  (?:-h,)?(--[\w-]+)", shown, re.M))
