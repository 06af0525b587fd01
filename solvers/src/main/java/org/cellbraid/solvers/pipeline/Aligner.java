package org.cellbraid.solvers.pipeline;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.cellbraid.solvers.batch.Batches;
import org.cellbraid.solvers.epochs.Novelty;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.intake.CheckedSample;
import org.cellbraid.solvers.intake.Intake;
import org.cellbraid.solvers.jobs.ArrayStore;
import org.cellbraid.solvers.jobs.Progress;
import org.cellbraid.solvers.jobs.Workspace;
import org.cellbraid.solvers.labels.LabelTransfer;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.matrix.SparseRows;
import org.cellbraid.solvers.method.Fit;
import org.cellbraid.solvers.method.Sketch;
import org.cellbraid.solvers.parallel.Parallel;
import org.cellbraid.solvers.place.Matches;
import org.cellbraid.solvers.place.PlacedCells;
import org.cellbraid.solvers.place.Placement;
import org.cellbraid.solvers.reduce.Basis;
import org.cellbraid.solvers.reduce.FeatureSpace;
import org.cellbraid.solvers.reduce.LocatedSample;
import org.jspecify.annotations.Nullable;

/**
 * Aligns samples: check, reduce, sketch, fit a method, place every cell. Samples are taken in the order of their names,
 * so the order in which they are given changes nothing. Interrupting the thread cancels the work.
 */
public final class Aligner {
    /** RNA comes first, as the modality in which cell types are usually known. */
    private static final Comparator<String> MODALITY_ORDER =
            Comparator.<String, Boolean>comparing(name -> !name.equals("rna")).thenComparing(Comparator.naturalOrder());

    private final Settings settings;
    private final Workspace workspace;
    private final ArrayStore store;

    /** @param values the cells' normalised values, if fitting the basis has read them all anyway */
    private record Reduced(
            String modality,
            Reduction reduction,
            List<LocatedSample> samples,
            Dense cells,
            @Nullable SparseRows values) {}

    private record Sketched(String modality, Reduction reduction, SketchPool pool) {}

    public Aligner(Settings settings) {
        this(settings, Workspace.local(Progress.SILENT));
    }

    public Aligner(Settings settings, Workspace workspace) {
        this.settings = settings;
        this.workspace = workspace;
        store = workspace.store();
    }

    /** Fits a model from nothing, and gives every cell's results under it. */
    public Alignment align(List<Sample> samples) {
        Map<String, List<CheckedSample>> checked = check(samples);
        List<Reduced> reduced = reduce(checked, samples);
        Model model = fitMethod(sketch(reduced), samples, Optional.empty());
        workspace.progress().begin(Progress.Stage.PLACE);
        return complete(model, Parallel.map(reduced.size(), i -> {
            Model.Modality modality = model.modalities().get(i);
            return modality.placement()
                    .place(
                            modality.name(),
                            requireNonNull(checked.get(modality.name())),
                            reduced.get(i).cells());
        }));
    }

    /** Fits a model from nothing. */
    public Model fit(List<Sample> samples) {
        return fit(samples, Optional.empty());
    }

    /** The same, except that clusters continue those of an earlier model wherever the cells allow it. */
    public Model fit(List<Sample> samples, Optional<Model> previous) {
        return fitMethod(sketch(reduce(check(samples), samples)), samples, previous);
    }

    /**
     * The warm fit: the next model of a data set that has grown, on the previous one's bases and sketches. Its cost
     * depends on the added samples and not on the earlier ones. Empty if the store no longer has the sketches.
     */
    public Optional<Model> refit(Model previous, List<Sample> added) {
        workspace.progress().begin(Progress.Stage.SKETCH);
        Map<String, List<CheckedSample>> checked = check(added);
        List<Optional<Sketched>> sketched = Parallel.map(previous.modalities().size(), i -> {
            Model.Modality modality = previous.modalities().get(i);
            return SketchPool.load(modality, store)
                    .map(pool -> grow(modality, pool, checked.getOrDefault(modality.name(), List.of())));
        });
        return sketched.stream().allMatch(Optional::isPresent)
                ? Optional.of(
                        fitMethod(sketched.stream().map(Optional::orElseThrow).toList(), added, Optional.of(previous)))
                : Optional.empty();
    }

    /** The samples' results under a model that has their modalities, at a cost set by the samples alone. */
    public List<PlacedCells> place(Model model, List<Sample> samples) {
        workspace.progress().begin(Progress.Stage.PLACE);
        List<Map.Entry<String, List<CheckedSample>>> checked =
                List.copyOf(check(samples).entrySet());
        return Parallel.map(checked.size(), i -> {
            Model.Modality modality = model.modality(checked.get(i).getKey()).orElseThrow();
            Reduced reduced = through(modality, checked.get(i).getValue());
            return modality.placement().place(modality.name(), checked.get(i).getValue(), reduced.cells());
        });
    }

