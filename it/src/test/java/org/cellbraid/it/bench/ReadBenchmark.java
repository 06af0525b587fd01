package org.cellbraid.it.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.cellbraid.formats.samples.Input;
import org.cellbraid.formats.samples.SampleReader;
import org.cellbraid.solvers.input.Sample;

/** Reads, checks and stores an input some times, and prints for each its seconds and non-zeros. */
public final class ReadBenchmark {
    private ReadBenchmark() {}

    /** Takes the input and the number of times. */
    public static void main(String[] arguments) throws IOException {

        for (int run = 0; run < Integer.parseInt(arguments[1]); run++) {
            Path stored = Files.createTempFile("cellbraid-bench", ".sample");
            long start = System.nanoTime();

            Sample sample = SampleReader.read(Input.parse(arguments[0]), arguments[0], Map.of(), modality -> stored)
                    .get(0);
            System.out.println(
                    (System.nanoTime() - start) / 1e9 + " " + sample.matrix().entries());
            Files.delete(stored);
        }
    }
}
