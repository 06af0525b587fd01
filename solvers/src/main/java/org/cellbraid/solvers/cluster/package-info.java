/** Communities of cells. */
@NullMarked
package org.cellbraid.solvers.cluster;

import org.jspecify.annotations.NullMarked;