    /** Whether the samples hold a population that the model has not seen, so that its bases should not be kept. */
    public boolean isNovel(Model model, List<Sample> samples) {
        return check(samples).entrySet().stream().anyMatch(checked -> {
            Model.Modality modality = model.modality(checked.getKey()).orElseThrow();
            Basis basis = modality.basis();
            return modality.reduction().locate(checked.getValue(), settings).stream()
                    .anyMatch(sample -> Novelty.isPresent(
                            basis,
                            sample,
                            Reduction.projected(basis, sample, store),
                            modality.placement().sketch()));
        });
    }

    /** Adds what depends on all cells together: labels and matches. */
    public Alignment complete(Model model, List<PlacedCells> placed) {
        return new Alignment(model, settings, placed, LabelTransfer.predict(placed, settings), Matches.among(placed));
    }

    private Map<String, List<CheckedSample>> check(List<Sample> samples) {
        List<Sample> ordered =
                samples.stream().sorted(Comparator.comparing(Sample::name)).toList();
        Map<String, List<CheckedSample>> byModality = new TreeMap<>(MODALITY_ORDER);
        for (CheckedSample checked : Parallel.map(ordered.size(), i -> Intake.check(ordered.get(i), settings))) {
            byModality
                    .computeIfAbsent(checked.sample().modality(), name -> new ArrayList<>())
                    .add(checked);
        }
        byModality.values().forEach(Intake::checkTogether);
        return byModality;
    }

    private List<Reduced> reduce(Map<String, List<CheckedSample>> checked, List<Sample> samples) {
        if (checked.size() < 2) {
            throw new BadInputException("An alignment needs two modalities, such as rna=FILE and atac=FILE");
        }
        checked.values().forEach(Intake::checkEnough);
        Batches.checkColumnExists(samples, settings);
        LabelTransfer.checkColumnExists(samples, settings);
        workspace.progress().begin(Progress.Stage.REDUCE);
        List<List<CheckedSample>> modalities = List.copyOf(checked.values());
        return Parallel.map(modalities.size(), i -> reduce(modalities.get(i)));
    }

    private Reduced reduce(List<CheckedSample> checked) {
        FeatureSpace space = FeatureSpace.join(checked, settings.annotation());
        List<LocatedSample> samples = LocatedSample.all(checked, space, settings.annotation());
        Basis.Fitted fitted = Basis.fit(space, samples, settings.seed());
        Reduction reduction = Reduction.fit(fitted.basis(), samples, settings, store);
        return new Reduced(
                checked.get(0).sample().modality(),
                reduction,
                samples,
                reduction.apply(samples, settings, store),
                fitted.values());
    }

    private Reduced through(Model.Modality modality, List<CheckedSample> checked) {
        boolean fitted = checked.stream()
                .allMatch(sample -> modality.samples().contains(sample.sample().checksum()));
        Reduction reduction = fitted
                ? modality.reduction()
                : modality.reduction().forNewBatches(modality.placement().sketch(), settings);
        List<LocatedSample> samples = reduction.locate(checked, settings);
        return new Reduced(modality.name(), reduction, samples, reduction.apply(samples, settings, store), null);
    }

    private List<Sketched> sketch(List<Reduced> modalities) {
        workspace.progress().begin(Progress.Stage.SKETCH);
        return Parallel.map(modalities.size(), i -> {
            Reduced reduced = modalities.get(i);
            return saved(
                    reduced,
                    SketchPool.of(
                            reduced.reduction(),
                            reduced.samples(),
                            reduced.cells(),
                            reduced.values(),
                            settings.seed()));
        });
    }

    private Sketched grow(Model.Modality modality, SketchPool pool, List<CheckedSample> added) {
        if (added.isEmpty()) {
            return new Sketched(modality.name(), modality.reduction(), pool);
        }
        Reduced reduced = through(modality, added);
        return saved(reduced, pool.with(reduced.reduction(), reduced.samples(), reduced.cells(), settings.seed()));
    }

    private Sketched saved(Reduced reduced, SketchPool pool) {
        pool.save(reduced.reduction().basis(), store);
        return new Sketched(reduced.modality(), reduced.reduction(), pool);
    }

    private Model fitMethod(List<Sketched> sketched, List<Sample> samples, Optional<Model> previous) {
        workspace.progress().begin(Progress.Stage.ALIGN);
        List<Sketch> sketches = sketched.stream()
                .map(each -> each.pool()
                        .sketch(
                                each.modality(),
                                each.reduction().basis(),
                                previous.flatMap(model -> model.modality(each.modality()))
                                        .map(Model.Modality::placement)))
                .toList();
        Fit fit = Methods.chosenBy(settings).fit(sketches, Intake.withDeliveredGenes(settings, samples), workspace);
        List<Model.Modality> modalities = new ArrayList<>();
        for (Sketched each : sketched) {
            Placement placement = new Placement(
                    each.pool().cells(), each.pool().reduced(), fit.modalities().get(modalities.size()));
            modalities.add(new Model.Modality(each.modality(), each.pool().samples(), each.reduction(), placement));
        }
        return new Model(fit.method(), fit.verdict(), modalities, fit.findings());
    }
}
