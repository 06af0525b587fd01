package org.cellbraid.formats.readers;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.cellbraid.solvers.genome.Interval;
import org.cellbraid.solvers.matrix.Indices;

/** Tells by their names which side of a matrix is the cells. */
final class Orientation {
    private static final Pattern BARCODE = Pattern.compile("(?i:.*(cell|barcode).*\\d.*)|.*[ACGT]{8}.*");
    private static final Pattern FEATURE = Pattern.compile(
            "ENS[A-Z]*G\\d{6}.*|(?i:(.*[_. ])?(gene|peak|feature|protein|dim|pc|lsi|topic|umap|factor|component)[_. ]?\\d+|CD\\d+[a-z]?)");
    private static final Pattern CELL_CORNER = Pattern.compile("(?i)(cell|barcode|obs)s?([_. ]?(id|name|barcode)s?)?");
    private static final Pattern FEATURE_CORNER =
            Pattern.compile("(?i)(gene|feature|peak|symbol|protein|var)s?([_. ]?(id|name|symbol)s?)?");
    private static final int EXAMINED = 100;

    private Orientation() {}

    /** For formats that say how they lie, which only names on both sides can overrule. */
    static boolean isSurelyTransposed(List<String> rows, List<String> columns) {
        return cellLikeness(columns) > 0 && cellLikeness(rows) <= 0;
    }

    /** Whether the first field of a header says what the names under it are. */
    static boolean namesAnAxis(String corner) {
        return CELL_CORNER.matcher(corner).matches()
                || FEATURE_CORNER.matcher(corner).matches();
    }

    /** Empty if the names do not tell. */
    static Optional<Boolean> cellsAreRows(String corner, List<String> rows, List<String> columns) {
        int lead = cellLikeness(rows) - cellLikeness(columns);
        if (lead == 0 && namesAnAxis(corner)) {
            lead = CELL_CORNER.matcher(corner).matches() ? 1 : -1;
        }
        if (lead == 0) {
            lead = Boolean.compare(areVaried(columns), areVaried(rows));
        }
        return lead == 0 ? Optional.empty() : Optional.of(lead > 0);
    }

    /** One for barcodes, minus one for features, and otherwise zero. */
    private static int cellLikeness(List<String> names) {
        List<String> some = some(names);
        if (Interval.shareAmong(some) > 0.5 && some.stream().noneMatch(BARCODE.asMatchPredicate())) {
            return some.stream().anyMatch(name -> name.contains("chr") || name.contains(":")) ? -1 : 0;
        }
        return most(some, FEATURE) ? -1 : most(some, BARCODE) ? 1 : 0;
    }

    private static boolean most(List<String> names, Pattern pattern) {
        return 2 * names.stream().filter(pattern.asMatchPredicate()).count() > names.size();
    }

    /** Gene symbols start in many ways; cells' names are a few stems with numbers and wells. */
    private static boolean areVaried(List<String> names) {
        List<String> some = some(names);
        return 4
                        * some.stream()
                                .map(name -> name.replaceFirst("\\d.*", ""))
                                .distinct()
                                .count()
                > some.size() + 4L;
    }

    private static List<String> some(List<String> names) {
        return Arrays.stream(Indices.draw(names.size(), EXAMINED, 0))
                .mapToObj(names::get)
                .toList();
    }
}
