/** SCOTv2 (Demetci, Santorella, Sandstede and Singh 2022): unbalanced Gromov-Wasserstein alignment. */
@NullMarked
package org.cellbraid.solvers.scot;

import org.jspecify.annotations.NullMarked;
