/** Nearest neighbours and the graphs made of them. */
@NullMarked
package org.cellbraid.solvers.neighbors;

import org.jspecify.annotations.NullMarked;
