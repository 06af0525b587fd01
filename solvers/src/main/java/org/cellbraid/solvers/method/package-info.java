/** What an alignment method is given, and what it returns. */
@NullMarked
package org.cellbraid.solvers.method;

import org.jspecify.annotations.NullMarked;
