/** Simulated RNA and ATAC samples with a known truth. */
@NullMarked
package org.cellbraid.solvers.simulate;

import org.jspecify.annotations.NullMarked;
