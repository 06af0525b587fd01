/** Places on a genome: peaks, genes and searches among them. */
@NullMarked
package org.cellbraid.solvers.genome;

import org.jspecify.annotations.NullMarked;
