/** Optimal transport between two sets of cells. */
@NullMarked
package org.cellbraid.solvers.transport;

import org.jspecify.annotations.NullMarked;
