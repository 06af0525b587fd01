package org.cellbraid.formats.readers;

import static org.cellbraid.formats.contents.ReadOptions.MAIN_LAYER;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cellbraid.formats.blocks.Compressed;
import org.cellbraid.formats.blocks.Refusal;
import org.cellbraid.formats.blocks.Stored;
import org.cellbraid.formats.blocks.Transposed;
import org.cellbraid.formats.contents.Contents;
import org.cellbraid.formats.contents.Features;
import org.cellbraid.formats.contents.Modalities;
import org.cellbraid.formats.contents.ReadOptions;
import org.cellbraid.formats.hdf5.Hdf5Node;
import org.cellbraid.formats.hdf5.Hdf5Sparse;
import org.cellbraid.solvers.intake.ValueCheck;

/** Reads an AnnData, alone in an {@code .h5ad} file or as a modality of an {@code .h5mu} file. */
record AnnDataReader(Path file, Hdf5Node root, Contents contents) {
    private static final String RAW = "raw";
    private static final List<String> COUNTS = List.of("counts", "raw_counts", "count", RAW);

    static void readModalities(Path file, Hdf5Node group, ReadOptions options, Contents contents) throws IOException {
        List<String> wanted = group.names().stream()
                .filter(name -> options.wants(Modalities.canonical(name)))
                .toList();
        for (String name : wanted.isEmpty() ? group.names() : wanted) {
            String modality = Modalities.canonical(name);
            new AnnDataReader(file, group.get(name), contents)
                    .read(options.modality().isEmpty() ? options.of(modality) : options, modality);
        }
    }

    /** @param modality empty if the features are to tell */
    void read(ReadOptions given, String modality) throws IOException {
        DataFrame obs = new DataFrame(root.get("obs"), root);
        List<String> rows = obs.index();
        DataFrame var = new DataFrame(root.get("var"), root);
        List<String> columns = var.index();
        Features own = features(var, columns, modality);
        ReadOptions options = given.modality().isEmpty() && own.parts().size() == 1
                ? given.of(own.parts().get(0).modality())
                : given;
        Optional<String> key = options.get(ReadOptions.OBSM);
        if (key.isPresent()) {
            Stored stored = stored(root.find("obsm/" + key.get())
                    .orElseThrow(() -> lacks("obsm entry '" + key.get() + "'", "--obsm", namesIn("obsm"))));
            add(
                    obs,
                    rows,
                    Features.of(own.parts().get(0).modality(), DefaultNames.coordinates(stored.columns())),
                    stored,
                    List.of());
            return;
        }
        List<String> notes = new ArrayList<>();
        String layer = options.get(ReadOptions.LAYER).isPresent()
                ? options.get(ReadOptions.LAYER).get()
                : choose(notes);
        Stored stored = stored(find(layer).orElseThrow(() -> lacks("matrix '" + layer + "'", "--layer", layers())));
        Optional<Hdf5Node> rawVar = root.first("raw/var", "raw.var");
        if (layer.equals(RAW) && root.find("layers/raw").isEmpty() && rawVar.isPresent()) {
            DataFrame frame = new DataFrame(rawVar.get(), root);
            add(obs, rows, features(frame, frame.index(), modality), stored, notes);
        } else if (Orientation.isSurelyTransposed(rows, columns)) {
            notes.add("obs names features and var names cells, so the matrix is transposed");
            contents.add(new Contents.Matrix(
                    file,
                    columns,
                    var.categories(columns.size()),
                    features(obs, rows, modality),
                    notes,
                    contents.byCell(stored, false, columns.size(), rows.size())));
        } else {
            add(obs, rows, own, stored, notes);
        }
    }

    private void add(DataFrame obs, List<String> cells, Features features, Stored stored, List<String> notes)
            throws IOException {
        contents.add(new Contents.Matrix(
                file,
                cells,
                obs.categories(cells.size()),
                features,
                notes,
                contents.byCell(stored, true, cells.size(), features.count())));
    }

