/** The state folder: the journal, samples, epochs and uploads. */
@NullMarked
package org.cellbraid.actors.store;

import org.jspecify.annotations.NullMarked;
