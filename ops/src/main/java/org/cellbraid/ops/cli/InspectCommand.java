package org.cellbraid.ops.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.cellbraid.formats.samples.Input;
import org.cellbraid.formats.samples.Inspection;
import org.cellbraid.formats.settings.SettingsReader;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Says what a file or folder holds, and what an alignment would do with it.")
@SuppressWarnings("NullAway.Init")
final class InspectCommand implements Callable<Integer> {
    @Parameters(paramLabel = "PATH", description = "A PATH, or MODALITY=PATH.")
    private String input;

    @Option(names = "--json", description = "Prints JSON.")
    private boolean json;

    @Mixin
    private SettingsOptions settings = new SettingsOptions(SettingsReader.INTAKE);

    @Override
    public Integer call() throws IOException {
        Inspection inspection =
                Inspection.of(Input.parse(input), SettingsReader.read(settings.options(), settings.files()));
        if (json) {
            System.out.println(
                    new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(inspection));
            return ExitStatus.DONE;
        }
        System.out.println(inspection.format() + ": " + String.join(", ", inspection.files()));
        for (Inspection.Modality modality : inspection.modalities()) {
            System.out.printf(
                    Locale.ROOT,
                    "%s: %d cells, %d features, %d non-zeros, sum %s%n  use: %s%n",
                    modality.name(),
                    modality.cells(),
                    modality.features(),
                    modality.nonzeros(),
                    BigDecimal.valueOf(modality.sum())
                            .setScale(2, RoundingMode.HALF_EVEN)
                            .stripTrailingZeros()
                            .toPlainString(),
                    modality.use());
            modality.notes().forEach(note -> System.out.println("  note: " + note));
        }
        return ExitStatus.DONE;
    }
}
