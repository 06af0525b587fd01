package org.cellbraid.formats.blocks;

import java.util.Locale;

/** The most that an input may hold or claim. Each is checked before anything of that size is allocated. */
public enum Limits {
    CELLS("barcodes", 20_000_000),
    FEATURES("features", 20_000_000),
    NONZEROS("non-zero values", 10_000_000_000L),
    DENSE_VALUES("values in a dense matrix", 100_000_000_000L),
    VALUES_OF_A_CELL("values of one cell", 4_000_000),
    NAME_BYTES("bytes in one name", 4_096),
    TEXT_BYTES("bytes in one list of names", 1_000_000_000),
    LINE_BYTES("bytes in one line", 64_000_000),
    CHUNK_BYTES("bytes in one HDF5 chunk", 1_000_000_000),
    INFLATED_BYTES("bytes once decompressed", 500_000_000_000L);

    private final String what;
    private final long most;

    Limits(String what, long most) {
        this.what = what;
        this.most = most;
    }

    public long most() {
        return most;
    }

    /** Gives the amount back if it is allowed. */
    public long check(long amount) {
        if (amount < 0 || amount > most) {
            throw new Refusal(String.format(
                    Locale.ROOT,
                    "it claims %,d %s, and the limit is %,d; if the file is sound, split it into smaller samples",
                    amount,
                    what,
                    most));
        }
        return amount;
    }
}
