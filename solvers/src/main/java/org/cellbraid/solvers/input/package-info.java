/** What a user brings: samples, settings and tables about cells. */
@NullMarked
package org.cellbraid.solvers.input;

import org.jspecify.annotations.NullMarked;
