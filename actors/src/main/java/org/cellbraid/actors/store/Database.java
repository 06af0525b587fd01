package org.cellbraid.actors.store;

import static java.util.Objects.requireNonNull;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import org.cellbraid.formats.store.Durable;
import org.cellbraid.solvers.input.BadInputException;

/**
 * Where the journal is: H2 in the state folder, or PostgreSQL.
 *
 * @param name for messages
 */
record Database(boolean embedded, String name, String url, String user, String password) {
    /** Tests a connection. H2 calls one valid even after a full disk has closed its database. */
    static final String PROBE = "SELECT COUNT(*) FROM cellbraid_store";

    /** A frozen node's open transaction would otherwise block the node that takes over its projects. */
    private static final String POSTGRES_SESSION =
            "SET idle_in_transaction_session_timeout = '10s'; SET synchronous_commit = on";

    /** If H2 writes over old blocks, its recovery can drop synced commits. So it only appends, and a clean stop compacts. */
    private static final String H2_OPTIONS =
            ";WRITE_DELAY=0;REUSE_SPACE=FALSE;RETENTION_TIME=0;DEFRAG_ALWAYS=TRUE;CACHE_SIZE=2048;DB_CLOSE_ON_EXIT=FALSE;TRACE_LEVEL_FILE=0";

    static Database of(StateFolder state, Config config) throws IOException {
        Config journal = config.getConfig("cellbraid.journal");
        String url = journal.getString("url");
        if (url.isEmpty()) {
            Path file = Durable.createFolders(state.journal()).toAbsolutePath().resolve("events");
            if (file.toString().contains(";")) {
                throw new BadInputException("the path of the state folder cannot hold a semicolon");
            }
            return new Database(true, file + ".mv.db", "jdbc:h2:file:" + file + H2_OPTIONS, "sa", "");
        }
        // Drivers and pools quote the address in their messages.
        if (!url.startsWith("jdbc:postgresql:")
                || url.contains("@")
                || url.toLowerCase(Locale.ROOT).contains("password=")) {
            throw new BadInputException(
                    "--config: cellbraid.journal.url must be jdbc:postgresql://HOST:PORT/DATABASE; the password goes in cellbraid.journal.password");
        }
        return new Database(false, url, url, journal.getString("user"), journal.getString("password"));
    }

    Connection connect() throws SQLException {
        Properties properties = new Properties();
        properties.putAll(embedded ? Map.of() : Map.of("socketTimeout", "60"));
        properties.putAll(Map.of("user", user, "password", password));
        return DriverManager.getConnection(url, properties);
    }

    /** Statements that create whichever of the journal's tables are missing, one node at a time. */
    String schema() throws IOException {
        String resource = embedded ? "/schema/h2/h2-create-schema.sql" : "/schema/postgres/postgres-create-schema.sql";
        try (InputStream schema = requireNonNull(Database.class.getResourceAsStream(resource))) {
            return (embedded ? "" : POSTGRES_SESSION + "; SELECT pg_advisory_xact_lock(7355);")
                    + "CREATE TABLE IF NOT EXISTS cellbraid_store (id VARCHAR(36) PRIMARY KEY);"
                    + new String(schema.readAllBytes(), StandardCharsets.UTF_8)
                            .replaceAll("INDEX (IF NOT EXISTS |CONCURRENTLY )?", "INDEX IF NOT EXISTS ");
        }
    }

    /** What points Pekko Persistence here. */
    Config config() {
        Map<String, Object> slick = new HashMap<>(
                Map.of("db.connectionTestQuery", PROBE, "db.url", url, "db.user", user, "db.password", password));
        slick.putAll(
                embedded
                        ? Map.of("profile", "slick.jdbc.H2Profile$", "db.driver", "org.h2.Driver")
                        : Map.of(
                                "profile",
                                "slick.jdbc.PostgresProfile$",
                                "db.driver",
                                "org.postgresql.Driver",
                                "db.connectionInitSql",
                                POSTGRES_SESSION,
                                "db.properties.socketTimeout",
                                "60"));
        return ConfigFactory.parseMap(slick).atPath("jdbc-journal.slick");
    }

    @Override
    public String toString() {
        return name;
    }
}
