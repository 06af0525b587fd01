package org.cellbraid.formats.blocks;

import java.io.IOException;
import java.io.UncheckedIOException;

/** A failure of Cellbraid's own files in the middle of reading, such as a full disk. It is never the input's fault. */
public final class WriteFailure extends UncheckedIOException {
    private static final long serialVersionUID = 1;

    public WriteFailure(IOException cause) {
        super(cause);
    }
}
