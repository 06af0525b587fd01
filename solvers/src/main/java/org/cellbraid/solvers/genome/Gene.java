package org.cellbraid.solvers.genome;

/** A gene's identifier, symbol and body. */
public record Gene(String id, String symbol, Interval body, boolean reverseStrand) {
    /** The one base at which transcription starts. */
    public Interval startSite() {
        int site = reverseStrand ? body.end() : body.start();
        return new Interval(body.contig(), site, site);
    }

    /** This gene, stretched over another piece of it. */
    public Gene spanning(Gene piece) {
        return new Gene(id, symbol, body.spanning(piece.body), reverseStrand);
    }

    /** The body, and this many bases before its start site. */
    public Interval withUpstream(int bases) {
        return reverseStrand
                ? new Interval(
                        body.contig(), body.start(), (int) Math.min(Integer.MAX_VALUE, (long) body.end() + bases))
                : new Interval(body.contig(), Math.max(0, body.start() - bases), body.end());
    }
}
