package org.cellbraid.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.cellbraid.actors.store.Folders;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the manual to the program. */
class ManualTest {
    private static final Pattern OPTION = Pattern.compile("(?<![\\w-])--[a-z][a-z-]*");

    /** A line of an example that calls another program, or one of its options in the text. */
    private static final Pattern FOREIGN = Pattern.compile(
            "(?m)^(curl|mvn|prometheus|python) .*|`--(add-modules|enable-native-access|sun-misc-unsafe-memory-access|header)[ =]");

    @TempDir
    Path folder;

    @Test
    void theTutorialRunsAsItIsWritten() throws IOException {
        List<String> blocks = matches("(?s)```sh\n(.*?)```", Files.readString(Cli.ROOT.resolve("docs/tutorial.md")))
                .toList();
        assertThat(blocks).contains("cellbraid serve --state state\n");
        try (RunningService service = new RunningService(folder)) {
            // The service is started above, on free ports, and this tells the other commands where.
            String alias = """
                cellbraid() { case $1 in
                    serve) ;;
                    submit | retract) "$0" "$@" --kafka %s ;;
                    status | export) "$0" "$@" --server %s ;;
                    *) "$0" "$@" ;;
                esac; }
                """.formatted(service.kafka(), service.url());
            ProcessBuilder shell = new ProcessBuilder(
                    "sh",
                    "-ec",
                    alias + String.join("", blocks),
                    Cli.ROOT.resolve("cellbraid").toString());
            assertThat(Cli.run(shell.directory(folder.toFile())).expect(0).out())
                    .contains("foscttm", "atac three");
        }
        for (String result : List.of("result", "current")) {
            assertThat(folder.resolve(result).resolve("report.html")).isNotEmptyFile();
            assertThat(Tables.rows(folder.resolve(result).resolve("cells.tsv")))
                    .filteredOn(cell -> cell.get("status").equals("unmatched"))
                    .allMatch(cell -> cell.get("predicted_label").isEmpty())
                    .extracting(cell -> cell.get("modality"))
                    .contains("rna", "atac");
        }
    }

    @Test
    void theManualAndTheHelpNameTheSameOptions() throws IOException {
        Set<String> offered = new TreeSet<>();
        for (String command :
                matches("(?m)^  ([a-z]+) ", Cli.run("--help").expect(0).out()).toList()) {
            offered.addAll(options(Cli.run(command, "--help").expect(0).out()));
        }
        Set<String> documented = new TreeSet<>();
        for (Path page : pages()) {
            documented.addAll(options(FOREIGN.matcher(Files.readString(page)).replaceAll("")));
        }
        assertThat(documented).contains("--out").containsExactlyInAnyOrderElementsOf(offered);
    }

    @Test
    void everyLinkLeadsToAFileAndAHeading() throws IOException {
        for (Path page : pages()) {
            for (String link :
                    matches("]\\((?!https?:)([^)]+)\\)", Files.readString(page)).toList()) {
                String[] parts = link.split("#", -1);
                Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
                assertThat(target).as("%s in %s", link, page).exists();
                if (parts.length > 1) {
                    assertThat(matches("(?m)^#+ (.*)", Files.readString(target)).map(ManualTest::anchor))
                            .as("%s in %s", link, page)
                            .contains(parts[1]);
                }
            }
        }
    }

    private static String anchor(String heading) {
        return heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-');
    }

    private static List<Path> pages() {
        return Stream.of(Cli.ROOT, Cli.ROOT.resolve("docs"))
                .flatMap(pages -> Folders.list(pages).stream())
                .filter(page -> page.toString().matches(".*/(README|CHANGELOG|docs/[^/]*)\\.md"))
                .toList();
    }

    private static List<String> options(String text) {
        return OPTION.matcher(text).results().map(MatchResult::group).toList();
    }

    private static Stream<String> matches(String pattern, String text) {
        return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1));
    }
}
