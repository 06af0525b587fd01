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
            Config defaults = ConfigFactory.parseResources("cellbraid.conf");
            Config config = ConfigFactory.load(given.withFallback(defaults));
            check(config, defaults.resolve());
            return config;
        } catch (ConfigException.Parse e) {
            // The parser's own message quotes the text, which may be a password.
            throw new BadInputException("--config: "
                    + (e instanceof ConfigException.UnresolvedSubstitution
                            ? e.getMessage()
                            : e.origin().description()
                                    + ": the syntax is wrong; put values that hold punctuation in double quotes"));
        } catch (ConfigException e) {
            throw new BadInputException("--config: " + e.getMessage(), e);
        }
    }

    /** A misspelt name would otherwise be passed over, and with it a token or a cluster. */
    private static void check(Config config, Config defaults) {
        config.checkValid(defaults, "cellbraid");
        for (var entry : config.getConfig("cellbraid").entrySet()) {
            String name = "cellbraid." + entry.getKey();
            if (entry.getValue().origin().filename() == null
                    || name.matches("cellbraid\\.(kafka\\.client|dispatchers)\\..*")) {
                continue;
            }
            if (!defaults.hasPath(name)) {
                throw new BadInputException("--config: there is no setting named " + name);
            }
            if (defaults.getValue(name).unwrapped().toString().matches("\\d+[smhd]")) {
                config.getDuration(name);
            }
        }
    }
}
