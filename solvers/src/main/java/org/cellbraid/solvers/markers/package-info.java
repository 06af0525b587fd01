/** The features that set a cluster apart from the other cells. */
@NullMarked
package org.cellbraid.solvers.markers;

import org.jspecify.annotations.NullMarked;
