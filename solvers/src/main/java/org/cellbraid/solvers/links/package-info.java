/** Features of two modalities that measure the same thing. */
@NullMarked
package org.cellbraid.solvers.links;

import org.jspecify.annotations.NullMarked;
