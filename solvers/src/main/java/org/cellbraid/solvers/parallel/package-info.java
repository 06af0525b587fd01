/** Loops over all cores, and the cancellation that they check for. */
@NullMarked
package org.cellbraid.solvers.parallel;

import org.jspecify.annotations.NullMarked;
