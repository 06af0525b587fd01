/** Results for any cell, through a fitted model. */
@NullMarked
package org.cellbraid.solvers.place;

import org.jspecify.annotations.NullMarked;
