/** Messages to and from the workers. */
@NullMarked
package org.cellbraid.messages.workers;

import org.jspecify.annotations.NullMarked;