    /** X, unless it holds no counts and a layer or {@code raw} does. */
    private String choose(List<String> notes) throws IOException {
        Optional<Hdf5Node> main = find(MAIN_LAYER);
        List<String> others =
                COUNTS.stream().filter(layer -> find(layer).isPresent()).toList();
        if (main.isPresent() && (others.isEmpty() || holdsCounts(main.get()))) {
            return MAIN_LAYER;
        }
        for (String layer : others) {
            if (holdsCounts(find(layer).orElseThrow())) {
                notes.add("X holds no counts, so '%s' is read instead; --layer X overrules this".formatted(layer));
                if (main.isPresent()) {
                    contents.markSubstituted();
                }
                return layer;
            }
        }
        if (main.isEmpty()) {
            throw new Refusal("it holds no matrix X; "
                    + (layers().isEmpty() && namesIn("obsm").isEmpty()
                            ? "save it again with one"
                            : "choose among %s with --layer, or among %s with --obsm"
                                    .formatted(layers(), namesIn("obsm"))));
        }
        return MAIN_LAYER;
    }

    private static boolean holdsCounts(Hdf5Node matrix) throws IOException {
        return ValueCheck.areWholeCounts(stored(matrix).glimpse());
    }

    /** An absent X may be written as a scalar that stands for nothing. */
    private Optional<Hdf5Node> find(String layer) {
        Optional<Hdf5Node> found = switch (layer) {
            case MAIN_LAYER -> root.find(MAIN_LAYER);
            case RAW -> root.first("layers/raw", "raw/X", "raw.X");
            default -> root.find("layers/" + layer);
        };
        return found.filter(node -> node.isGroup() || node.array().rank() > 0);
    }

    private List<String> layers() {
        return Stream.concat(
                        Stream.of(MAIN_LAYER, RAW).filter(name -> find(name).isPresent()), namesIn("layers").stream())
                .toList();
    }

    private List<String> namesIn(String group) {
        return root.find(group).map(Hdf5Node::names).orElse(List.of());
    }

    private static Refusal lacks(String what, String option, List<String> choices) {
        return new Refusal("it has no %s, only %s; give %s MODALITY=NAME to choose for one modality"
                .formatted(what, choices, option));
    }

    /** Symbols are preferred to Ensembl identifiers, as they are in Cell Ranger's files. */
    private Features features(DataFrame var, List<String> index, String modality) throws IOException {
        List<String> symbols = !index.isEmpty() && index.get(0).startsWith("ENS")
                ? var.first("gene_symbols", "gene_symbol", "gene_name", "feature_name", "symbol")
                : List.of();
        List<String> names = symbols.size() != index.size()
                ? index
                : IntStream.range(0, index.size())
                        .mapToObj(i -> symbols.get(i).isEmpty() ? index.get(i) : symbols.get(i))
                        .toList();
        List<String> types = var.first("feature_types");
        boolean fromCellRanger = types.stream()
                .distinct()
                .map(Modalities::canonical)
                .allMatch(type -> Modalities.isKnown(type) || Modalities.isTag(type));
        Features features = modality.isEmpty()
                ? Features.typed(names, fromCellRanger ? types : List.of(), file)
                : Features.of(modality, names);
        List<String> intervals = var.first("interval");
        List<String> ids = intervals.isEmpty() ? List.of() : var.first("gene_ids");
        return features.withStartSites(ids.isEmpty() ? index : ids, intervals);
    }

    private static Stored stored(Hdf5Node node) throws IOException {
        if (node.isArray()) {
            return node.array().matrix();
        }
        if (node.find("indptr").isEmpty()) {
            throw new Refusal(node.path() + " is no matrix; store it as a NumPy array");
        }
        List<String> shape = node.attribute(node.text("shape").isEmpty() ? "h5sparse_shape" : "shape");
        boolean byColumn = (node.text("encoding-type") + node.text("h5sparse_format")).startsWith("csc");
        Compressed stored = Hdf5Sparse.read(
                node, Long.parseLong(shape.get(byColumn ? 1 : 0)), Long.parseLong(shape.get(byColumn ? 0 : 1)));
        return byColumn ? new Transposed(stored) : stored;
    }
}
