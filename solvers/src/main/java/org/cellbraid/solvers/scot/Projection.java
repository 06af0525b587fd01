package org.cellbraid.solvers.scot;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cellbraid.solvers.embedding.JointEmbeddingJob;
import org.cellbraid.solvers.geometry.Landmarks;
import org.cellbraid.solvers.geometry.SurveyedPair;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.jobs.Workspace;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.transport.Couplings;

/** How couplings become places: the barycentric projection (section 2.2), or the joint embedding (section 2.3). */
record Projection(boolean embedded, int dimensions, double beta) {
    static Projection chosenBy(Settings settings) {
        return new Projection(
                settings.text(Scot.PROJECTION).filter("embedding"::equals).isPresent(),
                settings.whole(Scot.DIMENSIONS).orElse(3),
                settings.number(Scot.BETA).orElse(1.0));
    }

    Map<String, String> parameters() {
        return embedded
                ? Map.of(
                        Scot.PROJECTION.name(),
                        "embedding",
                        Scot.DIMENSIONS.name(),
                        Integer.toString(dimensions),
                        Scot.BETA.name(),
                        Double.toString(beta))
                : Map.of(Scot.PROJECTION.name(), "barycentric");
    }

    List<String> warnings(Settings settings) {
        return Stream.of(Scot.DIMENSIONS, Scot.BETA)
                .filter(parameter -> !embedded && settings.text(parameter).isPresent())
                .map(parameter -> "--" + parameter.name() + " has no effect without --projection embedding")
                .toList();
    }

    /** All cells of the anchor, then of each other modality. The anchor is on the left of every pair. */
    List<Dense> places(List<SurveyedPair> pairs, List<Dense> couplings, Workspace workspace) {
        Landmarks anchor = pairs.get(0).left().landmarks();
        List<Landmarks> all = Stream.concat(
                        Stream.of(anchor),
                        pairs.stream().map(pair -> pair.right().landmarks()))
                .toList();
        Dense target =
                embedded ? Landmarks.principal(Landmarks.standardised(anchor.points()), dimensions) : anchor.points();
        List<Dense> projected = Stream.concat(
                        Stream.of(target),
                        couplings.stream().map(coupling -> Couplings.barycentres(coupling.transpose(), target)))
                .toList();
        List<Dense> placed = embedded
                ? workspace
                        .run(new JointEmbeddingJob(
                                all.stream().map(Landmarks::points).toList(),
                                projected,
                                couplings.stream()
                                        .map(JointEmbeddingJob::thinned)
                                        .toList(),
                                beta))
                        .modalities()
                : projected;
        return IntStream.range(0, all.size())
                .mapToObj(i ->
                        i == 0 && !embedded ? anchor.directions() : all.get(i).extend(placed.get(i)))
                .toList();
    }
}
