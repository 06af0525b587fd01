package org.cellbraid.actors.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.SplittableRandom;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatabaseTest {
    @TempDir
    Path folder;

    /** As a full disk can leave it. */
    @Test
    void theJournalOpensAgainAfterItsFileWasClosedUnderIt() throws Exception {
        Config config = ConfigFactory.parseResources("cellbraid.conf").resolve();
        StateFolder state = new StateFolder(folder);
        try (Journal journal = new Journal(state, config)) {
            Connection pooled = Database.of(state, config).connect();
            pooled.createStatement()
                    .execute(
                            "INSERT INTO \"event_journal\" VALUES (1, FALSE, 'p', 1, '', 0, '', X'', 0, '', NULL, NULL, NULL)");
            ((SessionLocal) ((JdbcConnection) pooled).getSession())
                    .getDatabase()
                    .getStore()
                    .getMvStore()
                    .closeImmediately();

            assertThat(journal.sequences()).containsEntry("p", 1L);
            assertThatThrownBy(() -> pooled.createStatement().execute(Database.PROBE))
                    .isInstanceOf(SQLException.class);
        }
    }

    /** A copy of the open file is what a kill would leave. */
    @Test
    void everySyncedCommitIsInTheFileThatACrashLeaves() throws Exception {
        Config config = ConfigFactory.parseResources("cellbraid.conf").resolve();
        Database live = Database.of(new StateFolder(folder.resolve("live")), config);
        SplittableRandom random = new SplittableRandom(1);
        try (Connection connection = live.connect();
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE events (n INT PRIMARY KEY, text VARCHAR)");
            for (int commits = 1; commits <= 90; commits++) {
                // After a pause, H2 may write over what it no longer needs.
                Thread.sleep(commits % 30 == 15 ? 1100 : 0);
                statement.execute(
                        "INSERT INTO events VALUES (%d, REPEAT('x', %d))".formatted(commits, random.nextInt(900)));
                statement.execute("CHECKPOINT SYNC");
                Database crashed = Database.of(new StateFolder(folder.resolve("crash-" + commits)), config);
                Files.copy(Path.of(live.name()), Path.of(crashed.name()));
                try (Connection recovered = crashed.connect();
                        Statement query = recovered.createStatement();
                        ResultSet rows = query.executeQuery("SELECT COUNT(*) FROM events")) {
                    rows.next();
                    assertThat(rows.getInt(1)).isEqualTo(commits);
                }
            }
        }
    }
}
