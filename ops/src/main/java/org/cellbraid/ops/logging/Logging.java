package org.cellbraid.ops.logging;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.spi.ContextAwareBase;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs to standard error. This is code because reading an XML file would add a third of a second to every command. */
public final class Logging extends ContextAwareBase implements Configurator {
    /** Libraries that report a user's bad file or an absent broker themselves, which Cellbraid does once and clearly. */
    private static final List<String> SILENCED = List.of("io.jhdf", "org.nd4j");

    /** Waits until logging is ready. A thread that logs while another starts it would have its calls replayed, noisily. */
    public static synchronized void start() {
        LoggerFactory.getILoggerFactory();
    }

    @Override
    public ExecutionStatus configure(LoggerContext loggers) {
        if (System.getProperty("logback.configurationFile") != null) {
            return ExecutionStatus.INVOKE_NEXT_IF_ANY;
        }
        ch.qos.logback.core.encoder.Encoder<ILoggingEvent> encoder =
                "json".equalsIgnoreCase(System.getenv("CELLBRAID_LOG_FORMAT")) ? new JsonLines() : textLines();
        encoder.setContext(loggers);
        encoder.start();
        ConsoleAppender<ILoggingEvent> console = new ConsoleAppender<>();
        console.setContext(loggers);
        console.setTarget("System.err");
        console.setEncoder(encoder);
        console.start();
        loggers.getLogger(Logger.ROOT_LOGGER_NAME).addAppender(console);
        loggers.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(Level.WARN);
        loggers.getLogger("org.cellbraid").setLevel(Level.INFO);
        loggers.getLogger("org.apache.kafka").setLevel(Level.ERROR);
        loggers.getLogger("kafka").setLevel(Level.ERROR);
        // It would repeat itself many times a second while the broker is down.
        loggers.getLogger("org.apache.pekko.kafka.internal.KafkaConsumerActor").setLevel(Level.ERROR);
        SILENCED.forEach(name -> loggers.getLogger(name).setLevel(Level.OFF));
        return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
    }

    private static PatternLayoutEncoder textLines() {
        PatternLayoutEncoder encoder = new PatternLayoutEncoder();
        // A message may quote a user's file, whose control characters could forge a line or steer a terminal.
        encoder.setPattern(
                "%d{yyyy-MM-dd'T'HH:mm:ss.SSSXXX} %-5level %logger{0} %replace(%msg %kvp){'\\p{Cc}', ' '}%n");
        return encoder;
    }
}
