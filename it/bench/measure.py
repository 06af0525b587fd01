"""Times whole processes, and prints what they took as Markdown tables."""
from __future__ import annotations

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
Word = str | int | float | Path

# Some machines set these for older OpenBLAS builds, and they slow both sides down.
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("OPENBLAS_")}
ENVIRONMENT["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{ENVIRONMENT['PATH']}"


@dataclass(frozen=True)
class Run:
    seconds: float
    gigabytes: float
    output: str

    def __str__(self) -> str:
        return f"{duration(self.seconds)}, {self.gigabytes:.2f} GB"


def duration(seconds: float) -> str:
    return f"{seconds:.{1 if seconds >= 10 else 2 if seconds >= 0.1 else 3}f} s"


def once(command: Sequence[Word]) -> Run:
    """Exit status 3 is a verdict, not a failure."""
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        started = time.perf_counter()
        process = subprocess.Popen([str(word) for word in command], env=ENVIRONMENT, stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode not in (0, 3):
            raise RuntimeError(f"{command} failed:\n{output.read()}{errors.read()}")
        return Run(seconds, usage.ru_maxrss / 1e6, output.read())


def median(command: Sequence[Word], repeats: int) -> Run:
    runs = [once(command) for _ in range(repeats)]
    return Run(statistics.median(run.seconds for run in runs), max(run.gigabytes for run in runs), runs[-1].output)


def cellbraid(*words: Word) -> list[Word]:
    return [ROOT / "cellbraid", *words]


def java(main: str, *words: Word) -> list[Word]:
    """A class of the package org.cellbraid.it.bench, on the launcher's collector."""
    target = ROOT / "it/target"
    classpath = f"{target / 'test-classes'}{os.pathsep}{(target / 'classpath').read_text()}"
    return ["java", "--add-modules=jdk.incubator.vector", "-XX:+UseSerialGC", "-Xmn128m", "-XX:MaxRAMPercentage=75",
            f"-Dcellbraid.root={ROOT}", "-cp", classpath, f"org.cellbraid.it.bench.{main}", *words]


def python(script: str, *words: Word) -> list[Word]:
    return [sys.executable, Path(__file__).with_name(script), *words]


def build() -> None:
    once(["mvn", "--quiet", "--file", ROOT / "pom.xml", "-Dquick", "-DskipTests", "package",
          "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath", "-Dmdep.outputFile=target/classpath"])
    once(cellbraid("--version"))


def header(*titles: str) -> None:
    print()
    row(*titles)
    row(*["---"] * len(titles))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
