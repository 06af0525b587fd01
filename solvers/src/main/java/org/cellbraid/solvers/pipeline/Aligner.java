package org.cellbraid.solvers.pipeline;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.cellbraid.solvers.batch.Batches;
import org.cellbraid.solvers.epochs.Novelty;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.intake.CheckedSample;
import org.cellbraid.solvers.intake.Intake;
import org.cellbraid.solvers.jobs.Progress;
import org.cellbraid.solvers.jobs.Workspace;
import org.cellbraid.solvers.labels.LabelTransfer;
import org.cellbraid.solvers.matrix.Dense;
import org.cellbraid.solvers.method.Fit;
import org.cellbraid.solvers.method.Sketch;
import org.cellbraid.solvers.parallel.Parallel;
import org.cellbraid.solvers.place.Matches;
import org.cellbraid.solvers.place.PlacedCells;
import org.cellbraid.solvers.place.Placement;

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

    public Aligner(Settings settings) {
        this(settings, Workspace.local(Progress.SILENT));
    }

    public Aligner(Settings settings, Workspace workspace) {
        this.settings = settings;
        this.workspace = workspace;
    }

    public Alignment align(List<Sample> samples) {
        List<List<CheckedSample>> modalities = check(samples);
        List<ReducedModality> reduced = reduce(modalities);
        Model model = fitMethod(reduced);
        workspace.progress().begin(Progress.Stage.PLACE);
        return complete(
                model,
                IntStream.range(0, modalities.size())
                        .mapToObj(i -> place(
                                model.modalities().get(i),
                                modalities.get(i),
                                reduced.get(i).cells()))
                        .toList());
    }

    /** Fits a model from nothing. */
    public Model fit(List<Sample> samples) {
        return fitMethod(reduce(check(samples)));
    }

    /** Fits the next model of a data set that has grown, keeping the bases of the previous one. */
    public Model refit(Model previous, List<Sample> samples) {
        workspace.progress().begin(Progress.Stage.REDUCE);
        return fitMethod(check(samples).stream()
                .map(checked -> ReducedModality.with(
                        modalityOf(previous, checked).basis(), checked, settings, workspace.store()))
                .toList());
    }

    /** Whether the samples hold a population that the model has not seen, so that its bases should not be kept. */
    public boolean isNovel(Model model, List<Sample> samples) {
        return check(samples).stream().anyMatch(checked -> {
            Model.Modality modality = modalityOf(model, checked);
            return Novelty.isPresent(
                    ReducedModality.through(modality, checked, settings, workspace.store()),
                    modality.placement().sketch());
        });
    }

    private static Model.Modality modalityOf(Model model, List<CheckedSample> samples) {
        return model.modality(samples.get(0).sample().modality()).orElseThrow();
    }

    /** The samples' results under a model that has their modalities, at a cost set by the samples alone. */
    public List<PlacedCells> place(Model model, List<Sample> samples) {
        workspace.progress().begin(Progress.Stage.PLACE);
        return check(samples).stream()
                .map(checked -> {
                    Model.Modality modality = modalityOf(model, checked);
                    return place(
                            modality, checked, ReducedModality.through(modality, checked, settings, workspace.store()));
                })
                .toList();
    }

    /** Adds what depends on all cells together: labels and matches. */
    public Alignment complete(Model model, List<PlacedCells> placed) {
        return new Alignment(model, settings, placed, LabelTransfer.predict(placed, settings), Matches.among(placed));
    }

    private List<List<CheckedSample>> check(List<Sample> samples) {
        Map<String, List<CheckedSample>> byModality = new TreeMap<>(MODALITY_ORDER);
        samples.stream()
                .sorted(Comparator.comparing(Sample::name))
                .forEach(sample -> byModality
                        .computeIfAbsent(sample.modality(), name -> new ArrayList<>())
                        .add(Intake.check(sample, settings)));
        byModality.values().forEach(Intake::checkTogether);
        return List.copyOf(byModality.values());
    }

    private List<ReducedModality> reduce(List<List<CheckedSample>> modalities) {
        if (modalities.size() < 2) {
            throw new BadInputException("An alignment needs two modalities, such as rna=FILE and atac=FILE");
        }
        modalities.forEach(Intake::checkEnough);
        Batches.checkColumnExists(
                modalities.stream()
                        .flatMap(List::stream)
                        .map(CheckedSample::sample)
                        .toList(),
                settings);
        workspace.progress().begin(Progress.Stage.REDUCE);
        return Parallel.map(
                modalities.size(), i -> ReducedModality.fit(modalities.get(i), settings, workspace.store()));
    }

    private Model fitMethod(List<ReducedModality> reduced) {
        workspace.progress().begin(Progress.Stage.SKETCH);
        List<Sketch> sketches = Parallel.map(reduced.size(), i -> reduced.get(i).sketch(settings.seed()));
        workspace.progress().begin(Progress.Stage.ALIGN);
        List<Sample> samples = reduced.stream()
                .flatMap(modality -> modality.samples().stream())
                .map(located -> located.checked().sample())
                .toList();
        Fit fit = Methods.chosenBy(settings).fit(sketches, Intake.withDeliveredGenes(settings, samples), workspace);
        List<Model.Modality> modalities = new ArrayList<>();
        for (int i = 0; i < sketches.size(); i++) {
            Sketch sketch = sketches.get(i);
            Placement placement = new Placement(
                    sketch.cells(), sketch.reduced(), fit.modalities().get(i));
            modalities.add(new Model.Modality(
                    sketch.modality(), reduced.get(i).basis(), reduced.get(i).batches(), placement));
        }
        return new Model(fit.method(), fit.verdict(), modalities, fit.findings());
    }

    private static PlacedCells place(Model.Modality modality, List<CheckedSample> samples, Dense reduced) {
        return modality.placement().place(modality.name(), samples, reduced);
    }
}
