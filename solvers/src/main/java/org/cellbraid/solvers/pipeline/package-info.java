/** The order of stages, written once for the command line, the library and the service. */
@NullMarked
package org.cellbraid.solvers.pipeline;

import org.jspecify.annotations.NullMarked;
