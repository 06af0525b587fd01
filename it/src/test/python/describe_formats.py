"""Prints the cells, features and sum of each matrix under a folder, as Scanpy, anndata and mudata read them."""

import json
import sys
import warnings
from pathlib import Path

import anndata as ad
import h5py
import mudata
import numpy as np
import scanpy as sc

warnings.simplefilter("ignore")


def read(path: Path) -> list[ad.AnnData]:
    if path.is_dir():
        return [sc.read_10x_mtx(path, gex_only=False)]
    if path.suffix == ".h5":
        return [sc.read_10x_h5(path, gex_only=False)]
    if path.suffix == ".h5mu":
        return list(mudata.read_h5mu(path).mod.values())
    if path.suffix == ".loom":
        # Scanpy needs loompy for this, and gives the same matrix.
        return [ad.AnnData(h5py.File(path)["matrix"][:].T)]
    return [ad.read_h5ad(path)] if path.suffix == ".h5ad" else []


def describe(path: Path) -> dict[str, float]:
    matrices = [data.X for data in read(path) if data.X is not None]
    if not matrices:
        return {}
    total = sum(float(matrix.astype(np.float64).sum()) for matrix in matrices)
    return {"cells": matrices[0].shape[0], "features": sum(matrix.shape[1] for matrix in matrices), "sum": total}


print(json.dumps({str(path): describe(path) for path in sorted(Path(sys.argv[1]).glob("*/*"))}))
