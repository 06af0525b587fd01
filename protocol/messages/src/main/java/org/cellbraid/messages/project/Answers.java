package org.cellbraid.messages.project;

import java.util.List;
import org.cellbraid.messages.kafka.Notice;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;

/**
 * What a project has answered.
 *
 * @param receipts by the requests' ids. They are kept for good, so the map is one that grows without being copied
 * @param rejections the latest, oldest first
 * @param setAside those of the requests that can be tried again, oldest first
 */
public record Answers(
        PMap<String, Notice.Receipt> receipts, List<Notice.Receipt> rejections, List<Notice.Receipt> setAside) {
    static final Answers NONE = new Answers(HashTreePMap.empty(), List.of(), List.of());

    private static final int REJECTIONS = 50;

    Answers after(ProjectEvent event) {
        if (event instanceof ProjectEvent.Released released) {
            return new Answers(
                    receipts,
                    rejections,
                    Lists.without(setAside, receipt -> receipt.id().equals(released.id())));
        }
        if (event instanceof ProjectEvent.Answer answer
                && !receipts.containsKey(answer.receipt().id())) {
            Notice.Receipt receipt = answer.receipt();
            return new Answers(
                    receipts.plus(receipt.id(), receipt),
                    receipt.outcome() == Notice.Outcome.REJECTED
                            ? Lists.latest(Lists.plus(rejections, List.of(receipt)), REJECTIONS)
                            : rejections,
                    answer instanceof ProjectEvent.SetAside ? Lists.plus(setAside, List.of(receipt)) : setAside);
        }
        return this;
    }
}
