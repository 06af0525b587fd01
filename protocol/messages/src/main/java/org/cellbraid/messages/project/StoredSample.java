package org.cellbraid.messages.project;

import java.util.List;

/**
 * One modality of a sample in a project's store.
 *
 * @param file its name in the store, which no other sample ever has
 * @param cells those that the intake checks kept
 * @param notes what the intake checks decided
 */
public record StoredSample(
        String name,
        String modality,
        String file,
        String checksum,
        int cells,
        int dropped,
        int features,
        List<String> notes,
        long receivedAt) {}
