package org.cellbraid.ops.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cellbraid.formats.settings.SettingsReader;
import org.cellbraid.solvers.input.Parameter;
import org.cellbraid.solvers.labels.LabelTransfer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** An option for every setting, shared by the commands that take settings. */
@Command
final class SettingsOptions {
    private final List<Parameter> offered;
    private final Map<Parameter, OptionSpec> specs = new LinkedHashMap<>();

    SettingsOptions() {
        this(SettingsReader.ALL);
    }

    SettingsOptions(List<Parameter> offered) {
        this.offered = offered;
    }

    void addTo(CommandSpec command) {
        for (Parameter parameter : offered) {
            OptionSpec.Builder option = OptionSpec.builder("--" + parameter.name())
                    .paramLabel(parameter.valueLabel())
                    .description(parameter.description().replace("%", "%%"))
                    .type(SettingsReader.REPEATABLE.contains(parameter) ? String[].class : String.class);
            OptionSpec spec = option.build();
            specs.put(parameter, spec);
            command.addOption(spec);
        }
        // A synopsis of every setting would fill a screen, and hide what must be given.
        Stream<String> required = command.options().stream()
                .filter(OptionSpec::required)
                .map(option -> option.longestName() + "=" + option.paramLabel());
        Stream<String> operands = command.positionalParameters().stream().map(SettingsOptions::synopsis);
        command.usageMessage()
                .customSynopsis(Stream.concat(required, operands)
                        .collect(Collectors.joining(" ", "${COMMAND-FULL-NAME} [OPTIONS] ", "")));
    }

    private static String synopsis(PositionalParamSpec operand) {
        String label = operand.paramLabel() + (operand.isMultiValue() ? "..." : "");
        return operand.arity().min() == 0 ? "[" + label + "]" : label;
    }

    /** The settings given that are plain values, checked. */
    Map<String, String> options() {
        return given(false, value -> value);
    }

    /** The settings given that are files. */
    Map<String, Path> files() {
        return given(true, Path::of);
    }

    private <T> Map<String, T> given(boolean files, Function<String, T> convert) {
        Map<String, T> given = new TreeMap<>();
        specs.forEach((parameter, spec) -> {
            String value = String.join(",", spec.originalStringValues());
            if (!spec.originalStringValues().isEmpty() && isFile(parameter, value) == files) {
                parameter.check(value);
                given.put(parameter.name(), convert.apply(value));
            }
        });
        return given;
    }

    private static boolean isFile(Parameter parameter, String value) {
        return SettingsReader.FILES.contains(parameter)
                || (parameter.equals(LabelTransfer.LABELS) && Files.isRegularFile(Path.of(value)));
    }
}
