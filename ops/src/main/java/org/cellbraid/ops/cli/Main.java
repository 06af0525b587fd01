package org.cellbraid.ops.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.cellbraid.formats.results.Version;
import org.cellbraid.solvers.input.BadInputException;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ScopeType;

/** The entry point, and the one place where failures become messages and exit statuses. */
@Command(
        name = "cellbraid",
        description = "Aligns single cells measured by different assays, and keeps the alignment current.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.VersionProvider.class,
        scope = ScopeType.INHERIT,
        usageHelpAutoWidth = true,
        sortOptions = false)
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        System.exit(run(arguments));
    }

    static int run(String[] arguments) {
        loadVectorModule();
        if (arguments.length > 2 && arguments[0].equals("align")) {
            AlignCommand.prepare();
        }
        return commandLine(arguments).execute(arguments);
    }

    private static Map<String, Supplier<Object>> commands() {
        Map<String, Supplier<Object>> commands = new LinkedHashMap<>();
        commands.put("demo", DemoCommand::new);
        commands.put("align", AlignCommand::new);
        commands.put("serve", ServeCommand::new);
        commands.put("submit", SubmitCommand::new);
        commands.put("retract", RetractCommand::new);
        commands.put("status", StatusCommand::new);
        commands.put("export", ExportCommand::new);
        commands.put("inspect", InspectCommand::new);
        commands.put("evaluate", EvaluateCommand::new);
        commands.put("simulate", SimulateCommand::new);
        return commands;
    }

    static CommandLine commandLine(String[] arguments) {
        CommandLine root = new CommandLine(new Main());
        Map<String, Supplier<Object>> commands = commands();
        // Describing a command loads its classes, so only the one that is asked for is described.
        if (arguments.length > 0 && commands.containsKey(arguments[0])) {
            commands.keySet().retainAll(Set.of(arguments[0]));
        }
        commands.forEach((name, command) -> {
            CommandLine line = new CommandLine(command.get());
            for (CommandSpec mixin : line.getCommandSpec().mixins().values()) {
                if (mixin.userObject() instanceof SettingsOptions settings) {
                    settings.addTo(line.getCommandSpec());
                }
            }
            root.addSubcommand(name, line);
        });
        return root.setExpandAtFiles(false)
                .setParameterExceptionHandler((e, ignored) -> {
                    CommandLine command = e.getCommandLine();
                    command.getErr()
                            .printf(
                                    "cellbraid: %s%nSee '%s --help'.%n",
                                    e.getMessage(), command.getCommandSpec().qualifiedName());
                    return ExitStatus.BAD_INPUT;
                })
                .setExecutionExceptionHandler((e, command, ignored) -> report(e, command.getErr()))
                .setExecutionStrategy(parsed -> {
                    try {
                        return new CommandLine.RunLast().execute(parsed);
                    } catch (OutOfMemoryError e) {
                        root.getErr()
                                .println(
                                        "cellbraid: out of memory; allow more with CELLBRAID_JAVA_OPTS=-Xmx16g, or use a larger machine");
                        return ExitStatus.FAILED;
                    }
                });
    }

    private static int report(Exception failure, PrintWriter err) {
        Throwable cause = failure instanceof UncheckedIOException ? requireNonNull(failure.getCause()) : failure;
        if (cause instanceof BadInputException || cause instanceof IOException) {
            err.println("cellbraid: "
                    + (cause instanceof FileSystemException || cause.getMessage() == null
                            ? cause
                            : cause.getMessage()));
        } else {
            cause.printStackTrace(err);
        }
        return cause instanceof BadInputException ? ExitStatus.BAD_INPUT : ExitStatus.FAILED;
    }

    /** Naming an incubator module on the java command line prints a warning on every run; loading it here does not. */
    private static void loadVectorModule() {
        try {
            Class.forName("jdk.internal.module.Modules")
                    .getMethod("loadModule", String.class)
                    .invoke(null, "jdk.incubator.vector");
        } catch (ReflectiveOperationException e) {
            LoggerFactory.getLogger(Main.class)
                    .warn("This Java runtime has no vector module, so alignments will be slower");
        }
    }

    static final class VersionProvider implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"cellbraid " + Version.CURRENT};
        }
    }
}
