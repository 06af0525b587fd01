package org.cellbraid.it;

/** The figures that the manual quotes from tests. They are printed only under {@code -Dcellbraid.measure}. */
public final class Measured {
    private Measured() {}

    public static void report(String figures) {
        if (Boolean.getBoolean("cellbraid.measure")) {
            System.out.println("measured: " + figures);
        }
    }
}
