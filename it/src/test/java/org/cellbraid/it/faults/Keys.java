package org.cellbraid.it.faults;

import java.nio.file.Path;
import org.cellbraid.it.Cli;

/** Key stores for loopback, each of which trusts only itself. */
final class Keys {
    static final String PASSWORD = "store-secret-1234";

    private Keys() {}

    static Path create(Path file) {
        Cli.run(new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-keyalg",
                        "RSA",
                        "-dname",
                        "CN=cellbraid",
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-keystore",
                        file.toString(),
                        "-storepass",
                        PASSWORD))
                .expect(0);
        return file;
    }
}
