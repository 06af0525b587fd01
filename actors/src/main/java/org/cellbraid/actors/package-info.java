/** The running service. */
@NullMarked
package org.cellbraid.actors;

import org.jspecify.annotations.NullMarked;
