package org.cellbraid.formats.samples;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cellbraid.formats.contents.Contents;
import org.cellbraid.formats.contents.Features;
import org.cellbraid.formats.contents.Layout;
import org.cellbraid.formats.contents.Modalities;
import org.cellbraid.formats.contents.ReadOptions;
import org.cellbraid.formats.readers.Formats;
import org.cellbraid.formats.text.UserFiles;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.intake.CheckedSample;
import org.cellbraid.solvers.intake.Intake;

/** What a file or folder holds as it is stored, and what an alignment would make of it. */
public record Inspection(String format, List<String> files, List<Modality> modalities) {
    /**
     * @param use what would be aligned, or why it would be refused
     * @param notes the decisions that a result would report
     */
    public record Modality(
            String name, int cells, int features, long nonzeros, double sum, String use, List<String> notes) {}

    /** Reads the values once and stores nothing. */
    public static Inspection of(Input input, Settings settings) {
        Layout layout = UserFiles.read(input.path(), () -> Layout.of(input.path()));
        List<Modality> stored = new ArrayList<>();
        ReadOptions options = new ReadOptions(settings.options(), input.modality());
        Layout named = layout.passedOver().orElse(layout);
        Pass used = Pass.over(layout, options, settings);
        Pass asStored = used;
        if (used.substituted || layout.passedOver().isPresent()) {
            Map<String, String> main = new HashMap<>(settings.options());
            main.put(ReadOptions.LAYER.name(), ReadOptions.MAIN_LAYER);
            asStored = Pass.over(named, new ReadOptions(main, input.modality()), settings);
        }
        for (Modality modality : asStored.modalities) {
            Modality plan = used.modalities.stream()
                    .filter(other -> other.name.equals(modality.name))
                    .findFirst()
                    .orElse(modality);
            stored.add(new Modality(
                    modality.name,
                    modality.cells,
                    modality.features,
                    modality.nonzeros,
                    modality.sum,
                    plan.use,
                    plan.notes));
        }
        return new Inspection(
                asStored.format, layout.files().stream().map(Path::toString).toList(), stored);
    }

    private record Pass(String format, boolean substituted, List<Modality> modalities) {
        static Pass over(Layout layout, ReadOptions options, Settings settings) {
            try (Contents contents = new Contents()) {
                String format = Formats.read(layout, options, contents);
                List<Modality> modalities = new ArrayList<>();
                for (Contents.Matrix matrix : contents.matrices()) {
                    List<Features.Part> parts = matrix.features().parts();
                    boolean alone = contents.matrices().size() == 1 && parts.size() == 1;
                    Scan scan = new Scan(layout, matrix, parts, alone ? options.modality() : "", List.of());
                    List<Tally> tallies = scan.outlines().stream()
                            .map(outline -> new Tally(
                                    matrix.cells().size(),
                                    outline.part().names().size()))
                            .toList();
                    scan.run(tallies);
                    for (int i = 0; i < parts.size(); i++) {
                        modalities.add(describe(scan.outlines().get(i), tallies.get(i), settings));
                    }
                }
                return new Pass(format, contents.isSubstituted(), modalities);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private static Modality describe(Scan.Outline outline, Tally tally, Settings settings) {
        String use;
        List<String> notes = outline.delivered().notes();
        try {
            outline.matrix().checkNames();
            CheckedSample checked = Intake.check(outline.with("", outline.modality(), tally), settings);
            notes = checked.notes();
            int genes = outline.delivered().genes().size();
            use = Modalities.isTag(outline.modality())
                    ? "left out unless it is named"
                    : "%d cells as %s, %d dropped%s"
                            .formatted(
                                    checked.kept().length,
                                    checked.description(),
                                    checked.dropped().size(),
                                    genes == 0 ? "" : "; it carries the positions of " + genes + " genes");
        } catch (BadInputException e) {
            use = "refused: " + e.getMessage();
        }
        return new Modality(
                outline.modality(), tally.rows(), tally.columns(), tally.entries(), tally.sum(), use, notes);
    }
}
