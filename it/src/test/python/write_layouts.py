"""Writes one RNA and ATAC data set again in every layout and spelling that users bring.

    python write_layouts.py RNA.h5ad ATAC.h5ad GENES.gtf.gz OUT

Each way of writing it is a line of OUT/layouts.tsv: its name, the two inputs, and the annotation if it needs one.
OUT/linked.h5ad, whose matrix is in another file, is to be refused.
"""

import gzip
import shutil
import struct
import sys
import warnings
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import anndata as ad
import h5py
import mudata
import numpy as np
import pandas as pd
import scipy.io
import scipy.sparse as sp

warnings.simplefilter("ignore")
rna_path, atac_path, gtf_path, out = (Path(argument) for argument in sys.argv[1:])
rna, atac = ad.read_h5ad(rna_path), ad.read_h5ad(atac_path)
rna.obs, atac.obs = rna.obs[[]], atac.obs[[]]
rna.X, atac.X = rna.X.astype(np.float32), atac.X.astype(np.float32)
genes = pd.read_csv(gtf_path, sep="\t", header=None, usecols=[0, 3, 4, 6, 8], names=["chrom", "start", "end", "strand", "text"])
genes[["id", "symbol"]] = genes.text.str.extract(r'gene_id "(.*?)".*gene_name "(.*?)"')
genes["site"] = genes.start.where(genes.strand == "+", genes.end)
own = genes.drop_duplicates("symbol").set_index("symbol").reindex(rna.var_names)
ids = own.id.fillna(rna.var_names.to_series()).tolist()
peaks = atac.var_names.str.extract(r"(?P<chrom>.*):(?P<start>\d+)-(?P<end>\d+)").astype({"start": int, "end": int})
layouts: list[str] = []


def record(name: str, rna_input: Path = rna_path, atac_input: Path = atac_path, annotation: Path | str = gtf_path) -> None:
    layouts.append(f"{name}\t{rna_input}\t{atac_input}\t{annotation}")


def at(name: str) -> Path:
    path = out / name
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def text(name: str, lines: Iterable[str]) -> Path:
    content = "".join(line + "\n" for line in lines).encode()
    at(name).write_bytes(gzip.compress(content, 1) if name.endswith(".gz") else content)
    return at(name)


def h5ad(name: str, data: ad.AnnData, compression: str | None = None) -> Path:
    data.write_h5ad(at(name), compression=compression)
    return at(name)


def changed(data: ad.AnnData, values: object = None, features: Iterable[str] | None = None) -> ad.AnnData:
    index = data.var_names if features is None else list(features)
    return ad.AnnData(data.X if values is None else values, obs=data.obs, var=pd.DataFrame(index=index))


def logged(data: ad.AnnData) -> sp.csr_matrix:
    depths = np.asarray(data.X.sum(axis=1)).ravel()
    return sp.csr_matrix(sp.diags(np.median(depths) / depths) @ data.X).log1p()


def folder(stem: str, values: sp.spmatrix, cells: Iterable[str], name: str, features: Iterable[str], ending: str = "") -> Path:
    matrix = at(f"{stem}matrix.mtx{ending}")
    with gzip.open(matrix, "wb", 1) if ending else matrix.open("wb") as file:
        whole = not np.any(values.data % 1)
        scipy.io.mmwrite(file, values.T.astype(int if whole else float), comment="metadata_json: {}")
    text(f"{stem}barcodes.tsv{ending}", cells)
    text(f"{stem}{name}{ending}", features)
    return matrix.parent


def hdf5(name: str, group: str, values: sp.csr_matrix, lists: dict[str, Iterable[str]], index: type) -> Path:
    with h5py.File(at(name), "w") as file:
        numbers = {"data": values.data.astype(np.int32), "indices": values.indices.astype(index), "indptr": values.indptr.astype(index)}
        for key, array in numbers.items():
            file.create_dataset(f"{group}/{key}", data=array, compression="gzip", compression_opts=1, shuffle=True)
        file[f"{group}/shape"] = np.array(values.shape[::-1], np.int32)
        for key, names in lists.items():
            file[f"{group}/{key}"] = np.array(list(names), "S")
    return at(name)


