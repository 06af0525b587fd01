package org.cellbraid.solvers.geometry;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cellbraid.solvers.jobs.Job;
import org.cellbraid.solvers.jobs.JobKind;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.parallel.Parallel;
import org.cellbraid.solvers.transport.Couplings;

/**
 * Finds the competing alignments of two clouds, and the populations that have no counterpart.
 *
 * <p>Transport alone does not show a missing population: distances are relative, so its neighbours move up and take
 * its place. Where both sides fall into populations and one has more, each choice of surplus ones is therefore
 * left out in turn, and the distances are measured again without it.
 */
public record ReadingsJob(Cloud left, Cloud right, long seed) implements Job<ReadingsJob.Found> {
    static final double RHO = 0.5;

    /** Under this rho shape outweighs abundance. A reading is settled only if it wins under both. */
    private static final double LOOSE_RHO = 0.1;

    /** Among equal numbers of populations their sizes are the best evidence of which one is missing. */
    private static final double FIRM_RHO = 1;

    private static final double FREE_RHO = 0.02;

    /** Fewer populations are easier to fit, so leaving some out must gain this factor. */
    private static final double PRICE_OF_LEAVING_OUT = 1.1;

    /** The same where the number of populations is itself in doubt. */
    private static final double PRICE_IN_DOUBT = 2;

    private static final double MUCH_BETTER = 0.1;
    private static final int MOST_CHOICES = 21;

    /** The part of its mass that a population with no counterpart keeps at most, once mass is nearly free. */
    private static final double DESERTED = 0.25;

    /** @param odds see {@link Search#oddsOfFit} */
    public record Found(Outline left, Outline right, List<Reading> readings, Reading loose, double odds) {}

    private record Choice(Outline left, Outline right, Reading best) {}

    @Override
    public JobKind kind() {
        return JobKind.TRANSPORT;
    }

    @Override
    public Class<Found> resultType() {
        return Found.class;
    }

    @Override
    public Found run() {
        List<Outline> whole = Parallel.map(2, side -> Outline.of(side == 0 ? left : right, seed));
        List<Choice> choices = choices(whole.get(0), whole.get(1));
        Outline here = choices.isEmpty() ? whole.get(0) : choices.get(0).left();
        Outline there = choices.isEmpty() ? whole.get(1) : choices.get(0).right();
        Search search = Search.byHops(here, there);
        double rho = rhoFor(left);
        List<Reading> optima = search.readings(rho, seed);

        Reading free = search.from(optima.get(0), FREE_RHO);
        Set<Integer> desertedHere = deserted(free.coupling(), here, there);
        Set<Integer> desertedThere = deserted(free.coupling().transpose(), there, here);
        if (!desertedHere.isEmpty() || !desertedThere.isEmpty()) {
            here = here.without(left, desertedHere);
            there = there.without(right, desertedThere);
            search = Search.byHops(here, there);
            optima = search.readings(rho, seed);
        }

        Reading loose = search.from(optima.get(0), LOOSE_RHO);
        List<Reading> readings = new ArrayList<>(List.of(optima.get(0)));
        for (Reading rival : optima.subList(1, optima.size())) {
            Reading looseRival = search.from(rival, LOOSE_RHO);
            double looseGap = search.differ(loose, looseRival)
                    ? Search.gap(looseRival.objective(), loose.objective())
                    : rival.gap();
            readings.add(rival.withGap(Math.max(0, Math.min(rival.gap(), looseGap))));
        }
        for (Choice choice : choices) {
            readings.add(choice.best()
                    .withGap(Search.gap(
                            choice.best().objective(), choices.get(0).best().objective())));
        }
        if (left.hints().columns() == 0
                && here.discrete()
                && there.discrete()
                && here.populations() == there.populations()
                && here.populations() > 2) {
            readings.addAll(byShapeAlone(here, there, optima.get(0)));
        }
        return new Found(
                whole.get(0), whole.get(1), readings, loose, Search.oddsOfFit(whole.get(0), whole.get(1), RHO, seed));
    }

    /** Hints say more than abundance does. */
    static double rhoFor(Cloud cloud) {
        return cloud.hints().columns() > 0 ? LOOSE_RHO : RHO;
    }

    /** Abundances can agree by accident. A reading is in doubt if another is much better once all are made equal. */
    private List<Reading> byShapeAlone(Outline here, Outline there, Reading reading) {
        Search search = Search.byBothDistances(here.evened(), there.evened());
        Reading best = search.readings(FIRM_RHO, seed).get(0);
        Reading ours = search.from(reading, FIRM_RHO);
        return List.of(Search.gap(ours.objective(), best.objective()) > MUCH_BETTER ? best : ours);
    }

    /** The ways to make the numbers of populations equal, and leaving them as they are; the best first. */
    private List<Choice> choices(Outline here, Outline there) {
        int surplus = here.populations() - there.populations();
        boolean plain = here.discrete() && there.discrete();
        if (surplus == 0 || Math.min(here.populations(), there.populations()) == 1) {
            return List.of();
        }
        List<Set<Integer>> omissions = subsets(Math.max(here.populations(), there.populations()), Math.abs(surplus))
                .filter(omission -> !(surplus > 0 ? here : there).losesAHintedGroup(omission))
                .limit(MOST_CHOICES + 1)
                .toList();
        if (omissions.size() > MOST_CHOICES) {
            return List.of();
        }
        Choice keepingAll = choice(here, there, 1);
        double price = plain ? PRICE_OF_LEAVING_OUT : PRICE_IN_DOUBT;
        List<Choice> choices = new ArrayList<>(List.of(keepingAll));
        choices.addAll(Parallel.map(
                omissions.size(),
                i -> surplus > 0
                        ? choice(here.without(left, omissions.get(i)), there, price)
                        : choice(here, there.without(right, omissions.get(i)), price)));
        choices.sort(Comparator.comparingDouble(choice -> choice.best().objective()));
        return plain || !choices.get(0).equals(keepingAll) ? choices : List.of();
    }

    private Choice choice(Outline here, Outline there, double price) {
        Reading best =
                Search.byBothDistances(here, there).readings(FIRM_RHO, seed).get(0);
        return new Choice(here, there, new Reading(best.coupling(), price * best.objective(), 0));
    }

    private static Stream<Set<Integer>> subsets(int below, int size) {
        return size == 0
                ? Stream.of(Set.of())
                : IntStream.range(size - 1, below)
                        .boxed()
                        .flatMap(greatest -> subsets(greatest, size - 1)
                                .map(rest -> Stream.concat(rest.stream(), Stream.of(greatest))
                                        .collect(Collectors.toSet())));
    }

    /** Populations of the rows that lose their mass. One that is only rarer on the other side still fills it there. */
    private static Set<Integer> deserted(Dense coupling, Outline here, Outline there) {
        Dense flows = here.flowsTo(there, coupling);
        float[] sent = Couplings.rowMasses(flows);
        float[] received = Couplings.columnMasses(flows);
        float[] sizes = here.byPopulation(here.weights());
        float[] otherSizes = there.byPopulation(there.weights());
        return IntStream.range(0, sent.length)
                .filter(i -> sent[i] < DESERTED * sizes[i])
                .filter(i -> IntStream.range(0, received.length)
                        .noneMatch(j -> flows.get(i, j) > Math.max(received[j], otherSizes[j]) / 2))
                .boxed()
                .collect(Collectors.toSet());
    }
}
