/** The checks that decide what a sample holds and which of its cells are used. */
@NullMarked
package org.cellbraid.solvers.intake;

import org.jspecify.annotations.NullMarked;
