/** Removal of differences between the batches of one modality. */
@NullMarked
package org.cellbraid.solvers.batch;

import org.jspecify.annotations.NullMarked;
