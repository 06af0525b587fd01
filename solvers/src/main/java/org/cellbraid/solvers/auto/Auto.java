package org.cellbraid.solvers.auto;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.cellbraid.solvers.embedding.Braid;
import org.cellbraid.solvers.geometry.Geometry;
import org.cellbraid.solvers.geometry.Hints;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.input.Parameter;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.jobs.Workspace;
import org.cellbraid.solvers.linked.Linked;
import org.cellbraid.solvers.links.FeatureLinks;
import org.cellbraid.solvers.links.SharedFeatures;
import org.cellbraid.solvers.method.Fit;
import org.cellbraid.solvers.method.Method;
import org.cellbraid.solvers.method.Sketch;
import org.cellbraid.solvers.scot.Scot;

/**
 * The default method. Modalities are joined one at a time along the best ties there are: shared features first, then
 * geometry with hints, then geometry alone. Among equals the earlier modality is the partner.
 */
public final class Auto implements Method {
    public static final List<Parameter> PARAMETERS = List.of(Hints.PAIRED);

    /** Two modalities that could be joined, and what ties them. */
    private record Candidate(int left, int right, Optional<SharedFeatures> shared, boolean hinted) {}

    @Override
    public Fit fit(List<Sketch> sketches, Settings settings, Workspace workspace) {
        List<String> warnings = new ArrayList<>(Hints.check(sketches, settings));
        Scot.PARAMETERS.stream()
                .filter(parameter -> settings.text(parameter).isPresent())
                .forEach(parameter -> warnings.add("--" + parameter.name() + " has no effect without --method scot"));
        List<Candidate> ties = ties(sketches, settings);
        if (!settings.links().isEmpty()
                && ties.stream()
                        .noneMatch(tie ->
                                FeatureLinks.areGiven(sketches.get(tie.left()), sketches.get(tie.right()), settings))) {
            String problem = "--links names no pair of features that two of the modalities have";
            if (ties.get(0).shared().isEmpty()) {
                throw new BadInputException(problem);
            }
            warnings.add(problem);
        }
        Braid braid = new Braid(sketches);
        for (int joined = 1; joined < sketches.size(); joined++) {
            Candidate tie = joined == 1
                    ? ties.get(0)
                    : ties.stream()
                            .filter(next -> braid.holds(next.left()) != braid.holds(next.right()))
                            .findFirst()
                            .orElseThrow();
            boolean turned = braid.holds(tie.right());
            int partner = turned ? tie.right() : tie.left();
            int newcomer = turned ? tie.left() : tie.right();
            Sketch held = sketches.get(partner);
            Sketch arriving = sketches.get(newcomer);
            if (tie.shared().isPresent() && tie.hinted()) {
                warnings.add("%s and %s are aligned by their shared features, so hints between them are not used"
                        .formatted(held.modality(), arriving.modality()));
            }
            braid.join(
                    partner,
                    newcomer,
                    tie.shared()
                            .map(shared ->
                                    Linked.fit(held, arriving, turned ? shared.swapped() : shared, settings, workspace))
                            .orElseGet(() -> Geometry.fit(held, arriving, settings, workspace)));
        }
        return braid.fit(warnings);
    }

    /** Every pair of modalities, the best tied first. */
    private static List<Candidate> ties(List<Sketch> sketches, Settings settings) {
        List<Candidate> ties = new ArrayList<>();
        for (int left = 0; left < sketches.size(); left++) {
            for (int right = left + 1; right < sketches.size(); right++) {
                Sketch one = sketches.get(left);
                Sketch other = sketches.get(right);
                ties.add(new Candidate(
                        left,
                        right,
                        FeatureLinks.between(one, other, settings),
                        !Hints.shared(one, other, settings).isEmpty()));
            }
        }
        ties.sort(Comparator.comparingInt(tie -> tie.shared().isPresent() ? 0 : tie.hinted() ? 1 : 2));
        return ties;
    }
}
