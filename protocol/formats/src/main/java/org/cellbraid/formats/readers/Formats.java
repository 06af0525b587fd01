package org.cellbraid.formats.readers;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import org.cellbraid.formats.blocks.Refusal;
import org.cellbraid.formats.contents.Contents;
import org.cellbraid.formats.contents.Layout;
import org.cellbraid.formats.contents.ReadOptions;
import org.cellbraid.formats.hdf5.Hdf5Node;
import org.cellbraid.formats.text.TextFiles;
import org.cellbraid.formats.text.UserFiles;

/** Hands a layout to the reader of its format. */
public final class Formats {
    private static final Pattern HDF5 = Pattern.compile(".*\\.(h5|hdf5|h5ad|h5mu|loom)");
    private static final Pattern ELSEWHERE =
            Pattern.compile(".*\\.(rds|rdata|rda|h5seurat|qs|xlsx?|zip|tar|tgz|npz|bam|parquet)");
    private static final Pattern ANNOTATION = Pattern.compile(".*\\.(gtf|gff3?)");

    private Formats() {}

    /** Adds the layout's matrices to the contents, and gives the format's name. */
    public static String read(Layout layout, ReadOptions options, Contents contents) {
        return UserFiles.read(layout.main(), () -> {
            Path file = layout.main();
            String name = TextFiles.plainName(file);
            if (ELSEWHERE.matcher(name).matches()) {
                throw new Refusal(
                        "this format cannot be read; unpack it, or export it as a matrix folder, an .h5ad file or a CSV table");
            }
            if (ANNOTATION.matcher(name).matches()) {
                throw new Refusal("it holds no matrix but a gene annotation; give it with --annotation");
            }
            if (Layout.isMatrixMarket(file)) {
                MatrixMarketReader.read(layout, contents);
                return "matrix folder";
            }
            Optional<Hdf5Node> root = Hdf5Node.root(contents.open(file));
            if (root.isPresent()) {
                return readHdf5(file, root.get(), options, contents);
            }
            if (HDF5.matcher(name).matches() || (name.endsWith(".npy") && TextFiles.isGzipped(file))) {
                throw TextFiles.isGzipped(file)
                        ? new Refusal("it cannot be read while it is gzipped; decompress it with gunzip")
                        : Refusal.damaged("it does not start as an HDF5 file does");
            }
            if (name.endsWith(".npy")) {
                NpyReader.read(file, options, contents);
                return "NumPy array";
            }
            if (FragmentsReader.recognises(file)) {
                FragmentsReader.read(layout, options, contents);
                return "fragments";
            }
            TableReader.read(file, options, contents);
            return "table";
        });
    }

    private static String readHdf5(Path file, Hdf5Node root, ReadOptions options, Contents contents)
            throws IOException {
        if (root.find("mod").isPresent()) {
            AnnDataReader.readModalities(file, root.get("mod"), options, contents);
            return "MuData";
        }
        if (root.find("obs").isPresent()) {
            new AnnDataReader(file, root, contents).read(options, "");
            return "AnnData";
        }
        if (root.find("row_attrs").isPresent()) {
            LoomReader.read(file, root, options, contents);
            return "Loom";
        }
        CellRangerReader.read(file, root, options, contents);
        return "10x HDF5";
    }
}
