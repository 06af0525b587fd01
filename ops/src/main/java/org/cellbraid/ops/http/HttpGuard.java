package org.cellbraid.ops.http;

import static org.cellbraid.ops.http.JsonResponses.error;

import com.typesafe.config.Config;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.pekko.http.javadsl.model.HttpHeader;
import org.apache.pekko.http.javadsl.model.HttpMethods;
import org.apache.pekko.http.javadsl.model.HttpRequest;
import org.apache.pekko.http.javadsl.model.HttpResponse;
import org.apache.pekko.http.javadsl.model.StatusCodes;
import org.apache.pekko.http.javadsl.model.headers.HttpChallenge;
import org.apache.pekko.http.javadsl.model.headers.WWWAuthenticate;
import org.apache.pekko.http.javadsl.server.Directives;
import org.apache.pekko.http.javadsl.server.Route;
import org.cellbraid.actors.cluster.Addresses;
import org.cellbraid.solvers.input.BadInputException;

/** Turns away requests under a foreign host name, without the token, or made by another site's page. */
final class HttpGuard {
    private static final Pattern TOKEN = Pattern.compile("[A-Za-z0-9._~+/-]{16,}=*");
    /** A page cannot rebind a numeric address to this machine, as it can a name. */
    private static final Pattern NUMERIC = Pattern.compile("\\d+\\.\\d+\\.\\d+\\.\\d+|\\[?[0-9a-f]*:[0-9a-f:.]*]?");
    /** They say nothing but whether the service is up, and probes often cannot send a header. */
    private static final Set<String> OPEN = Set.of("/healthz", "/readyz");

    private final String host;
    private final String token;
    private final Set<String> names;

    private HttpGuard(Config http) {
        host = http.getString("host");
        token = http.getString("token").strip();
        names = Stream.concat(Stream.of("localhost", host), http.getStringList("allowed-hosts").stream())
                .map(name -> name.toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
    }

    static HttpGuard of(Config config) {
        HttpGuard guard = new HttpGuard(config.getConfig("cellbraid.http"));
        if (guard.token.isEmpty() && !Addresses.isLoopback(guard.host)) {
            throw new BadInputException("HTTP on " + guard.host
                    + " needs a token: set CELLBRAID_TOKEN, for example to what 'openssl rand -hex 16' prints");
        }
        if (!guard.token.isEmpty() && !TOKEN.matcher(guard.token).matches()) {
            throw new BadInputException("the token needs at least 16 characters, from letters, digits and . _ ~ + / -");
        }
        return guard;
    }

    String host() {
        return host;
    }

    Route around(Route routes) {
        return Directives.extractRequest(
                request -> refusal(request).<Route>map(Directives::complete).orElse(routes));
    }

    private Optional<HttpResponse> refusal(HttpRequest request) {
        String named = request.getUri().getHost().address().toLowerCase(Locale.ROOT);
        if (!names.contains(named) && !NUMERIC.matcher(named).matches()) {
            return Optional.of(error(StatusCodes.FORBIDDEN, "this host name is not in cellbraid.http.allowed-hosts"));
        }
        if (!token.isEmpty() && !OPEN.contains(request.getUri().path()) && !hasToken(request)) {
            return Optional.of(error(
                            StatusCodes.UNAUTHORIZED,
                            "the service needs its token: set CELLBRAID_TOKEN, or in a browser give it as the password")
                    .addHeader(WWWAuthenticate.create(HttpChallenge.createBasic("Cellbraid"))));
        }
        if (!request.method().equals(HttpMethods.GET) && isCrossSite(request)) {
            return Optional.of(error(StatusCodes.FORBIDDEN, "another site's page cannot make this request"));
        }
        return Optional.empty();
    }

    private boolean hasToken(HttpRequest request) {
        String[] words = header(request, "authorization").orElse("").split(" ", 2);
        String given = words.length < 2 ? "" : words[0].equalsIgnoreCase("basic") ? password(words[1]) : words[1];
        return MessageDigest.isEqual(given.getBytes(StandardCharsets.UTF_8), token.getBytes(StandardCharsets.UTF_8));
    }

    private static String password(String basic) {
        try {
            String pair = new String(Base64.getDecoder().decode(basic), StandardCharsets.UTF_8);
            return pair.substring(pair.indexOf(':') + 1);
        } catch (IllegalArgumentException e) {
            return "";
        }
    }

    /** Browsers send the first header only to loopback and over TLS, and the second with every POST. */
    private static boolean isCrossSite(HttpRequest request) {
        return header(request, "sec-fetch-site")
                .map(site -> !site.equals("same-origin"))
                .or(() -> header(request, "origin")
                        .map(origin -> !origin.replaceFirst("^https?://", "")
                                .equalsIgnoreCase(header(request, "host").orElse(""))))
                .orElse(false);
    }

    private static Optional<String> header(HttpRequest request, String name) {
        return request.getHeader(name).map(HttpHeader::value);
    }
}
