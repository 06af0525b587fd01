"""One random sample in each matrix format, with the way in which Scanpy reads it."""
from __future__ import annotations

import gzip
import shutil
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

CELLS, GENES, GENES_IN_A_CELL = 20_000, 30_000, 2_000

# The dense formats hold only the commonest genes.
DENSE_GENES = 2_000

warnings.simplefilter("ignore")


@cache
def sample() -> ad.AnnData:
    random = np.random.default_rng(0)
    chances = random.lognormal(sigma=1.5, size=GENES).astype(np.float32)
    chances *= 1.15 * GENES_IN_A_CELL / chances.sum()
    blocks = (random.random((min(1000, CELLS - start), GENES), np.float32) < chances for start in range(0, CELLS, 1000))
    counts = sp.vstack([sp.csr_matrix(block) for block in blocks], format="csr").astype(np.float32)
    counts.data = random.geometric(0.6, counts.nnz).astype(np.float32)
    barcodes = ["".join(letters) + "-1" for letters in random.choice(list("ACGT"), (CELLS, 24))]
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
        with (prepared(path.with_name("folder")) / name).open("rb") as plain, gzip.open(path / f"{name}.gz", "wb", 6) as packed:
            shutil.copyfileobj(plain, packed)
    features = (prepared(path.with_name("folder")) / "genes.tsv").read_text().replace("\n", "\tGene Expression\n")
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


def prepared(path: Path) -> Path:
    """Writes the format that the path is named after, unless it is there."""
    if not path.exists():
        FORMATS[path.name][0](path)
    return path
