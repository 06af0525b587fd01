package org.cellbraid.actors.ingestion;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cellbraid.actors.ServiceMetrics;
import org.cellbraid.actors.Tasks;
import org.cellbraid.actors.store.Disk;
import org.cellbraid.actors.store.Folders;
import org.cellbraid.actors.store.ProjectFiles;
import org.cellbraid.formats.samples.Delivery;
import org.cellbraid.formats.samples.Input;
import org.cellbraid.formats.samples.SampleReader;
import org.cellbraid.formats.settings.SettingsReader;
import org.cellbraid.formats.store.Checksums;
import org.cellbraid.formats.store.DamagedFileException;
import org.cellbraid.formats.store.Durable;
import org.cellbraid.messages.kafka.Request;
import org.cellbraid.messages.project.Standing;
import org.cellbraid.messages.project.StoredSample;
import org.cellbraid.messages.project.StoredSettings;
import org.cellbraid.solvers.input.BadInputException;
import org.cellbraid.solvers.input.Sample;
import org.cellbraid.solvers.input.Settings;
import org.cellbraid.solvers.intake.CheckedSample;
import org.cellbraid.solvers.intake.Intake;
import org.cellbraid.solvers.jobs.Progress;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Parses a request's files into a project's store, checks them against the project, and syncs them. */
public record SampleStorer(
        Uploads uploads,
        Optional<Path> dataRoot,
        ProjectFiles projectFiles,
        Disk disk,
        HeapBudget heap,
        ServiceMetrics metrics) {
    private static final Logger LOG = LoggerFactory.getLogger(SampleStorer.class);

    /** New files, which count only once the project's journal names them; and whether a damaged one was replaced. */
    record Stored(List<StoredSample> samples, StoredSettings settings, List<Path> files, boolean mended) {
        void discardUnusedBy(Standing state) {
            Set<String> used = Stream.concat(
                            state.namesakes().stream().map(StoredSample::file),
                            state.settings().files().values().stream().map(StoredSettings.StoredFile::file))
                    .collect(Collectors.toSet());
            files.stream()
                    .filter(file -> !used.contains(file.getFileName().toString()))
                    .forEach(Folders::delete);
        }
    }

    Stored store(Request request, Standing project) throws IOException, InterruptedException {
        long receivedAt = System.currentTimeMillis();
        boolean namesFiles =
                !request.inputs().isEmpty() || !request.settingFiles().isEmpty();
        Path root = request.uploaded() || !namesFiles
                ? uploads.assemble(request)
                : dataRoot.orElseThrow(
                        () -> new BadInputException(
                                "the record names files, but the service has no --data-root; upload them with 'cellbraid submit'"));
        RequestFiles named = new RequestFiles(request, root);
        List<Path> created = new ArrayList<>();
        try (var unused = heap.claim(request.inputs().stream()
                .mapToLong(source -> SampleReader.estimateMemory(named.input(source.path())))
                .sum())) {
            StoredSettings changes = storeSettings(request, named, created);
            Mending mending = new Mending(projectFiles, project);
            boolean mended = mending.settings(changes);
            StoredSettings merged = project.settings().with(changes);
            Settings settings = projectFiles.settings(project.name(), merged);
            List<StoredSample> samples = new ArrayList<>();
            List<CheckedSample> checked = new ArrayList<>();
            for (Request.Source source : request.inputs()) {
                Map<String, Path> files = new HashMap<>();
                Input input = new Input(source.modality(), request.sample(), named.input(source.path()));
                disk.requireRoom(Delivery.of(input.path()).files().stream()
                        .mapToLong(file -> file.toFile().length())
                        .sum());
                for (Sample sample : SampleReader.read(
                        input,
                        source.path(),
                        merged.options(),
                        modality -> files.computeIfAbsent(modality, m -> newFile(request, ".sample", created)))) {
                    checked.add(Intake.check(sample, settings));
                    samples.add(describe(
                            checked.get(checked.size() - 1), requireNonNull(files.get(sample.modality())), receivedAt));
                }
            }
            checkAgainst(project, checked, settings);
            for (Path file : created) {
                Durable.sync(file);
            }
            mended |= mending.samples(samples);
            metrics.stageRan(Progress.Stage.READ.label(), Duration.ofMillis(System.currentTimeMillis() - receivedAt));
            return new Stored(samples, changes, created, mended);
        } catch (BadInputException e) {
            created.forEach(Folders::delete);
            throw new BadInputException(named.shorten(Tasks.describe(e)), e);
        } catch (IOException | RuntimeException | Error e) {
            created.forEach(Folders::delete);
            throw e;
        }
    }

    private StoredSettings storeSettings(Request request, RequestFiles named, List<Path> created) throws IOException {
        Map<String, Path> given = new TreeMap<>();
        request.settingFiles().forEach((name, path) -> given.put(name, named.file(path)));
        // Read where they came, so that a message names the user's file.
        SettingsReader.read(request.settings(), given);
        Map<String, StoredSettings.StoredFile> files = new TreeMap<>();
        for (Map.Entry<String, Path> setting : given.entrySet()) {
            String name = setting.getValue().getFileName().toString().replaceAll("[^A-Za-z0-9.]", "_");
            Path copy = Files.copy(
                    setting.getValue(),
                    newFile(request, "-" + name.substring(Math.max(0, name.length() - 80)), created));
            files.put(
                    setting.getKey(),
                    new StoredSettings.StoredFile(copy.getFileName().toString(), Checksums.of(copy)));
        }
        return new StoredSettings(request.settings(), files);
    }

    /** One stored sample stands for its modality: it must suit the new settings, and the new samples must suit it. */
    private void checkAgainst(Standing project, List<CheckedSample> added, Settings settings) throws IOException {
        if (added.stream()
                        .map(checked -> checked.sample().modality())
                        .distinct()
                        .count()
                < added.size()) {
            throw new BadInputException("a sample can have only one input of each modality");
        }
        for (StoredSample stored : project.firsts()) {
            try {
                Sample first =
                        projectFiles.samples(project.name(), List.of(stored)).get(0);
                Intake.checkTogether(Stream.concat(
                                Stream.of(Intake.check(first, settings)),
                                added.stream()
                                        .filter(checked ->
                                                checked.sample().modality().equals(first.modality())))
                        .toList());
            } catch (DamagedFileException e) {
                // That is no fault of the new sample, and the next fit makes the same check.
                metrics.damaged(1);
                LOG.atError()
                        .addKeyValue("project", project.name())
                        .addKeyValue("sample", stored.name())
                        .log(e.getMessage());
            }
        }
    }

    private Path newFile(Request request, String ending, List<Path> created) {
        Path file = projectFiles.folder(request.project()).newFile(ending);
        created.add(file);
        return file;
    }

    private static StoredSample describe(CheckedSample checked, Path file, long receivedAt) {
        Sample sample = checked.sample();
        return new StoredSample(
                sample.name(),
                sample.modality(),
                file.getFileName().toString(),
                sample.checksum(),
                checked.kept().length,
                checked.dropped().size(),
                sample.features().size(),
                checked.notes(),
                receivedAt);
    }
}
