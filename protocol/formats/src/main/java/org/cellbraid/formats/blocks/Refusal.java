package org.cellbraid.formats.blocks;

/** What is wrong with the file being read, and the remedy. Whoever opened the file puts its name in front. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Refusal(String cause) {
        super(cause);
    }

    public static Refusal damaged(String cause) {
        return new Refusal("the file is damaged or cut short (" + cause + "); copy or export it again");
    }
}
