/** The Kafka broker inside the process. */
@NullMarked
package org.cellbraid.ops.broker;

import org.jspecify.annotations.NullMarked;
