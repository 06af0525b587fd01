"""Runs the benchmarks beside the peers, and prints the tables of docs/performance.md."""
from __future__ import annotations

import argparse
import json
import re
import statistics
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from measure import Run, Word, build, cellbraid, duration, header, java, median, once, python, row

PEER_COLUMNS = ("Work", "Cellbraid", "Peer", "Ratio")
SHORT_REPEATS = 5
FORMATS = ("folder", "gzipped-folder", "cell-ranger.h5", "csr-gzip.h5ad", "csr.h5ad", "csc.h5ad", "dense.h5ad", "dense.loom", "dense.csv")


@dataclass(frozen=True)
class Bench:
    data: Path
    work: Path
    seurat_baseline: Path | None
    repeats: int

    def simulated(self, cells: int, samples: int, depth: float, genes: int = 28_000) -> Path:
        folder = self.work / f"simulated-{cells}-{samples}-{depth}-{genes}"
        if not (folder / "done").exists():
            once(cellbraid("simulate", "--cells", cells, "--samples", samples, "--depth", depth, "--genes", genes, "--out", folder))
            (folder / "done").touch()
        return folder

    def align(self, *words: Word) -> list[Word]:
        return cellbraid("align", *words, "--out", self.work / "result")

    def align_simulated(self, folder: Path, *words: Word) -> list[Word]:
        return self.align(*sorted(folder.glob("*.h5ad")), "--annotation", folder / "genes.gtf.gz", *words)

    def align_real(self, name: str, genome: str, *words: Word) -> list[Word]:
        inputs = [f"{modality}={self.data / name / modality}.h5ad" for modality in ("rna", "atac")]
        return self.align(*inputs, "--annotation", self.data / "annotation" / f"{genome}.gtf.gz", *words)

    def scores(self, truth: Path, result: Path | None = None) -> str:
        atac = json.loads(once(cellbraid("evaluate", result or self.work / "result", "--truth", truth / "truth.tsv")).output)["atac"]
        return f"{atac['foscttm']:.3f} / {atac['accuracy']:.3f}"


def ratio(ours: float, theirs: float) -> str:
    return f"{theirs / ours:.1f} times faster" if theirs >= ours else f"{ours / theirs:.1f} times slower"


def seurat(bench: Bench) -> None:
    header(*PEER_COLUMNS)
    for name, genome in (("pbmc-multiome", "hg38"), ("snare-cortex", "mm10")):
        peer, truth = bench.work / "seurat", bench.data / name
        command: list[Word] = [sys.executable, str(bench.seurat_baseline), truth, bench.data / "annotation" / f"{genome}.gtf.gz", peer]
        runs = [once(command) for _ in range(bench.repeats)]
        # The baseline prints the seconds of the R process, without the conversion of its input.
        theirs = Run(statistics.median(float(run.output.split()[-1]) for run in runs), max(run.gigabytes for run in runs), "")
        for method in ("auto", "aiscea"):
            ours = median(bench.align_real(name, genome, "--no-report", "--method", method), SHORT_REPEATS)
            row(f"`{name}`, `{method}`", f"{ours}; {bench.scores(truth)}", f"Seurat: {theirs}; {bench.scores(truth, peer)}", ratio(ours.seconds, theirs.seconds))


def geometry(bench: Bench) -> None:
    folder, truth = bench.work / "geometry", bench.data / "snare-cortex"
    folder.mkdir(exist_ok=True)
    once(python("peers.py", "tables", truth, folder))
    theirs = median(python("peers.py", "gromov", folder), bench.repeats)
    command = bench.align(f"rna={folder}/rna.tsv", f"atac={folder}/atac.tsv", "--no-report")
    ours = median(command, SHORT_REPEATS)
    header(*PEER_COLUMNS)
    row("Geometry, 4,000 cells a side", f"{ours}; {bench.scores(truth)}", f"POT: {theirs}; {bench.scores(truth, folder / 'pot')}", ratio(ours.seconds, theirs.seconds))
    our_seconds, our_objective = map(float, once(java("GromovBenchmark", folder)).output.split())
    seconds, objective = map(float, theirs.output.split())
    row("The solver alone, on POT's distances", f"{our_seconds:.1f} s; objective {our_objective:.5f}", f"POT: {seconds:.1f} s; objective {objective:.5f}", ratio(our_seconds, seconds))
    header("Seed", "Verdict", "Scores")
    for seed in range(5):
        row(seed, once([*command, "--seed", seed]).output.split(":")[0], bench.scores(truth))


