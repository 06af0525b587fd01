package org.cellbraid.ops.cli;

import com.fulcrumgenomics.jlibdeflate.LibdeflateDecompressor;
import org.cellbraid.ops.logging.Logging;
import org.cellbraid.solvers.matrix.Algebra;

/**
 * Loads the native libraries in a safe order. While BLAS starts, JavaCPP takes the C library's two loader locks the wrong
 * way round, and the process hangs for good if another thread loads any native library just then.
 */
final class NativeLibraries {
    private NativeLibraries() {}

    /** Files may be read meanwhile. A terminal's library, and the service's, must be loaded before or after. */
    static void load() {
        Logging.start();
        new LibdeflateDecompressor().close();
        Algebra.load();
    }
}
