package org.cellbraid.solvers.matrix;

/** Takes a point {@code x} to the direction of {@code (x - centre) * matrix}. */
public record LinearMap(float[] centre, Dense matrix) {
    public Dense apply(Dense points) {
        return Algebra.times(points.minusRow(centre), matrix).unitRows();
    }
}
