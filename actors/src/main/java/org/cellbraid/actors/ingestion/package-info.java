/** From records in Kafka to stored samples. */
@NullMarked
package org.cellbraid.actors.ingestion;

import org.jspecify.annotations.NullMarked;