def peak_ties() -> Iterator[tuple[int, str, int, str]]:
    """Cell Ranger's rule: the promoters that a peak meets, else the nearest start site within 200 kb; and the bodies."""
    for chrom, here in peaks.groupby("chrom", sort=False):
        near = genes[genes.chrom == chrom]
        site, start, end = near.site.to_numpy(), near.start.to_numpy(), near.end.to_numpy()
        symbols, sign = near.symbol.to_numpy(), np.where(near.strand == "+", 1, -1)
        for peak in here.itertuples() if len(near) else ():
            distance = sign * (np.maximum(peak.start - site, 0) + np.minimum(peak.end - site, 0))
            promoter = (distance >= -1000) & (distance <= 100)
            yield from ((peak.Index, symbols[g], distance[g], "promoter") for g in np.flatnonzero(promoter))
            inside = (start <= peak.end) & (end >= peak.start) & ~promoter
            yield from ((peak.Index, symbols[g], 0, "distal") for g in np.flatnonzero(inside))
            nearest = np.abs(distance).argmin()
            if not promoter.any() and not inside[nearest] and abs(distance[nearest]) <= 200_000:
                yield peak.Index, symbols[nearest], distance[nearest], "distal"


def cell_ranger() -> None:
    typed = [f"{i}\t{symbol}\tGene Expression" for i, symbol in zip(ids, rna.var_names)]
    folder("v3/outs/filtered_feature_bc_matrix/", rna.X, rna.obs_names, "features.tsv", typed, ".gz")
    record("outs with a matrix folder", out / "v3/outs")
    record("old matrix folder", folder("v2/", rna.X, rna.obs_names, "genes.tsv", rna.var_names))
    record("GEO prefix", folder("geo/GSM1_pbmc_", rna.X, rna.obs_names, "features.tsv", typed, ".gz"))
    shared = rna.X.copy()
    shared.data[::10] += 0.25
    folder("star/Solo.out/Gene/filtered/", shared, rna.obs_names, "features.tsv", typed)
    record("STARsolo with fractions", out / "star")
    record("HDF5 v2", hdf5("v2.h5", "GRCh38", rna.X, {"barcodes": rna.obs_names, "genes": ids, "gene_names": rna.var_names}, np.int64))
    empties = sp.random(20_000, rna.n_vars, density=2 / rna.n_vars, format="csr", random_state=0, data_rvs=np.ones)
    barcodes = [*rna.obs_names, *(f"EMPTY{i}" for i in range(empties.shape[0]))]
    record("unfiltered", folder("droplets/", sp.vstack([rna.X, empties]), barcodes, "features.tsv", typed))


def atac_and_arc() -> None:
    ties = pd.DataFrame(peak_ties(), columns=["place", "gene", "distance", "peak_type"])
    arc2 = peaks.join(ties.set_index("place")).fillna({"peak_type": "intergenic"}).astype({"distance": "Int64"})
    arc1 = ties.astype(str).groupby(ties.place).agg(";".join).drop(columns="place")
    arc1.index = pd.Index(atac.var_names[arc1.index].str.replace("[:-]", "_", regex=True), name="peak")
    bed = ["# id=sample", *peaks.to_csv(sep="\t", header=False, index=False).splitlines()]
    folder("atac/outs/filtered_peak_bc_matrix/", atac.X, atac.obs_names, "peaks.bed", bed)
    arc2.to_csv(at("atac/outs/peak_annotation.tsv"), sep="\t", index=False)
    record("Cell Ranger ATAC", atac_input=out / "atac/outs")
    record("Cell Ranger ATAC, own annotation", atac_input=out / "atac/outs", annotation="")

    # The sets' barcodes differ, so each barcode has counts of one modality.
    both, cells = sp.block_diag([rna.X, atac.X], format="csr"), [*rna.obs_names, *atac.obs_names]
    sites = ["NA" if pd.isna(gene.site) else f"{gene.chrom}:{int(gene.site) - 1}-{int(gene.site)}" for gene in own.itertuples()]
    features = pd.DataFrame({
        "id": [*ids, *atac.var_names],
        "name": [*rna.var_names, *atac.var_names],
        "feature_type": ["Gene Expression"] * rna.n_vars + ["Peaks"] * atac.n_vars,
        "interval": [*sites, *atac.var_names],
    })
    lists = {"barcodes": cells} | {f"features/{column}": features[column] for column in features}
    hdf5("arc2/outs/filtered_feature_bc_matrix.h5", "matrix", both, lists, np.uint32)
    arc2.to_csv(at("arc2/outs/atac_peak_annotation.tsv"), sep="\t", index=False)
    record("ARC 2 HDF5", out / "arc2/outs", out / "arc2/outs")
    record("ARC 2 HDF5, own annotation", out / "arc2/outs", out / "arc2/outs", "")
    rows = features.id + "\t" + features.name + "\t" + features.feature_type + "\t" + features.interval.str.replace("[:-]", "\t", regex=True)
    matrix = folder("arc1/outs/filtered_feature_bc_matrix/", both, cells, "features.tsv", rows, ".gz")
    arc1.to_csv(at("arc1/outs/atac_peak_annotation.tsv"), sep="\t")
    record("ARC 1 folder, own annotation", matrix, matrix, "")
    alone = Path(shutil.copy(out / "arc2/outs/filtered_feature_bc_matrix.h5", at("alone/arc.h5")))
    record("ARC 2 HDF5 alone, own annotation", alone, alone, "")


