package org.cellbraid.actors.ingestion;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.cellbraid.actors.Tasks;
import org.cellbraid.actors.projects.ProjectClient;
import org.cellbraid.actors.store.Disk;
import org.cellbraid.actors.store.Journal;
import org.cellbraid.messages.kafka.Chunk;
import org.cellbraid.messages.kafka.Request;
import org.cellbraid.messages.project.Intent;
import org.cellbraid.messages.project.ProjectCommand;
import org.cellbraid.messages.project.Standing;
import org.cellbraid.messages.project.StoredSettings;
import org.cellbraid.solvers.input.BadInputException;

/**
 * Handles one record to the point at which its offset may be committed. A fault of the record becomes a rejection; a
 * fault of the machine is thrown, so that the record is tried again.
 */
public record Reception(Uploads uploads, Trial trial, ProjectClient projects, Journal journal, Disk disk) {
    void receive(ConsumerRecord<byte[], byte[]> record) throws IOException, InterruptedException {
        byte[] value = Objects.requireNonNullElse(record.value(), new byte[0]);
        Header header = record.headers().lastHeader(Chunk.HEADER);
        Optional<Chunk> chunk = Optional.ofNullable(header).map(Header::value).flatMap(Chunk::parse);
        if (chunk.isPresent()) {
            disk.requireRoom(value.length);
            uploads.write(chunk.get(), value);
        } else {
            String id = answer(value);
            journal.sync();
            uploads.remove(id);
        }
    }

    /** Returns the request's id. */
    private String answer(byte[] value) throws IOException, InterruptedException {
        Request request;
        try {
            request = RequestReader.read(value);
        } catch (RequestReader.Malformed record) {
            Intent rejection = new Intent.Reject(requireNonNull(record.getMessage()), true);
            projects.await(record.project, replyTo -> new ProjectCommand.Decide(record.id, "", rejection, "", replyTo));
            return record.id;
        }
        if (request.type() == Request.Type.RETRACT) {
            decide(request, new Intent.Retract(), "");
        } else {
            take(request);
        }
        return request.id();
    }

    private void take(Request request) throws IOException, InterruptedException {
        Standing project = projects.await(
                request.project(), replyTo -> new ProjectCommand.LookUp(request.id(), request.sample(), replyTo));
        if (project.answered()) {
            decide(request, new Intent.Submit(List.of(), StoredSettings.NONE), "");
        } else if (request.type() == Request.Type.SUBMIT) {
            load(request, project, "");
        } else if (project.setAside().isEmpty()) {
            reject(request, "no sample named '" + request.sample() + "' is set aside");
        } else {
            String retried = project.setAside().get(0);
            try {
                load(trial.restore(request.project(), retried, request.id()), project, retried);
            } catch (BadInputException e) {
                reject(request, Tasks.describe(e));
            }
        }
    }

    private void load(Request request, Standing project, String retried) throws IOException, InterruptedException {
        disk.requireRoom(0);
        Trial.Verdict verdict = trial.load(request, project);

        Standing after = decide(request, verdict.intent(), retried);
        verdict.stored().ifPresent(stored -> stored.discardUnusedBy(after));
        if (verdict.stored().filter(SampleStorer.Stored::mended).isPresent()) {
            projects.await(request.project(), ProjectCommand.Settle::new);
        }
    }

    private void reject(Request request, String reason) throws IOException {
        decide(request, new Intent.Reject(Tasks.brief(reason), false), "");
    }

    private Standing decide(Request request, Intent intent, String retried) throws IOException {
        return projects.await(
                request.project(),
                replyTo -> new ProjectCommand.Decide(request.id(), request.sample(), intent, retried, replyTo));
    }
}
