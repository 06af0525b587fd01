/** The records that clients write to Kafka and read from it. */
@NullMarked
package org.cellbraid.messages.kafka;

import org.jspecify.annotations.NullMarked;
