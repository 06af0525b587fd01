/** From a modality's counts to a few dozen coordinates for each cell. */
@NullMarked
package org.cellbraid.solvers.reduce;

import org.jspecify.annotations.NullMarked;
