/** One-to-one matchings of greatest worth, of clusters and of cells. */
@NullMarked
package org.cellbraid.solvers.assignment;

import org.jspecify.annotations.NullMarked;
