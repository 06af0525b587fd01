/** Samples from a drop folder. */
@NullMarked
package org.cellbraid.ops.watch;

import org.jspecify.annotations.NullMarked;
