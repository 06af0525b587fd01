/** The command line. */
@NullMarked
package org.cellbraid.ops.cli;

import org.jspecify.annotations.NullMarked;
