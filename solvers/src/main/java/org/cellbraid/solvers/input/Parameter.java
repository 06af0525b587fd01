package org.cellbraid.solvers.input;

import java.util.List;
import java.util.function.Predicate;

/** A named setting of one method or stage. The command line offers each as an option, and records carry it by name. */
public record Parameter(
        String name, String valueLabel, String description, Predicate<String> accepts, String expected) {
    public static Parameter number(String name, double least, double most, String description) {
        String expected = "a number from %s to %s".formatted(plain(least), plain(most));
        return new Parameter(name, "X", description, text -> isBetween(text, least, most), expected);
    }

    public static Parameter whole(String name, int least, int most, String description) {
        Predicate<String> accepts = text -> text.matches("\\d{1,10}") && isBetween(text, least, most);
        return new Parameter(name, "N", description, accepts, "a whole number from %d to %d".formatted(least, most));
    }

    public static Parameter choice(String name, List<String> choices, String description) {
        return new Parameter(
                name,
                String.join("|", choices),
                description,
                choices::contains,
                "one of " + String.join(", ", choices));
    }

    /** A choice for all modalities, or several as {@code MODALITY=CHOICE}, joined by commas. */
    public static Parameter forModalities(String name, List<String> choices, String description) {
        String one = "([^=,]+=)?(" + String.join("|", choices) + ")";
        return new Parameter(
                name,
                "[MODALITY=]" + String.join("|", choices),
                description,
                text -> text.matches(one + "(," + one + ")*"),
                String.join(" or ", choices) + ", with or without MODALITY= before it");
    }

    public static Parameter text(String name, String valueLabel, String description) {
        return new Parameter(name, valueLabel, description, text -> true, "a name");
    }

    public void check(String value) {
        if (!accepts.test(value)) {
            throw new BadInputException("--%s must be %s, not '%s'".formatted(name, expected, value));
        }
    }

    private static boolean isBetween(String text, double least, double most) {
        try {
            double value = Double.parseDouble(text);
            return value >= least && value <= most;
        } catch (NumberFormatException e) {
            return false;
        }
    }

    private static String plain(double value) {
        return Double.toString(value).replaceFirst("\\.0$", "");
    }
}
