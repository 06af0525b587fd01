/** The clustering, scoring, permutation and transport workers, and the board that gives them jobs. */
@NullMarked
package org.cellbraid.actors.workers;

import org.jspecify.annotations.NullMarked;
