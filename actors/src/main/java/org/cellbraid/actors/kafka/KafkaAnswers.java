package org.cellbraid.actors.kafka;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.common.errors.TimeoutException;
import org.cellbraid.actors.Tasks;

/** Waits for Kafka, whose clients have time limits of their own. */
final class KafkaAnswers {
    private KafkaAnswers() {}

    static <T> T await(Future<T> answer, KafkaAccess kafka) throws IOException {
        try {
            return answer.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Stopped while waiting for Kafka");
        } catch (ExecutionException e) {
            Throwable cause = Tasks.cause(e);
            throw new IOException(
                    cause instanceof TimeoutException
                            ? "Kafka at " + kafka + " does not answer; is 'cellbraid serve' or the broker running?"
                            : "Kafka at " + kafka + " refused: " + cause.getMessage(),
                    cause);
        }
    }
}
