"""Times Cellbraid and Scanpy reading one sample in each matrix format, and prints a Markdown table.

    mvn -Dquick -DskipTests package
    python it/bench/read_speed.py FOLDER [--cells 50000] [--genes-per-cell 2000] [--only NAME ...]

The files are written to FOLDER once and then reused. Times are in-process, with the files in the page cache: the best
of three reads, and for Cellbraid also the first read in a new JVM. Cellbraid's time includes checking every value and
writing its own stored sample. The dense formats hold only the 2,000 commonest genes.
"""

import argparse
import gzip
import shutil
import subprocess
import time
import warnings
from collections.abc import Callable
from functools import cache
from pathlib import Path

import anndata as ad
import h5py
import numpy as np
import pandas as pd
import scanpy as sc
import scipy.io
import scipy.sparse as sp

ROOT = Path(__file__).resolve().parents[2]
GENES, DENSE_GENES, RUNS = 30_000, 2_000, 3
LAUNCHER_OPTIONS = ["-XX:MaxRAMPercentage=75", "-XX:+UseSerialGC", "-Xmn128m"]

warnings.simplefilter("ignore")
parser = argparse.ArgumentParser()
parser.add_argument("folder", type=Path)
parser.add_argument("--cells", type=int, default=50_000)
parser.add_argument("--genes-per-cell", type=int, default=2_000)
parser.add_argument("--only", nargs="*")
options = parser.parse_args()
folder: Path = options.folder / f"{options.cells}x{options.genes_per_cell}"


@cache
def sample() -> ad.AnnData:
    random = np.random.default_rng(0)
    chances = random.lognormal(sigma=1.5, size=GENES).astype(np.float32)
    chances *= 1.15 * options.genes_per_cell / chances.sum()
    blocks = (random.random((min(1000, options.cells - start), GENES), np.float32) < chances for start in range(0, options.cells, 1000))
    counts = sp.vstack([sp.csr_matrix(block) for block in blocks], format="csr").astype(np.float32)
    counts.data = random.geometric(0.6, counts.nnz).astype(np.float32)
    barcodes = ["".join(letters) + "-1" for letters in random.choice(list("ACGT"), (options.cells, 24))]
    return ad.AnnData(counts, obs=pd.DataFrame(index=barcodes), var=pd.DataFrame(index=[f"GENE{i}" for i in range(GENES)]))


def dense() -> ad.AnnData:
    narrow = sample()[:, np.argsort(sample().X.getnnz(axis=0))[-DENSE_GENES:]]
    return ad.AnnData(narrow.X.toarray(), obs=narrow.obs, var=narrow.var)


def write_plain_folder(path: Path) -> None:
    path.mkdir()
    scipy.io.mmwrite(path / "matrix.mtx", sample().X.T.astype(np.int32))
    (path / "barcodes.tsv").write_text("".join(f"{cell}\n" for cell in sample().obs_names))
    (path / "genes.tsv").write_text("".join(f"{gene}\t{gene}\n" for gene in sample().var_names))


def write_gzipped_folder(path: Path) -> None:
    path.mkdir()
    for name in ("matrix.mtx", "barcodes.tsv"):
        with (prepared("folder") / name).open("rb") as plain, gzip.open(path / f"{name}.gz", "wb", 6) as packed:
            shutil.copyfileobj(plain, packed)
    features = (prepared("folder") / "genes.tsv").read_text().replace("\n", "\tGene Expression\n")
    (path / "features.tsv.gz").write_bytes(gzip.compress(features.encode()))


def write_cell_ranger(path: Path) -> None:
    counts, genes = sample().X, np.array(list(sample().var_names), "S")
    with h5py.File(path, "w") as file:
        group = file.create_group("matrix")
        for key, kind in {"data": np.int32, "indices": np.int64, "indptr": np.int64}.items():
            array = getattr(counts, key).astype(kind)
            group.create_dataset(key, data=array, chunks=(80_000,), maxshape=(None,), compression="gzip", shuffle=True)
        group["shape"], group["barcodes"] = counts.shape[::-1], np.array(list(sample().obs_names), "S")
        group["features/id"] = group["features/name"] = genes
        group["features/feature_type"], group["features/genome"] = np.full(GENES, b"Gene Expression"), np.full(GENES, b"GRCh38")


def write_loom(path: Path) -> None:
    data = dense()
    with h5py.File(path, "w") as file:
        file.create_dataset("matrix", data=data.X.T, chunks=(64, 64), compression="gzip", compression_opts=2)
        file["row_attrs/Gene"], file["col_attrs/CellID"] = np.array(list(data.var_names), "S"), np.array(list(data.obs_names), "S")


def read_loom(path: Path) -> ad.AnnData:
    """The least that Scanpy does through loompy, which need not be installed."""
    with h5py.File(path) as file:
        return ad.AnnData(sp.csr_matrix(file["matrix"][:].T))


def write_csc(path: Path) -> None:
    ad.AnnData(sample().X.tocsc(), obs=sample().obs, var=sample().var).write_h5ad(path)


FORMATS: dict[str, tuple[Callable[[Path], object], Callable[[Path], ad.AnnData]]] = {
    "folder": (write_plain_folder, sc.read_10x_mtx),
    "gzipped-folder": (write_gzipped_folder, sc.read_10x_mtx),
    "cell-ranger.h5": (write_cell_ranger, sc.read_10x_h5),
    "csr.h5ad": (lambda path: sample().write_h5ad(path), sc.read_h5ad),
    "csr-gzip.h5ad": (lambda path: sample().write_h5ad(path, compression="gzip"), sc.read_h5ad),
    "csc.h5ad": (write_csc, sc.read_h5ad),
    "dense.h5ad": (lambda path: dense().write_h5ad(path), sc.read_h5ad),
    "dense.loom": (write_loom, read_loom),
    "dense.csv": (lambda path: dense().to_df().astype(np.int32).to_csv(path), sc.read_csv),
}


def prepared(name: str) -> Path:
    if not (folder / name).exists():
        FORMATS[name][0](folder / name)
    return folder / name


def time_scanpy(name: str) -> tuple[float, float, int]:
    start, used = time.perf_counter(), time.process_time()
    values = FORMATS[name][1](folder / name).X
    return time.perf_counter() - start, time.process_time() - used, values.nnz if sp.issparse(values) else np.count_nonzero(values)


def time_cellbraid(name: str) -> list[tuple[float, ...]]:
    classes = f"{ROOT}/it/target/test-classes:{ROOT}/ops/target/cellbraid.jar"
    command = ["java", *LAUNCHER_OPTIONS, "-cp", classes, "org.cellbraid.it.bench.ReadBenchmark", str(folder / name), str(RUNS)]
    lines = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()
    return [tuple(map(float, line.split())) for line in lines]


folder.mkdir(parents=True, exist_ok=True)
names = [prepared(name).name for name in options.only or FORMATS]
sample.cache_clear()
print("| Format | Non-zeros | Scanpy, s (CPU) | Cellbraid, s (CPU) | First read, s (CPU) | Times as fast |\n|---|---|---|---|---|---|")
for name in names:
    theirs, ours = min(time_scanpy(name) for _ in range(RUNS)), time_cellbraid(name)
    assert ours[0][2] == theirs[2], f"{name}: the readers disagree"
    times = " | ".join(f"{wall:.2f} ({cpu:.2f})" for wall, cpu, _ in (theirs, min(ours), ours[0]))
    print(f"| {name} | {theirs[2]:,} | {times} | {theirs[0] / min(ours)[0]:.1f} |", flush=True)