def reduce(bench: Bench) -> None:
    files = sorted(bench.simulated(100_000, 10, 1).glob("rna-*.h5ad"))
    theirs = median(python("peers.py", "reduce", *files), bench.repeats)
    ours = median(java("ReduceBenchmark", *files), 3)
    header(*PEER_COLUMNS)
    row("Reading and reducing 100,000 RNA cells", ours, f"Scanpy: {theirs}", ratio(ours.seconds, theirs.seconds))


def scale(bench: Bench) -> None:
    header("Cells a modality", "A tenth of them", "All", "Ratio")
    for cells, samples, depth in ((500_000, 20, 0.1), (100_000, 10, 1)):
        runs, described = [], []
        for folder in (bench.simulated(cells // 10, samples // 5, depth), bench.simulated(cells, samples, depth)):
            runs.append(median(bench.align_simulated(folder, "--no-report"), bench.repeats))
            described.append(f"{runs[-1]}; {bench.scores(folder)}")
        row(f"{cells:,} at depth {depth}", *described, f"{runs[1].seconds / runs[0].seconds:.1f} times the time")


def cores(bench: Bench) -> None:
    command = bench.align_simulated(bench.simulated(100_000, 10, 1), "--no-report")
    one, two = (median(["taskset", "--cpu-list", cpus, *command], bench.repeats) for cpus in ("0", "0,1"))
    header("Work", "Two cores", "One core", "Ratio")
    row("100,000 cells a modality at depth 1", two, one, ratio(two.seconds, one.seconds))


def kernels(_: Bench) -> None:
    times: dict[str, list[str]] = {}
    for flags in ("--add-modules=jdk.incubator.vector", "--add-modules=jdk.incubator.vector -XX:UseAVX=2", "-Dvectors=absent"):
        for name, score in re.findall(r"^KernelBenchmark\.(\w+)\s+avgt\s+\d+\s+([\d.]+)", once(java("KernelBenchmark", *flags.split())).output, re.M):
            times.setdefault(name, []).append(f"{float(score):.2f}")
    header("Kernel, microseconds", "Widest vectors", "AVX2", "No vector module")
    for name, scores in times.items():
        row(f"`{name}`", *scores)


def sweep(bench: Bench) -> None:
    """A row for each run, since the bandwidth that shared cores get changes from one minute to the next."""
    header("A Sinkhorn sweep over 400 MB", "Merely reading them", "Share")
    for _ in range(bench.repeats):
        rate, memory = map(float, once(java("SweepBenchmark")).output.split())
        row(f"{rate:.1f} GB/s", f"{memory:.1f} GB/s", f"{rate / memory:.0%}")


def readers(bench: Bench) -> None:
    folder = bench.work / "formats"
    folder.mkdir(exist_ok=True)
    header("Format", "Non-zeros", "Cellbraid, first read", "Cellbraid", "Scanpy", "Ratio")
    for name in FORMATS:
        theirs, ours = (
            [tuple(map(float, line.split())) for line in once(command).output.splitlines()]
            for command in (python("peers.py", "read", folder / name, 3), java("ReadBenchmark", folder / name, 3))
        )
        if ours[0][1] != theirs[0][1]:
            raise RuntimeError(f"The readers disagree about {name}")
        seconds = [statistics.median(run[0] for run in runs) for runs in (ours[:1], ours, theirs)]
        row(f"`{name}`", f"{ours[0][1] / 1e6:.0f} million", *(f"{time:.2f} s" for time in seconds), ratio(seconds[1], seconds[2]))


def service(bench: Bench) -> None:
    sizes = {25_000: 5, 250_000: 50}
    steps: dict[str, list[str]] = {}
    for cells, samples in sizes.items():
        folder = bench.simulated(cells + 15_000, samples + 3, 0.1)
        timed = [line.split("\t") for line in once(java("ServiceBenchmark", folder, samples, 3)).output.splitlines()]
        for step, seconds in [*timed, ("`align --no-report` on the same files", once(bench.align_simulated(folder, "--no-report")).seconds)]:
            steps.setdefault(str(step), []).append(duration(float(seconds)))
    header("Step", *(f"{2 * cells:,} cells" for cells in sizes))
    for step, times in steps.items():
        row(step, *times)


def wide(bench: Bench) -> None:
    blood, lines, base = ("pbmc-multiome", "hg38"), bench.data / "snare-cell-lines", bench.simulated(50_000, 4, 0.1)
    geometric = [f"rna={lines}/rna.tsv", f"atac={lines}/atac.tsv", "--no-report"]
    lopsided = bench.simulated(50_000, 10, 0.1)
    works: dict[str, list[Word]] = {
        "`--help`": cellbraid("--help"),
        "`inspect`, 12,500 ATAC cells": cellbraid("inspect", base / "atac-1.h5ad"),
        "`pbmc-multiome`, with the report": bench.align_real(*blood),
        "`snare-cortex`, with the report": bench.align_real("snare-cortex", "mm10"),
        "`snare-cell-lines`, geometry": bench.align(*geometric),
        "`snare-cell-lines`, `scot`": bench.align(*geometric, "--method", "scot"),
        "`demo --once`": cellbraid("demo", "--once"),
        "`simulate`, 50,000 + 50,000 cells at depth 0.1": cellbraid("simulate", "--cells", 50_000, "--samples", 4, "--depth", 0.1, "--out", bench.work / "simulation"),
        "`align --no-report` on those": bench.align_simulated(base, "--no-report"),
        "the same, with the report and labels": bench.align_simulated(base, "--labels", "cell_type"),
        "`evaluate` on that": cellbraid("evaluate", bench.work / "result", "--truth", base / "truth.tsv"),
        "the same cells, `aiscea`": bench.align_simulated(base, "--no-report", "--method", "aiscea"),
        "the same cells, `scot`": bench.align_simulated(base, "--no-report", "--method", "scot"),
        "the same number in 100 + 100 samples": bench.align_simulated(bench.simulated(50_000, 100, 0.1), "--no-report"),
        "the same number with 300,000 peaks": bench.align_simulated(bench.simulated(50_000, 4, 0.1, 50_000), "--no-report"),
        "the same number at depth 0.02": bench.align_simulated(bench.simulated(50_000, 4, 0.02), "--no-report"),
        "5,000 + 5,000 cells at depth 4": bench.align_simulated(bench.simulated(5_000, 1, 4), "--no-report"),
        "5,000 RNA and 50,000 ATAC cells": bench.align(lopsided / "rna-1.h5ad", *sorted(lopsided.glob("atac-*")), "--annotation", lopsided / "genes.gtf.gz", "--no-report"),
    }
    header("Work", "Time and memory")
    for title, command in works.items():
        row(title, once(command))


PARTS: dict[str, Callable[[Bench], None]] = {part.__name__: part for part in (seurat, geometry, reduce, scale, cores, kernels, sweep, readers, service, wide)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)} (default: all)")
    parser.add_argument("--data", type=Path, required=True, help="the folder of public data sets")
    parser.add_argument("--work", type=Path, required=True, help="a folder with room for 20 GB; simulated data in it is used again")
    parser.add_argument("--seurat-baseline", type=Path, help="a script that takes DATA_DIR GENES_GTF OUT_DIR; without it Seurat is left out")
    parser.add_argument("--repeats", type=int, default=3, help="runs of each long command, whose median counts")
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    bench = Bench(arguments.data.resolve(), arguments.work.resolve(), arguments.seurat_baseline, arguments.repeats)
    build()
    for name in arguments.parts or PARTS:
        if name != "seurat" or bench.seurat_baseline:
            PARTS[name](bench)


if __name__ == "__main__":
    main()
