package org.cellbraid.ops.server;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigParseOptions;
import java.nio.file.Path;
import java.util.Optional;
import org.cellbraid.solvers.input.BadInputException;

/** The service's configuration: a user's file over Cellbraid's defaults over the libraries'. */
public final class Configuration {
    private Configuration() {}

    public static Config load(Optional<Path> file) {
        try {
            Config given = file.map(path -> ConfigFactory.parseFile(
                            path.toFile(), ConfigParseOptions.defaults().setAllowMissing(false)))
                    .orElseGet(ConfigFactory::empty);
            Config config = ConfigFactory.load(given.withFallback(ConfigFactory.parseResources("cellbraid.conf")));
            config.checkValid(ConfigFactory.parseResources("cellbraid.conf").resolve(), "cellbraid");
            return config;
        } catch (ConfigException e) {
            throw new BadInputException("--config: " + e.getMessage(), e);
        }
    }
}
