package org.cellbraid.solvers.intake;

import java.util.Arrays;
import java.util.OptionalInt;

/** Tells cells from empty droplets by how much each barcode holds, after Cell Ranger's order-of-magnitude rule. */
public final class Droplets {
    /** The barcode of this rank stands for the richest cells; those above it may be clumps. */
    private static final int RICH_RANK = 30;

    private static final int FOLD = 20;
    private static final int FEWEST_BARCODES = 5_000;

    /** The median barcode of an unfiltered matrix is this far below the cut-off, or holds next to nothing. */
    private static final int MEDIAN_FOLD = 5;

    private static final int NEXT_TO_NOTHING = 10;

    private Droplets() {}

    /** A twentieth of what the richest barcodes hold. */
    public static int cutOff(int[] sizes) {
        return cutOffOfSorted(Arrays.stream(sizes).sorted().toArray());
    }

    private static int cutOffOfSorted(int[] sorted) {
        return sorted.length == 0 ? 0 : sorted[Math.max(0, sorted.length - RICH_RANK)] / FOLD;
    }

    /** The cut-off if most barcodes are nearly empty, as those of an unfiltered matrix are. */
    static OptionalInt cutOffIfUnfiltered(int[] features) {
        if (features.length < FEWEST_BARCODES) {
            return OptionalInt.empty();
        }
        int[] sorted = Arrays.stream(features).sorted().toArray();
        int cutOff = cutOffOfSorted(sorted);
        return sorted[2 * sorted.length / 3] < cutOff
                        && sorted[sorted.length / 2] <= Math.max(NEXT_TO_NOTHING, cutOff / MEDIAN_FOLD)
                ? OptionalInt.of(cutOff)
                : OptionalInt.empty();
    }
}
