/** Several machines as one service. */
@NullMarked
package org.cellbraid.actors.cluster;

import org.jspecify.annotations.NullMarked;
