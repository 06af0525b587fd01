"""Opens a result folder as a Scanpy user does, and checks it against the folder's tables."""

import sys
import warnings
from pathlib import Path

import anndata as ad
import numpy as np
import pandas as pd
import scanpy as sc

folder, rna_path = Path(sys.argv[1]), Path(sys.argv[2])
with warnings.catch_warnings():
    warnings.simplefilter("error")
    aligned = ad.read_h5ad(folder / "aligned.h5ad")
    imputed = ad.read_h5ad(folder / "imputed.h5ad")
cells = pd.read_csv(folder / "cells.tsv", sep="\t").query("status != 'dropped'")
embedding = pd.read_csv(folder / "embedding.tsv", sep="\t").filter(like="dim").to_numpy(np.float32)

assert aligned.obs_names.is_unique
assert list(aligned.obs.columns) == list(cells.columns)
for column in ("modality", "sample", "cluster", "status", "predicted_label", "reason"):
    assert aligned.obs[column].dtype == "category" and not aligned.obs[column].cat.ordered, column
    assert aligned.obs[column].astype(object).fillna("").tolist() == cells[column].fillna("").tolist(), column
assert aligned.obs.cell.tolist() == cells.cell.tolist()
assert np.allclose(aligned.obs.confidence, cells.confidence, atol=1e-3)
assert np.array_equal(aligned.obsm["X_cellbraid"], embedding)
assert aligned.obsm["X_map"].shape == (aligned.n_obs, 2) and aligned.obsm["X_map"].std() > 0
assert aligned.uns["verdict"] == "aligned"

is_rna, matched = (aligned.obs.modality == "rna").to_numpy(), (aligned.obs.status != "unmatched").to_numpy()
coupling = aligned.obsp["coupling"]
assert np.allclose(np.asarray(coupling.sum(axis=1)).ravel(), matched, atol=1e-4)
assert coupling[is_rna][:, is_rna].nnz == 0

# The coupling has as many counterparts as the imputation, so Scanpy's normalisation must give the same values.
rna = ad.read_h5ad(rna_path)
sc.pp.normalize_total(rna)
sc.pp.log1p(rna)
expected = coupling[~is_rna & matched][:, is_rna] @ rna[:, imputed.var_names].X.toarray()
assert imputed.obs_names.tolist() == aligned.obs_names[~is_rna & matched].tolist()
assert np.allclose(imputed.X, expected, rtol=0.02, atol=0.01) and imputed.X.max() > 0

sc.pp.neighbors(aligned, use_rep="X_cellbraid")
assert aligned.obsp["connectivities"].nnz >= aligned.n_obs
aligned.write_h5ad(folder.parent / "saved.h5ad")
