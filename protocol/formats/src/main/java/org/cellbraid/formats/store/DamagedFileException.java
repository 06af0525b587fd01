package org.cellbraid.formats.store;

import java.nio.file.Path;

/** One of Cellbraid's own files is not what was written. */
public final class DamagedFileException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public DamagedFileException(Path file, String cause) {
        super("The stored file " + file + " is damaged: " + cause);
    }
}
