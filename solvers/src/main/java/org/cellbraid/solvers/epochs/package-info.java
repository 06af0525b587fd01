/** What carries over from one model of a growing data set to the next. */
@NullMarked
package org.cellbraid.solvers.epochs;

import org.jspecify.annotations.NullMarked;
