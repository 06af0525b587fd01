/** The alignment of modalities whose features can be tied together. */
@NullMarked
package org.cellbraid.solvers.linked;

import org.jspecify.annotations.NullMarked;
