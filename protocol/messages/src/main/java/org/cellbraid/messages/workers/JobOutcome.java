package org.cellbraid.messages.workers;

import org.cellbraid.messages.Message;
import org.jspecify.annotations.Nullable;

/**
 * How an attempt at a job ended.
 *
 * @param failure absent if the result is in the store
 * @param lasting whether the input is at fault, so that trying again cannot help
 */
public record JobOutcome(String key, int attempt, @Nullable String failure, boolean lasting) implements Message {}
