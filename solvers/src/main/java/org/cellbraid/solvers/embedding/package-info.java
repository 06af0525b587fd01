/** Brings any number of modalities into one space. */
@NullMarked
package org.cellbraid.solvers.embedding;

import org.jspecify.annotations.NullMarked;
