/** The inner loops, on the Vector API where the JVM offers it. */
@NullMarked
package org.cellbraid.solvers.kernels;

import org.jspecify.annotations.NullMarked;
