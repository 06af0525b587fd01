package org.cellbraid.solvers.kernels;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** The small steps that are inlined into every vector kernel. The launcher has each kernel compiled alone, and once. */
final class Lanes {
    static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
    static final int LANES = SPECIES.length();

    private Lanes() {}

    static FloatVector load(float[] array, int at) {
        return FloatVector.fromArray(SPECIES, array, at);
    }

    static FloatVector all(float value) {
        return FloatVector.broadcast(SPECIES, value);
    }

    static float addInOrder(float start, float[] lanes, int from) {
        float sum = start;
        for (int lane = from; lane < from + LANES; lane++) {
            sum += lanes[lane];
        }
        return sum;
    }
}
