package org.cellbraid.ops.http;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.pekko.http.javadsl.model.HttpEntities;
import org.apache.pekko.http.javadsl.model.HttpResponse;
import org.apache.pekko.http.javadsl.model.MediaTypes;
import org.apache.pekko.http.javadsl.model.headers.ContentDisposition;
import org.apache.pekko.http.javadsl.model.headers.ContentDispositionTypes;
import org.apache.pekko.stream.javadsl.StreamConverters;
import org.cellbraid.actors.Service;
import org.cellbraid.actors.projects.EpochResults;
import org.cellbraid.actors.store.Folders;
import org.cellbraid.ops.results.EpochMaps;
import org.cellbraid.ops.results.Results;

/** An epoch's result folder as a zip file. */
record Exports(Service service, EpochMaps maps) {
    HttpResponse of(String project, OptionalInt epoch) throws IOException {
        EpochResults results = service.results().read(project, epoch);
        Path folder = Files.createTempDirectory(
                Files.createDirectories(service.state().scratch()), "export");
        try {
            Results.write(results, maps, folder);
            List<Path> files = Folders.list(folder);
            Path archive = folder.resolve("result.zip");
            try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(archive)))) {
                // Compressing would take several times as long as writing the result did.
                zip.setLevel(Deflater.NO_COMPRESSION);
                for (Path file : files) {
                    zip.putNextEntry(new ZipEntry(file.getFileName().toString()));
                    Files.copy(file, zip);
                }
            }
            // The open stream outlives the file's name.
            InputStream bytes = Files.newInputStream(archive);
            return HttpResponse.create()
                    .addHeader(ContentDisposition.create(
                            ContentDispositionTypes.ATTACHMENT,
                            Map.of(
                                    "filename",
                                    project + "-epoch-" + results.epoch().number() + ".zip")))
                    .withEntity(HttpEntities.create(
                            MediaTypes.APPLICATION_ZIP.toContentType(),
                            Files.size(archive),
                            StreamConverters.fromInputStream(() -> bytes, 1 << 18)));
        } finally {
            Folders.delete(folder);
        }
    }
}
