/** Clusters of two modalities, paired by their markers and tested by permutation. */
@NullMarked
package org.cellbraid.solvers.pairing;

import org.jspecify.annotations.NullMarked;
