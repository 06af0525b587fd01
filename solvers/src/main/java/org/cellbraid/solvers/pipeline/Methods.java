package org.cellbraid.solvers.pipeline;

import java.util.List;
import java.util.stream.Stream;
import org.cellbraid.solvers.aiscea.Aiscea;
import org.cellbraid.solvers.auto.Auto;
import org.cellbraid.solvers.batch.Batches;
import org.cellbraid.solvers.input.Parameter;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.intake.Intake;
import org.cellbraid.solvers.labels.LabelTransfer;
import org.cellbraid.solvers.linked.Linked;
import org.cellbraid.solvers.method.Method;
import org.cellbraid.solvers.scot.Scot;

/** The methods by name, and every parameter that an alignment takes. */
public final class Methods {
    public static final Parameter METHOD =
            Parameter.choice("method", List.of("auto", "aiscea", "scot"), "How cells are aligned (default: auto).");

    public static final List<Parameter> PARAMETERS = Stream.of(
                    List.of(METHOD, LabelTransfer.LABELS, Batches.BATCH, Settings.SEED),
                    Intake.PARAMETERS,
                    Auto.PARAMETERS,
                    Linked.PARAMETERS,
                    Aiscea.PARAMETERS,
                    Scot.PARAMETERS)
            .flatMap(List::stream)
            .toList();

    private Methods() {}

    public static String nameIn(Settings settings) {
        return settings.text(METHOD).orElse("auto");
    }

    static Method chosenBy(Settings settings) {
        return switch (nameIn(settings)) {
            case "aiscea" -> new Aiscea();
            case "scot" -> new Scot();
            default -> new Auto();
        };
    }
}
