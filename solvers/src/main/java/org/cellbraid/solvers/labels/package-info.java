/** Transfer of known cell types through the shared space. */
@NullMarked
package org.cellbraid.solvers.labels;

import org.jspecify.annotations.NullMarked;
