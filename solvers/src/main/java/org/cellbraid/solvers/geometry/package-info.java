/** Aligns modalities that share no features, by the distances among each one's own cells. */
@NullMarked
package org.cellbraid.solvers.geometry;

import org.jspecify.annotations.NullMarked;
