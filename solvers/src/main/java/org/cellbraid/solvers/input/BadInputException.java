package org.cellbraid.solvers.input;

/** Input that cannot be used. The message is for the user: it names the file or sample, the cause and the remedy. */
public final class BadInputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public BadInputException(String message) {
        super(message);
    }

    public BadInputException(String message, Throwable cause) {
        super(message, cause);
    }
}