def block_gzip(content: bytes) -> bytes:
    blocks = [content[start : start + 60_000] for start in range(0, len(content), 60_000)]
    packed = [(zlib.compress(block, 1 if block else 6, wbits=-15), block) for block in [*blocks, b""]]
    head = bytes.fromhex("1f8b08040000000000ff060042430200")
    return b"".join(head + struct.pack("<H", len(p) + 25) + p + struct.pack("<II", zlib.crc32(b), len(b)) for p, b in packed)


def fragments() -> None:
    entries = atac.X.tocoo()
    times = entries.data.astype(int)
    chosen = peaks.iloc[np.repeat(entries.col, times)]
    middle = np.random.default_rng(0).integers(chosen.start, chosen.end)
    table = pd.DataFrame({"chrom": chosen.chrom, "start": middle - 40, "end": middle + 40})
    table = table.assign(barcode=atac.obs_names[np.repeat(entries.row, times)], count=1, strand="+")
    content = block_gzip(b"# id=sample\n" + table.sort_values(["chrom", "start"]).to_csv(sep="\t", header=False, index=False).encode())
    for name in ("listed", "bare"):
        at(f"{name}/fragments.tsv.gz").write_bytes(content)
    text("listed/barcodes.tsv", atac.obs_names)
    peaks.to_csv(at("listed/peaks.bed"), sep="\t", header=False, index=False)
    record("fragments with lists", atac_input=out / "listed/fragments.tsv.gz")
    record("fragments alone", atac_input=out / "bare/fragments.tsv.gz")


def annotated_data() -> None:
    record("dense", h5ad("dense.h5ad", changed(rna, rna.X.toarray().astype(np.uint16))))
    record("dense in chunks", h5ad("chunks.h5ad", changed(rna, rna.X.toarray().astype(np.float64)), "lzf"))
    record("CSC", h5ad("csc.h5ad", changed(rna, rna.X.tocsc().astype(np.int64)), "gzip"))
    record("transposed AnnData", atac_input=h5ad("transposed.h5ad", atac.T.copy()))
    record("log-normalised", h5ad("logged.h5ad", changed(rna, logged(rna))))
    layered, with_raw, without = changed(rna, logged(rna)), changed(rna, logged(rna))[:, :100].copy(), rna.copy()
    layered.layers["counts"] = without.layers["counts"] = rna.X
    with_raw.raw, without.X = rna, None
    for name, data in {"layer": layered, "raw": with_raw, "layer and no X": without}.items():
        record(f"counts in {name}", h5ad(f"{name}.h5ad", data))
    ad.settings.allow_write_nullable_strings = True
    nullable = rna.copy()
    nullable.obs_names = nullable.obs_names.astype("string")
    record("nullable strings", h5ad("nullable.h5ad", nullable))
    halves = sp.csr_matrix((np.repeat(rna.X.data / 2, 2), np.repeat(rna.X.indices, 2), rna.X.indptr * 2), rna.shape)
    for start, end in zip(halves.indptr, halves.indptr[1:]):
        halves.data[start:end], halves.indices[start:end] = halves.data[start:end][::-1], halves.indices[start:end][::-1]
    with h5py.File(at("old.h5ad"), "w") as file:
        file["X/data"], file["X/indices"], file["X/indptr"] = halves.data, halves.indices, halves.indptr
        file["X"].attrs.update(h5sparse_format="csr", h5sparse_shape=rna.shape)
        for key, names in {"obs": rna.obs_names, "var": rna.var_names}.items():
            file[key] = np.rec.fromarrays([np.array(list(names), "S")], names="index")
    record("old AnnData, unsorted and repeated indices", at("old.h5ad"))
    mudata.MuData({"rna": rna.copy(), "atac": atac.copy()}).write(at("both.h5mu"))
    record("MuData", at("both.h5mu"), at("both.h5mu"))
    with h5py.File(at("rna.loom"), "w") as file:
        file.create_dataset("matrix", data=rna.X.T.toarray(), chunks=(64, 64), compression="gzip", compression_opts=1)
        file["row_attrs/Gene"], file["col_attrs/CellID"] = np.array(list(rna.var_names), "S"), np.array(list(rna.obs_names), "S")
    record("Loom", at("rna.loom"))
    with h5py.File(h5ad("linked.h5ad", rna), "a") as file:
        del file["X"]
        file["X"] = h5py.ExternalLink(str(at("dense.h5ad")), "X")


