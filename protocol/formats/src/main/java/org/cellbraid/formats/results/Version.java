package org.cellbraid.formats.results;

import java.util.Objects;

/** The version of this build. */
public final class Version {
    public static final String CURRENT =
            Objects.requireNonNullElse(Version.class.getPackage().getImplementationVersion(), "unpackaged");

    private Version() {}
}
