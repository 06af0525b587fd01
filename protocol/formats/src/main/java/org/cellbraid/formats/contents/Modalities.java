package org.cellbraid.formats.contents;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cellbraid.formats.text.TextFiles;

/** One name for each modality, whatever a file calls it. */
public final class Modalities {
    static final String RNA = "rna";
    public static final String ATAC = "atac";
    static final String PROTEIN = "protein";

    private static final Map<String, String> ALIASES = Map.of(
            "gene_expression", RNA,
            "gex", RNA,
            "peaks", ATAC,
            "antibody_capture", PROTEIN,
            "adt", PROTEIN,
            "prot", PROTEIN);

    private static final Pattern FILE_NAME =
            Pattern.compile("(?!.*(?:rna|gex))(atac|protein|adt|methylation|accessibility)[._-].*");

    private Modalities() {}

    /** The name is safe in a table and on the command line. */
    public static String canonical(String name) {
        String plain = name.strip()
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^\\w.-]+", "_")
                .replaceFirst("^(?=[^a-z])", "m");
        return ALIASES.getOrDefault(plain, plain);
    }

    /** The modality that a file's name starts with, such as that of {@code protein.h5ad}. */
    static Optional<String> inNameOf(Path file) {
        Matcher name = FILE_NAME.matcher(TextFiles.plainName(file));
        return name.matches() ? Optional.of(canonical(name.group(1))) : Optional.empty();
    }

    public static boolean isKnown(String modality) {
        return ALIASES.containsValue(modality);
    }

    /** Cell Ranger's guides and sample tags, which say nothing of a cell's state. */
    public static boolean isTag(String modality) {
        return modality.endsWith("_capture") || modality.equals("custom");
    }
}