def spellings() -> None:
    for name, form in {"dashes": "{0}-{1}-{2}", "underscores": "{0}_{1}_{2}", "genome prefix": "GRCh38-{0}:{1}-{2}"}.items():
        names = [form.format(*peak) for peak in peaks.itertuples(index=False)]
        record(f"peaks with {name}", atac_input=h5ad(f"{name}.h5ad", changed(atac, features=names)))
    scaffolds = [f"KI27072{i}.1_random:100-600" for i in range(5)]
    wider = changed(atac, sp.hstack([atac.X, atac.X[:, :5]], format="csr"), [*atac.var_names.str.removeprefix("chr"), *scaffolds])
    record("peaks without chr, and scaffolds", atac_input=h5ad("scaffolds.h5ad", wider))
    versions = [f"{i}.7" if i.startswith("ENS") else i for i in ids]
    for name, names in {"identifiers": ids, "versioned identifiers": versions, "lower case": rna.var_names.str.lower()}.items():
        record(f"genes in {name}", h5ad(f"{name}.h5ad", changed(rna, features=names)))
    record("genes in another order", h5ad("order.h5ad", rna[:, ::-1].copy()))
    doubled = changed(rna, sp.hstack([rna.X, sp.csr_matrix((rna.n_obs, 50))], format="csr"), [*rna.var_names, *rna.var_names[:50]])
    record("duplicate symbols, and no counts", h5ad("doubled.h5ad", doubled))


def tables() -> None:
    lines = rna.to_df().astype(int).to_csv().splitlines()
    record("pandas CSV", text("pandas.csv.gz", lines))
    header, *rows = rna.to_df().astype(int).T.to_csv(sep="\t").splitlines()
    quoted = ['"' + row.replace("\t", '"\t', 1) for row in rows]
    record("R table, transposed", text("r.tsv", ["\t".join(f'"{cell}"' for cell in header.split("\t")[1:]), *quoted]))
    sheet = [lines[0].replace(",", ";"), *(line.replace(",", ";").replace(";1;", ";1,0;") for line in lines[1:])]
    record("spreadsheet", text("sheet.csv", [line + "\r" for line in ["\ufeffCounts, run 7;;", ";;", *sheet, ";;"]]))


def annotations() -> None:
    forms: dict[str, Callable[..., str]] = {
        "ensembl.gff3": lambda g: f"{g.chrom[3:]}\te\tgene\t{g.start}\t{g.end}\t.\t{g.strand}\t.\tID=gene:{g.id};Name={g.symbol}",
        "genes.bed": lambda g: f"{g.chrom}\t{g.start - 1}\t{g.end}\t{g.symbol}\t0\t{g.strand}",
        "exons.gtf.gz": lambda g: "\n".join(f"{g.chrom}\tr\texon\t{p}\t{p}\t.\t{g.strand}\t.\t{g.text}" for p in (g.start, g.end)),
    }
    for name, form in forms.items():
        record(name, annotation=text(name, ["##version 3", *map(form, genes.itertuples())]))


for write in (cell_ranger, atac_and_arc, fragments, annotated_data, spellings, tables, annotations):
    write()
text("layouts.tsv", ["name\trna\tatac\tannotation", *layouts])
