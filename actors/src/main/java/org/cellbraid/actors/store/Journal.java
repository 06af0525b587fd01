package org.cellbraid.actors.store;

import static java.util.Objects.requireNonNull;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.cellbraid.formats.store.Durable;

/** The database under Pekko Persistence: H2 in the state folder. */
public final class Journal implements AutoCloseable {
    private final String url;

    /** Held open, which keeps the database open. */
    private final Connection connection;

    public Journal(StateFolder state) throws IOException {
        url = "jdbc:h2:file:"
                + Durable.createFolders(state.journal()).toAbsolutePath().resolve("events")
                + ";WRITE_DELAY=0;DB_CLOSE_ON_EXIT=FALSE;TRACE_LEVEL_FILE=0";
        try (InputStream schema =
                requireNonNull(Journal.class.getResourceAsStream("/schema/h2/h2-create-schema.sql"))) {
            connection = DriverManager.getConnection(url, "sa", "");
            execute(new String(schema.readAllBytes(), StandardCharsets.UTF_8)
                    .replace("CREATE UNIQUE INDEX", "CREATE UNIQUE INDEX IF NOT EXISTS"));
        } catch (SQLException e) {
            throw new IOException("The journal in " + state.journal() + " cannot be opened: " + e.getMessage(), e);
        }
    }

    /** What points Pekko Persistence at this database. */
    public Config config() {
        return ConfigFactory.parseMap(Map.of("jdbc-journal.slick.db.url", url));
    }

    /** Returns once every event written so far would survive a loss of power. H2 does not sync on commit. */
    public void sync() throws IOException {
        execute("CHECKPOINT SYNC");
    }

    public synchronized List<String> projects() throws IOException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("SELECT DISTINCT \"persistence_id\" FROM \"event_journal\"")) {
            List<String> names = new ArrayList<>();
            while (rows.next()) {
                names.add(rows.getString(1));
            }
            return names;
        } catch (SQLException e) {
            throw new IOException(e);
        }
    }

    private synchronized void execute(String sql) throws IOException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IOException(e);
        }
    }

    @Override
    public synchronized void close() throws SQLException {
        connection.close();
    }
}
