/** Where log lines go. */
@NullMarked
package org.cellbraid.ops.logging;

import org.jspecify.annotations.NullMarked;
