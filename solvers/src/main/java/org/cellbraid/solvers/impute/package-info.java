/** Expression for cells in which it was not measured. */
@NullMarked
package org.cellbraid.solvers.impute;

import org.jspecify.annotations.NullMarked;
