package org.cellbraid.solvers.kernels;

import static org.cellbraid.solvers.kernels.Lanes.LANES;
import static org.cellbraid.solvers.kernels.Lanes.load;

import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** The vector kernels on rows of bits. */
final class VectorBits {
    private static final VectorSpecies<Long> WORDS = Lanes.SPECIES.withLanes(long.class);
    private static final VectorSpecies<Integer> INTS = Lanes.SPECIES.withLanes(int.class);
    private static final IntVector TO_SIGN = IntVector.broadcast(INTS, 31).addIndex(-1);

    private VectorBits() {}

    static void uniteRows(int[] rows, long[] bits, int words, long[] out, int outFrom) {
        for (int word = 0; word < words; word += WORDS.length()) {
            LongVector union = LongVector.zero(WORDS);
            for (int row : rows) {
                union = union.or(LongVector.fromArray(WORDS, bits, row * words + word));
            }
            union.intoArray(out, outFrom + word);
        }
    }

    static void addWhereSet(float amount, long[] bits, int firstWord, float[] y, int yFrom, int length) {
        IntVector pattern = IntVector.broadcast(INTS, Float.floatToRawIntBits(amount));
        int i = 0;
        for (; i <= length - LANES; i += LANES) {
            // Each lane's bit goes to the sign, and from there over the whole lane.
            IntVector.broadcast(INTS, (int) (bits[firstWord + i / Long.SIZE] >>> i))
                    .lanewise(VectorOperators.LSHL, TO_SIGN)
                    .lanewise(VectorOperators.ASHR, 31)
                    .and(pattern)
                    .reinterpretAsFloats()
                    .add(load(y, yFrom + i))
                    .intoArray(y, yFrom + i);
        }
        for (; i < length; i++) {
            y[yFrom + i] += amount * (float) ((bits[firstWord + i / Long.SIZE] >>> i) & 1);
        }
    }
}
