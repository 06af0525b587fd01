/** Dense and sparse matrices, and the algebra on them. */
@NullMarked
package org.cellbraid.solvers.matrix;

import org.jspecify.annotations.NullMarked;
