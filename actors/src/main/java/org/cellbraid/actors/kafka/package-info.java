/** The service's and its clients' use of Kafka. */
@NullMarked
package org.cellbraid.actors.kafka;

import org.jspecify.annotations.NullMarked;
