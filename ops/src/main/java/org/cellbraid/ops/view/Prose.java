package org.cellbraid.ops.view;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;

/** Numbers, names and lists as they are written in a sentence. */
final class Prose {
    private Prose() {}

    static String modality(String name) {
        return List.of("rna", "atac").contains(name) ? name.toUpperCase(Locale.ROOT) : name;
    }

    static String count(long count, String thing) {
        return String.format(Locale.ROOT, "%,d %s%s", count, thing, count == 1 ? "" : "s");
    }

    /** Three significant digits. */
    static String number(double value) {
        return Double.isFinite(value)
                ? BigDecimal.valueOf(value)
                        .round(new MathContext(3))
                        .stripTrailingZeros()
                        .toPlainString()
                : Double.toString(value);
    }

    static String percent(double share) {
        return share > 0 && share < 0.001 ? "<0.1%" : number(Math.round(1000 * share) / 10.0) + "%";
    }

    /** As in "a, b and c". */
    static String list(List<String> items) {
        int last = items.size() - 1;
        return last < 1
                ? String.join("", items)
                : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
    }
}
