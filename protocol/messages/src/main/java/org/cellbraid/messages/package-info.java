/** Messages between actors, events in the journal and records in Kafka. */
@NullMarked
package org.cellbraid.messages;

import org.jspecify.annotations.NullMarked;
