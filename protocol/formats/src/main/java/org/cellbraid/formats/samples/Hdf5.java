package org.cellbraid.formats.samples;

import io.jhdf.api.Attribute;
import io.jhdf.api.Dataset;
import io.jhdf.api.Node;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** HDF5 arrays of any numeric type as the types that the solvers use. */
final class Hdf5 {
    private Hdf5() {}

    static Optional<Object> attribute(Node node, String name) {
        return Optional.ofNullable(node.getAttribute(name)).map(Attribute::getData);
    }

    static Object slice(Dataset dataset, long from, long to) {
        return from == to ? new int[0] : dataset.getData(new long[] {from}, new int[] {Math.toIntExact(to - from)});
    }

    static List<String> texts(Object array) {
        return IntStream.range(0, Array.getLength(array))
                .mapToObj(i -> String.valueOf(Array.get(array, i)))
                .toList();
    }

    static long[] longs(Object array) {
        long[] result = new long[Array.getLength(array)];
        Arrays.setAll(result, i -> ((Number) Array.get(array, i)).longValue());
        return result;
    }

    static int[] ints(Object array) {
        return array instanceof int[] ints
                ? ints
                : Arrays.stream(array instanceof long[] longs ? longs : longs(array))
                        .mapToInt(Math::toIntExact)
                        .toArray();
    }

    static float[] floats(Object array) {
        if (array instanceof float[] floats) {
            return floats;
        }
        float[] result = new float[Array.getLength(array)];
        IntToDoubleFunction at = reader(array);
        for (int i = 0; i < result.length; i++) {
            result[i] = (float) at.applyAsDouble(i);
        }
        return result;
    }

    private static IntToDoubleFunction reader(Object array) {
        if (array instanceof int[] ints) {
            return i -> ints[i];
        }
        if (array instanceof short[] shorts) {
            return i -> shorts[i];
        }
        if (array instanceof double[] doubles) {
            return i -> doubles[i];
        }
        return i -> ((Number) Array.get(array, i)).doubleValue();
    }
}
