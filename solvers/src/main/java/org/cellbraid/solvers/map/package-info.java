/** The 2-D map of an alignment, for looking at. */
@NullMarked
package org.cellbraid.solvers.map;

import org.jspecify.annotations.NullMarked;
