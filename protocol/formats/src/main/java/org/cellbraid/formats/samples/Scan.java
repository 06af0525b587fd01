package org.cellbraid.formats.samples;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.cellbraid.formats.blocks.InOrder;
import org.cellbraid.formats.contents.Contents;
import org.cellbraid.formats.contents.Features;
import org.cellbraid.formats.contents.Layout;
import org.cellbraid.formats.readers.PeakAnnotation;
import org.cellbraid.formats.text.UserFiles;
import org.cellbraid.solvers.genome.Gene;
import org.cellbraid.solvers.input.Delivered;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.intake.Intake;
import org.cellbraid.solvers.matrix.CellMatrix;
import org.cellbraid.solvers.matrix.Indices;
import org.cellbraid.solvers.matrix.SparseRows;

/** One pass over a stored matrix, which hands each modality that is asked for to a destination of its own. */
final class Scan {
    /** Takes a sample's rows: each block is prepared on any core, and the results are appended in order. */
    interface Destination<T> {
        T prepare(int firstCell, SparseRows rows);

        void append(T block);
    }

    /** All of a sample but its values. */
    record Outline(String modality, Features.Part part, Contents.Matrix matrix, Delivered delivered) {
        Sample with(String name, String source, CellMatrix values) {
            return new Sample(
                    modality, name, source, "", matrix.cells(), part.names(), values, matrix.columns(), delivered);
        }
    }

    private final Contents.Matrix matrix;
    private final CheckedBlocks blocks;
    private final List<Outline> outlines;

    /** @param named what the user calls the modality, or empty to keep the file's names */
    Scan(Layout layout, Contents.Matrix matrix, List<Features.Part> parts, String named, List<String> moreNotes) {
        this.matrix = matrix;
        blocks = new CheckedBlocks(matrix, UserFiles.read(matrix.source(), matrix.values()));
        List<String> notes = new ArrayList<>(moreNotes);
        layout.passedOver()
                .ifPresent(raw -> notes.add("it is unfiltered, so the filtered matrix beside it is read instead"));
        notes.addAll(matrix.notes());
        Function<Features.Part, String> modalityOf = part -> named.isEmpty() ? part.modality() : named;
        if (parts.stream().map(modalityOf).allMatch(Intake::isMethylation)) {
            long missing = UserFiles.read(matrix.source(), blocks::fillInMissingValues);
            if (missing > 0) {
                notes.add(missing + " missing values are filled in with the mean of their feature");
            }
        }
        List<Gene> genes = layout.companion(Layout.Companion.PEAK_ANNOTATION)
                .map(file -> PeakAnnotation.genes(file, matrix.features().genes()))
                .orElse(matrix.features().genes());
        outlines = parts.stream()
                .map(part ->
                        new Outline(modalityOf.apply(part), part, matrix, new Delivered(genes, List.copyOf(notes))))
                .toList();
    }

    List<Outline> outlines() {
        return outlines;
    }

    /** @param destinations one for each outline */
    <T> void run(List<? extends Destination<T>> destinations) {
        int features = matrix.features().count();
        List<int[]> targets = outlines.stream()
                .map(outline -> Indices.placesOf(outline.part.places(), features))
                .toList();
        UserFiles.read(matrix.source(), () -> {
            InOrder.<List<T>>run(
                    blocks.count(),
                    block -> {
                        SparseRows rows = blocks.read(block);
                        List<T> prepared = new ArrayList<>();
                        for (int i = 0; i < outlines.size(); i++) {
                            int width = outlines.get(i).part.places().length;
                            prepared.add(destinations
                                    .get(i)
                                    .prepare(
                                            blocks.firstCell(block),
                                            width == features ? rows : rows.mapColumns(targets.get(i), width)));
                        }
                        return prepared;
                    },
                    prepared -> IntStream.range(0, prepared.size())
                            .forEach(i -> destinations.get(i).append(prepared.get(i))));
            return destinations;
        });
    }
}
