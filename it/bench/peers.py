"""The Python peers' side of the benchmark: peers.py read|reduce|tables|gromov ARGUMENTS."""
from __future__ import annotations

import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd

NEIGHBORS = 50
EPSILON = 0.01
ROUNDS = 20


def read(file: str, runs: str) -> None:
    """Writes the file if it is missing, then reads it some times, and prints for each its seconds and non-zeros."""
    import scipy.sparse
    from formats import FORMATS, prepared

    path = prepared(Path(file))
    for _ in range(int(runs)):
        started = time.perf_counter()
        values = FORMATS[path.name][1](path).X
        print(time.perf_counter() - started, values.nnz if scipy.sparse.issparse(values) else np.count_nonzero(values))


def reduce(*files: str) -> None:
    """Scanpy's usual way from counts to principal components."""
    import anndata
    import scanpy

    cells = anndata.concat([anndata.read_h5ad(file) for file in files])
    scanpy.pp.normalize_total(cells)
    scanpy.pp.log1p(cells)
    scanpy.pp.highly_variable_genes(cells, n_top_genes=3000)
    scanpy.pp.pca(cells, n_comps=48)


def tables(data: str, out: str) -> None:
    """The same 4,000 cells of a paired set in both modalities, reduced to 30 dimensions by PCA and LSI, in unrelated order."""
    import anndata
    import scanpy
    from sklearn.feature_extraction.text import TfidfTransformer

    truth = pd.read_csv(Path(data, "truth.tsv"), sep="\t")
    chosen = truth[truth["pair"].isin(truth["pair"].drop_duplicates().sample(4000, random_state=0))]
    for modality in ("rna", "atac"):
        cells = anndata.read_h5ad(Path(data, f"{modality}.h5ad"))
        cells.X = cells.X.astype(np.float32)
        if modality == "rna":
            scanpy.pp.normalize_total(cells)
            scanpy.pp.log1p(cells)
        else:
            cells.X = TfidfTransformer(sublinear_tf=True).fit_transform(cells.X)
        scanpy.pp.pca(cells, n_comps=30)
        table = pd.DataFrame(cells.obsm["X_pca"], index=cells.obs_names, columns=[f"dim{i + 1}" for i in range(30)])
        table[table.index.isin(chosen.loc[chosen["modality"] == modality, "cell"])].to_csv(Path(out, f"{modality}.tsv"), sep="\t")


def hop_distances(points: np.ndarray) -> np.ndarray:
    from scipy.sparse.csgraph import shortest_path
    from sklearn.neighbors import kneighbors_graph

    hops = shortest_path(kneighbors_graph(points, NEIGHBORS, metric="correlation"), directed=False, unweighted=True)
    longest = hops[np.isfinite(hops)].max()
    return np.minimum(hops, longest) / longest


def gromov(folder: str) -> None:
    """POT's entropic Gromov-Wasserstein. Leaves its distances and its projection; prints the solver's seconds and objective."""
    import ot

    rna, atac = (pd.read_csv(Path(folder, f"{name}.tsv"), sep="\t", index_col=0) for name in ("rna", "atac"))
    left, right = (table.to_numpy() / np.linalg.norm(table.to_numpy(), axis=1, keepdims=True) for table in (rna, atac))
    distances = hop_distances(left), hop_distances(right)
    started = time.perf_counter()
    coupling, log = ot.gromov.entropic_gromov_wasserstein(*distances, epsilon=EPSILON, max_iter=ROUNDS, log=True)
    print(time.perf_counter() - started, log["gw_dist"])
    for name, matrix in zip(("rna", "atac"), distances):
        matrix.astype("<f4").tofile(Path(folder, f"{name}.distances"))
    projected = coupling.T @ left / coupling.sum(axis=0)[:, None]
    embedding = pd.DataFrame(np.vstack([left, projected]), columns=rna.columns)
    embedding.insert(0, "cell", [*rna.index, *atac.index])
    embedding.insert(0, "sample", "all")
    embedding.insert(0, "modality", ["rna"] * len(rna) + ["atac"] * len(atac))
    Path(folder, "pot").mkdir(exist_ok=True)
    embedding.to_csv(Path(folder, "pot", "embedding.tsv"), sep="\t", index=False)


if __name__ == "__main__":
    {"read": read, "reduce": reduce, "tables": tables, "gromov": gromov}[sys.argv[1]](*sys.argv[2:])
