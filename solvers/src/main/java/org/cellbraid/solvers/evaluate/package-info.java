/** Scores of an alignment against a known truth. */
@NullMarked
package org.cellbraid.solvers.evaluate;

import org.jspecify.annotations.NullMarked;
