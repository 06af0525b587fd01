/** The default method, which chooses for each modality how it is aligned. */
@NullMarked
package org.cellbraid.solvers.auto;

import org.jspecify.annotations.NullMarked;
